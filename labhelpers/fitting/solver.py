"""Momentum descent on standardised data, tuned from the curvatures and run until it has arrived."""

from dataclasses import dataclass

import numpy as np

from labhelpers.descent import descend
from labhelpers.fitting.design import Design
from labhelpers.fitting.valley import EPSILON, Valley, survey
from labhelpers.language import _
from labhelpers.rules import momentum

MOST_RESTARTS = 8
CHANCE = 25  # no axis explains this many times its share of the error by luck: 5 standard errors


@dataclass(frozen=True)
class Solution:
    valley: Valley
    weights: np.ndarray
    error: float  # the mean squared error, as a share of the target's variance
    has_arrived: bool
    rate: float = 0.0
    momentum: float = 0.0
    steps: int = 0


def solve(design: Design) -> Solution:
    whole = _walk(design, survey(design))
    if whole.has_arrived:
        return whole
    # Columns that agree to ten digits or so are collinear for all purposes, unless the target
    # really does follow the difference between them.
    part = _walk(design, whole.valley.without_faint_axes())
    axes, kept = len(whole.valley.curvatures), len(part.valley.curvatures)
    luck = CHANCE * (axes - kept) / max(design.count - 1 - axes, 1)
    if part.has_arrived and part.error <= whole.error * (1 + luck) + 1e-12:
        return part
    raise ValueError(
        _(
            "Descent cannot settle on the weights, because some features are almost exact "
            "combinations of others. Leave one of them out."
        )
    )


def _tune(flattest: float, steepest: float) -> tuple[float, float, int]:
    """The best rate and momentum, and the number of steps that leaves nothing but rounding."""
    low, high = np.sqrt(flattest), np.sqrt(steepest)
    shrink = (high - low) / (high + low)  # what one step leaves of the error
    steps = np.log(EPSILON / 1000) / np.log(max(shrink, 0.01))
    return float(4 / (high + low) ** 2), float(shrink**2), int(steps) + 1


def _walk(design: Design, valley: Valley) -> Solution:
    weights, steps, curvatures = np.zeros(design.width - 1), 0, valley.widened
    if not len(curvatures):
        return Solution(valley, weights, 1.0, has_arrived=True)
    rate, beta, length = _tune(curvatures.min(), curvatures.max())
    rule = momentum(beta)

    def downhill(gradient: np.ndarray, steps: int) -> np.ndarray:
        """The move towards the bottom from a point with this gradient."""
        if valley.axes is None:
            hessian, start = design.gram[:-1, :-1], np.zeros_like(gradient)
            return descend(lambda x: hessian @ x + gradient, start, rate, steps, rule=rule).final
        axes = valley.axes * np.sqrt(curvatures / valley.curvatures)
        slope, start = gradient @ axes, np.zeros_like(curvatures)
        return axes @ descend(lambda x: curvatures * x + slope, start, rate, steps, rule=rule).final

    if valley.axes is None:
        correlations = design.gram[-1, :-1]
        weights, steps = downhill(-correlations, length), length
        left_over = np.abs(design.gram[:-1, :-1] @ weights - correlations).max()
        rounding = EPSILON * (1 + np.abs(weights).sum())
        if (left_over + rounding) / curvatures.min() < 1e-9 * np.abs(weights).min():
            error = max(1 - weights @ correlations, 0)
            return Solution(valley, weights, error, True, rate, beta, steps)
        length = length // 3 + 1  # only the last few digits are in question

    # The Gram matrix squares the condition number, and with it the rounding. Starting again from
    # the gradient of the rows themselves wins the digits back.
    size = np.inf
    for _restart in range(MOST_RESTARTS):
        gradient, error = design.measure(weights)
        move = downhill(gradient, length)
        weights, steps = weights + move, steps + length
        previous, size = size, np.abs(move).max()
        is_only_rounding = size <= EPSILON or not size < previous / 2
        if is_only_rounding or np.all(np.abs(move) <= 1e-9 * np.abs(weights)):
            break
    has_arrived = size <= 1e-6 * max(np.abs(weights).max(), 1)
    return Solution(valley, weights, error, has_arrived, rate, beta, steps)
