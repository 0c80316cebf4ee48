import math

import numpy as np
import pytest

import labhelpers as lab


def slope(x):
    return 2 * x


def test_momentum_keeps_a_share_of_its_velocity():
    run = lab.descend(slope, 1, 0.1, 3, rule=lab.momentum(0.5))
    assert run.path == pytest.approx([1, 0.8, 0.54, 0.302])


def test_decay_starts_at_the_full_rate_and_halves_it_after_a_half_life():
    path = lab.descend(lambda x: 1, 0, 0.6, 5, rule=lab.decay(2)).path
    assert -np.diff(path) == pytest.approx([0.6, 0.4, 0.3, 0.24, 0.2])


def test_adam_follows_its_definition():
    x, mean, square = np.array([-1.2, 1]), 0, 0
    run = lab.descend(lab.valley_gradient, x, 0.05, 20, rule=lab.adam())
    for t in range(1, 21):
        g = lab.valley_gradient(x)
        mean, square = 0.9 * mean + 0.1 * g, 0.999 * square + 0.001 * g**2
        x = x - 0.05 * mean / (1 - 0.9**t) / (np.sqrt(square / (1 - 0.999**t)) + 1e-8)
    assert run.final == pytest.approx(x)


def test_backtracking_takes_the_first_rate_that_falls_far_enough():
    run = lab.descend(slope, 1, 3, 2, rule=lab.backtracking(lambda x: x * x))
    assert run.path == pytest.approx([1, 0.25, 0.0625])  # 3 → 1.5 → 0.75 → 0.375


def test_backtracking_retreats_from_an_overflow_and_from_outside_the_domain():
    cosh = lab.descend(math.sinh, 10, 1, 60, rule=lab.backtracking(math.cosh))
    rule = lab.backtracking(lambda x: x - math.log(x))
    barrier = lab.descend(lambda x: 1 - 1 / x, 5, 100, 60, rule=rule)
    assert (cosh.outcome, barrier.outcome) == ("converged", "converged")
    assert barrier.final == pytest.approx(1)


@pytest.mark.parametrize("f", [lambda x: math.nan, lambda x: -x])
def test_backtracking_ends_when_no_step_falls(f):
    run = lab.descend(slope, 1, 1, 3, rule=lab.backtracking(f))
    assert (run.final, run.outcome) == (pytest.approx(1), "unfinished")


def normalised(x, g, rate, t, memory):
    return x - rate * g / np.linalg.norm(g), None


@pytest.mark.parametrize(
    "rule", [lab.momentum(0.9), lab.decay(5), lab.adam(), lab.backtracking(lab.valley), normalised]
)
def test_a_rule_gives_the_same_runs_together_as_alone(rule):
    rates = [1e-4, 1e-3, 0.5]
    together = lab.descend(lab.valley_gradient, [-1.2, 1], rates, 20, rule=rule)
    for run, rate in zip(together, rates, strict=True):
        alone = lab.descend(lab.valley_gradient, [-1.2, 1], rate, 20, rule=rule)
        assert run.path == pytest.approx(alone.path)
        assert run.outcome == alone.outcome


@pytest.mark.parametrize(
    ("rule", "name", "bad"),
    [
        (lab.momentum, "beta", 1),
        (lab.momentum, "beta", math.nan),
        (lab.decay, "half_life", 0),
        (lab.adam, "beta2", -0.1),
        (lab.adam, "epsilon", 0),
        (lab.backtracking, "f", 3),
    ],
)
def test_bad_arguments_are_named(rule, name, bad):
    with pytest.raises(ValueError, match=f"^{name} "):
        rule(**{name: bad})
