"""The standardised data, built a block of rows at a time so that it is never all in memory."""

from collections.abc import Iterator, Sequence

import numpy as np

from labhelpers.language import _
from labhelpers.progress import progress

BLOCK_ROWS = 4096  # small enough for a block to stay in the processor's cache
SAMPLE_ROWS = 1024

# A column's values and its number of categories. Numbers have None, and take one weight. Categories
# are the codes 0, 1, 2, …, and each but the first takes a weight.
Column = tuple[np.ndarray, int | None]


class Design:
    """Z = (X − mean) / spread, on the given `rows` (None for all). The target comes last."""

    def __init__(self, columns: Sequence[Column], rows: np.ndarray | None) -> None:
        self.columns, self.rows = columns, rows
        self.count = len(columns[-1][0] if rows is None else rows)
        # A rough centre and unit come first, so that no square overflows or drowns in an offset.
        rough = [self._rough_scale(*column) for column in columns]
        self._centre, self._unit = np.concatenate(rough, axis=1)
        self.width = len(self._centre)
        self.is_wide = self.width > self.count

        sums, products = np.zeros(self.width), 0.0
        with np.errstate(over="ignore", invalid="ignore"):
            for block in self._rough_blocks():
                sums += block.sum(axis=1)
                products += (block * block).sum(axis=1) if self.is_wide else block @ block.T
        if not np.isfinite(products).all():
            raise ValueError(_("The table holds numbers that are too large to square."))
        self._shift = sums / self.count
        products = np.asarray(products) / self.count
        variance = (products if self.is_wide else products.diagonal()) - self._shift**2
        self._stretch = np.sqrt(np.where(variance > 0, variance, 1))
        self.mean = self._centre + self._shift * self._unit
        # What rounding added to each mean. It matters beside an offset such as a timestamp's.
        self.mean_rounding = self.mean - self._centre - self._shift * self._unit
        self.spread = self._stretch * self._unit
        if not self.is_wide:  # a wide table's Gram matrix would be larger than the table
            products -= np.outer(self._shift, self._shift)
            self.gram = products / np.outer(self._stretch, self._stretch)

    def _rough_scale(self, values: np.ndarray, categories: int | None) -> np.ndarray:
        if categories is not None:
            return np.array([np.zeros(categories - 1), np.ones(categories - 1)])
        for step in (-(-self.count // SAMPLE_ROWS), 1):
            sample = self._take(values, slice(None, None, step))
            centre = float(np.partition(sample, len(sample) // 2)[len(sample) // 2])
            if reach := max(float(sample.max()) - centre, centre - float(sample.min())):
                break
        # Only extreme units need changing, and dividing by a power of two rounds nothing.
        exponent = int(np.frexp(reach)[1])
        return np.array([[centre], [2.0 ** (exponent - 1) if abs(exponent) > 100 else 1]])

    def _take(self, values: np.ndarray, part: slice) -> np.ndarray:
        return values[part] if self.rows is None else values[self.rows[part]]

    def _rough_blocks(self) -> Iterator[np.ndarray]:
        """Blocks indexed [column, row]. Each is overwritten by the next."""
        buffer = np.empty((self.width, min(BLOCK_ROWS, self.count)))
        for first in progress(range(0, self.count, BLOCK_ROWS)):
            block, at = buffer[:, : self.count - first], 0
            for values, categories in self.columns:
                part = self._take(values, slice(first, first + BLOCK_ROWS))
                if categories is None:
                    np.subtract(part, self._centre[at], out=block[at], dtype=float)
                    at += 1
                else:
                    block[at : at + categories - 1] = part == np.arange(1, categories)[:, None]
                    at += categories - 1
            if np.any(self._unit != 1):
                block /= self._unit[:, None]
            yield block

    def blocks(self) -> Iterator[np.ndarray]:
        """Blocks of Z, indexed [row, column]."""
        for block in self._rough_blocks():
            block -= self._shift[:, None]
            block *= 1 / self._stretch[:, None]
            yield block.T

    def measure(self, weights: np.ndarray) -> tuple[np.ndarray, float]:
        """The cost's gradient and the mean squared error at `weights`, from the rows themselves."""
        # Standardising the weights instead of the rows is quicker, and rounds less.
        factors = np.r_[weights, -1] / self._stretch
        gradient, squares = np.zeros(self.width), 0.0
        for block in self._rough_blocks():
            errors = factors @ block - factors @ self._shift
            gradient += block @ errors - self._shift * errors.sum()
            squares += errors @ errors
        return (gradient / self._stretch)[:-1] / self.count, squares / self.count
