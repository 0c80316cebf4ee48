"""Sliders with one look. Each follows the arrow keys, and has a box to type an exact value in."""

from math import log10
from typing import Any

import ipywidgets as widgets

from labhelpers.language import _
from labhelpers.rounding import significant

BOX_DIGITS = 10  # enough for a typed value, too few to show floating-point noise


def look(name: str) -> dict[str, Any]:
    return {
        "description": name,
        "readout": False,
        "style": {"description_width": "10em"},
        "layout": {"flex": "0 1 560px", "width": "auto"},
    }


def slider(name: str, value: float, low: float, high: float, step: float) -> widgets.FloatSlider:
    return widgets.FloatSlider(value, min=low, max=high, step=step, **look(name))


def log_slider(name: str, value: float, low: float, high: float) -> widgets.FloatLogSlider:
    return widgets.FloatLogSlider(value, min=log10(low), max=log10(high), step=0.01, **look(name))


def count_slider(name: str, value: int, low: int, high: int) -> widgets.IntSlider:
    return widgets.IntSlider(value, min=low, max=high, **look(name))


def rate_slider(value: float, low: float, high: float) -> widgets.FloatLogSlider:
    return log_slider(_("learning rate η"), value, low, high)


def step_slider(steps: int) -> widgets.IntSlider:
    return count_slider(_("step"), steps, 0, steps)


def play_button(steps: widgets.IntSlider) -> widgets.Play:
    play = widgets.Play(steps.value, min=steps.min, max=steps.max, interval=120, show_repeat=False)
    widgets.jslink((play, "value"), (steps, "value"))
    return play


def number_box(slider: Any) -> widgets.ValueWidget:
    """A box that holds the slider's value exactly.

    The browser snaps a slider to its nearest notch, so its own readout would turn a typed 0.03
    into 0.0302. The box keeps what was typed for as long as the handle stays on that notch.
    """
    logarithmic = isinstance(slider, widgets.FloatLogSlider)
    low, high = (10**end if logarithmic else end for end in (slider.min, slider.max))
    whole = isinstance(slider, widgets.IntSlider)
    box = (widgets.BoundedIntText if whole else widgets.BoundedFloatText)(
        significant(slider.value, BOX_DIGITS),
        min=significant(low, BOX_DIGITS),
        max=significant(high, BOX_DIGITS),
        tooltip=slider.description,
        layout={"width": "7.5em"},
    )

    def notch(value: float) -> float:
        return ((log10(value) if logarithmic else value) - slider.min) / slider.step

    def apart() -> bool:
        return abs(notch(slider.value) - notch(box.value)) > 0.5001

    def follow_slider(change: object) -> None:
        if abs(notch(slider.value) - round(notch(slider.value))) > 1e-4:  # set by code
            box.value = significant(slider.value, BOX_DIGITS)
        elif apart():
            box.value = significant(slider.value, 3 if logarithmic else BOX_DIGITS)

    def follow_box(change: object) -> None:
        if apart():
            slider.value = box.value

    slider.observe(follow_slider, "value")
    box.observe(follow_box, "value")
    return box
