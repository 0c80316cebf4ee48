"""An explorer of descent on a learner's own function of one or two variables."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from labhelpers import arguments
from labhelpers.descent import descend
from labhelpers.explorers.controls import rate_slider, slider, step_slider
from labhelpers.explorers.explorer import Explorer
from labhelpers.gradients import numerical_gradient
from labhelpers.language import N_, _
from labhelpers.plots.bowls import Span, contours
from labhelpers.plots.canvas import axes
from labhelpers.plots.curves import Trail
from labhelpers.plots.style import BLUE
from labhelpers.rounding import significant

Height = Callable[[np.ndarray], float]


@np.errstate(all="ignore")
def explore_function(
    f: Callable[..., Any],
    start: ArrayLike,
    *,
    span: ArrayLike | None = None,
    rate: float | None = None,
    steps: int = 100,
) -> Explorer:
    """Descend on `f(x)`, `f(x, y)` or `f(point)`, with a numerical gradient.

    `span` is the range to draw: (low, high), or one such pair for each variable.
    """
    first = arguments.point(start, "start").ravel()
    if len(first) not in (1, 2):
        raise ValueError(f"start must hold one or two numbers, not {len(first)}")
    height = as_height(f, first)
    spans = spans_around(first, span)
    left, right = axes(2)
    heights = draw_landscape(left, height, spans)
    low, high = height_range(heights, height(first))
    margin = (high - low or abs(high) or 1) / 10
    for ax in (left, right) if len(first) == 1 else (right,):
        ax.set(ylim=(low - margin, high + margin), ylabel="f")
    right.set(xlim=(-0.02 * steps, 1.02 * steps), xlabel=N_("step"))
    on_landscape, by_step = Trail(left), Trail(right)

    def update(rate: float, step: int, **coordinates: float) -> str:
        origin = np.squeeze(list(coordinates.values()))
        if np.isnan(height(origin)):
            run, path = None, np.atleast_2d(origin)
        else:
            run = descend(lambda x: numerical_gradient(height, x), origin, rate, step)
            path = run.path.reshape(len(run.path), -1)
        values = np.array([height(point) for point in path])
        on_landscape.move(path[:, 0], path[:, 1] if len(first) == 2 else values)
        by_step.move(np.arange(len(path)), values)
        return repr(run) if run else _("The function has no value at this start.")

    rate = gentle_rate(height, first, spans) if rate is None else rate
    rate = arguments.positive_number(rate, "rate")
    sliders = {"rate": rate_slider(rate, rate / 100, rate * 100)}
    names = {"x": _("start x₀"), "y": _("start y₀")}
    for (key, name), value, (lowest, highest) in zip(names.items(), first, spans, strict=False):
        sliders[key] = slider(name, value, lowest, highest, (highest - lowest) / 200)
    return Explorer(
        {**sliders, "step": step_slider(steps)},
        on_landscape.lines + by_step.lines,
        update,
        N_("Descent needs nothing from a function but its values"),
        N_("Left: the steps of descent on your function. Right: its value after each step."),
    )


def as_height(f: Callable[..., Any], start: np.ndarray) -> Height:
    """`f` as a function of one point, with NaN wherever it has no real value."""
    spread = len(start) == 1 or takes_two_numbers(f)

    def call(point: np.ndarray) -> Any:
        return f(*np.ravel(point)) if spread else f(np.array(point))

    def height(point: np.ndarray) -> float:
        try:
            value = call(point)
        except (ArithmeticError, ValueError):  # math.log(-1), math.exp(1000), 1 / 0
            return np.nan
        return np.nan if isinstance(value, complex) or abs(value) == np.inf else float(value)

    value = call(start)  # a fault in f itself shows here, with its own traceback
    if np.ndim(value) or np.asarray(value).dtype.kind not in "iuf" or not np.isfinite(value):
        raise ValueError(f"f must return one finite number at the start, but gave {value!r}")
    return height


def takes_two_numbers(f: Callable[..., Any]) -> bool:
    """Whether to call `f(x, y)`, and not `f(point)`."""
    if isinstance(f, np.ufunc):
        return f.nin == 2
    try:
        inspect.signature(f).bind(0)
    except (TypeError, ValueError):
        return True
    return False


def spans_around(start: np.ndarray, span: ArrayLike | None) -> list[Span]:
    if span is None:
        reach = 2 * np.where(start == 0, np.abs(start).max() or 1, np.abs(start))
        return [(-r, r) for r in reach]
    ends = arguments.finite(span, "span")
    if ends.shape not in ((2,), (len(start), 2)):
        raise ValueError("span must be (low, high), or one such pair for each variable")
    lows, highs = np.broadcast_to(ends, (len(start), 2)).T
    if not np.all((lows <= start) & (start <= highs) & (lows < highs)):
        raise ValueError("span must run from low to high, with the start inside it")
    return list(zip(lows, highs, strict=True))


def draw_landscape(ax: Axes, height: Height, spans: list[Span]) -> np.ndarray:
    """The curve or the contours. Returns the heights that were drawn."""
    if len(spans) == 2:
        return contours(ax, np.vectorize(height, signature="(n)->()"), *spans)
    x = np.linspace(*spans[0], 400)
    heights = np.array([height(point) for point in x])
    ax.plot(x, heights, color=BLUE)
    ax.set(xlabel="x", xlim=spans[0])
    return heights


def height_range(heights: np.ndarray, at_start: float) -> Span:
    """All of the heights, short of a pole that would flatten the rest of the picture."""
    least, low, high, most = np.nanquantile(np.append(heights, at_start), [0, 0.1, 0.9, 1])
    room = 2 * (high - low) or np.inf
    return min(max(least, low - room), at_start), max(min(most, high + room), at_start)


def gentle_rate(height: Height, start: np.ndarray, spans: list[Span]) -> float:
    """A first rate in the function's own units: a short first step, well inside 2/f″."""
    slope = np.linalg.norm(numerical_gradient(height, start))
    width = min(high - low for low, high in spans)
    nudges = np.eye(len(start)) * width / 1000
    bend = sum(abs(height(start + h) - 2 * height(start) + height(start - h)) for h in nudges)
    steepness = np.nanmax([20 * slope / width, 2 * bend / (width / 1000) ** 2, 0])
    return significant(1 / steepness, 1) if steepness else 0.1
