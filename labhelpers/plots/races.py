"""The result of a race between step rules."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from labhelpers.language import N_
from labhelpers.plots.bowls import contours, path_from_above
from labhelpers.plots.style import BLUE, GREEN, PURPLE, RED
from labhelpers.racing import Entry, Function

STYLES = {
    N_("plain"): (BLUE, "--"),
    N_("momentum"): (RED, "-"),
    "Adam": (GREEN, "-."),
    N_("line search"): (PURPLE, ":"),
}


def race_progress(ax: Axes, f: Function, entries: dict[str, Entry]) -> None:
    """Each rule's height against the work that it has done."""
    for name, entry in entries.items():
        colour, dashes = STYLES[name]
        heights = [f(x) for x in entry.path]
        ax.semilogy(entry.work, heights, color=colour, ls=dashes, lw=1.4, label=name)
    ax.set(xlabel=N_("evaluations of f or its gradient"), ylabel=N_("height above the minimum"))
    ax.legend(loc="lower left")


def race_paths(panels: Sequence[Axes], f: Function, entries: dict[str, Entry]) -> None:
    """Each rule's path on the contours of the curved valley, in a panel of its own."""
    for ax, (name, entry) in zip(panels, entries.items(), strict=True):
        contours(ax, f, (-1.7, 1.7), (-0.6, 1.9))
        path_from_above(ax, entry.path, STYLES[name][0])
        ax.plot(1, 1, "k+", ms=15)
        ax.set_title(name)
        ax.label_outer()
