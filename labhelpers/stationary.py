"""Whether a run that has stopped moving is at a stationary point, and whether that is a minimum.

Arrays are indexed [run, direction, coordinate], or by some of these.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from labhelpers.arguments import Array

Mask = NDArray[np.bool_]
Slopes = Callable[[Array], Array]

TREMBLE = 1e-8  # the most that a noisy gradient may shake a point, as a share of its size
MOST_DIRECTIONS = 300
UNEVEN = np.array([0, 1, 1.19, 1.47, 1.62, 1.83, 2.07])  # multiples of a width


def examine(
    slopes: Slopes, x: Array, tolerance: Array, sway: Array, rates: Array
) -> tuple[Mask, Mask]:
    """Is each point within `tolerance` of a zero gradient, and does some way lead down from it?"""
    width = tolerance.max(axis=1)
    width[width == 0] = 1e-30  # a run that never left the origin has shown no scale at all
    g, noise = _slope_and_noise(slopes, x, width)
    tremble = np.minimum(16 * rates * noise.max(axis=1), TREMBLE * abs(x).max(axis=1))
    width += tremble
    ways = _directions(slopes, x, g, width)

    # Newton's method says how far off the stationary point is, however small the steps were.
    slope, blur = _along(ways, g[:, None]), 4 * _along(abs(ways), noise[:, None])
    reach = width[:, None, None] * ways
    ahead, behind = _along(ways, slopes(x[:, None] + np.stack([reach, -reach])))
    rise, fall = ahead - slope, slope - behind
    bend = np.where(abs(rise) > abs(fall), rise, fall)
    stiffness = abs(bend).max(axis=1)
    level = abs(slope) <= np.minimum(blur, stiffness[:, None])
    widths_left = np.where(level, 0, slope / bend)
    left = abs((widths_left[..., None] * reach).sum(axis=1))
    arrived = (left <= tolerance + tremble[:, None]).all(axis=1) & (sway <= width)

    downhill = np.zeros(len(x), bool)
    clear = 2 * abs(g).max(axis=1)[:, None] + blur  # a slope that is more than what is left over
    bowl = (np.minimum(ahead, -behind) > clear + 1e-9 * stiffness[:, None]).all(axis=1)
    doubt = arrived & ~bowl
    if doubt.any():
        downhill[doubt] = _leads_down(
            slopes, x[doubt], reach[doubt], clear[doubt], stiffness[doubt]
        )
    return arrived, downhill


def _along(ways: Array, vectors: Array) -> Array:
    return (ways * vectors).sum(axis=-1)


def _slope_and_noise(slopes: Slopes, x: Array, width: Array) -> tuple[Array, Array]:
    """The gradient, and how far it strays from a straight line just to one side of `x`."""
    aside = width[:, None] * np.cos(np.arange(x.shape[1]))
    g = slopes(x + UNEVEN[:, None, None] * aside)
    share = ((UNEVEN[2:-1] - UNEVEN[1]) / (UNEVEN[-1] - UNEVEN[1]))[:, None, None]
    return g[0], np.fmax.reduce(abs(g[2:-1] - g[1] - share * (g[-1] - g[1])), initial=0)


def _directions(slopes: Slopes, x: Array, g: Array, width: Array) -> Array:
    """Unit vectors that separate steep from shallow: no narrow valley can hide between them."""
    runs, size = x.shape
    if size == 1:
        return np.ones((runs, 1, 1))
    reach = 64 * width[:, None, None]

    def bent(ways: Array) -> Array:  # the Hessian times each of `ways`, up to a factor
        change = slopes(x[:, None] + reach * ways) - slopes(x[:, None] - reach * ways)
        return np.nan_to_num(change, nan=0, posinf=0, neginf=0)

    if size <= MOST_DIRECTIONS:
        basis = np.broadcast_to(np.eye(size), (runs, size, size))
    else:  # too many to try: take those that the Hessian makes of the gradient
        basis = _unit(np.where(g.any(axis=1, keepdims=True), g, np.cos(np.arange(size))))[:, None]
        for _ in range(32):
            grown = np.concatenate([basis, bent(basis[:, -1:])], axis=1)
            basis = np.linalg.qr(grown.mT).Q.mT
    hessian = bent(basis) @ basis.mT
    # With a diagonal of ones, the eigenvectors do not depend on each coordinate's units.
    scale = abs(np.diagonal(hessian, axis1=1, axis2=2)) ** 0.5
    largest = scale.max(axis=1, keepdims=True)
    scale = np.where(scale > 1e-15 * largest, scale, np.where(largest > 0, largest, 1))
    hessian = hessian / scale[:, None] / scale[..., None]
    return _unit((np.linalg.eigh(hessian + hessian.mT).eigenvectors.mT / scale[:, None]) @ basis)


def _unit(vectors: Array) -> Array:
    return vectors / np.hypot.reduce(vectors, axis=-1, keepdims=True)


def _leads_down(slopes: Slopes, x: Array, reach: Array, clear: Array, stiffness: Array) -> Mask:
    """Walk out both ways in each direction until the ground clearly rises or falls."""
    reach = np.stack([reach, -reach])
    ways = _unit(reach)
    downhill, level = np.zeros(len(x), bool), np.ones(reach.shape[:-1], bool)
    for stretch in 4.0 ** np.arange(80):
        _, run, way = still = np.nonzero(level & ~downhill[:, None])
        if not run.size:
            break
        slope = _along(ways[still], slopes(x[run] + stretch * reach[still]))
        # Far along a level valley floor, the walls' rounding errors grow with the distance.
        enough = clear[run, way] + 1e-13 * stretch * stiffness[run]
        downhill[run[slope < -enough]] = True
        level[still] = abs(slope) <= enough
        shelf = ~level[still] & (enough == 0)
        if stretch > 1 and shelf.any():
            out = stretch * reach[still][shelf]
            downhill[run[shelf][_underflows(slopes, x[run[shelf]], out)]] = True
    return downhill


def _underflows(slopes: Slopes, x: Array, out: Array) -> Mask:
    """Ground that is level at `x` and rises at `x + out` may be a true floor, or a slope like
    exp(−x) that has grown too small for a float. The slope at its edge tells which."""
    level, rising = x, x + out
    for _ in range(24):
        middle = (level + rising) / 2
        rises = slopes(middle).any(axis=1, keepdims=True)
        level, rising = np.where(rises, level, middle), np.where(rises, middle, rising)
    return abs(slopes(rising)).max(axis=1) < 1e-290
