"""Steps of stochastic descent, taken a block of rows at a time.

With −1 appended to θ and y to X, a row's error is one dot product. A step changes θ by a multiple
of its row, and so changes a later row's error by that multiple of the two rows' dot product.
Within a block it is therefore enough to track the errors, and to update θ once at the end.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray

from labhelpers.arguments import Array

Rows = NDArray[np.intp]

LEG = 128  # the most rows in a leg, unless one batch has more


def equal_parts(total: int, most: int) -> int:
    """The size of the fewest equal parts that cover `total` and hold `most` or less (or one)."""
    return ceil(total / ceil(total / max(most, 1))) if total else 1


def stacked(array: Array) -> Array:
    """[row, order, run] ↔ [order, row, run]: a matrix for each order of the data."""
    return array.swapaxes(0, 1)


@dataclass(frozen=True)
class Track:
    """The data, and how an epoch is cut into legs, a leg into blocks and a block into batches."""

    table: Array  # [X, y], then a row of zeros: it changes nothing, and fills up the last leg
    batch: int
    block: int
    leg: int
    legs: int

    @classmethod
    def of(cls, X: Array, y: Array, batch: int, most_in_block: int) -> "Track":
        table = np.zeros((len(y) + 1, X.shape[1] + 1))
        table[:-1, :-1], table[:-1, -1] = X, y
        block = batch * equal_parts(ceil(len(y) / batch), most_in_block // batch)
        leg = block * equal_parts(ceil(len(y) / block), LEG // block)
        return cls(table, batch, block, leg, ceil(len(y) / leg))

    def shuffled(self, rngs: Sequence[np.random.Generator], epochs: int) -> Rows:
        """Row numbers for the next epochs, indexed [leg, seed, place in the leg]."""
        m = len(self.table) - 1
        rows = np.tile(np.arange(self.legs * self.leg).clip(max=m), (len(rngs), epochs, 1))
        for rng, orders in zip(rngs, rows[..., :m], strict=True):
            rng.permuted(orders, axis=1, out=orders)
        return rows.reshape(len(rngs), -1, self.leg).swapaxes(0, 1)

    def gather(self, rows: Rows) -> tuple[Array, Array]:
        """For blocks of row numbers: the rows of [X, y], and −Xᵀ, along which they move θ."""
        xy, m = self.table.take(rows, axis=0), len(self.table) - 1
        if short := m % self.batch:
            # The last batch is a mean of fewer rows. Each row enters a step twice, hence the root.
            last = (rows[:, self.batch - 1 :: self.batch] == m).repeat(self.batch, axis=1)
            xy[last] *= (self.batch / short) ** 0.5
        return xy, np.negative(xy[..., :-1].mT, order="C")

    def run(self, theta: Array, rows: Rows, rates: Array) -> None:
        """Lead `theta` [weight, order, run] through one leg, `rows` [order, place], in place."""
        block = Block(self, np.broadcast_to(rates, theta.shape[1:]))
        change = np.empty_like(theta[:-1])
        for first in range(0, self.leg, self.block):
            xy, downhill = self.gather(rows[:, first : first + self.block])
            np.matmul(xy, stacked(theta), out=stacked(block.pulls))
            block.solve(xy, downhill)
            np.matmul(downhill, stacked(block.pulls), out=stacked(change))
            theta[:-1] += change


class Block:
    """Room to work out a block's steps, for `rates` indexed [order, run]."""

    def __init__(self, track: Track, rates: Array) -> None:
        size, batch = track.block, track.batch
        self.rates = rates.copy()
        self.pulls = np.empty((size, *rates.shape))
        self.first = self.pulls[:batch]
        self.errors = np.empty_like(self.first)
        self.later = []
        if batch < size:
            self.overlaps = np.empty((len(rates), size, size))
            batch_of = np.arange(size) // batch
            self.own = np.nonzero(batch_of[:, None] == batch_of)
            self.identity = np.eye(size)[self.own]
            for end in range(2 * batch, size + 1, batch):
                rows = slice(end - batch, end)
                so_far = stacked(self.pulls[:end])
                self.later.append((self.overlaps[:, rows, :end], so_far, self.pulls[rows]))

    def solve(self, xy: Array, downhill: Array) -> None:
        """Turn `pulls` from each row's error at the block's start into rate × its error in turn."""
        self.first *= self.rates
        if self.later:
            np.matmul(xy[..., :-1], downhill, out=self.overlaps)
            self.overlaps[:, self.own[0], self.own[1]] = (
                self.identity
            )  # a batch's rows all see the same θ
        errors = stacked(self.errors)
        for overlaps, so_far, pulls in self.later:
            np.matmul(overlaps, so_far, out=errors)
            np.multiply(self.errors, self.rates, out=pulls)
