"""Descent on a quartic."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from labhelpers.exercises.declarations import (
    Arguments,
    Formula,
    Function,
    Mistake,
    Prediction,
    slip,
)
from labhelpers.exercises.inputs import cubic, number, ripples, wave
from labhelpers.exercises.lessons.differences import central, difference_mistakes
from labhelpers.exercises.lessons.paths import (
    STALE,
    path_mistakes,
    scalar_run,
    vector_run,
)
from labhelpers.exercises.lessons.variants import climbing, given
from labhelpers.language import N_


def first_step() -> float:
    return 5 - 0.001 * 144


def derivative(f: Function, x: float, h: float) -> float:
    return _derivative_using(central)(f, x, h)


def _derivative_using(quotient: Function) -> Function:
    return lambda f, x, h: quotient(f(x + h), f(x), f(x - h), h)


def descend(gradient: Function, start: Any, rate: float, steps: int) -> list[Any]:
    path = [start]
    for _step in range(steps):
        path.append(path[-1] - rate * gradient(path[-1]))
    return path


def steps_until_flat(
    gradient: Function, start: float, rate: float, tolerance: float, limit: int
) -> int:
    return _count(gradient, start, rate, tolerance, limit)


def _count(
    gradient: Function,
    start: float,
    rate: float,
    tolerance: float,
    limit: int,
    size: Function = abs,
    errors: tuple[int, int, int] = (0, 0, 0),  # on a flat start, on the way, and at the limit
) -> int:
    for steps, x in enumerate(descend(gradient, start, rate, limit)):
        if size(gradient(x)) < tolerance:
            return steps + errors[min(steps, 1)]
    return limit + errors[2]


def _flat_cases(rng: Generator) -> list[Arguments]:
    slope = ripples(tilt := number(rng, 0.1, 0.3))[1]
    valley = round(-float(np.arcsin(tilt)), 3)
    return [
        (slope, number(rng, 0.8, 1.2), number(rng, 0.4, 0.6), 0.01, 50),
        (slope, number(rng, -2.4, -2.0), number(rng, 0.2, 0.3), 0.001, 90),
        (slope, number(rng, 2.2, 2.6), number(rng, 0.11, 0.15), 0.02, 120),
        (slope, valley, 0.1, 0.01, 20),
        (slope, number(rng, 1.0, 2.0), 0.01, 0.001, int(rng.integers(5, 15))),
    ]


EXERCISES = (
    Formula(
        lesson=1,
        reference=derivative,
        library=("numerical_gradient",),
        cases=lambda rng: [
            (cubic(rng), number(rng, 1.1, 2.9, 1), 0.1),
            (wave(rng), number(rng, -2.6, -0.6), number(rng, 0.2, 0.4)),
            (cubic(rng), number(rng, -3, -1), 0.001),
        ],
        edges=lambda rng: [(cubic(rng), 0.0, 0.25), (ripples(0.2)[0], -1.5, 0.01)],
        integers=("x",),
        mistakes=[
            *difference_mistakes(_derivative_using),
            slip(
                N_("You step h/2 to each side. That is valid too, but here each side is h away."),
                given(derivative, h=lambda h: h / 2),
            ),
            slip(
                N_("You use a small step of your own. Use the h that you are given."),
                *(given(derivative, h=lambda h, own=own: own) for own in (1e-3, 1e-5)),
            ),
        ],
        praise=N_("You can now find the slope of any function from two of its values."),
        nudge=N_("Picture the line through the points at x − h and x + h: its rise over its run."),
    ),
    Prediction(
        lesson=1,
        reference=first_step,
        tolerance=2e-4,
        praise=N_("The slope is positive, so the step goes left, by 0.001 × 144 = 0.144."),
        nudge=N_("A step moves against the slope, by the rate times the slope."),
        feedback={
            5.144: N_("You moved with the slope, which is uphill."),
            4.94: N_("You used the height, 60. The step depends on the slope."),
            4.999: N_("You moved by the rate alone. The step also grows with the slope."),
            0.144: N_("That is the length of the step. Where does it land?"),
            -0.144: N_("That is the change in x. Where does the step land?"),
            -139: N_("You took away the whole slope, without multiplying it by the rate."),
            59.856: N_("You stepped from the height, 60. It is x that moves."),
            3.56: N_("That is a step at rate 0.01. Count the zeros."),
        },
        kinds={5.144: "sign"},
    ),
    Formula(
        lesson=1,
        reference=descend,
        library=("walk", "trace"),
        cases=lambda rng: [
            (*scalar_run(rng), 3),
            (*vector_run(rng, 2), 3),
            (*vector_run(rng, 3), 5),
            (*scalar_run(rng), 8),
        ],
        edges=lambda rng: [
            (*scalar_run(rng), 0),
            (*vector_run(rng, 2), 1),
            (*scalar_run(rng), 150),
        ],
        integers=("start",),
        mistakes=path_mistakes(descend),
        praise=N_("That loop is gradient descent. The rest of the course builds on it."),
        nudge=N_("Follow your loop by hand for two steps: it should give three points."),
    ),
    Formula(
        lesson=1,
        reference=steps_until_flat,
        cases=_flat_cases,
        mistakes=[
            climbing(steps_until_flat),
            Mistake(
                "stale-gradient",
                STALE,
                lambda gradient, start, *rest: _count(lambda x: gradient(start), start, *rest),
            ),
            Mistake(
                "off-by-one",
                N_(
                    "Your count is out by one. Count the steps taken, not the points looked at: a "
                    "flat start needs none, and the count never passes the limit."
                ),
                *(
                    partial(_count, errors=(flat, way, end))
                    for flat, way, end in product((0, 1, -1, 2), (0, 1, -1), (0, 1, -1))
                    if flat or way or end
                ),
            ),
            slip(
                N_(
                    "A steep negative slope passes your test for flatness. Compare its size, "
                    "whatever its sign."
                ),
                partial(_count, size=float),
            ),
            slip(
                N_("You stop when the step is small. The test is on the gradient itself."),
                lambda gradient, start, rate, tolerance, limit: _count(
                    gradient, start, rate, tolerance / rate, limit
                ),
            ),
            slip(
                N_("You carry on past the limit."),
                given(steps_until_flat, limit=lambda limit: 2000),
            ),
        ],
        praise=N_("Your descent now decides for itself when to stop, and cannot run for ever."),
        nudge=N_("Look at the slope before each step, and count only the steps that you take."),
    ),
)
