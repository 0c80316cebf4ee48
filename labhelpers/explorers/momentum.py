"""An explorer of momentum in a bowl whose shape can be changed."""

import numpy as np

from labhelpers import rules
from labhelpers.descent import descend
from labhelpers.explorers.controls import log_slider, rate_slider, slider
from labhelpers.explorers.explorer import Explorer
from labhelpers.language import N_, _
from labhelpers.plots.bowls import bowl, bowl_contours
from labhelpers.plots.canvas import axes
from labhelpers.plots.curves import Trail
from labhelpers.plots.style import BLUE, RED, legend_above

START = np.array([-9.0, 2.0])
STEPS = 100


def explore_momentum() -> Explorer:
    """Rate, momentum and condition number, in a bowl with curvatures 1 and κ."""
    left, right = axes(2, height=3.3, width_ratios=[1.5, 1])
    rings = bowl(left, 1)
    trail = Trail(left)
    right.set(yscale="log", xlim=(0, STEPS), ylim=(1e-8, 1e3))
    right.set(xlabel=N_("step"), ylabel=N_("size of the error"))
    (flat,) = right.plot([], [], color=BLUE, lw=1.4, label=N_("flat direction"))
    (steep,) = right.plot([], [], "--", color=RED, lw=1.4, label=N_("steep direction"))
    legend_above(right)

    def update(rate: float, momentum: float, condition: float) -> str:
        curvatures = np.array([1, condition])
        run = descend(lambda x: curvatures * x, START, rate, STEPS, rule=rules.momentum(momentum))
        rings.set_data(*bowl_contours(condition))
        trail.move(*run.path.T)
        for line, error in zip((flat, steep), np.abs(run.path.T), strict=True):
            line.set_data(np.arange(len(error)), np.clip(error, 1e-9, 1e4))
        pace = max(abs(np.roots([1, rate * c - 1 - momentum, momentum])).max() for c in curvatures)
        if pace < 1 - 1e-9:
            sentence = _(
                "At rate {rate:.4g} each step keeps {pace:.4f} of the error, in the long "
                "run. Rates below {limit:.3g} are stable with this momentum."
            )
        else:
            sentence = _(
                "At rate {rate:.4g} the steep direction never settles: it is multiplied by "
                "{pace:.3g} a step. Lower the rate below {limit:.3g}, or add momentum."
            )
        return sentence.format(rate=rate, pace=pace, limit=2 * (1 + momentum) / condition)

    return Explorer(
        {
            "rate": rate_slider(0.07, 0.001, 2),
            "momentum": slider(_("momentum β"), 0, 0, 0.99, 0.01),
            "condition": log_slider(_("condition number κ"), 25, 1, 1000),
        },
        [rings, *trail.lines, flat, steep],
        update,
        N_("The steep direction limits the rate, and the flat one sets the pace"),
        N_("Left: 100 steps on the contours of a bowl. Right: the error along each of its axes."),
    )
