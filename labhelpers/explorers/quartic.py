"""Explorers of descent on the quartic."""

from collections.abc import Callable
from typing import Any

import numpy as np

from labhelpers import descent
from labhelpers.explorers.controls import rate_slider, slider, step_slider
from labhelpers.explorers.explorer import Explorer
from labhelpers.functions import quartic, quartic_gradient
from labhelpers.language import N_, _
from labhelpers.plots.canvas import axes
from labhelpers.plots.curves import SPAN, Trail, quartic_curve
from labhelpers.plots.fates import fate_map
from labhelpers.plots.style import INK
from labhelpers.sweep import outcome_map

STEPS = 500


def explore_quartic(descend: Callable[..., Any] | None = None) -> Explorer:
    """Rate, start and step on the quartic. Pass your own `descend` to have it make the path."""
    left, right = axes(2, height=3.3)
    quartic_curve(left)
    right.set_xscale("symlog", linthresh=10)
    ticks = [0, 2, 5, 10, 20, 50, 100, 200, 500]
    right.set_xticks(ticks, [str(tick) for tick in ticks])
    right.set(xlim=(-0.5, 600), ylim=(-0.1, 5.6), ylabel="x")
    right.set_xlabel(N_("step (log scale from 10)"))
    on_curve, by_step = Trail(left), Trail(right)
    left.legend(loc="upper left")

    def update(rate: float, start: float, step: int) -> str:
        run = descent.descend(quartic_gradient, start, rate, step)
        path = run.path
        if descend:
            path = np.ravel(descend(quartic_gradient, np.float64(start), rate, step))
        on_curve.move(path, quartic(path))
        by_step.move(np.arange(len(path)), path)
        return repr(run)

    return Explorer(
        {
            "rate": rate_slider(0.001, 0.0001, 0.1),
            "start": slider(_("start x₀"), 5, *SPAN, 0.05),
            "step": step_slider(STEPS),
        },
        on_curve.lines + by_step.lines,
        update,
        N_("The rate sets the stride, and the start picks the valley"),
        N_("Left: the steps of descent on the quartic. Right: x against the number of steps."),
    )


def explore_outcomes() -> Explorer:
    """A run on the quartic, beside its place on the map of outcomes."""
    rates, starts = np.linspace(0.0002, 0.07, 250), np.linspace(*SPAN, 200)
    left, right = axes(2, width_ratios=[1, 1.15])
    quartic_curve(left)
    fate_map(right, outcome_map(quartic_gradient, starts, rates, STEPS))
    trail = Trail(left)
    left.legend(loc="upper left")
    right.set_autoscale_on(False)
    (crosshairs,) = right.plot([], [], color=INK, lw=0.7)
    (place,) = right.plot([], [], "o", color=INK, mfc="white", ms=8, mew=1.5)

    def update(rate: float, start: float) -> str:
        run = descent.descend(quartic_gradient, start, rate, STEPS)
        trail.move(run.path, quartic(run.path))
        crosshairs.set_data([0, rates[-1], np.nan, rate, rate], [start, start, np.nan, *SPAN])
        place.set_data([rate], [start])
        return repr(run)

    return Explorer(
        {
            "rate": slider(_("learning rate η"), 0.03, rates[0], rates[-1], 0.0002),
            "start": slider(_("start x₀"), 0.1, *SPAN, 0.01),
        },
        [*trail.lines, crosshairs, place],
        update,
        N_("Each point of the map is a whole run"),
        N_("Left: 500 steps on the quartic. Right: their rate and start on the map of outcomes."),
    )
