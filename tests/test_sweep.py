import math

import numpy as np
import pytest

import labhelpers as lab
from labhelpers import sweep
from tests.reference import value


@pytest.mark.parametrize(
    ("gradient", "highest"), [(lab.quartic_gradient, 0.06), (lambda x: math.sin(x) + x / 10, 5)]
)
def test_the_map_agrees_with_descend_run_by_run(gradient, highest, monkeypatch):
    monkeypatch.setattr(sweep, "RUNS_AT_ONCE", 37)
    starts, rates = [0.1, 1.3, 2, 3.1, 5], np.linspace(highest / 500, highest, 30)
    result = lab.outcome_map(gradient, starts, rates, 200)
    assert {"converged", "cycling", "wandering", "unfinished"} <= set(result.outcome.flat)
    for i, j in np.ndindex(5, 30):
        run = lab.descend(gradient, starts[i], rates[j], 200)
        final = run.final if len(run.path) == 201 else math.nan
        assert (result.outcome[i, j], result.period[i, j]) == (run.outcome, run.period)
        np.testing.assert_equal(result.final[i, j], final)


def test_the_map_changes_where_the_theory_says():
    sides = np.array([0.9999, 1.0001])
    switch, escape = (value(f"quartic.x0=0.1.{key}") for key in ("switch_1_to_4", "escape"))
    assert lab.outcome_map(lab.quartic_gradient, [0.1], switch * sides, 500).final[
        0
    ] == pytest.approx([1, 4])
    outcomes = lab.outcome_map(lab.quartic_gradient, [0.1], escape * sides, 500).outcome[0]
    assert (outcomes == "diverged").tolist() == [False, True]


def test_the_result_is_frozen_and_the_inputs_are_not():
    starts = np.array([5.0])
    result = lab.outcome_map(lab.quartic_gradient, starts, [0.01, 0.1], 100)
    starts[0] = 0
    assert result.starts.tolist() == [5]
    assert repr(result).startswith("2 runs: 1 converged")
    with pytest.raises(ValueError, match="read-only"):
        result.final[0, 0] = 0


@pytest.mark.parametrize(
    "bad", [{"starts": 1}, {"starts": [math.nan]}, {"rates": [0]}, {"steps": -1}]
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))} "):
        lab.outcome_map(abs, **{"starts": [1], "rates": [1], "steps": 1} | bad)
