"""Where runs on the quartic end up, over many rates and starts."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from labhelpers.descent import Run
from labhelpers.language import N_
from labhelpers.plots.style import BLUE, INK, ORANGE, PALE, RED, SKY

FATES = {
    N_("converged to 4"): BLUE,
    N_("converged to 1"): SKY,
    N_("cycling"): ORANGE,
    N_("wandering"): RED,
    N_("diverged"): PALE,
    N_("unfinished or stalled"): "white",
}


def stability_limits(ax: Axes) -> None:
    """Mark the rates 2/f″ of the two valleys, on an axis of rates."""
    for rate, name in {1 / 36: "1/36", 1 / 18: "1/18"}.items():
        ax.axvline(rate, color=INK, ls="--", lw=0.8)
        ax.text(rate, 1.01, name, transform=ax.get_xaxis_transform(), ha="center", size=9)


def bifurcation(ax: Axes, runs: Run, last: int = 100) -> None:
    """For each rate of `runs`, the places visited in its last steps."""
    tail = runs.path[-last:]
    rates = np.broadcast_to(runs.rate, tail.shape)
    inside = np.abs(tail) < 10
    ax.plot(rates[inside], tail[inside], ".", color=BLUE, ms=1.3, mew=0)
    stability_limits(ax)
    ax.set(xlabel=N_("learning rate η"), ylabel=N_("x in the long run"), ylim=(0.5, 4.8))


def fate_map(ax: Axes, fates: Any) -> None:
    """Colour each pair of rate and start in the result of `outcome_map`."""
    settled = fates.outcome == "converged"
    kinds = [settled & (fates.final > 2), settled]
    kinds += [fates.outcome == name for name in ("cycling", "wandering", "diverged")]
    index = np.select(kinds, range(len(kinds)), default=len(kinds))
    ax.imshow(
        index,
        cmap=ListedColormap(list(FATES.values())),
        clim=(-0.5, len(FATES) - 0.5),
        extent=(fates.rates[0], fates.rates[-1], fates.starts[0], fates.starts[-1]),
        origin="lower",
        aspect="auto",
        interpolation="nearest",
    )
    ax.grid(False)
    stability_limits(ax)
    ax.set(xlabel=N_("learning rate η"), ylabel=N_("start x₀"))
    keys = [Patch(fc=colour, ec=INK, lw=0.4, label=name) for name, colour in FATES.items()]
    ax.legend(handles=keys, loc="upper left", bbox_to_anchor=(1, 1), handlelength=1)
