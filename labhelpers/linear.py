"""Linear regression: the cost, its gradient and curvature, and the exact minimum.

`theta` is one vector of weights, or a stack of them with the weights on the last axis.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labhelpers import arguments
from labhelpers.arguments import Array


def with_ones(features: ArrayLike) -> Array:
    """The matrix X: a column of ones for the intercept, then the features."""
    features = arguments.finite(features, "features")
    if features.ndim not in (1, 2):
        raise ValueError(f"features must be a column or a table, but has shape {features.shape}")
    return np.column_stack([np.ones(len(features)), features])


@np.errstate(over="ignore", invalid="ignore")
def mse(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Any:
    """The mean squared error of the predictions Xθ."""
    theta, X, y, m = _prepared(theta, X, y)
    errors = theta @ X.T - y
    return np.einsum("...i,...i", errors, errors) / m


def cost(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Any:
    """Half the mean squared error: the half cancels the 2 in the derivative."""
    return mse(theta, X, y) / 2


@np.errstate(over="ignore", invalid="ignore")
def cost_gradient(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """Xᵀ(Xθ − y) / m."""
    theta, X, y, m = _prepared(theta, X, y)
    return (theta @ X.T - y) @ X / m


def hessian(X: ArrayLike) -> Array:
    """XᵀX / m: the cost's curvature, which is the same at every θ."""
    X = arguments.matrix(X)
    return X.T @ X / len(X)


def least_squares(X: ArrayLike, y: ArrayLike) -> Array:
    """The weights of least cost."""
    X, y = arguments.data(X, y)
    # The solver drops what is tiny beside the rest, so first take the units out of each column.
    units = np.where(X.any(axis=0), abs(X).max(axis=0), 1)
    return np.linalg.lstsq(X / units, y)[0] / units


def _prepared(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, Array, int]:
    """The checked arguments, and the number of rows m."""
    X, y = arguments.data(X, y)
    theta = arguments.numbers(theta, "theta")  # may be infinite: that is how a blow-up shows
    if theta.shape[-1:] != X.shape[1:]:
        raise ValueError(
            f"theta must have {X.shape[1]} weights, one for each column of X, "
            f"but has shape {theta.shape}"
        )
    m, columns = X.shape
    if m > columns + 1 and theta.size > 8 * columns**2:
        # Rotating the rows keeps every sum of squares, and can leave all but a few of them zero.
        few = np.asarray(np.linalg.qr(np.column_stack([X, y]), mode="r"))
        X, y = few[:, :-1], few[:, -1]
    return theta, X, y, m
