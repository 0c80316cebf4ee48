"""The shape of the cost: along which axes descent walks, and how sharply each one curves."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from labhelpers.fitting.design import Design

EPSILON = float(np.finfo(float).eps)
NARROWEST = 1e5  # the largest condition number that is walked as it is: about 7000 steps
WIDENED = 1e3  # what a larger one is brought down to
FAINTEST = 1e-10  # below this share of the largest curvature, a Gram matrix is mostly rounding


@dataclass(frozen=True)
class Valley:
    curvatures: np.ndarray  # the Hessian's eigenvalues, without those that are zero
    axes: np.ndarray | None = None  # its eigenvectors, where the features' own axes will not do

    @property
    def widened(self) -> np.ndarray:
        """The curvatures that descent meets. Stretching a flat axis is feature scaling again."""
        if self.axes is None:
            return self.curvatures
        return np.maximum(self.curvatures, self.curvatures.max(initial=0) / WIDENED)

    def without_faint_axes(self) -> "Valley":
        kept = self.curvatures > 100 * EPSILON * self.curvatures.max()
        return self if self.axes is None else Valley(self.curvatures[kept], self.axes[:, kept])


def survey(design: Design) -> Valley:
    if design.is_wide or design.width == 1:
        return _from_rows(design)
    hessian = design.gram[:-1, :-1]
    curvatures = np.linalg.eigvalsh(hessian)
    if curvatures[0] * NARROWEST > curvatures[-1]:
        return Valley(curvatures)
    if curvatures[0] > FAINTEST * curvatures[-1]:
        return Valley(*np.linalg.eigh(hessian))
    return _from_rows(design)


def _from_rows(design: Design) -> Valley:
    """The eigenvalues and eigenvectors found without squaring the data. Directions in which the
    data varies by no more than its own rounding are left out."""
    root: Any = np.empty((0, design.width - 1))
    for block in design.blocks():
        root = np.linalg.qr(np.vstack([root, block[:, :-1]]), mode="r")
    spreads, axes = np.linalg.svd(root / np.sqrt(design.count), full_matrices=False)[1:]
    rounding = np.minimum(EPSILON * (1 + np.abs(design.mean / design.spread)[:-1]), 1)
    largest = spreads.max(initial=0)
    noise = 100 * (np.sqrt(axes**2 @ rounding**2) + EPSILON * largest)
    real = spreads > np.minimum(noise, np.sqrt(FAINTEST) * largest)
    return Valley(spreads[real] ** 2, axes[real].T)
