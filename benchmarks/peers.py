"""The course's scenes in other toolkits. These run inside the notebook's kernel."""

from typing import Any

import bqplot
import ipywidgets as widgets
import numpy as np
from IPython.display import display
from matplotlib import pyplot

import labhelpers as lab
from labhelpers.explorers import Explorer
from labhelpers.explorers.controls import rate_slider


def with_interact(explorer: Explorer) -> widgets.Widget:
    """The same figure under `interact`, which lays it out and sends it again at each move.

    Most `interact` code also builds a new figure each time. This does not, which favours it.
    """
    pyplot.close(pyplot.figure())  # starts the inline backend, which displays figures
    explorer.figure.set_dpi(100)
    explorer.figure.set_layout_engine("constrained")
    settings = {name: box.value for name, box in explorer.boxes.items()}
    slider: Any = explorer.sliders["rate"]
    keys = ("value", "min", "max", "step")

    def redraw(rate: float) -> None:
        print(explorer.update(**{**settings, "rate": rate}))
        display(explorer.figure)

    return widgets.interactive(redraw, rate=type(slider)(**{k: getattr(slider, k) for k in keys}))


def quartic_in_bqplot() -> widgets.Widget:
    def panel(x_end: float, y_end: float) -> tuple[Any, Any]:
        scales = {
            "x": bqplot.LinearScale(min=0, max=x_end),
            "y": bqplot.LinearScale(min=0, max=y_end),
        }
        axes = [
            bqplot.Axis(scale=scales["x"]),
            bqplot.Axis(scale=scales["y"], orientation="vertical"),
        ]
        trail = bqplot.Lines(scales=scales, colors=["red"], marker="circle", marker_size=12)
        size = {"width": "450px", "height": "330px"}
        return bqplot.Figure(marks=[trail], axes=axes, layout=size), trail

    (left, on_curve), (right, by_step) = panel(5.5, 170), panel(500, 5.5)
    x = np.linspace(0, 5.5, 300)
    left.marks = [bqplot.Lines(x=x, y=lab.quartic(x), scales=on_curve.scales), on_curve]
    rate, status = rate_slider(0.001, 0.0001, 0.1), widgets.HTML()

    def redraw(change: object = None) -> None:
        run = lab.descend(lab.quartic_gradient, 5, rate.value, 500)
        path = run.path.clip(-100, 100)
        with on_curve.hold_sync(), by_step.hold_sync():
            on_curve.x, on_curve.y = path, lab.quartic(path)
            by_step.x, by_step.y = np.arange(len(path)), path
        status.value = repr(run)

    rate.observe(redraw, "value")
    redraw()
    return widgets.VBox([rate, widgets.HBox([left, right]), status])
