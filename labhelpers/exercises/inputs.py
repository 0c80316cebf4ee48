"""Small random inputs, short enough to print and irregular enough to tell mistakes apart."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

SHAPES = ((3, 2), (5, 3), (7, 4), (8, 3))  # never square


@dataclass(frozen=True)
class Given:
    """A function that is handed to an answer, with the text that stands for it in an example."""

    text: str
    function: Callable[[Any], Any]

    def __call__(self, x: Any) -> Any:
        return self.function(x if np.isscalar(x) else np.asarray(x))


def number(rng: Generator, low: float, high: float, decimals: int = 2) -> float:
    return round(float(rng.uniform(low, high)), decimals)


def vector(rng: Generator, size: int) -> np.ndarray:
    """Values of both signs that stay distinct and non-zero when they are rounded."""
    whole = rng.choice(np.arange(1, size + 3), size, replace=False)
    signs = rng.permutation(np.resize([1, -1], size))
    return np.round(signs * (whole + rng.choice([-0.4, -0.3, -0.1, 0.2, 0.3, 0.4], size)), 1)


def matrix(rng: Generator, rows: int, columns: int) -> np.ndarray:
    """Columns that each have a mean and a spread of their own."""
    return np.column_stack([(j + 1) * vector(rng, rows) + j for j in range(columns)]).round(1)


def design(rng: Generator, rows: int, columns: int) -> np.ndarray:
    """A column of ones, then columns that are far from collinear."""
    while True:
        X = np.column_stack([np.ones(rows), *(vector(rng, rows) for _ in range(columns - 1))])
        if np.linalg.cond(X) < 30:
            return X


def regression(rng: Generator, rows: int, columns: int) -> tuple[np.ndarray, ...]:
    """theta, X and y."""
    return vector(rng, columns), design(rng, rows, columns), vector(rng, rows)


def order(rng: Generator, rows: int) -> np.ndarray:
    """A shuffle that is not its own inverse, so neither file order nor file order reversed."""
    while True:
        shuffled = rng.permutation(rows)
        if (shuffled[shuffled] != np.arange(rows)).any():
            return shuffled


def cubic(rng: Generator) -> Given:
    a = number(rng, 1.1, 2.9, 1)
    return Given(f"lambda x: x**3 + {a}*x", lambda x: x**3 + a * x)


def wave(rng: Generator) -> Given:
    a = number(rng, 1.1, 1.9, 1)
    return Given(f"lambda x: {a}*x + np.sin(x)", lambda x: a * x + np.sin(x))


def wells(depth: float, tilt: float) -> tuple[Given, Given]:
    """A curve with valleys near ±√depth and a hilltop near 0, and its gradient."""
    return (
        Given(
            f"lambda x: x**4/4 - {depth}*x**2/2 + {tilt}*x",
            lambda x: x**4 / 4 - depth * x**2 / 2 + tilt * x,
        ),
        Given(f"lambda x: x**3 - {depth}*x + {tilt}", lambda x: x**3 - depth * x + tilt),
    )


def ripples(tilt: float) -> tuple[Given, Given]:
    """A sloping row of valleys and hilltops, on which no run blows up, and its gradient."""
    return (
        Given(f"lambda x: {tilt}*x - np.cos(x)", lambda x: tilt * x - np.cos(x)),
        Given(f"lambda x: {tilt} + np.sin(x)", lambda x: tilt + np.sin(x)),
    )


def surface(rng: Generator) -> Given:
    """A function of a vector whose coordinates interact, and which is not quadratic."""
    a = number(rng, 1.1, 2.9, 1)
    return Given(
        f"lambda x: np.sum(x**3) + {a}*x[0]*x[-1]", lambda x: np.sum(x**3) + a * x[0] * x[-1]
    )


def bowl(rng: Generator, scale: float = 1) -> tuple[Given, Given]:
    """A bowl whose coordinates interact, and its gradient."""
    a, b = scale * number(rng, 1.1, 2.9, 1), scale * number(rng, 0.3, 0.9, 1)
    return (
        Given(
            f"lambda x: {a:g}*np.sum(x**2)/2 + {b:g}*np.sum(x)**2/2",
            lambda x: a * np.sum(x**2) / 2 + b * np.sum(x) ** 2 / 2,
        ),
        Given(f"lambda x: {a:g}*x + {b:g}*np.sum(x)", lambda x: a * x + b * np.sum(x)),
    )
