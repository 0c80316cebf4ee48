"""An explorer of descent on the house prices: three views of one run."""

from collections.abc import Callable
from typing import Any

import numpy as np

from labhelpers import linear
from labhelpers.datasets import load_houses
from labhelpers.descent import descend
from labhelpers.explorers.controls import rate_slider, step_slider
from labhelpers.explorers.explorer import Explorer
from labhelpers.language import N_, _
from labhelpers.plots.bowls import contours, minimum
from labhelpers.plots.canvas import axes
from labhelpers.plots.curves import Trail
from labhelpers.plots.houses import AREA, PRICE, typical_houses
from labhelpers.plots.regression import dots, least_squares_level
from labhelpers.plots.style import RED, legend_above

STEPS = 100


def explore_houses(gradient: Callable[..., Any] | None = None) -> Explorer:
    """Rate and step on the house model. Pass your own `gradient(theta, X, y)` to train with it."""
    houses = load_houses()
    raw, y = houses[["area", "bedrooms"]].to_numpy(), houses["price"].to_numpy(float)
    ends = typical_houses(houses)
    X, X_ends = (linear.with_ones((rows - raw.mean(0)) / raw.std(0)) for rows in (raw, ends))
    best, curvature = linear.least_squares(X, y), linear.hessian(X)

    def cost_in_slice(weights: np.ndarray) -> np.ndarray:
        return linear.cost(np.insert(1000 * weights, 0, best[0], axis=-1), X, y)

    def slope(theta: np.ndarray) -> np.ndarray:
        return gradient(theta, X, y) if gradient else curvature @ (theta - best)

    weights, prices, costs = axes(3, height=3.3)
    contours(weights, cost_in_slice, (-25, 185), (-125, 135))
    weights.set_aspect("equal")  # so that right angles look like right angles
    minimum(weights, best[1:] / 1000)
    weights.set(xlabel=N_("area weight θ₁ ($1000)"), ylabel=N_("bedroom weight θ₂ ($1000)"))
    dots(prices, houses["area"], y / 1000)
    prices.set(xlabel=AREA, ylabel=PRICE, xlim=(600, 4700), ylim=(-30, 800))
    least_squares_level(costs, float(linear.cost(best, X, y)))
    costs.set(xlabel=N_("step"), ylabel=N_("cost J ($²)"), yscale="log")
    costs.set(xlim=(-3, STEPS + 3), ylim=(1e9, 3e11))
    legend_above(costs)
    weight_trail, cost_trail = Trail(weights), Trail(costs)
    (line,) = prices.plot([], [], color=RED)

    def update(rate: float, step: int) -> str:
        run = descend(slope, np.zeros(3), rate, step)
        cost = linear.cost(run.path, X, y)
        weight_trail.move(*run.path[:, 1:].T / 1000)
        line.set_data(ends[:, 0], X_ends @ run.final / 1000)
        cost_trail.move(np.arange(len(cost)), cost)
        return _("Cost {cost:.4g}.").format(cost=cost[-1]) + f" {run!r}"

    return Explorer(
        {"rate": rate_slider(0.1, 0.001, 2), "step": step_slider(STEPS)},
        [*weight_trail.lines, line, *cost_trail.lines],
        update,
        N_("A point in the bowl, a line through the houses, a cost: three views of one model"),
        N_("The weights on the cost's contours, the line that they give, and the cost by step."),
    )
