import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import labhelpers as lab
from tests.test_linear import houses

quartic = lab.quartic_gradient

# name: gradient, start, rate, outcome after 500 steps, and the period if there is one
CURVES = {
    "slow arrival": (quartic, 0.1, 0.001, "converged"),
    "start at a minimum": (quartic, 4, 0.01, "converged"),
    "start at a maximum": (quartic, 2, 0.01, "stalled"),
    "tiny rate": (quartic, 5, 1e-12, "unfinished"),
    "rate too small to move": (quartic, 5, 1e-30, "unfinished"),
    "leaving a hilltop": (quartic, 2 + 1e-9, 0.001, "unfinished"),
    "leaving a steep valley": (quartic, 4 + 1e-9, 0.028, "unfinished"),
    "just under the limit": (quartic, 0.1, 0.02777, "unfinished"),
    "period 2": (quartic, 0.1, 0.03, "cycling", 2),
    "period 3": (quartic, 0.1, 0.0406, "cycling", 3),
    "period 4": (quartic, 0.1, 0.035, "cycling", 4),
    "period 8": (quartic, 0.1, 0.036, "cycling", 8),
    "chaos": (quartic, 0.1, 0.04, "wandering"),
    "chaos, then calm": (quartic, 0.1, 0.048, "converged"),
    "overflow": (quartic, 5, 0.1, "diverged"),
    "minimum at zero": (lambda x: x, 1, 0.2, "converged"),
    "a hair under the limit": (lambda x: x, 1, 2 - 1e-9, "unfinished"),
    "at the limit": (lambda x: 3 * x, 1, 2 / 3, "cycling", 2),
    "a hair over the limit": (lambda x: x, 1, 2.0001, "diverged"),
    "upturned parabola": (lambda x: -x, 1, 0.01, "diverged"),
    "exp(-x)": (lambda x: -math.exp(-x), 0, 1, "unfinished"),
    "cubic, creeping in": (lambda x: x * x, 1, 0.3, "unfinished"),
    "cubic, at the inflection": (lambda x: x * x, 0, 0.3, "stalled"),
    "cubic, past it": (lambda x: x * x, -1, 0.3, "diverged"),
    "flat bowl": (lambda x: x**3, 1, 0.04, "unfinished"),
    "bottom of a flat bowl": (lambda x: x**3, 0, 0.04, "converged"),
    "top of a flat hill": (lambda x: -(x**3), 0, 0.04, "stalled"),
    "across a kink": (np.sign, 1.03, 0.1, "cycling", 2),
    "towards a kink": (np.sign, 100, 0.1, "unfinished"),
    "a straight slope": (lambda x: 1, 0, 0.1, "unfinished"),
    "onto a level floor": (lambda x: max(x, 0), 1, 1.6, "converged"),
    "no gradient": (lambda x: math.nan, 1, 0.1, "diverged"),
}


@pytest.mark.parametrize("name", CURVES)
@pytest.mark.parametrize(
    ("wide", "tall", "offset"), [(1, 1, 0), (2**-40, 1e12, 0), (2**40, 1e-12, 0), (1, 7, 1024)]
)
def test_curves_in_any_units(name, wide, tall, offset):
    gradient, start, rate, outcome, *period = CURVES[name]
    run = lab.descend(
        lambda x: tall * gradient(x / wide - offset),
        (start + offset) * wide,
        rate * wide / tall,
        500,
    )
    assert (run.outcome, run.period) == (outcome, sum(period))


@pytest.mark.parametrize(
    ("rate", "outcome"),
    [(0.01, "converged"), (0.03, "cycling"), (0.04, "wandering"), (1e-9, "unfinished")],
)
def test_far_from_the_origin(rate, outcome):
    assert lab.descend(lambda x: quartic(x - 1e12), 1e12 + 0.1, rate, 500).outcome == outcome


def test_a_slope_that_underflows_is_no_minimum():
    assert lab.descend(lambda x: -math.exp(-x), -10, 1, 50).outcome == "stalled"


@pytest.mark.parametrize(
    ("gradient", "start", "outcome"),
    [
        (lambda v: v * [1, -1], [1, 0], "stalled"),
        (lambda v: v * [1, -1], [1, 0.001], "diverged"),
        (lambda v: v[::-1], [1, 1], "stalled"),
        (lambda v: v[::-1], [0, 0], "stalled"),
        (lambda v: [v[0], v[1] ** 2], [1, 0], "stalled"),
        (lambda v: [v[0], v[1] ** 3], [1, 0], "converged"),
        (lambda v: [v[0], 0], [1, 5], "converged"),
        (lambda v: (v @ v - 1) * v, [1.2, 0.3], "converged"),
        (lambda v: v * [1, 1e-14], [1, 1], "unfinished"),
        (lambda v: v * [1, 1e-9], [1e7, 1], "unfinished"),
        (lambda v: v * [1, 10], [1, 1], "cycling"),
        (lambda v: v * np.linspace(1, 2, 400), np.ones(400), "converged"),
        (lambda v: v * np.r_[1e-9, np.linspace(1, 2, 399)], np.ones(400), "unfinished"),
    ],
)
def test_surfaces(gradient, start, outcome):
    assert lab.descend(gradient, start, 0.2, 200).outcome == outcome


SCALED, RAW, PRICES = houses()[0], *houses(scaled=False)


@pytest.mark.parametrize(
    ("X", "rate", "steps", "options", "outcome"),
    [
        (SCALED, 0.01, 1500, {}, "unfinished"),
        (SCALED, 1, 40, {}, "converged"),
        (SCALED, 1.283, 500, {}, "diverged"),
        (RAW, 1e-7, 500, {}, "unfinished"),
        (RAW, 4.4e-7, 100, {}, "diverged"),
        (SCALED[:, [0, 1, 1, 2]], 0.3, 200, {}, "converged"),
        (SCALED, 0.1, 400, {"rule": lab.momentum(0.9)}, "converged"),
        (SCALED, 0.1, 400, {"rule": lab.momentum(0.9999)}, "unfinished"),
        (SCALED, 2.45, 300, {"rule": lab.momentum(0.9)}, "diverged"),
        (SCALED, 1.4, 20, {"rule": lab.decay(1000)}, "unfinished"),
    ],
)
def test_houses(X, rate, steps, options, outcome):
    start = np.zeros(X.shape[1])
    run = lab.descend(lambda t: lab.cost_gradient(t, X, PRICES), start, rate, steps, **options)
    assert run.outcome == outcome


@pytest.mark.parametrize(("X", "rate"), [(SCALED, 0.1), (RAW, 1e-7)])
def test_starting_at_least_squares(X, rate):
    best = lab.least_squares(X, PRICES)
    assert (
        lab.descend(lambda t: lab.cost_gradient(t, X, PRICES), best, rate, 50).outcome
        == "converged"
    )


@pytest.mark.parametrize("h", [None, 1e-3, 1e-6])
@pytest.mark.parametrize(
    ("start", "rate", "outcome"),
    [(5, 0.01, "converged"), (4, 0.02, "converged"), (0.1, 0.03, "cycling")],
)
def test_a_noisy_gradient_changes_nothing(h, start, rate, outcome):
    run = lab.descend(lambda x: lab.numerical_gradient(lab.quartic, x, h), start, rate, 100)
    assert run.outcome == outcome


def test_few_steps_claim_only_what_they_show():
    def outcomes(gradient, start, rate):
        return [lab.descend(gradient, start, rate, steps).outcome for steps in (0, 1, 3)]

    assert outcomes(quartic, 5, 0.01) == ["unfinished"] * 3
    assert outcomes(quartic, 5, 0.1) == ["unfinished", "unfinished", "diverged"]
    assert outcomes(quartic, 2, 0.1) == ["stalled"] * 3
    assert outcomes(lambda x: x, 1, 1) == ["unfinished", "converged", "converged"]


def test_chaos_under_a_decaying_rate_will_end():
    assert lab.descend(quartic, 0.1, 0.04, 100, rule=lab.decay(1e4)).outcome == "unfinished"


@pytest.mark.parametrize("options", [{}, {"rule": lab.momentum(0.5)}, {"rule": lab.decay(100)}])
def test_no_label_is_contradicted_by_a_much_longer_run(options):
    rates = np.random.default_rng(0).uniform(0.0005, 0.07, 200)
    long = lab.descend(quartic, 0.1, rates, 3000, **options).path
    for steps in (10, 100, 500):
        for run, path in zip(
            lab.descend(quartic, 0.1, rates, steps, **options), long.T, strict=True
        ):
            if run.outcome == "converged":
                assert path[-1] == pytest.approx(run.final, abs=1e-5)
            elif run.outcome == "diverged":
                assert np.isnan(path[-1])
            elif run.outcome == "cycling":
                repeats = np.abs(path[-2:-66:-1] - path[-1]) < 1e-9
                assert repeats[run.period - 1]
                assert not repeats[: run.period - 1].any()
            elif run.outcome == "wandering":
                assert np.ptp(path[steps : steps + 30]) > 0.01


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.integers(0, 10**6), st.integers(2, 6), st.integers(0, 10), st.floats(0.05, 2.3))
def test_a_bowl_is_judged_as_its_eigenvalues_predict(seed, size, decades, rate):
    rng = np.random.default_rng(seed)
    axes = np.linalg.qr(rng.normal(size=(size, size))).Q
    unit, tall = 10.0 ** rng.integers(-12, 13, 2)
    hessian = tall * (axes * np.logspace(0, -decades, size)) @ axes.T
    bottom = unit * rng.normal(size=size)
    run = lab.descend(lambda v: hessian @ (v - bottom), np.zeros(size), rate / tall, 300)
    left = np.abs(run.final - bottom).max() / unit
    if rate > 2.001:
        assert run.outcome == "diverged"
    elif rate < 1.999 and not 1e-9 < left < 1e-5:
        assert run.outcome == ("converged" if left < 1e-7 else "unfinished")
