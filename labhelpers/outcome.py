"""What became of a run, in any units: every length is compared with another from the same run.

A path alone cannot tell a slow run from a finished one, so the judge lets it go on a little and
feels the slope around it. Each outcome needs evidence of its own; without any, it is `unfinished`.
Arrays are indexed [step, run, coordinate], or by the last of these.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labhelpers import stationary
from labhelpers.arguments import Array
from labhelpers.stationary import Mask

Integers = NDArray[np.intp]

OUTCOMES = np.array(["unfinished", "converged", "stalled", "cycling", "wandering", "diverged"])
UNFINISHED, CONVERGED, STALLED, CYCLING, WANDERING, DIVERGED = range(len(OUTCOMES))

CLOSE = 1e-6  # a run has arrived when what is left is this share of its journey
ROUNDING = 64 * np.finfo(float).eps  # what arithmetic can blur, as a share of a number
FAR_FUTURE = 10**18  # a step by which any schedule has run its course
# Multiples of a step: doubling at first, then quickly out to the end of the floats.
OUTWARDS = 2.0 ** np.concatenate([np.arange(32), np.geomspace(32, 1000, 16)])


@dataclass(frozen=True)
class Ending:
    """Where some runs ended, and the means to look around and beyond."""

    steps: int
    rates: Array
    marks: Array  # the points at the landmark steps
    future: Callable[[Array], Array]  # nudge → the last point, so nudged, and those after it
    slopes: Callable[[Array], Array]  # points → gradients
    first_step: Callable[[Array, Integers, int], Array]  # points, their runs, t → step from rest


def landmarks(steps: int) -> list[int]:
    """The few steps whose points the judge needs: 0, 1, 2, 4, 8, … and the last two."""
    return sorted({0, max(steps - 1, 0), steps, *(2**k for k in range(steps.bit_length()))})


def look_ahead(steps: int) -> int:
    """How many further steps the judge watches. It can find periods of up to half as many."""
    return min(max(steps // 4 + 3, 64), 16 + steps, 1024)


def classify(ending: Ending) -> tuple[Integers, Integers]:
    """Each run's place in OUTCOMES, and its period (0 unless it is cycling)."""
    final = ending.marks[-1]
    blown = ~np.isfinite(final).all(axis=1)
    outcome, period = np.where(blown, DIVERGED, UNFINISHED), np.zeros(len(final), np.intp)
    if blown.all():
        return outcome, period

    future = ending.future(np.zeros_like(final))
    journey = ending.marks.max(axis=0) - ending.marks.min(axis=0)
    sway = (future.max(axis=0) - future.min(axis=0)).max(axis=1)
    size = np.maximum(abs(final), journey).max(axis=1)
    tolerance = CLOSE * journey + ROUNDING * size[:, None]

    # A numerical gradient is noisy enough to keep a finished run trembling in its 9th digit.
    calm = np.flatnonzero(sway <= tolerance.max(axis=1) + stationary.TREMBLE * size)
    if calm.size:
        arrived, downhill = stationary.examine(
            ending.slopes, final[calm], tolerance[calm], sway[calm], ending.rates[calm]
        )
        outcome[calm[arrived]] = np.where(downhill[arrived], STALLED, CONVERGED)

    runs = np.flatnonzero((outcome == UNFINISHED) & ~(sway <= ROUNDING * size))
    if ending.steps < 2 or not runs.size:
        return outcome, period
    seen = future[:, runs]
    blowing_up = _blowing_up(ending, runs, seen)
    outcome[runs[blowing_up]] = DIVERGED

    runs = runs[~blowing_up & _comes_back(seen, sway[runs])]
    if runs.size:
        runs = runs[~_slowing_down(ending, runs)]
        period[runs], nearly = _period(future[:, runs], sway[runs])
        outcome[period > 0] = CYCLING
        runs = runs[~nearly]
    if runs.size and ending.steps >= 32:
        outcome[runs[_chaotic(ending, runs, future, sway)]] = WANDERING
    return outcome, period


def _length(vectors: Array) -> Any:
    """Euclidean lengths along the last axis, with no square to overflow."""
    return abs(vectors[..., 0]) if vectors.shape[-1] == 1 else np.hypot.reduce(vectors, axis=-1)


def _blowing_up(ending: Ending, runs: Integers, future: Array) -> Mask:
    """Every step is longer than the last, until they overflow or with nothing to stop them."""
    last = _length(future[0] - ending.marks[-2, runs])
    growing = ~(_length(future[[1, -1]] - future[[0, -2]]) <= last).any(axis=0)
    if not growing.any():
        return growing
    runs, future = runs[growing], future[:, growing]
    lengths = np.vstack([last[growing], _length(np.diff(future, axis=0))])
    growth = lengths[1:] / lengths[:-1] - 1
    relentless = ~(growth <= 1e-9).any(axis=0)
    # A NaN alone could be the edge of the gradient's domain; after a leap it is an overflow.
    leaps = (growth > 1e3).any(axis=0)
    overflows = np.isinf(lengths).any(axis=0) | (leaps & np.isnan(lengths[-1]))
    # A run that only gathers speed, as momentum does, grows by less and less.
    steady = relentless & ~overflows & (growth[-1] >= 0.99 * growth[len(growth) * 3 // 4])
    if steady.any():
        steady[steady] = _no_way_back(ending, runs[steady], future[-3:, steady])
    growing[growing] = (relentless & overflows) | steady
    return growing


def _no_way_back(ending: Ending, runs: Integers, points: Array) -> Mask:
    """However far along its line the run gets, the rule throws it further still.

    Leaving a hilltop or a too-steep valley also starts as geometric growth, but then ends.
    """
    x, before, step = points[2], points[1] - points[0], points[2] - points[1]
    length = _length(step)[:, None]
    along = step / length
    zigzag = (before / length * along).sum(axis=1) < 0
    sides = np.stack([np.ones(len(x)), np.where(zigzag, -1, 1)])
    distance = OUTWARDS[:, None, None] * sides * length[:, 0]  # [how far, side, run]
    places = np.concatenate([x[None], (x + distance[..., None] * along).reshape(-1, *x.shape)])
    moves = ending.first_step(
        places.reshape(-1, x.shape[1]), np.tile(runs, len(places)), FAR_FUTURE
    )
    pushes = (moves.reshape(places.shape) * along).sum(axis=2)
    gain = (pushes[1:] - pushes[0]).reshape(distance.shape) / distance  # −rate × curvature
    held = np.where(zigzag, gain >= -2, gain <= abs(gain[0]) / 2)
    return np.isfinite(gain[0, 0]) & ~held.any(axis=(0, 1))


def _comes_back(future: Array, sway: Array) -> Mask:
    """The run revisits its ground, as it must if it is to cycle or wander."""
    early, late = np.array_split(future, 2)
    apart = np.maximum(late.min(axis=0) - early.max(axis=0), early.min(axis=0) - late.max(axis=0))
    return np.isfinite(sway) & (apart.max(axis=1) <= CLOSE * sway)


def _slowing_down(ending: Ending, runs: Integers) -> Mask:
    """The rate decays, so whatever the run does now will not last."""
    final = ending.marks[-1, runs]
    now, later = (_length(ending.first_step(final, runs, t)) for t in (ending.steps, FAR_FUTURE))
    return later < now / 2


def _period(future: Array, sway: Array) -> tuple[Integers, Mask]:
    """Each run's period or 0, and whether it at least comes near to having one."""
    longest = (len(future) - 1) // 2
    gaps = abs(future[-2 : -2 - longest : -1] - future[-1]).max(axis=2) / sway  # [lag − 1, run]
    ends, everyone = np.arange(-longest // 2, 0)[:, None], np.arange(len(sway))
    misses = future[ends, everyone] - future[ends - 1 - gaps.argmin(axis=0), everyone]
    nearly = abs(misses).max(axis=(0, 2)) < sway / 1e3
    # A run that spirals into a cycle fits twice the period better, so take the first good fit.
    lags = 1 + (gaps <= np.maximum(CLOSE, 1e3 * gaps.min(axis=0))).argmax(axis=0)
    period = np.zeros(len(sway), np.intp)
    for lag in set(lags[nearly].tolist()) - {1}:
        runs = np.flatnonzero(nearly & (lags == lag))
        period[runs[_repeats(future[::lag, runs], sway[runs, None])]] = lag
    return period, nearly


def _repeats(laps: Array, sway: Array) -> Mask:
    """Whether the points at the end of each lap are one and the same."""
    close = abs(laps - laps[0]).max(axis=0) <= CLOSE * sway + ROUNDING * abs(laps[0])
    # Just off a stability limit the swing changes too slowly to see, but by the same each lap.
    drift = np.diff(laps, axis=0)
    least, most = drift.min(axis=0), drift.max(axis=0)
    creeping = abs(least + most) > 3 * (most - least) + ROUNDING * sway
    return np.all(close & ~creeping, axis=1)


def _chaotic(ending: Ending, runs: Integers, future: Array, sway: Array) -> Mask:
    """The swings keep their size, yet a twin that starts a hair away soon goes its own way."""
    nudge = np.zeros_like(future[0])
    hair = 1e-11 * sway[runs] + ROUNDING * abs(future[0, runs]).max(axis=1)
    nudge[runs] = hair[:, None] * np.cos(np.arange(nudge.shape[1]))
    seen = future[:, runs]
    apart = abs(ending.future(nudge)[:, runs] - seen).max(axis=2)
    early, late = (np.ptp(half, axis=0).max(axis=1) for half in np.array_split(seen, 2))
    first, second = (half.max(axis=0) for half in np.array_split(apart, 2))
    parting = (second > np.maximum(100 * hair, 10 * first)) | (second > sway[runs] / 4)
    return parting & (np.minimum(early, late) > sway[runs] * 0.6)
