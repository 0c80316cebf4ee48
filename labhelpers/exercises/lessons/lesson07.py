"""Conditioning and momentum."""

from functools import partial
from typing import Any

import numpy as np
from numpy.linalg import eigvalsh
from numpy.random import Generator

from labhelpers.exercises.declarations import (
    Arguments,
    Formula,
    Function,
    Mistake,
    Prediction,
    slip,
)
from labhelpers.exercises.inputs import SHAPES, design, number
from labhelpers.exercises.lessons.paths import path_mistakes, scalar_run, vector_run
from labhelpers.exercises.lessons.variants import (
    BY_COLUMNS,
    DIVIDED_TWICE,
    given,
    then,
    times,
)
from labhelpers.language import N_


def best_rate_for_bowl() -> float:
    return 2 / (1 + 9)


def _curvatures(X: np.ndarray) -> np.ndarray:
    return eigvalsh(X.T @ X / len(X))


def _designs(rng: Generator) -> list[Arguments]:
    return [(design(rng, *shape),) for shape in SHAPES]


def _small_features(rng: Generator) -> list[Arguments]:
    """Here the largest eigenvalue belongs to the column of ones, and so comes in another place."""
    return [(design(rng, 5, 3) / [1, 10, 20],)]


def _hessian_mistakes(from_curvatures: Function) -> list[Mistake]:
    def scaled(factor: Function) -> Function:
        return lambda X: from_curvatures(_curvatures(X) * factor(*X.shape))

    return [
        Mistake(
            "missing-mean",
            N_("You use XᵀX without dividing by the number of rows."),
            scaled(lambda m, n: m),
        ),
        Mistake(
            "double-mean",
            DIVIDED_TWICE,
            scaled(lambda m, n: 1 / m),
        ),
        Mistake(
            "wrong-count",
            BY_COLUMNS,
            scaled(lambda m, n: m / n),
        ),
        slip(
            N_(
                "You use the diagonal of the Hessian. Its eigenvalues differ from that whenever "
                "columns are correlated."
            ),
            lambda X: from_curvatures(np.sort(np.mean(X**2, axis=0))),
        ),
    ]


def largest_rate(X: np.ndarray) -> float:
    return 2 / _curvatures(X)[-1]


def momentum_descend(
    gradient: Function, start: Any, rate: float, momentum: float, steps: int
) -> list[Any]:
    return _rolling(gradient, start, rate, momentum, steps)


def _rolling(
    gradient: Function, start: Any, rate: float, momentum: float, steps: int, flaw: str = ""
) -> list[Any]:
    path, velocity = [start], 0 * start
    for _step in range(steps):
        x, before = path[-1], velocity
        slope = gradient(x - rate * momentum * velocity if flaw == "look ahead" else x)
        velocity = momentum * velocity + slope * (1 - momentum if flaw == "averaged" else 1)
        path.append(x - rate * (before if flaw == "late" else velocity))
    return path


def tuned_momentum(X: np.ndarray) -> tuple[float, float]:
    return _tuned(_curvatures(X))


def _tuned(curvatures: np.ndarray) -> tuple[float, float]:
    low, high = np.sqrt(curvatures[[0, -1]])
    return (2 / (high + low)) ** 2, ((high - low) / (high + low)) ** 2


def _without_brackets(X: np.ndarray) -> tuple[float, float]:
    low, high = np.sqrt(_curvatures(X)[[0, -1]])
    return (2 / high + low) ** 2, tuned_momentum(X)[1]


EXERCISES = (
    Formula(
        lesson=7,
        reference=largest_rate,
        cases=_designs,
        edges=_small_features,
        integers=("X",),
        mistakes=[
            *_hessian_mistakes(lambda curvatures: 2 / curvatures[-1]),
            Mistake(
                "factor-two",
                N_(
                    "Your limit is half the true one. Either you took 1/λ where the limit is 2/λ, "
                    "or you used the plain mean squared error: a valid convention, but not the "
                    "one asked for."
                ),
                times(largest_rate, 0.5),
            ),
            Mistake(
                "factor-two",
                N_("Your limit is twice the true one. Check each 2 in it."),
                times(largest_rate, 2),
            ),
            Mistake(
                "precedence",
                N_(
                    "You divide the rate by m, where it is the eigenvalue that should be divided. "
                    "Add brackets."
                ),
                lambda X: largest_rate(X) / len(X) ** 2,
            ),
            slip(
                N_(
                    "You use the smallest eigenvalue. It is the steepest direction that blows up "
                    "first."
                ),
                lambda X: 2 / _curvatures(X)[0],
            ),
            slip(
                N_("That is the fastest rate. The limit lies a little above it."),
                lambda X: 2 / _curvatures(X)[[0, -1]].sum(),
            ),
            slip(
                N_("That is the curvature. One more step turns it into a rate."),
                lambda X: _curvatures(X)[-1],
            ),
        ],
        praise=N_("The data alone tells you the limit, before you take a single step."),
        nudge=N_(
            "Build the Hessian, find its sharpest curvature, and treat that like f″ in one "
            "variable."
        ),
    ),
    Prediction(
        lesson=7,
        reference=best_rate_for_bowl,
        praise=N_(
            "At 0.2 the two errors are multiplied by 0.8 and −0.8 each step. Any other rate "
            "speeds one up and slows the other, and the slower one sets the pace."
        ),
        nudge=N_(
            "Each step multiplies the two errors by 1 − rate and 1 − 9 × rate. Make the larger "
            "size as small as you can."
        ),
        feedback={
            2 / 9: N_(
                "That is the limit of stability: there, the steep direction bounces for ever."
            ),
            1 / 9: N_(
                "That finishes the steep direction in one step, but leaves the shallow one "
                "crawling."
            ),
            1: N_("That suits the shallow direction, but the steep one blows up."),
            2: N_(
                "That is the limit for the shallow direction. The steep one blows up long before."
            ),
            0.1: N_(
                "That is one over the sum of the eigenvalues. The steep direction can take more."
            ),
            5 / 9: N_(
                "That is the mean of the two directions' own best rates, and the steep one blows "
                "up there."
            ),
            0.8: N_(
                "That is the factor by which the error shrinks at the best rate. Which rate gives "
                "it?"
            ),
            0.25: N_(
                "That is the best rate with momentum. Without it, the steep direction blows up "
                "there."
            ),
        },
    ),
    Formula(
        lesson=7,
        reference=momentum_descend,
        library=("momentum",),
        cases=lambda rng: [
            (*run, number(rng, 0.55, 0.9), steps)
            for run, steps in (
                (scalar_run(rng), 3),
                (vector_run(rng, 2), 3),
                (vector_run(rng, 3), 5),
                (scalar_run(rng), 8),
            )
        ],
        edges=lambda rng: [(*scalar_run(rng), 0.5, 0), (*vector_run(rng, 2), 0.0, 2)],
        integers=("start",),
        mistakes=[
            *path_mistakes(momentum_descend),
            slip(
                N_(
                    "Your steps are those of plain descent: the velocity is not carried from one "
                    "step to the next."
                ),
                given(momentum_descend, momentum=lambda momentum: 0),
            ),
            slip(
                N_(
                    "You scale the gradient by 1 − momentum. That is a valid convention, but here "
                    "the whole gradient is added."
                ),
                partial(_rolling, flaw="averaged"),
            ),
            slip(
                N_("You move with the old velocity. Update the velocity first, then move."),
                partial(_rolling, flaw="late"),
            ),
            slip(
                N_(
                    "You take the gradient at a point ahead. That is Nesterov's method; here it "
                    "is taken at x."
                ),
                partial(_rolling, flaw="look ahead"),
            ),
        ],
        praise=N_(
            "One extra line gives descent a memory: steady slopes add up, and zigzags cancel."
        ),
        nudge=N_("Start from your plain descent, with a velocity that lives outside the loop."),
    ),
    Formula(
        lesson=7,
        reference=tuned_momentum,
        cases=_designs,
        edges=_small_features,
        integers=("X",),
        mistakes=[
            *_hessian_mistakes(_tuned),
            Mistake(
                "factor-two",
                N_(
                    "Your rate is half the right one, as it would be for the plain mean squared "
                    "error. That is a valid convention, but not the one asked for."
                ),
                lambda X: _tuned(2 * _curvatures(X)),
            ),
            slip(
                N_("The pair is the wrong way round: the rate comes first."),
                then(tuned_momentum, lambda pair: pair[::-1]),
            ),
            slip(
                N_("A square is missing: you return the square root of a value."),
                *(
                    then(tuned_momentum, lambda pair, powers=powers: np.power(pair, powers))
                    for powers in ((0.5, 1), (1, 0.5), (0.5, 0.5))
                ),
            ),
            slip(
                N_(
                    "A square root is missing: the formulas use the roots of the eigenvalues and "
                    "of κ."
                ),
                lambda X: _tuned(_curvatures(X) ** 2),
                lambda X: (tuned_momentum(X)[0], _tuned(_curvatures(X) ** 2)[1]),
                lambda X: (_tuned(_curvatures(X) ** 2)[0], tuned_momentum(X)[1]),
            ),
            Mistake(
                "precedence",
                N_(
                    "Only one of the two roots is under the fraction bar. Put brackets round "
                    "their sum."
                ),
                _without_brackets,
            ),
        ],
        praise=N_("With these two settings, the number of steps grows like √κ instead of κ."),
        nudge=N_(
            "Find the smallest and largest eigenvalues first, then build each formula from the "
            "inside out."
        ),
    ),
)
