"""The cost and its gradient, and the ways in which they go wrong."""

from functools import partial

import numpy as np

from labhelpers.exercises.declarations import (
    Function,
    Mistake,
    slip,
)
from labhelpers.exercises.lessons.variants import BROADCASTING, BY_COLUMNS, DIVIDED_TWICE, times
from labhelpers.language import N_


def cost(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    return np.mean((X @ theta - y) ** 2) / 2


def gradient(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return X.T @ (X @ theta - y) / len(y)


def _rescaled(function: Function, factor: Function) -> Function:
    """`function` times `factor(rows, columns)`."""
    return lambda theta, X, y: function(theta, X, y) * factor(*X.shape)


def _mean_mistakes(function: Function) -> list[Mistake]:
    return [
        Mistake(
            "missing-mean",
            N_(
                "You add over the rows but never divide by their number, so more data would mean "
                "a larger result."
            ),
            _rescaled(function, lambda m, n: m),
        ),
        Mistake(
            "double-mean",
            DIVIDED_TWICE,
            _rescaled(function, lambda m, n: 1 / m),
        ),
        Mistake(
            "wrong-count",
            BY_COLUMNS,
            _rescaled(function, lambda m, n: m / n),
            _rescaled(function, lambda m, n: m / (n - 1)),
        ),
        Mistake(
            "factor-two",
            N_(
                "Your result is twice ours: it belongs to the plain mean squared error. That is a "
                "valid convention, but the one asked for here is half of it."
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


COST_MISTAKES = [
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
        N_("You square after adding, so errors of opposite sign cancel. Square each one first."),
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
    Mistake("sign", N_("Your cost is negative, so worse fits would score lower."), times(cost, -1)),
    Mistake(
        "precedence",
        N_("Only one side of the subtraction is squared. Put brackets round the whole residual."),
        lambda theta, X, y: np.mean(X @ theta - y**2) / 2,
        lambda theta, X, y: np.mean(y - (X @ theta) ** 2) / 2,
    ),
]

GRADIENT_MISTAKES = [
    *_mean_mistakes(gradient),
    Mistake(
        "sign",
        N_(
            "Your gradient points downhill, so descent would climb. The residual is the "
            "prediction minus the target."
        ),
        times(gradient, -1),
    ),
    Mistake(
        "factor-two",
        N_(
            "Your gradient is half the true one. The cost's ½ cancels when you differentiate the "
            "square."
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
        N_("You average along the wrong axis. Each weight needs a mean down its own column."),
        lambda theta, X, y: np.mean(X.T * (X @ theta - y)),
        lambda theta, X, y: np.sum(X.T * (X @ theta - y)) / len(y),
        lambda theta, X, y: np.mean(X.T * (X @ theta - y), axis=0),
        lambda theta, X, y: np.sum(X.T * (X @ theta - y), axis=0) / len(y),
    ),
    slip(
        N_(
            "That is the mean residual, which is right only for the intercept. For any other "
            "weight, each residual is multiplied by that row's feature."
        ),
        lambda theta, X, y: np.mean(X @ theta - y),
        lambda theta, X, y: np.full(len(theta), np.mean(X @ theta - y)),
    ),
    Mistake(
        "precedence",
        N_("Only one of your two terms is divided by m. Put brackets round their difference."),
        lambda theta, X, y: X.T @ (X @ theta - y / len(y)),
        lambda theta, X, y: X.T @ (X @ theta / len(y) - y),
    ),
]
