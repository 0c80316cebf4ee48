"""Sliders with one look. Each follows the arrow keys, and its number can be typed over."""

from math import log10
from typing import Any

import ipywidgets as widgets

from labhelpers.language import _


def look(name: str) -> dict[str, Any]:
    return {
        "description": name,
        "style": {"description_width": "10em"},
        "layout": {"width": "min(620px, 98%)"},
    }


def slider(name: str, value: float, low: float, high: float, step: float) -> widgets.FloatSlider:
    return widgets.FloatSlider(
        value, min=low, max=high, step=step, readout_format=".3g", **look(name)
    )


def log_slider(name: str, value: float, low: float, high: float) -> widgets.FloatLogSlider:
    return widgets.FloatLogSlider(
        value, min=log10(low), max=log10(high), step=0.01, readout_format=".3g", **look(name)
    )


def count_slider(name: str, value: int, low: int, high: int) -> widgets.IntSlider:
    return widgets.IntSlider(value, min=low, max=high, **look(name))


def rate_slider(value: float, low: float, high: float) -> widgets.FloatLogSlider:
    return log_slider(_("learning rate η"), value, low, high)


def step_slider(steps: int) -> widgets.IntSlider:
    return count_slider(_("step"), steps, 0, steps)


def with_play_button(steps: widgets.IntSlider) -> widgets.HBox:
    play = widgets.Play(steps.value, min=steps.min, max=steps.max, interval=80, show_repeat=False)
    widgets.jslink((play, "value"), (steps, "value"))
    return widgets.HBox([steps, play])
