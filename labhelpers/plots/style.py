"""The look of every figure. The colours are Okabe and Ito's, safe for colour-blind readers."""

from functools import cache

import matplotlib.style
from cycler import cycler
from matplotlib.axes import Axes

from labhelpers.plots.fonts import chinese_fonts

BLUE = "#0072B2"
RED = "#D55E00"
GREEN = "#009E73"
ORANGE = "#E69F00"
PURPLE = "#CC79A7"
SKY = "#56B4E9"
YELLOW = "#F0E442"
INK = "#222222"
GREY = "#777777"
PALE = "#C8C8C8"


@cache
def apply_style() -> None:
    """Set matplotlib's defaults, once, so that a learner's later changes stay."""
    matplotlib.style.use(
        {
            "font.family": ["DejaVu Sans", *chinese_fonts()],
            "font.size": 10,
            "axes.prop_cycle": cycler(color=[BLUE, RED, GREEN, PURPLE, ORANGE, SKY]),
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.edgecolor": GREY,
            "axes.titlesize": 10,
            "axes.grid": True,
            "axes.axisbelow": True,
            "grid.color": "#ECECEC",
            "figure.titlesize": 12,
            "legend.fontsize": 9,
            "legend.framealpha": 0.9,
            "legend.edgecolor": "none",
            "lines.linewidth": 1.8,
            "lines.markersize": 5,
            "xtick.labelsize": 9,
            "ytick.labelsize": 9,
        }
    )


def legend_above(ax: Axes) -> None:
    """A legend in one row over the panel, where no moving line can cross it."""
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=0, columnspacing=1)
