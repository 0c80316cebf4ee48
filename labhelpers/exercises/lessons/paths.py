"""The mistakes that any function returning the points of a descent can have."""

from typing import Any

import numpy as np
from numpy.random import Generator

from labhelpers.exercises import inputs
from labhelpers.exercises.declarations import Arguments, Function, Mistake, slip
from labhelpers.exercises.lessons.variants import climbing, given, then
from labhelpers.language import N_

STALE = N_(
    "Every step uses the gradient at the start. Take it afresh at the point you have reached."
)
SEQUENTIAL = N_(
    "You change one coordinate, then use the changed value to work out the next. All of them "
    "should move together, using one gradient."
)


def scalar_run(rng: Generator) -> Arguments:
    """A gradient, a start and a rate."""
    return inputs.wave(rng), inputs.number(rng, 1.6, 4.4, 1), inputs.number(rng, 0.11, 0.29)


def vector_run(rng: Generator, size: int, scale: float = 1) -> Arguments:
    return inputs.bowl(rng, scale)[1], inputs.vector(rng, size), inputs.number(rng, 0.06, 0.16)


def path_mistakes(reference: Function) -> list[Mistake]:
    """`reference` takes (gradient, start, rate, …, steps)."""
    longer = given(reference, steps=lambda steps: steps + 1)

    def stale(gradient: Function, start: Any, *rest: Any) -> Any:
        return reference(lambda x: gradient(start), start, *rest)

    def in_turn(gradient: Function, start: Any, *rest: Any) -> Any:
        """Each coordinate takes its step with the slope that it had when its turn came."""
        if not np.ndim(start):
            return reference(gradient, start, *rest)
        slopes: list[np.ndarray] = []

        def next_point() -> np.ndarray:
            replay = iter(slopes)
            return reference(lambda x: next(replay), start, *rest[:-1], len(slopes))[-1]

        path = [start]
        for _step in range(rest[-1]):
            x = np.array(path[-1], dtype=float)
            slopes.append(np.zeros(len(x)))
            for j in range(len(x)):
                slopes[-1][j] = gradient(x)[j]
                x[j] = next_point()[j]
            path.append(x)
        return path

    def aliased(change: Function) -> list[Function]:
        # Plain numbers cannot be changed in place, so the mistake may show only with vectors.
        return [
            then(reference, change),
            then(reference, lambda path: change(path) if np.ndim(path[0]) else path),
        ]

    return [
        climbing(reference),
        Mistake(
            "stale-gradient",
            STALE,
            stale,
            then(reference, lambda path: path[:1] + path[1:2] * (len(path) - 1)),
        ),
        Mistake("sequential-update", SEQUENTIAL, in_turn),
        Mistake(
            "off-by-one",
            N_("The start is missing: it is the first of the steps + 1 points."),
            then(reference, lambda path: path[1:]),
            then(longer, lambda path: path[1:]),
            then(reference, lambda path: path[1:-1]),
        ),
        Mistake(
            "off-by-one",
            N_("You stop one point short. With the start, there should be steps + 1 points."),
            then(reference, lambda path: path[:-1]),
            then(reference, lambda path: [*path[:-1], 0 * path[0]]),
        ),
        Mistake("off-by-one", N_("You take one step too many."), longer),
        Mistake(
            "off-by-one",
            N_("The start is recorded twice, so every later point comes one place late."),
            then(reference, lambda path: [path[0], *path[:-1]]),
            then(reference, lambda path: [path[0], *path]),
        ),
        Mistake(
            "aliased-history",
            N_(
                "Your list holds one array many times. An update such as x -= … changes that array "
                "in place, so the points recorded earlier change with it."
            ),
            *aliased(lambda path: [path[-1]] * len(path)),
            *aliased(lambda path: [path[0]] + [path[-1]] * (len(path) - 1)),
        ),
        Mistake(
            "aliased-history",
            N_("You recorded an array and then changed it in place, so the record changed too."),
            *aliased(lambda path: [path[-1], *path[1:]]),
            *aliased(lambda path: [*path[1:], path[-1]]),
        ),
        slip(
            N_("That is the last point only. Keep every point on the way, the start included."),
            then(reference, lambda path: path[-1]),
        ),
        slip(
            N_("You return after the first step. Is your return indented inside the loop?"),
            then(reference, lambda path: path[:2]),
        ),
        slip(N_("The rate plays no part in your steps."), given(reference, rate=lambda rate: 1)),
    ]
