"""Linear regression: the cost, its gradient and curvature, and the exact minimum.

`theta` is one vector of weights, or a stack of them with the weights on the last axis.
"""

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
def mse(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """The mean squared error of the predictions Xθ."""
    theta, X, y = _checked(theta, X, y)
    return np.mean((theta @ X.T - y) ** 2, axis=-1)


def cost(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """Half the mean squared error: the half cancels the 2 in the derivative."""
    return mse(theta, X, y) / 2


@np.errstate(over="ignore", invalid="ignore")
def cost_gradient(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """Xᵀ(Xθ − y) / m."""
    theta, X, y = _checked(theta, X, y)
    return (theta @ X.T - y) @ X / len(y)


def hessian(X: ArrayLike) -> Array:
    """XᵀX / m: the cost's curvature, which is the same at every θ."""
    X = arguments.matrix(X)
    return X.T @ X / len(X)


def least_squares(X: ArrayLike, y: ArrayLike) -> Array:
    """The weights of least cost."""
    X, y = arguments.data(X, y)
    return np.linalg.lstsq(X, y)[0]


def _checked(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, Array]:
    X, y = arguments.data(X, y)
    theta = arguments.numbers(theta, "theta")  # may be infinite: that is how a blow-up shows
    if theta.shape[-1:] != X.shape[1:]:
        raise ValueError(
            f"theta must have {X.shape[1]} weights, one for each column of X, "
            f"but has shape {theta.shape}"
        )
    return theta, X, y
