"""Descent seen from above, on the contours of a function of two variables."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from labhelpers.language import N_
from labhelpers.plots.curves import Trail
from labhelpers.plots.style import INK, RED, SKY

Span = tuple[float, float]


def contours(ax: Axes, f: Callable[[Any], Any], x_span: Span, y_span: Span) -> np.ndarray:
    """Level curves of `f`, which takes points along its last axis. Returns its values."""
    x, y = np.meshgrid(np.linspace(*x_span, 141), np.linspace(*y_span, 141))
    height = f(np.stack([x, y], axis=-1))
    # Quantiles space the curves evenly on the page, however steep the walls are.
    levels = np.unique(np.nanquantile(height, np.linspace(0.06, 0.97, 11) ** 2))
    if len(levels) > 1:
        ax.contour(x, y, height, levels, colors=SKY, linewidths=0.8, linestyles="solid")
    ax.set(xlim=x_span, ylim=y_span, xlabel="x", ylabel="y")
    ax.grid(False)
    return height


def minimum(ax: Axes, point: ArrayLike) -> None:
    ax.plot(*np.asarray(point), "+", color=INK, ms=15, mew=1.2, zorder=4, label=N_("minimum"))


def path_from_above(ax: Axes, path: np.ndarray, color: str = RED) -> None:
    Trail(ax, color).move(*path.T)


def bowl_contours(condition: float) -> np.ndarray:
    """The x and y of ellipses (x² + κy²)/2 = constant, with a gap (NaN) after each."""
    angle = np.append(np.linspace(0, 2 * np.pi, 49), np.nan)
    radius = np.array([1, 2, 4, 6, 9, 13, 18])[:, None]
    return np.stack([radius * np.cos(angle), radius * np.sin(angle) / condition**0.5]).reshape(
        2, -1
    )


def bowl(ax: Axes, condition: float) -> Any:
    """The bowl with curvatures 1 and `condition`. Returns the line that draws its contours."""
    (rings,) = ax.plot(*bowl_contours(condition), color=SKY, lw=0.8)
    minimum(ax, (0, 0))
    ax.set(xlim=(-10.5, 5.5), ylim=(-4, 4), aspect="equal")
    ax.set(xlabel=N_("flat direction"), ylabel=N_("steep direction"))
    ax.grid(False)
    return rings


def momentum_map(ax: Axes, rates: ArrayLike, momenta: ArrayLike, factor: np.ndarray) -> None:
    """Steps per digit of accuracy, from the factor [momentum, rate] by which a step cuts error."""
    steps = np.ma.masked_where(factor >= 1, np.log(0.1) / np.log(np.minimum(factor, 1 - 1e-9)))
    image = ax.pcolormesh(rates, momenta, steps, cmap="viridis_r", norm="log", clim=(5, 200))
    bar = ax.figure.colorbar(
        image, ax=ax, extend="max", ticks=[5, 10, 20, 50, 100, 200], format="%d"
    )
    bar.set_label(N_("steps to gain one digit"))
    bar.minorticks_off()
    ax.text(0.8, 0.2, N_("diverges"), transform=ax.transAxes, ha="center")
    ax.set(xlabel=N_("learning rate η"), ylabel=N_("momentum β"))
    ax.grid(False)
