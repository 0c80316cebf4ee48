"""Batches, schedules and Adam."""

from functools import partial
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
from labhelpers.exercises.inputs import bowl, number, vector
from labhelpers.exercises.lessons.epochs import epoch, epoch_cases, epoch_mistakes
from labhelpers.exercises.lessons.paths import path_mistakes, vector_run
from labhelpers.exercises.lessons.variants import (
    BROADCASTING,
    given,
    then,
    times,
)
from labhelpers.language import N_
from labhelpers.rounding import significant


def minibatch_epoch(
    theta: np.ndarray, X: np.ndarray, y: np.ndarray, rate: float, order: np.ndarray, batch_size: int
) -> np.ndarray:
    return epoch(theta, X, y, rate, order, batch_size)[-1]


def _batch_cases(rng: Generator, *sizes: tuple[int, int, int]) -> list[Arguments]:
    return [(*epoch_cases(rng, [(m, n)])[0], batch_size) for m, n, batch_size in sizes]


def _with(**flaws: Any) -> Function:
    return then(partial(epoch, **flaws), lambda path: path[-1])


def _whole_batches_only(
    theta: Any, X: Any, y: Any, rate: float, order: Any, size: int
) -> np.ndarray:
    return minibatch_epoch(theta, X, y, rate, order[: len(order) // size * size], size)


def rate_for_bigger_batch() -> float:
    return 0.08


def backtrack(f: Function, gradient: Function, x: np.ndarray, rate: float) -> float:
    return _halving(f, gradient, x, rate)


def _halving(
    f: Function,
    gradient: Function,
    x: np.ndarray,
    rate: float,
    demand: Function = lambda g: g @ g / 2,
) -> float:
    g = gradient(x)
    while f(x - rate * g) > f(x) - rate * demand(g):
        rate /= 2
    return rate


def _backtrack_cases(rng: Generator) -> list[Arguments]:
    """Rates round the largest that passes, so that a test a little off gives other results."""
    cases: list[Arguments] = []
    for share in (2.4, 0.3, 7.2, 1.1, 0.9, 45, 0.6, 3.0, 5000, 1.7):
        (f, gradient), x = bowl(rng), vector(rng, 2 + len(cases) % 2)
        if share == 1.7:  # a short gradient, to tell its length from its squared length
            x = np.round(2 * x / np.linalg.norm(gradient(x)), 2)
        g = gradient(x)
        largest = g @ g / (g @ gradient(g))
        cases.append((f, gradient, x, significant(share * largest * number(rng, 0.97, 1.03), 3)))
    return [*cases, (*bowl(rng, scale=-1), vector(rng, 2), 0.3)]  # on a dome, any fall is possible


def adam_descend(
    gradient: Function, start: np.ndarray, rate: float, steps: int
) -> list[np.ndarray]:
    return _adam(gradient, start, rate, steps)


def _adam(
    gradient: Function,
    start: np.ndarray,
    rate: float,
    steps: int,
    *,
    betas: tuple[float, float] = (0.9, 0.999),
    clocks: Function = lambda t: (t, t),
    root: Function = lambda square: np.sqrt(square) + 1e-8,
) -> list[np.ndarray]:
    path, mean, square = [start], 0.0, 0.0
    for t in range(1, steps + 1):
        g = gradient(path[-1])
        mean = betas[0] * mean + (1 - betas[0]) * g
        square = betas[1] * square + (1 - betas[1]) * g**2
        bias = 1 - np.power(betas, clocks(t))
        path.append(path[-1] - rate * mean / bias[0] / root(square / bias[1]))
    return path


EXERCISES = (
    Formula(
        lesson=8,
        reference=minibatch_epoch,
        library=("sgd",),
        cases=lambda rng: _batch_cases(rng, (5, 2, 3), (7, 3, 2), (8, 3, 4), (11, 4, 3)),
        edges=lambda rng: _batch_cases(rng, (4, 2, 1), (4, 3, 4), (3, 2, 5)),
        integers=("theta", "X", "y"),
        mistakes=[
            *epoch_mistakes(lambda path: path[-1]),
            Mistake(
                "missing-mean",
                N_("You add up the gradients of a batch's rows, but never divide by their number."),
                _with(divisor=lambda rows, size, X: 1),
            ),
            Mistake(
                "double-mean",
                N_("You divide by the size of the batch twice. A mean has already divided once."),
                _with(divisor=lambda rows, size, X: rows * rows),
                _with(divisor=lambda rows, size, X: rows * size),
            ),
            slip(
                N_(
                    "You divide by batch_size even when the last batch is shorter. Divide by the "
                    "rows that it really has."
                ),
                _with(divisor=lambda rows, size, X: size),
            ),
            Mistake(
                "off-by-one",
                N_("You make one update too few: the last, shorter batch is left out."),
                _whole_batches_only,
            ),
            slip(
                N_("You update after every row. Make one update for each batch."),
                given(minibatch_epoch, batch_size=lambda size: 1),
            ),
            Mistake(
                "broadcasting",
                BROADCASTING,
                *(
                    _with(
                        total=lambda A, p, b, reduce=reduce: reduce(A.T @ (p - b[:, None]), axis=1)
                    )
                    for reduce in (np.sum, np.mean)
                ),
                *(
                    _with(
                        total=lambda A, p, b, reduce=reduce: reduce(A.T @ (p[:, None] - b), axis=1)
                    )
                    for reduce in (np.sum, np.mean)
                ),
            ),
        ],
        praise=N_("One function now covers everything from single rows to the full batch."),
        nudge=N_(
            "Cut the order into slices, and treat each slice's rows as a small table of their own."
        ),
    ),
    Prediction(
        lesson=8,
        reference=rate_for_bigger_batch,
        praise=N_(
            "The noise floor goes with the rate divided by the batch size, so four times the "
            "batch allows four times the rate."
        ),
        nudge=N_("The floor rises in step with the rate, and falls in step with the batch size."),
        feedback={
            0.005: N_(
                "That goes the wrong way. A bigger batch is less noisy, so it can take a bigger "
                "rate."
            ),
            0.01: N_(
                "That goes the wrong way. A bigger batch is less noisy, so it can take a bigger "
                "rate."
            ),
            0.02: N_("At the same rate, the bigger batch would have a lower floor."),
            0.04: N_("The noise's standard deviation halves, but the floor follows its variance."),
            0.32: N_("The batch is 16 rows, but it is only four times as large as before."),
        },
    ),
    Formula(
        lesson=8,
        reference=backtrack,
        library=("backtracking",),
        cases=_backtrack_cases,
        integers=("x",),
        mistakes=[
            Mistake(
                "off-by-one",
                N_(
                    "You halve once too often or once too seldom. Try the given rate first, and "
                    "return the first one that passes."
                ),
                times(backtrack, 0.5),
                times(backtrack, 2),
                given(backtrack, rate=lambda rate: rate / 2),
            ),
            Mistake(
                "sign",
                N_("Your test lets f rise. The promised fall should be taken away from f(x)."),
                partial(_halving, demand=lambda g: -g @ g / 2),
            ),
            Mistake(
                "sign",
                N_(
                    "Your trial step goes uphill, so only a vanishing rate passes. Step against "
                    "the gradient."
                ),
                lambda f, gradient, x, rate: 0.0,
            ),
            Mistake(
                "factor-two",
                N_(
                    "Your test asks for the whole fall that the slope promises, which no step in "
                    "a bowl can give. Ask for half."
                ),
                partial(_halving, demand=lambda g: g @ g),
            ),
            slip(
                N_(
                    "You accept any step that lowers f. It must fall by at least half of what the "
                    "slope promises."
                ),
                partial(_halving, demand=lambda g: 0),
            ),
            slip(
                N_("Your test uses the length of the gradient, where it needs the squared length."),
                partial(_halving, demand=lambda g: np.sqrt(g @ g) / 2),
            ),
            slip(
                N_("You halve at most once. Keep going until the test passes."),
                lambda f, gradient, x, rate: max(backtrack(f, gradient, x, rate), rate / 2),
            ),
            slip(
                N_("That is the new point. Return the rate that leads to it."),
                lambda f, gradient, x, rate: x - backtrack(f, gradient, x, rate) * gradient(x),
            ),
        ],
        praise=N_("Descent can now find a safe rate for itself, at every step."),
        nudge=N_("Take the gradient once. Then keep halving for as long as the test fails."),
    ),
    Formula(
        lesson=8,
        reference=adam_descend,
        library=("adam",),
        cases=lambda rng: [
            (*vector_run(rng, 2)[:2], 0.5, 3),
            (*vector_run(rng, 3), 5),
            (*vector_run(rng, 2)[:2], 0.3, 12),
        ],
        edges=lambda rng: [(*vector_run(rng, 2), 0), (*vector_run(rng, 2, scale=1e-6), 3)],
        integers=("start",),
        mistakes=[
            *path_mistakes(adam_descend),
            Mistake(
                "off-by-one",
                N_(
                    "Your bias correction counts the steps from the wrong number. The first step "
                    "has t = 1."
                ),
                partial(_adam, clocks=lambda t: (t - 1, t - 1)),
                partial(_adam, clocks=lambda t: (t + 1, t + 1)),
            ),
            slip(
                N_(
                    "A bias correction is missing. Both averages start at zero, so both are too "
                    "small at first."
                ),
                partial(_adam, clocks=lambda t: (np.inf, np.inf)),
                partial(_adam, clocks=lambda t: (t, np.inf)),
                partial(_adam, clocks=lambda t: (np.inf, t)),
            ),
            slip(
                N_("Your bias correction never fades: each β should be raised to the power t."),
                partial(_adam, clocks=lambda t: (1, 1)),
            ),
            slip(
                N_("The square root is missing from the divisor."),
                partial(_adam, root=lambda square: square + 1e-8),
            ),
            slip(
                N_(
                    "ε is missing or misplaced, which shows when gradients are tiny. Add it to "
                    "the square root, inside the divisor's brackets."
                ),
                partial(_adam, root=lambda square: np.sqrt(square + 1e-8)),
                partial(_adam, root=np.sqrt),
            ),
            slip(
                N_("All your coordinates share one divisor. Adam keeps one for each."),
                partial(_adam, root=lambda square: np.sqrt(square.sum()) + 1e-8),
            ),
            slip(
                N_("The two βs are swapped: 0.9 is for the gradient, and 0.999 for its square."),
                partial(_adam, betas=(0.999, 0.9)),
            ),
        ],
        praise=N_("That is Adam: momentum, with a step size of its own for each coordinate."),
        nudge=N_(
            "Check the first step: with both corrections, each coordinate moves by almost exactly "
            "the rate."
        ),
    ),
)
