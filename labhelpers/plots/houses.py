"""The Portland houses and the plane through them. Prices are drawn in thousands of dollars."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes

from labhelpers.language import N_
from labhelpers.plots.style import BLUE, GREY, INK, RED

AREA = N_("area (sq ft)")
PRICE = N_("price ($1000)")
BEDROOMS = N_("bedrooms")

Model = Callable[[np.ndarray], np.ndarray]  # rows of (area, bedrooms) → dollars


def house_prices(ax: Axes, houses: pd.DataFrame) -> None:
    """Price against area; colour and shape both give the number of bedrooms."""
    for (count, group), marker in zip(houses.groupby("bedrooms"), "v^osD", strict=False):
        colour = colormaps["viridis"]((count - 1) / 4)
        style = {"marker": marker, "color": colour, "mec": INK, "mew": 0.4, "ms": 6}
        ax.plot(group["area"], group["price"] / 1000, ls="", label=str(count), **style)
    ax.set(xlabel=AREA, ylabel=PRICE)
    ax.legend(title=BEDROOMS, loc="lower right")


def typical_houses(houses: pd.DataFrame) -> np.ndarray:
    """The smallest and the largest area, each with the mean number of bedrooms."""
    bedrooms = houses["bedrooms"].mean()
    return np.array([[houses["area"].min(), bedrooms], [houses["area"].max(), bedrooms]])


def fitted_line(ax: Axes, houses: pd.DataFrame, predict: Model) -> None:
    """The houses, and the model's prices at the mean number of bedrooms."""
    house_prices(ax, houses)
    ends = typical_houses(houses)
    ax.plot(ends[:, 0], predict(ends) / 1000, color=RED)


def fitted_plane(ax: Axes, houses: pd.DataFrame, predict: Model) -> None:
    """The model's plane, with a stalk from each house to it. Replaces `ax` by a 3-D one."""
    space: Any = ax.figure.add_subplot(ax.get_subplotspec(), projection="3d")
    ax.set_visible(False)
    area, bedrooms = np.meshgrid(np.linspace(800, 4500, 9), np.arange(1, 6))
    plane = predict(np.column_stack([area.ravel(), bedrooms.ravel()])).reshape(area.shape)
    space.plot_surface(area, bedrooms, plane / 1000, color=RED, alpha=0.2, ec=RED, lw=0.3)
    rows, prices = houses[["area", "bedrooms"]].to_numpy(), houses["price"].to_numpy() / 1000
    for (x, y), real, predicted in zip(rows, prices, predict(rows) / 1000, strict=True):
        space.plot([x, x], [y, y], [real, predicted], color=GREY, lw=0.7)
    space.scatter(*rows.T, prices, color=BLUE, s=12, depthshade=False)
    space.set(xlabel=AREA, ylabel=BEDROOMS, zlabel=PRICE, yticks=range(1, 6))
    space.set(xticks=range(1000, 5000, 1000), zticks=range(200, 800, 200))
    space.view_init(elev=16, azim=-118)
    space.set_box_aspect((1.3, 1, 0.9), zoom=0.98)
