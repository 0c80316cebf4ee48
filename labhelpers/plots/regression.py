"""Looking at a table, and at a model's predictions for it. Any size of table draws quickly."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from labhelpers.language import N_
from labhelpers.plots.fonts import can_draw, label
from labhelpers.plots.style import BLUE, INK, RED, legend_above

MOST_POINTS = 3000  # more would only hide one another
MOST_CATEGORIES = 6


def sample(count: int) -> np.ndarray:
    """The numbers of the rows to draw: all, or a repeatable random choice."""
    return np.sort(np.random.default_rng(0).choice(count, min(count, MOST_POINTS), replace=False))


def literal(name: object, width: int = 26) -> str:
    """A learner's name as a label: short enough to fit, and never read as a formula."""
    text = str(name)
    return (text if len(text) <= width else text[: width - 1] + "…").replace("$", r"\$")


def dots(ax: Axes, x: ArrayLike, y: ArrayLike) -> None:
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    rows = sample(len(x))
    ax.plot(x[rows], y[rows], "o", color=BLUE, ms=5 if len(x) < 100 else 3.5, mew=0, alpha=0.6)


def features_against(
    panels: Sequence[Axes],
    table: pd.DataFrame,
    target: str,
    units: dict[str, str] | None = None,
) -> None:
    """The target against one column in each panel, for as many columns as there are panels."""
    rows = table.iloc[sample(len(table))]
    names = most_telling(rows, target, len(panels))
    titles = {name: literal(name) for name in [*names, target]}
    titles |= {name: f"{name} ({label(unit)})" for name, unit in (units or {}).items()}
    for ax, name in zip(panels, names, strict=False):
        if pd.api.types.is_numeric_dtype(rows[name]):
            dots(ax, rows[name], rows[target])
            ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        else:
            strips(ax, rows[name], rows[target])
        ax.set_xlabel(titles[name])
        if (place := ax.get_subplotspec()) and place.is_first_col():
            ax.set_ylabel(titles[target])
    for ax in panels[len(names) :]:
        ax.remove()


def most_telling(rows: pd.DataFrame, target: str, count: int) -> list[str]:
    """Up to `count` columns that vary: the best-correlated numbers, then the simplest words."""

    def interest(name: str) -> float:
        if pd.api.types.is_numeric_dtype(rows[name]):
            with np.errstate(all="ignore"):
                return np.nan_to_num(abs(rows[name].astype(float).corr(rows[target].astype(float))))
        return -rows[name].nunique()

    names = [name for name in rows.columns if name != target and rows[name].nunique() > 1]
    chosen = sorted(names, key=interest, reverse=True)[:count]
    return [name for name in names if name in chosen]


def strips(ax: Axes, categories: pd.Series, values: pd.Series) -> None:
    """One jittered strip of dots for each of the commonest categories."""
    levels = categories.value_counts().index[:MOST_CATEGORIES]
    place = levels.get_indexer(categories)
    jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(place))
    dots(ax, (place + jitter)[place >= 0], values[place >= 0])
    crowded = len(levels) > 3
    names = [literal(level, 10) if can_draw(str(level)) else "…" for level in levels]
    ax.set_xticks(range(len(levels)), names, rotation=60 if crowded else 0, size=8)


def real_against_predicted(ax: Axes, real: ArrayLike, predicted: ArrayLike, unit: str) -> None:
    """A perfect model would put every dot on the diagonal."""
    dots(ax, predicted, real)
    middle = float(np.mean(np.asarray(real, dtype=float)))
    ax.axline((middle, middle), slope=1, color=INK, ls="--", lw=1, label=N_("perfect prediction"))
    ax.set_xlabel(label("predicted {unit}").format(unit=literal(label(unit))))
    ax.set_ylabel(label("real {unit}").format(unit=literal(label(unit))))
    ax.legend(loc="lower right")


def residuals(ax: Axes, real: ArrayLike, predicted: ArrayLike, unit: str) -> None:
    """Prediction minus truth, against the prediction. A good model leaves no pattern."""
    dots(ax, predicted, np.asarray(predicted, dtype=float) - np.asarray(real, dtype=float))
    ax.axhline(0, color=INK, ls="--", lw=1)
    ax.set_xlabel(label("predicted {unit}").format(unit=literal(label(unit))))
    ax.set_ylabel(label("residual in {unit}").format(unit=literal(label(unit))))


def row_by_row(ax: Axes, real: ArrayLike, predicted: ArrayLike, unit: str) -> None:
    """Each row's real and predicted value, from the lowest real value to the highest."""
    order = np.argsort(np.asarray(real), kind="stable")
    ax.plot(np.asarray(real)[order], color=INK, label=N_("real"))
    ax.plot(np.asarray(predicted)[order], "o", color=RED, ms=3, label=N_("predicted"))
    ax.set(xlabel=N_("rows, sorted by real value"), ylabel=unit)
    ax.legend(loc="upper left")


def spread_over_seeds(ax: Axes, rates: ArrayLike, scores: np.ndarray, reference: float) -> None:
    """Scores indexed [seed, rate]: each seed, their mean, and the score of least squares."""
    seeds = ax.plot(rates, scores.T, color=BLUE, lw=0.6, alpha=0.35)
    seeds[0].set_label(N_("one seed"))
    ax.plot(rates, scores.mean(axis=0), color=BLUE, lw=2.5, label=N_("mean over seeds"))
    least_squares_level(ax, reference)
    ax.set(xlabel=N_("learning rate η"), ylabel=N_("test MSE (million $²)"))
    legend_above(ax)


def least_squares_level(ax: Axes, score: float) -> None:
    ax.axhline(score, color=INK, ls="--", lw=1.2, label=N_("least squares"))


def log_bars(ax: Axes, values: dict[str, float], limit: float) -> None:
    """One bar for each name, on a log scale, red where it passes `limit`."""
    names, heights = [label(name) for name in values], list(values.values())
    ax.barh(names, heights, color=[RED if height > limit else BLUE for height in heights], log=True)
    ax.axvline(limit, color=INK, ls="--")
    ax.invert_yaxis()
