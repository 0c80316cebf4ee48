import dataclasses
import math

import numpy as np
import pytest

import labhelpers as lab
from tests.reference import expected
from tests.test_linear import houses

X, y = houses()


def house_gradient(theta):
    return lab.cost_gradient(theta, X, y)


@pytest.mark.parametrize(
    ("start", "rate"), [(5, 0.001), (5, 0.01), (0.1, 0.001), (0.1, 0.02), (0.1, 0.03)]
)
def test_the_quartic_gives_the_reference_paths(start, rate):
    run, key = (
        lab.descend(lab.quartic_gradient, start, rate, 500),
        f"quartic.run[x0={start},lr={rate}]",
    )
    assert (run.path.shape, run.path[0], run.rate, run.steps) == ((501,), start, rate, 500)
    assert run.path[1:3] == expected(f"{key}.first_steps")
    assert run.final == expected(f"{key}.x500")


def test_the_houses_give_the_reference_weights():
    run = lab.descend(house_gradient, [0, 0, 0], 0.01, 1500)
    assert run.final == expected("classic.theta")
    assert lab.cost(run.final, X, y) == expected("classic.final_loss")


@pytest.mark.parametrize(
    ("gradient", "start"),
    [
        (lab.quartic_gradient, 5),
        (lambda x: float(x) ** 3, 5),
        (math.sinh, 9),
        (lambda x: x**3 + math.sin(x), 5),
        (lambda v: [math.sinh(v[0]), v[1]], [9, 1]),
        (lambda theta: 1e3 * house_gradient(theta), [0, 0, 0]),
    ],
)
def test_a_blown_up_path_ends_at_its_last_finite_point(gradient, start):
    run = lab.descend(gradient, start, 0.1, 500)
    assert (run.outcome, run.steps) == ("diverged", 500)
    assert 1 < len(run.path) < 501
    assert np.isfinite(run.path).all()
    assert lab.descend(gradient, start, [1e-9, 0.1], 500)[1].path[1] == pytest.approx(run.path[1])


def doubling_in_place(v):
    v *= 2
    return v


@pytest.mark.parametrize(
    ("gradient", "start"),
    [
        (lab.quartic_gradient, 0.1),
        (math.tanh, 1),
        (lambda x: x if x > 0 else 2 * x, 1),
        (house_gradient, [0, 0, 0]),
        (lambda t: X.T @ (X @ t - y) / len(y), [0, 0, 0]),
        (lambda t: np.array([t[0], 3 * t[1], 2 * t[2]]), [1, 2, 3]),
        (lambda t: np.diag([1, 2, 3]) @ t, [1, 2, 3]),
        (lambda t: t / max(1, np.linalg.norm(t)), [0.1, 0.2, 0.3]),
        (lambda t: t[::-1], [1, 2, 3]),
        (doubling_in_place, [1, 2, 3]),
    ],
)
def test_an_array_of_rates_gives_the_runs_that_each_gives_alone(gradient, start):
    rates = np.array([0.001, 0.03, 1.5])
    runs = lab.descend(gradient, start, rates, 60)
    assert runs.path.shape == (61, 3, *np.shape(start))
    for i, rate in enumerate(rates):
        alone = lab.descend(gradient, start, rate, 60)
        np.testing.assert_allclose(runs[i].path, alone.path, rtol=1e-9)
        assert (runs.outcome[i], runs.period[i]) == (alone.outcome, alone.period)


def test_rates_may_be_a_column_or_a_grid():
    rates = np.array([0.1, 0.2, 0.3, 0.4])
    flat = lab.descend(house_gradient, [0, 0, 0], rates, 5)
    assert np.array_equal(lab.descend(house_gradient, [0, 0, 0], rates[:, None], 5).path, flat.path)
    grid = lab.descend(house_gradient, [0, 0, 0], rates.reshape(2, 2), 5)
    assert np.array_equal(grid[1, 0].path, flat[2].path)
    assert grid[1].rate.tolist() == [0.3, 0.4]


def test_a_run_is_frozen_and_its_inputs_are_untouched():
    start = np.ones(2)
    run = lab.descend(doubling_in_place, start, 0.25, 2)
    assert (start.tolist(), run.path[:, 0].tolist()) == ([1, 1], [1, 0.5, 0.25])
    with pytest.raises(ValueError, match="read-only"):
        run.final[0] = 0
    with pytest.raises(dataclasses.FrozenInstanceError):
        run.outcome = "converged"


def test_only_errors_on_the_path_itself_are_raised():
    batches = iter([1.0] * 3)
    assert lab.descend(lambda x: next(batches), 0, 1, 3).outcome == "unfinished"
    for rate in (1, [1, 2]):
        with pytest.raises(ValueError, match=r"domain|nonnegative"):
            lab.descend(math.sqrt, 0.5, rate, 3)


@pytest.mark.parametrize("steps", [3, 5, 8])
def test_a_short_run_swings_only_if_it_has_turned_lately(steps):
    assert "swinging" not in repr(lab.descend(lab.quartic_gradient, 5, 0.01, steps))
    assert "swinging" in repr(lab.descend(lambda x: x, 1, 1.8, steps))


@pytest.mark.parametrize(
    ("start", "rate", "words"),
    [
        (0.1, 0.001, "Converged: at rate 0.001 the run is at the minimum, 1, by step 500."),
        (5, 1e-12, "raise the rate"),
        (0.1, 0.0277, "still swinging"),
        (0.1, 0.03, "repeats every 2 steps"),
        (
            0.1,
            0.04,
            "Wandering: at rate 0.04 the run neither settles nor repeats, so lower the rate.",
        ),
        (5, 0.1, "lower the rate"),
        (2, 0.01, "Stalled at 2,"),
        (5, [0.01, 0.1], "2 runs: 1 converged, 0 unfinished, 0 cycling, 0 wandering, 1 diverged"),
    ],
)
def test_the_sentence_says_what_happened(start, rate, words):
    assert words in repr(lab.descend(lab.quartic_gradient, start, rate, 500))


def test_the_sentence_shows_no_rounding_noise():
    assert "minimum, 0," in repr(lab.descend(lambda x: x, 1, 0.1, 300))
    centred = lab.descend(lambda t: lab.cost_gradient(t, X, y - y.mean()), [0, 0, 0], 0.5, 300)
    assert "(0, 109448, -6578.4)" in repr(centred)


@pytest.mark.parametrize(
    "bad",
    [
        *({"rate": rate} for rate in (0, -1, math.inf, math.nan, [], [1, 0], "0.1", None)),
        *({"steps": steps} for steps in (-1, 2.5, math.inf, True, "3")),
        *({"start": start} for start in (math.nan, [], np.eye(2), 1j, [[1], [1, 2]])),
        *({"gradient": gradient} for gradient in (3, sum, lambda v: v[:, None], lambda v: None)),
        {"rule": "adam"},
    ],
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))}"):
        lab.descend(**{"gradient": abs, "start": [1, 2], "rate": 0.1, "steps": 3} | bad)
