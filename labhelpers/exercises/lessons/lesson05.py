"""Stochastic descent against least squares."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from labhelpers.exercises.declarations import (
    Formula,
    Function,
    Mistake,
    Partition,
    Prediction,
    slip,
)
from labhelpers.exercises.lessons.epochs import epoch, epoch_cases, epoch_mistakes
from labhelpers.exercises.lessons.variants import (
    DIVIDED_TWICE,
    given,
    then,
)
from labhelpers.language import N_, _


def split(n: int, test_fraction: float, rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    rows, size = rng.permutation(n), round(n * test_fraction)
    return rows[size:], rows[:size]


def _split_size_fault(sizes: list[int], n: int, test_fraction: float) -> str:
    train, test = sizes
    if abs(test - n * test_fraction) < 1:
        return ""
    if abs(train - n * test_fraction) < 1:
        return _("The two parts are the wrong way round: the training rows come first.")
    text = _("Your test part has {size} rows, where the fraction asks for about {wanted:g}.")
    return text.format(size=test, wanted=n * test_fraction)


def sgd_epoch(
    theta: np.ndarray, X: np.ndarray, y: np.ndarray, rate: float, order: np.ndarray
) -> np.ndarray:
    return epoch(theta, X, y, rate, order)[-1]


def _crosswise(theta: Any, X: Any, y: Any, rate: float, order: Any, row: Function) -> np.ndarray:
    for i in order:
        theta = theta - rate * (X[i] @ theta - y[i]) * row(X[i])
    return theta


def training_error_winner() -> str:
    return "B"


def averaged_epoch(
    theta: np.ndarray, X: np.ndarray, y: np.ndarray, rate: float, order: np.ndarray
) -> np.ndarray:
    return np.mean(epoch(theta, X, y, rate, order)[1:], axis=0)


def _averaging(*finishes: Function) -> list[Function]:
    return [then(epoch, finish) for finish in finishes]


EXERCISES = (
    Partition(
        lesson=5,
        reference=split,
        # No test size is a whole number, so both roundings are clear of floating-point error.
        cases=lambda rng: [
            (9, 0.3),
            (int(rng.choice([21, 23, 26, 29])), 0.25),
            (int(rng.choice([31, 34, 37])), 0.6),
            (int(rng.choice([101, 107, 113, 119])), 0.35),
        ],
        parts=lambda test_fraction: 2,
        size_fault=_split_size_fault,
        praise=N_("Each row is in exactly one part, by chance alone, so the test is a fair one."),
        nudge=N_("Think of a pack of cards: shuffle it once, then cut it once."),
    ),
    Formula(
        lesson=5,
        reference=sgd_epoch,
        library=("sgd",),
        cases=epoch_cases,
        integers=("theta", "X", "y"),
        mistakes=[
            *epoch_mistakes(lambda path: path[-1]),
            Mistake(
                "broadcasting",
                N_(
                    "A column met a flat vector in your update, and NumPy made a square table of "
                    "weights. Keep both flat."
                ),
                given(partial(_crosswise, row=np.ravel), theta=np.vstack),
                partial(_crosswise, row=np.vstack),
            ),
        ],
        praise=N_("That is stochastic gradient descent: one small correction for every row."),
        nudge=N_(
            "For each row number in turn: predict that row, find its residual, move the weights."
        ),
    ),
    Prediction(
        lesson=5,
        reference=training_error_winner,
        praise=N_(
            "Least squares finds the weights with the lowest training error that there is. SGD "
            "can come close, but cannot go below it."
        ),
        nudge=N_("What exactly does least squares minimise, and on which rows?"),
        feedback={
            "A": N_(
                "More updates bring SGD nearer to the bottom of the bowl, but there is nothing "
                "below the bottom."
            ),
            "C": N_(
                "The seed changes where SGD ends, and can change who wins on the test rows. Can "
                "any weights win on the training rows?"
            ),
            "D": N_(
                "At a fixed rate, SGD keeps jittering round the minimum and never settles on it."
            ),
        },
    ),
    Formula(
        lesson=5,
        reference=averaged_epoch,
        cases=epoch_cases,
        integers=("theta", "X", "y"),
        mistakes=[
            *epoch_mistakes(lambda path: np.mean(path[1:], axis=0)),
            Mistake(
                "off-by-one",
                N_(
                    "Your mean counts the start. It should cover just the weights after each "
                    "update."
                ),
                *_averaging(
                    lambda path: np.mean(path, axis=0),
                    lambda path: np.mean(path[:-1], axis=0),
                    lambda path: np.sum(path, axis=0) / (len(path) - 1),
                    lambda path: np.sum(path[1:], axis=0) / len(path),
                ),
            ),
            Mistake(
                "missing-mean",
                N_("You add up the weight vectors, but never divide by their number."),
                *_averaging(lambda path: np.sum(path[1:], axis=0)),
            ),
            Mistake(
                "double-mean",
                DIVIDED_TWICE,
                *_averaging(lambda path: np.mean(path[1:], axis=0) / (len(path) - 1)),
            ),
            Mistake(
                "wrong-count",
                N_("You divide by the number of weights. The mean is over the updates."),
                *_averaging(lambda path: np.sum(path[1:], axis=0) / len(path[0])),
            ),
            Mistake(
                "wrong-axis",
                N_(
                    "You average different weights together. Each weight needs its own mean, over "
                    "the updates."
                ),
                *_averaging(lambda path: np.mean(path[1:]), lambda path: np.mean(path[1:], axis=1)),
            ),
            # Returning the last weights gives these same results, so no kind can be claimed.
            slip(
                N_(
                    "Your result is the last weight vector. Either you return that, or you record "
                    "one array many times and keep changing it in place."
                ),
                sgd_epoch,
            ),
        ],
        praise=N_("Averaging lets the jitter of single updates cancel, at almost no cost."),
        nudge=N_(
            "Run the epoch as before, and keep a running total of the weights after each update."
        ),
    ),
)
