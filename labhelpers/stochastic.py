"""Stochastic gradient descent on a linear model, for many rates and seeds at once.

The result is that of this loop, up to rounding:

    rng = np.random.default_rng(seed)
    theta = rng.normal(size=columns)
    for epoch in range(epochs):
        order = rng.permutation(len(y))
        for first in range(0, len(y), batch_size):
            rows = order[first : first + batch_size]
            theta -= rate * cost_gradient(theta, X[rows], y[rows])

A NumPy call costs as much as thousands of multiplications, so the work is rearranged into few
calls on large arrays. Many runs fill those arrays by themselves. A few runs do not; but every step
is a linear map of θ, so the maps of many stretches of an epoch can be worked out side by side.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from labhelpers import arguments
from labhelpers.arguments import Array
from labhelpers.blocks import Block, Rows, Track, equal_parts, stacked
from labhelpers.progress import progress

# θ [weight, seed, rate], rows [leg, seed, place] and rates [leg, rate] → θ after each leg
Route = Callable[[Track, Array, Rows, Array], Iterator[Array]]

CACHE = 2**18  # numbers that stay close to the processor
SHUFFLED = 2**22  # row numbers held in memory at once


@np.errstate(all="ignore")  # a run that blows up gives inf or NaN, and harms no other
def sgd(
    X: ArrayLike,
    y: ArrayLike,
    rates: ArrayLike,
    epochs: int,
    seeds: Sequence[int],
    batch_size: int = 1,
    *,
    half_life: float | None = None,
) -> Array:
    """Weights indexed [seed, rate, epoch, column]; epoch 0 is the random start.

    A seed fixes the start and the shuffles, which all rates share. With `half_life`, epoch e
    (counted from 0) uses rate / (1 + e / half_life).
    """
    X, y = arguments.data(X, y)
    rates = arguments.sequence(arguments.positive(rates, "rates"), "rates")
    epochs = arguments.whole_number(epochs, "epochs")
    seeds = arguments.sequence(np.asarray(seeds, dtype=object), "seeds").tolist()
    rngs = [np.random.default_rng(arguments.whole_number(seed, "each of seeds")) for seed in seeds]
    batch = min(arguments.whole_number(batch_size, "batch_size", least=1), len(y))
    life = np.inf if half_life is None else arguments.positive_number(half_life, "half_life")
    schedule = rates / (1 + np.arange(epochs)[:, None] / life) / batch  # [epoch, rate]

    m, columns = X.shape
    weights = np.empty((len(rngs), len(rates), epochs + 1, columns))
    weights[:, :, 0] = [[rng.normal(size=columns)] for rng in rngs]
    fitting = min(CACHE // _room(columns, max(batch, 8), len(rates)), SHUFFLED // m)
    together = equal_parts(len(rngs), fitting)
    route, block = _quickest(together, len(rates), columns, batch)
    track, span = Track.of(X, y, batch, block), equal_parts(epochs, CACHE // (together * m))

    jobs = [(s, e) for s in range(0, len(rngs), together) for e in range(0, epochs, span)]
    for seed, epoch in progress(jobs):
        group, stage = weights[seed : seed + together, :, epoch:], schedule[epoch : epoch + span]
        start = np.insert(group[:, :, 0], columns, -1, axis=2).transpose(2, 0, 1).copy()
        legs = track.shuffled(rngs[seed : seed + together], len(stage))
        for done, theta in enumerate(route(track, start, legs, stage.repeat(track.legs, 0)), 1):
            if done % track.legs == 0:
                group[:, :, done // track.legs] = theta[:-1].transpose(1, 2, 0)
    return weights


def _room(columns: int, block: int, runs: int) -> int:
    """How many numbers it takes to lead `runs` runs through one block."""
    return 2 * (columns + block) * runs + 2 * columns * block


def _quickest(seeds: int, rates: int, columns: int, batch: int) -> tuple[Route, int]:
    """A route and its block size, by measured nanoseconds for each row: calls + arithmetic."""
    runs, block = seeds * rates, 16 if seeds * rates <= 8 else 8
    costs: dict[tuple[Route, int], float] = {
        (_leg_by_leg, 8): 2000 / batch + 7000 / max(batch, 8) + runs * (3 + columns / 5),
        (_by_leg_maps, 8): 30 * seeds + runs * (columns + 1) * (1.5 + columns / 6),
    }
    if batch < block:
        costs[_by_block_maps, block] = 4000 / block + 40 * seeds + runs * (3 * block + columns / 5)
    return min(costs, key=costs.__getitem__)


def _leg_by_leg(track: Track, theta: Array, legs: Rows, rates: Array) -> Iterator[Array]:
    """For many runs: simply take the legs in turn."""
    for rows, rate in zip(legs, rates, strict=True):
        track.run(theta, rows, rate)
        yield theta


def _by_leg_maps(track: Track, theta: Array, legs: Rows, rates: Array) -> Iterator[Array]:
    """For few columns: run many legs at once. Where a leg will start is not known yet, so run it
    from each unit vector. That gives the matrix that takes any start to the leg's end."""
    size, seeds, runs = theta.shape
    together = equal_parts(len(legs), CACHE // (seeds * _room(size, track.block, size * runs)))
    for first in range(0, len(legs), together):
        rows = legs[first : first + together].reshape(-1, track.leg)
        maps = np.eye(size).repeat(runs, axis=1)[:, None].repeat(len(rows), axis=1)
        track.run(maps, rows, np.tile(rates[first : first + together].repeat(seeds, axis=0), size))
        for leg_map in stacked(maps.reshape(size, -1, seeds, size, runs)):
            theta = np.einsum("isjr,jsr->isr", leg_map, theta)
            yield theta


def _by_block_maps(track: Track, theta: Array, legs: Rows, rates: Array) -> Iterator[Array]:
    """For many columns that matrix is too large. Find instead, for many blocks at once, the small
    one that takes the errors at a block's start to its steps."""
    (size, seeds, runs), block, blocks = theta.shape, track.block, track.leg // track.block
    together = equal_parts(len(legs), CACHE // (seeds * track.leg * (2 * size + block * runs)))
    weights = stacked(theta)
    for first in range(0, len(legs), together):
        rows = legs[first : first + together].reshape(-1, seeds, blocks, block).swapaxes(1, 2)
        xy, downhill = track.gather(rows.reshape(-1, block))
        work = Block(
            track, rates[first : first + together].repeat(block, 1).repeat(blocks * seeds, 0)
        )
        work.pulls[:] = np.tile(np.eye(block), runs)[:, None]
        work.solve(xy, downhill)
        maps = work.pulls.reshape(block, -1, seeds, runs, block).transpose(1, 2, 3, 0, 4)
        xy, downhill = (a.reshape(-1, seeds, *a.shape[1:]) for a in (xy, downhill))
        for done, (data, block_map, moves) in enumerate(zip(xy, maps, downhill, strict=True), 1):
            pulls = block_map @ (data @ weights).mT[..., None]
            weights[:, :-1] += moves @ pulls[..., 0].mT
            if done % blocks == 0:
                yield theta
