"""Checks that turn a bad argument into a ValueError that names it."""

from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def numbers(value: ArrayLike, name: str) -> Array:
    """`value` as an array of floats; not a copy if it is one already."""
    try:
        array = np.asarray(value)
        if array.dtype.kind in "biufO" and value is not None:
            return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold only real numbers: {error}") from None
    raise ValueError(f"{name} must hold only real numbers, not {value!r:.60}")


def finite(value: ArrayLike, name: str) -> Array:
    array = numbers(value, name)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite, but holds NaN or infinity")
    return array


def positive(value: ArrayLike, name: str) -> Array:
    array = finite(value, name)
    if not array.size:
        raise ValueError(f"{name} must hold at least one number")
    if (array <= 0).any():
        raise ValueError(f"{name} must be positive, not {array.min():g}")
    return array


def positive_number(value: float, name: str) -> float:
    array = positive(value, name)
    if array.ndim:
        raise ValueError(f"{name} must be one number, but has shape {array.shape}")
    return float(array)


def fraction(value: float, name: str) -> float:
    if not (isinstance(value, Real) and 0 <= value < 1):
        raise ValueError(f"{name} must be at least 0 and less than 1, not {value!r}")
    return float(value)


def whole_number(value: Any, name: str, least: int = 0) -> int:
    number = isinstance(value, Real) and not isinstance(value, bool)
    if not (number and least <= value < np.inf and value % 1 == 0):
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


def sequence(array: NDArray[Any], name: str) -> NDArray[Any]:
    if array.ndim != 1 or not array.size:
        raise ValueError(f"{name} must be a sequence of one or more numbers, like [1, 2]")
    return array


def point(value: ArrayLike, name: str) -> Array:
    array = finite(value, name)
    if array.ndim > 1 or not array.size:
        raise ValueError(f"{name} must be a number or a vector, but has shape {array.shape}")
    return array


def matrix(value: ArrayLike) -> Array:
    X = finite(value, "X")
    if X.ndim != 2 or not X.size:
        raise ValueError(f"X must be a table with rows and columns, but has shape {X.shape}")
    return X


def data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    X, y = matrix(X), finite(y, "y")
    if y.shape != (len(X),):
        raise ValueError(f"y must have shape ({len(X)},), a value for each row, not {y.shape}")
    return X, y


def function(value: Callable[..., Any], name: str) -> Callable[..., Any]:
    if not callable(value):
        raise ValueError(f"{name} must be a function, not {value!r:.60}")
    return value
