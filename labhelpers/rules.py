"""Step rules: how one step of descent follows from the gradient.

A rule is a pure function `rule(x, g, rate, t, memory)` that returns the next point and what it
wants to remember. `g` is the gradient at `x`, `t` counts steps from 0, and `memory` starts as None.
"""

from collections.abc import Callable
from copy import copy
from typing import Any

import numpy as np

from labhelpers import arguments

Step = tuple[Any, Any]
Rule = Callable[[Any, Any, Any, int, Any], Step]


def plain(x: Any, g: Any, rate: Any, t: int, memory: None) -> Step:
    """Step against the gradient."""
    return x - rate * g, None


def momentum(beta: float) -> Rule:
    """Step against a running sum of gradients, which keeps the share `beta` at each step."""
    beta = arguments.fraction(beta, "beta")

    def step(x: Any, g: Any, rate: Any, t: int, velocity: Any) -> Step:
        velocity = g + beta * (0.0 if velocity is None else velocity)
        return x - rate * velocity, velocity

    return step


def decay(half_life: float) -> Rule:
    """Plain steps at a falling rate: a half after `half_life` steps, a third after twice that."""
    half_life = arguments.positive_number(half_life, "half_life")

    def step(x: Any, g: Any, rate: Any, t: int, memory: None) -> Step:
        return x - rate / (1 + t / half_life) * g, None

    return step


def adam(beta1: float = 0.9, beta2: float = 0.999, epsilon: float = 1e-8) -> Rule:
    """Step against the average gradient, divided in each coordinate by its typical size."""
    beta1, beta2 = arguments.fraction(beta1, "beta1"), arguments.fraction(beta2, "beta2")
    epsilon = arguments.positive_number(epsilon, "epsilon")

    def step(x: Any, g: Any, rate: Any, t: int, memory: Any) -> Step:
        mean, square = memory or (0.0, 0.0)
        mean = beta1 * mean + (1 - beta1) * g
        square = beta2 * square + (1 - beta2) * g * g
        # Both averages start at zero, so at first they are too small by these factors.
        direction = mean / (1 - beta1 ** (t + 1))
        size = (square / (1 - beta2 ** (t + 1))) ** 0.5
        return x - rate * direction / (size + epsilon), (mean, square)

    return step


def backtracking(f: Callable[[Any], Any]) -> Rule:
    """Halve the rate until `f` falls by at least half of what the slope promises."""
    f = arguments.function(f, "f")

    def falls_to(target: Any, x: Any) -> bool:
        try:
            return bool(f(x) <= target)
        except (ArithmeticError, ValueError):  # too long a step overflows or leaves f's domain
            return False

    def step(x: Any, g: Any, rate: Any, t: int, memory: None) -> Step:
        if np.isfinite(g).all():
            here = f(copy(x))
            while rate > 0 and not falls_to(here - np.dot(rate * g, g) / 2, x - rate * g):
                rate = rate / 2
        return x - rate * g, None

    return step
