"""Momentum descent on standardised data, tuned from the curvatures and run until it has arrived."""

from dataclasses import dataclass

import numpy as np

from labhelpers.descent import descend
from labhelpers.fitting.design import Design
from labhelpers.language import _
from labhelpers.rules import momentum

EPSILON = float(np.finfo(float).eps)
NARROWEST = 1e5  # the largest condition number that is walked as it is: about 7000 steps
STRETCHED = 1e3  # what a narrower valley is widened to
FAINTEST = 1e-10  # below this share of the largest curvature, a Gram matrix is mostly rounding
MOST_RESTARTS = 8


@dataclass(frozen=True)
class Solution:
    weights: np.ndarray
    error: float  # the mean squared error, as a share of the target's variance
    rate: float
    momentum: float
    steps: int
    is_stretched: bool
    undetermined: np.ndarray  # for each weight, whether another value would fit as well


def solve(design: Design) -> Solution:
    axes, hessian, curvatures, undetermined = _valley(design)
    weights, steps = np.zeros(design.width - 1), 0
    if not len(curvatures):
        return Solution(weights, 1.0, 0.0, 0.0, steps, False, undetermined)
    rate, beta, length = _tune(curvatures.min(), curvatures.max())

    def downhill(gradient: np.ndarray) -> np.ndarray:
        """The move to the bottom, from a point with this gradient."""
        slope = gradient if axes is None else gradient @ axes
        start = np.zeros_like(slope)
        run = descend(lambda move: hessian @ move + slope, start, rate, length, rule=momentum(beta))
        return run.final if axes is None else axes @ run.final

    def arrived(error: float) -> Solution:
        is_stretched = axes is not None and curvatures.max() > 0.99 * STRETCHED * curvatures.min()
        return Solution(weights, max(error, 0), rate, beta, steps, is_stretched, undetermined)

    if axes is None:
        correlations = design.gram[-1, :-1]
        weights, steps = downhill(-correlations), length
        left_over = np.abs(hessian @ weights - correlations).max()
        rounding = EPSILON * (1 + np.abs(weights).sum())
        if (left_over + rounding) / curvatures.min() < 1e-9 * np.abs(weights).min():
            return arrived(1 - weights @ correlations)

    # The Gram matrix squares the condition number, and with it the rounding. Starting again from
    # the gradient of the rows themselves wins the digits back.
    previous = np.inf
    for _restart in range(MOST_RESTARTS):
        gradient, error = design.measure(weights)
        move = downhill(gradient)
        weights, steps = weights + move, steps + length
        size = np.abs(move).max()
        if np.all(np.abs(move) <= 1e-9 * np.abs(weights)) or size <= EPSILON:
            return arrived(error)
        if not size < previous / 2:  # only rounding is left
            break
        previous = size
    if size <= 1e-6 * max(np.abs(weights).max(), 1):
        return arrived(error)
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
    steps = np.log(EPSILON**1.25) / np.log(max(shrink, 0.01))
    return float(4 / (high + low) ** 2), float(shrink**2), int(steps) + 1


def _valley(design: Design) -> tuple[np.ndarray | None, np.ndarray, np.ndarray, np.ndarray]:
    """The axes to walk along (None for the features' own), the Hessian on them and its
    eigenvalues, and which weights the data leaves undetermined."""
    if not design.is_wide and design.width > 1:
        hessian = np.ascontiguousarray(design.gram[:-1, :-1])
        curvatures = np.linalg.eigvalsh(hessian)
        if curvatures[0] * NARROWEST > curvatures[-1]:
            return None, hessian, curvatures, np.zeros(len(hessian), dtype=bool)
        curvatures, axes = np.linalg.eigh(hessian)
        if not curvatures[0] > FAINTEST * curvatures[-1]:
            curvatures, axes = _principal_axes(design)
    else:
        curvatures, axes = _principal_axes(design)
    undetermined = (axes**2).sum(axis=1) < 1 - 1e-9
    # Scaling the flattest axes is feature scaling once more: it widens the valley.
    widened = np.maximum(curvatures, curvatures.max(initial=0) / STRETCHED)
    return axes * np.sqrt(widened / curvatures), np.diag(widened), widened, undetermined


def _principal_axes(design: Design) -> tuple[np.ndarray, np.ndarray]:
    """The Hessian's eigenvalues and eigenvectors, found without squaring the data. Directions in
    which the data varies by no more than its own rounding are left out."""
    root = np.empty((0, design.width - 1))
    for block in design.blocks():
        root = np.linalg.qr(np.vstack([root, block[:, :-1]]), mode="r")
    spreads, axes = np.linalg.svd(root / np.sqrt(design.count), full_matrices=False)[1:]
    rounding = EPSILON * (1 + np.abs(design.mean / design.spread)[:-1])
    largest = spreads.max(initial=0)
    noise = 100 * (np.sqrt(axes**2 @ rounding**2) + EPSILON * largest)
    real = spreads > np.minimum(noise, np.sqrt(FAINTEST) * largest)
    return spreads[real] ** 2, axes[real].T
