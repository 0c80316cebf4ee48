"""Record what each slider of an explorer does, for a page that has no Python behind it."""

import ast
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import numpy as np

from gdlab.pages import render
from labhelpers.explorers import Explorer
from labhelpers.rounding import significant

FRAMES = 24  # for each slider


@dataclass(frozen=True)
class Frame:
    value: str
    html: str  # the moving lines and the status sentence


@dataclass(frozen=True)
class Reel:
    name: str
    frames: list[Frame]
    start: int  # the frame with the slider where the lesson puts it


def explorer_in(cell: str, setup: str) -> Explorer | None:
    """The explorer that a cell ends with, if any. Only imports and definitions are run for it."""
    *body, last = ast.parse(cell).body
    if not isinstance(last, ast.Expr) or not ast.unparse(last).startswith("lab.explore_"):
        return None
    needed = (ast.Import, ast.ImportFrom, ast.FunctionDef)
    statements = [node for node in [*ast.parse(setup).body, *body] if isinstance(node, needed)]
    namespace: dict[str, Any] = {}
    exec("\n".join(map(ast.unparse, statements)), namespace)
    return eval(ast.unparse(last), namespace)


def flip_book(explorer: Explorer) -> str:
    """The explorer as HTML: its background once, and the lines over it for each frame."""
    background = explorer.draw_background().value
    reels = [record(explorer, slider) for slider in explorer.sliders.values()]
    return render("gdlab.website", "explorer.html", background=background, reels=reels)


def record(explorer: Explorer, slider: Any) -> Reel:
    start = slider.value
    values, frames = stops(slider), []
    for value in values:
        slider.value = value
        frames.append(Frame(f"{value:g}", explorer.overlay.value))
    slider.value = start
    return Reel(slider.description, frames, values.index(start))


def stops(slider: Any) -> list[float]:
    """Round values from one end of the slider to the other, with its present value among them."""
    if isinstance(slider, widgets.FloatLogSlider):
        spread = np.logspace(slider.min, slider.max, FRAMES)
    elif isinstance(slider, widgets.IntSlider):
        # Counts matter most while they are small: the first steps, the smallest batches.
        spread = np.rint(np.geomspace(slider.min + 1, slider.max + 1, FRAMES) - 1)
    else:
        spread = np.rint(np.linspace(slider.min, slider.max, FRAMES) / slider.step) * slider.step
    low, *middle, high = (significant(value, 3) for value in spread)
    if isinstance(slider, widgets.FloatLogSlider):
        middle = [significant(value, 2) for value in middle]
    return sorted({low, *middle, high, slider.value})
