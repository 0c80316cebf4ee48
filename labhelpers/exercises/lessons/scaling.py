"""Z-scoring, and the ways in which it goes wrong."""

from functools import partial
from itertools import product

import numpy as np

from labhelpers.exercises.declarations import (
    Function,
    Mistake,
    slip,
)
from labhelpers.exercises.lessons.variants import BY_COLUMNS, DIVIDED_TWICE, times
from labhelpers.language import N_


def standardize(X_train: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    return (X_new - X_train.mean(axis=0)) / X_train.std(axis=0)


def _scaled(centre: Function, spread: Function) -> Function:
    """The exercise, with each statistic a function of (X_train, X_new)."""
    return lambda train, new: (new - centre(train, new)) / spread(train, new)


def _of_train(statistic: Function, axis: int | None = 0) -> Function:
    return lambda train, new: statistic(train, axis=axis, keepdims=True)


def _of_new(statistic: Function, axis: int | None = 0) -> Function:
    return lambda train, new: statistic(new, axis=axis, keepdims=True)


def _of_both(statistic: Function) -> Function:
    return lambda train, new: statistic(np.vstack([train, new]), axis=0)


_MEAN, _STD, _SAMPLE_STD = _of_train(np.mean), _of_train(np.std), partial(np.std, ddof=1)


def _dividing_by(count: Function) -> list[Function]:
    """The mean, the variance or both, divided by `count(rows, columns)` instead of the rows."""

    def scaled(train: np.ndarray, new: np.ndarray, wrong: tuple[bool, ...]) -> np.ndarray:
        in_mean, in_variance, round_that_mean = wrong
        factor = len(train) / count(*train.shape)
        mean = train.mean(axis=0) * (factor if in_mean else 1)
        variance = np.mean((train - mean) ** 2, axis=0) if round_that_mean else train.var(axis=0)
        return (new - mean) / np.sqrt(variance * (factor if in_variance else 1))

    return [partial(scaled, wrong=way) for way in product((True, False), repeat=3) if any(way[:2])]


STANDARDIZE_MISTAKES = [
    Mistake(
        "own-statistics",
        N_(
            "The new rows are scaled with their own mean or spread. The model learnt on the "
            "training scale, so new rows must be put on that same scale."
        ),
        _scaled(_of_new(np.mean), _of_new(np.std)),
        _scaled(_of_new(np.mean), _of_new(_SAMPLE_STD)),
        _scaled(_of_new(np.mean), _STD),
        _scaled(_MEAN, _of_new(np.std)),
    ),
    Mistake(
        "wrong-axis",
        N_(
            "You take one mean or spread for the whole matrix. Each column has its own units, so "
            "it needs its own."
        ),
        _scaled(_of_train(np.mean, None), _of_train(np.std, None)),
        _scaled(_of_train(np.mean, None), _STD),
        _scaled(_MEAN, _of_train(np.std, None)),
    ),
    Mistake(
        "wrong-axis",
        N_("You take a mean or a spread for each row. It is each column that needs one."),
        _scaled(_of_train(np.mean, 1), _of_train(np.std, 1)),
        _scaled(_of_new(np.mean, 1), _of_new(np.std, 1)),
        _scaled(_of_train(np.mean, 1), _STD),
        _scaled(_MEAN, _of_train(np.std, 1)),
        lambda train, new: (new - train.mean(axis=1)) / train.std(axis=1),
        lambda train, new: (new - train.mean(axis=1)) / train.std(axis=0),
        lambda train, new: (new - train.mean(axis=0)) / train.std(axis=1),
    ),
    Mistake(
        "sample-std",
        N_(
            "Your spread divides by n − 1, as pandas does by default. That is valid, but the one "
            "asked for here divides by n."
        ),
        _scaled(_MEAN, _of_train(_SAMPLE_STD)),
    ),
    Mistake(
        "precedence",
        N_("Only the mean is divided by the spread. Put brackets round the subtraction."),
        lambda train, new: new - train.mean(axis=0) / train.std(axis=0),
    ),
    Mistake(
        "sign",
        N_("The sign is reversed: a value above the mean should come out positive."),
        times(standardize, -1),
    ),
    slip(
        N_("You pool the new rows with the training rows, which lets them leak into the scale."),
        _scaled(_of_both(np.mean), _of_both(np.std)),
    ),
    slip(
        N_("You divide by the variance. The spread is its square root."),
        _scaled(_MEAN, _of_train(np.var)),
    ),
    slip(
        N_("You divide by the range. A z-score divides by the standard deviation."),
        _scaled(_MEAN, _of_train(np.ptp)),
        _scaled(_of_train(np.min), _of_train(np.ptp)),
    ),
    slip(
        N_("You return the training rows, scaled. It is the new rows that are wanted."),
        lambda train, new: standardize(train, train),
    ),
    slip(
        N_("You centre the columns, but do not divide by their spread."),
        lambda train, new: new - train.mean(axis=0),
    ),
    Mistake(
        "missing-mean",
        N_("Your mean or your variance is a sum that is never divided by the number of rows."),
        *_dividing_by(lambda m, n: 1),
    ),
    Mistake("double-mean", DIVIDED_TWICE, *_dividing_by(lambda m, n: m * m)),
    Mistake("wrong-count", BY_COLUMNS, *_dividing_by(lambda m, n: n)),
]
