"""The two test landscapes of the course, with their derivatives."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def quartic(x: Any) -> Any:
    """3x⁴ − 28x³ + 84x² − 96x + 65: valleys at 1 and 4, a hill at 2."""
    return (((3.0 * x - 28) * x + 84) * x - 96) * x + 65


def quartic_gradient(x: Any) -> Any:
    """The quartic's slope, 12x³ − 84x² + 168x − 96, in factors."""
    return 12 * (x - 1.0) * (x - 2.0) * (x - 4.0)


def quartic_curvature(x: Any) -> Any:
    """The quartic's second derivative, 36x² − 168x + 168."""
    return (36.0 * x - 168) * x + 168


def valley(point: ArrayLike) -> Any:
    """Rosenbrock's curved valley, (1 − x)² + 100(y − x²)², lowest at (1, 1)."""
    point = np.asarray(point, dtype=float)
    x, y = point[..., 0], point[..., 1]
    return (1 - x) ** 2 + 100 * (y - x**2) ** 2


def valley_gradient(point: ArrayLike) -> NDArray[np.float64]:
    """The valley's two partial derivatives."""
    point = np.asarray(point, dtype=float)
    x, y = point[..., 0], point[..., 1]
    return np.stack([-2 * (1 - x) - 400 * x * (y - x**2), 200 * (y - x**2)], axis=-1)
