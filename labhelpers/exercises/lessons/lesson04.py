"""House prices."""

from functools import partial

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
from labhelpers.exercises.inputs import SHAPES, matrix, regression, vector
from labhelpers.exercises.lessons.variants import times
from labhelpers.language import N_

BROADCASTING = N_(
    "A column of shape (m, 1) met a flat vector of shape (m,), and NumPy made an m × m table of "
    "every prediction against every target. Keep both flat."
)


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


def cost(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    return np.mean((X @ theta - y) ** 2) / 2


def gradient(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return X.T @ (X @ theta - y) / len(y)


def _regressions(rng: Generator) -> list[Arguments]:
    return [regression(rng, *shape) for shape in SHAPES]


def _odd_regressions(rng: Generator) -> list[Arguments]:
    theta, X, y = regression(rng, 4, 4)
    return [
        (theta, X, y),
        (theta, X[:1], y[:1]),
        (theta[:1], X[:, :1], y),
        (theta / 1e4, X, y / 1e4),
    ]


def _rescaled(function: Function, factor: Function) -> Function:
    """`function` times `factor(rows, columns)`."""
    return lambda theta, X, y: function(theta, X, y) * factor(*X.shape)


def _mean_mistakes(function: Function) -> list[Mistake]:
    return [
        Mistake(
            "missing-mean",
            N_(
                "You add over the rows but never divide by their number, so more data would mean a larger result."
            ),
            _rescaled(function, lambda m, n: m),
        ),
        Mistake(
            "double-mean",
            N_("You divide by the number of rows twice. A mean has already divided once."),
            _rescaled(function, lambda m, n: 1 / m),
        ),
        Mistake(
            "wrong-count",
            N_("You divide by the number of columns. The mean is over the rows."),
            _rescaled(function, lambda m, n: m / n),
            _rescaled(function, lambda m, n: m / (n - 1)),
        ),
        Mistake(
            "factor-two",
            N_(
                "Your result is twice ours: it belongs to the plain mean squared error. That is a valid convention, but the one asked for here is half of it."
            ),
            times(function, 2),
        ),
        slip(
            N_("You divide by one less than the number of rows."),
            _rescaled(function, lambda m, n: m / (m - 1)),
        ),
        slip(
            N_("You divide by the number of entries in X. The mean is over its rows."),
            _rescaled(function, lambda m, n: 1 / n),
        ),
        Mistake(
            "off-by-one",
            N_("Your sum leaves out the first row or the last."),
            *(
                lambda theta, X, y, rows=rows: function(theta, X[rows], y[rows]) * (1 - 1 / len(y))
                for rows in (slice(1, None), slice(-1))
            ),
        ),
    ]


def _tabled(finish: Function) -> list[Function]:
    """`finish(X, residuals)` on the m × m table of residuals, either way round."""
    return [
        lambda theta, X, y: finish(X, (X @ theta)[:, None] - y),
        lambda theta, X, y: finish(X, X @ theta - y[:, None]),
    ]


def bedroom_weight() -> str:
    return "B"


def in_original_units(theta: np.ndarray, mean: np.ndarray, spread: np.ndarray) -> np.ndarray:
    weights = theta[1:] / spread
    return np.r_[theta[0] - weights @ mean, weights]


EXERCISES = (
    Formula(
        lesson=4,
        reference=standardize,
        # Some cases have as many new rows as training rows, so that a wrong axis runs and shows.
        cases=lambda rng: [
            (matrix(rng, old, n), matrix(rng, new, n) + 1)
            for old, new, n in ((3, 2, 2), (5, 5, 3), (4, 4, 2), (6, 3, 4), (3, 3, 3), (4, 4, 4))
        ],
        edges=lambda rng: [
            (matrix(rng, 4, 2), matrix(rng, 2, 2)[:1]),
            (matrix(rng, 4, 1), matrix(rng, 2, 1)),
            (matrix(rng, 4, 2) / 10, matrix(rng, 2, 2) / 10),
        ],
        integers=("X_train", "X_new"),
        mistakes=[
            Mistake(
                "own-statistics",
                N_(
                    "The new rows are scaled with their own mean or spread. The model learnt on the training scale, so new rows must be put on that same scale."
                ),
                _scaled(_of_new(np.mean), _of_new(np.std)),
                _scaled(_of_new(np.mean), _of_new(_SAMPLE_STD)),
                _scaled(_of_new(np.mean), _STD),
                _scaled(_MEAN, _of_new(np.std)),
            ),
            Mistake(
                "wrong-axis",
                N_(
                    "You take one mean or spread for the whole matrix. Each column has its own units, so it needs its own."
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
            ),
            Mistake(
                "sample-std",
                N_(
                    "Your spread divides by n − 1, as pandas does by default. That is valid, but the one asked for here divides by n."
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
                N_(
                    "You pool the new rows with the training rows, which lets them leak into the scale."
                ),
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
        ],
        praise=N_("New rows now land on the very scale that the model was trained on."),
        nudge=N_(
            "Ask which matrix each statistic comes from, and whether there is one per column."
        ),
    ),
    Formula(
        lesson=4,
        reference=cost,
        library=("mse",),
        cases=_regressions,
        edges=_odd_regressions,
        integers=("theta", "X", "y"),
        mistakes=[
            *_mean_mistakes(cost),
            Mistake(
                "missing-mean",
                N_("That is the sum of the squared errors. The cost is half of their mean."),
                _rescaled(cost, lambda m, n: 2 * m),
            ),
            Mistake(
                "factor-two",
                N_("You halve twice. Did the ½ slip inside the square?"),
                times(cost, 0.5),
            ),
            Mistake(
                "precedence",
                N_("You divided by 2 and then multiplied by m. Write / (2 * m)."),
                _rescaled(cost, lambda m, n: m * m),
            ),
            Mistake(
                "broadcasting",
                BROADCASTING,
                *_tabled(lambda X, r: np.mean(r**2) / 2),
                *_tabled(lambda X, r: np.sum(r**2) / (2 * len(X))),
                *_tabled(lambda X, r: np.sum(r**2, axis=0) / (2 * len(X))),
                *_tabled(lambda X, r: r.T @ r / (2 * len(X))),
            ),
            slip(
                N_(
                    "You square after adding, so errors of opposite sign cancel. Square each one first."
                ),
                lambda theta, X, y: np.sum(X @ theta - y) ** 2 / (2 * len(y)),
                lambda theta, X, y: np.mean(X @ theta - y) ** 2 / 2,
            ),
            slip(
                N_("The residuals are not squared."),
                lambda theta, X, y: np.mean(X @ theta - y) / 2,
                lambda theta, X, y: np.mean(np.abs(X @ theta - y)) / 2,
                lambda theta, X, y: np.linalg.norm(X @ theta - y) / (2 * len(y)),
            ),
            slip(
                N_("You add the targets to the predictions. A residual is their difference."),
                lambda theta, X, y: cost(theta, X, -y),
            ),
        ],
        praise=N_("One number now says how badly any choice of weights fits the data."),
        nudge=N_(
            "Go in stages, checking each shape: predictions, residuals, squares, half their mean."
        ),
    ),
    Formula(
        lesson=4,
        reference=gradient,
        library=("cost_gradient", "numerical_gradient"),
        cases=_regressions,
        edges=_odd_regressions,
        integers=("theta", "X", "y"),
        mistakes=[
            *_mean_mistakes(gradient),
            Mistake(
                "sign",
                N_(
                    "Your gradient points downhill, so descent would climb. The residual is the prediction minus the target."
                ),
                times(gradient, -1),
            ),
            Mistake(
                "factor-two",
                N_(
                    "Your gradient is half the true one. The cost's ½ cancels when you differentiate the square."
                ),
                times(gradient, 0.5),
            ),
            Mistake(
                "precedence",
                N_("You multiply by m where you mean to divide. Python reads 1/2*m as (1/2) * m."),
                _rescaled(gradient, lambda m, n: m * m),
                _rescaled(gradient, lambda m, n: m * m / 2),
            ),
            Mistake(
                "broadcasting",
                BROADCASTING,
                *(
                    variant
                    for finish in (
                        np.asarray,
                        np.transpose,
                        np.ravel,
                        partial(np.sum, axis=1),
                        partial(np.mean, axis=1),
                    )
                    for variant in _tabled(lambda X, r, finish=finish: finish(X.T @ r / len(X)))
                ),
            ),
            Mistake(
                "wrong-axis",
                N_(
                    "You average along the wrong axis. Each weight needs a mean down its own column."
                ),
                lambda theta, X, y: np.mean(X.T * (X @ theta - y)),
                lambda theta, X, y: np.sum(X.T * (X @ theta - y)) / len(y),
                lambda theta, X, y: np.mean(X.T * (X @ theta - y), axis=0),
                lambda theta, X, y: np.sum(X.T * (X @ theta - y), axis=0) / len(y),
            ),
            slip(
                N_(
                    "That is the mean residual, which is right only for the intercept. For any other weight, each residual is multiplied by that row's feature."
                ),
                lambda theta, X, y: np.mean(X @ theta - y),
                lambda theta, X, y: np.full(len(theta), np.mean(X @ theta - y)),
            ),
        ],
        praise=N_("This gradient is all that descent needs in order to train a linear model."),
        nudge=N_(
            "Differentiate one row's half squared error by one weight, then average over the rows."
        ),
    ),
    Prediction(
        lesson=4,
        reference=bedroom_weight,
        praise=N_(
            "A weight is the effect of its feature with the others held fixed. Once the area is known, one more bedroom only means smaller rooms, and says little about the price."
        ),
        nudge=N_(
            "Compare two houses of the same area, one with an extra bedroom. Which costs more?"
        ),
        feedback={
            "A": N_(
                "Houses with more bedrooms do cost more, but mostly because they are larger, and the model already has the area."
            ),
            "C": N_(
                "With real, noisy data a fitted weight is almost never exactly zero, even for a useless feature."
            ),
            "D": N_(
                "That would make an extra bedroom as harmful as extra area is helpful. Nothing in the data is that strong."
            ),
        },
    ),
    Formula(
        lesson=4,
        reference=in_original_units,
        cases=lambda rng: [
            (vector(rng, n + 1), vector(rng, n), np.abs(vector(rng, n)) + 1) for n in (2, 3, 4)
        ],
        edges=lambda rng: [(vector(rng, 2), vector(rng, 1), np.array([0.4]))],
        integers=("theta", "mean", "spread"),
        mistakes=[
            Mistake(
                "sign",
                N_("The intercept moves the wrong way: z-scoring subtracts the mean."),
                lambda theta, mean, spread: in_original_units(theta, -mean, spread),
            ),
            slip(
                N_(
                    "The weights are right, but the intercept must change too: it was the prediction for an average row, and is now that for a row of zeros."
                ),
                lambda theta, mean, spread: np.r_[theta[0], theta[1:] / spread],
            ),
            slip(
                N_(
                    "You multiply by the spread. A weight per spread becomes a weight per unit by dividing."
                ),
                lambda theta, mean, spread: in_original_units(theta, mean, 1 / spread),
                lambda theta, mean, spread: np.r_[theta[0], theta[1:] * spread],
                lambda theta, mean, spread: np.r_[theta[0], theta[1:] * spread + mean],
            ),
            slip(
                N_(
                    "You correct the intercept with the old weights. The means are in raw units, so they go with the new ones."
                ),
                lambda theta, mean, spread: np.r_[theta[0] - theta[1:] @ mean, theta[1:] / spread],
            ),
            slip(
                N_("The intercept is missing from the front of your result."),
                lambda theta, mean, spread: theta[1:] / spread,
            ),
        ],
        praise=N_(
            "The same model now speaks in the data's own units, such as dollars per square foot."
        ),
        nudge=N_(
            "Put (x − mean) / spread into the prediction, and collect the terms that have no x."
        ),
    ),
)
