"""Descent on a function of one variable."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from labhelpers.descent import Run
from labhelpers.functions import quartic, quartic_gradient
from labhelpers.language import N_
from labhelpers.plots.style import BLUE, GREEN, GREY, INK, RED

SPAN = (0.0, 5.5)


def quartic_curve(ax: Axes) -> None:
    """The quartic on [0, 5.5]."""
    x = np.linspace(*SPAN, 300)
    ax.plot(x, quartic(x), color=BLUE)
    ax.set(xlabel="x", ylabel="f(x)", xlim=(-0.1, 5.6), ylim=(-12, 170))


def landmarks(ax: Axes) -> None:
    """Name the quartic's three flat points."""
    names = {1: N_("local minimum"), 2: N_("local maximum"), 4: N_("global minimum")}
    for x, name in names.items():
        ax.plot(x, quartic(x), "o", color=INK)
        lift = -18 if x == 1 else 20
        ax.annotate(name, (x, quartic(x)), (0, lift), textcoords="offset points", ha="center")


def tangents(ax: Axes, points: ArrayLike) -> None:
    """At each point: the quartic's tangent, its slope, and an arrow that points downhill."""
    for x in np.asarray(points, dtype=float):
        slope, reach = quartic_gradient(x), np.array([-0.3, 0.3])
        ax.plot(x + reach, quartic(x) + slope * reach, color=RED)
        ax.plot(x, quartic(x), "o", color=RED)
        height, downhill = quartic(x) + 32, x - 0.5 * np.sign(slope)
        arrow = {"arrowstyle": "->", "color": INK}
        ax.annotate("", (downhill, height), (x, height), arrowprops=arrow)
        ax.text((x + downhill) / 2, height + 6, f"f′ = {slope:.0f}".replace("-", "−"), ha="center")


def chord(ax: Axes, x: float, h: float) -> None:
    """The tangent at x, beside the chord from x − h to x + h."""
    near, ends = np.linspace(x - 1.5 * h, x + 1.5 * h), np.array([x - h, x + h])
    tangent = quartic(x) + quartic_gradient(x) * (near - x)
    ax.plot(near, quartic(near), color=BLUE, label="f")
    ax.plot(near, tangent, "--", color=RED, label=N_("tangent"))
    ax.plot(x, quartic(x), "o", color=RED)
    ax.plot(ends, quartic(ends), "o-", color=GREEN, label=N_("chord"))
    ax.set_xticks([x - h, x, x + h], ["x − h", f"x = {x:g}", "x + h"])
    ax.set(xlabel="x", ylabel="f(x)", title=f"h = {h:g}")
    ax.legend()


class Trail:
    """A path on an `ax`: its hops, a ring on its start and a black dot on its latest point."""

    def __init__(self, ax: Axes, color: str = RED) -> None:
        options: dict[str, Any] = {"scalex": False, "scaley": False, "zorder": 3}
        (hops,) = ax.plot([], [], "o-", color=color, lw=0.8, ms=3.5, **options)
        (start,) = ax.plot([], [], "o", color=INK, mfc="white", ms=8, label=N_("start"), **options)
        (latest,) = ax.plot([], [], "o", color=INK, ms=7, label=N_("latest"), **options)
        self.lines: list[Line2D] = [hops, start, latest]

    def move(self, x: ArrayLike, y: ArrayLike) -> None:
        x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
        for line, part in zip(self.lines, (np.s_[:], np.s_[:1], np.s_[-1:]), strict=True):
            line.set_data(x[part], y[part])


def path_on_curve(ax: Axes, path: ArrayLike) -> None:
    """The points of a descent, on the quartic."""
    quartic_curve(ax)
    Trail(ax).move(path, quartic(np.asarray(path)))
    ax.legend(loc="upper left")


def run_on_curve(ax: Axes, run: Run) -> None:
    """One run on the quartic, with axes of its own if it blew up."""
    if run.outcome == "diverged":
        first_leaps(ax, run.path[:4])
    else:
        path_on_curve(ax, run.path)
    ax.set_title(f"η = {run.rate:g}")


def first_leaps(ax: Axes, path: np.ndarray) -> None:
    """The numbered first points of a blow-up, on logarithmic axes that can hold them."""
    digits = np.ceil(np.log10(np.abs(path).max())) + 1
    side = np.logspace(-1, digits, 400)
    x = np.concatenate([-side[::-1], side])
    ax.plot(x, quartic(x), color=BLUE)
    ax.plot(path, quartic(path), "o-", color=RED, lw=0.8)
    for step, point in enumerate(path):
        name = "x" + "₀₁₂₃"[step]
        ax.annotate(name, (point, quartic(point)), (7, -3), textcoords="offset points")
    ax.set_xscale("symlog")
    ax.set(yscale="log", xlabel=N_("x (log scale)"), ylabel=N_("f(x) (log scale)"))
    far = 10 ** (digits - 1)
    ax.set_xticks([-far, -(far**0.5), 0, far**0.5, far])


def cobweb(ax: Axes, gradient: Callable[[Any], Any], run: Run, span: tuple[float, float]) -> None:
    """Up or down to the update curve, across to the diagonal, and again."""
    x = np.linspace(*span, 200)
    ax.plot(x, x - run.rate * gradient(x), color=BLUE, label="g(x)")
    ax.plot(x, x, "--", color=GREY, lw=1, label="y = x")
    corners = np.repeat(run.path, 2)
    ax.plot(corners[:-1], corners[1:], color=RED, lw=0.8)
    ax.plot(corners[0], corners[0], "o", color=INK, mfc="white", ms=5)
    ax.set(xlim=span, ylim=span, xlabel=N_("x now"), ylabel=N_("x after the step"))
    ax.set_title(f"η = {run.rate:g}")
    ax.legend(loc="upper left")
    ax.label_outer()
