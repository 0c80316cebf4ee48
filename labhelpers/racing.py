"""A fair race between step rules: the same budget of work, and each at its own best rate."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labhelpers import arguments, rules
from labhelpers.descent import descend

Function = Callable[[Any], Any]
Attempt = tuple[np.ndarray, np.ndarray]  # a path, and the work spent on reaching each point


@dataclass(frozen=True, eq=False)
class Entry:
    """One rule's best run, and the score that each of the rates earned."""

    rate: float
    path: np.ndarray
    work: np.ndarray
    scores: np.ndarray


@np.errstate(all="ignore")
def race(
    f: Function, gradient: Function, start: ArrayLike, rates: ArrayLike, budget: int
) -> dict[str, Entry]:
    """Each rule at the rate that ends lowest after `budget` evaluations of `f` or `gradient`."""
    rates = arguments.positive(rates, "rates").ravel()
    attempts: dict[str, list[Attempt]] = {}
    one_gradient_a_step = {
        "plain": rules.plain,
        "momentum": rules.momentum(0.9),
        "Adam": rules.adam(),
    }
    for name, rule in one_gradient_a_step.items():
        paths = descend(gradient, start, rates, budget, rule=rule).path.swapaxes(0, 1)
        attempts[name] = [(path, np.arange(len(path))) for path in paths]
    attempts["line search"] = [line_search(f, gradient, start, rate, budget) for rate in rates]
    return {name: best_entry(tries, rates, f) for name, tries in attempts.items()}


def line_search(
    f: Function, gradient: Function, start: ArrayLike, rate: float, budget: int
) -> Attempt:
    """Backtracking, charged for each gradient and for each point that it tries."""
    calls, work = 0, [0]

    def counted_f(x: Any) -> Any:
        nonlocal calls
        calls += 1
        return f(x)

    search = rules.backtracking(counted_f)

    def counted_step(x: Any, *state: Any) -> rules.Step:
        # The call at x itself, whose value the last step already found, stands for the gradient.
        step = search(x, *state) if calls <= budget else (x, None)
        work.append(calls)
        return step

    path = descend(gradient, start, rate, budget // 2, rule=counted_step).path
    spent = np.array(work[: len(path)])
    return path[spent <= budget], spent[spent <= budget]


def best_entry(attempts: list[Attempt], rates: np.ndarray, f: Function) -> Entry:
    """A run scores its worst height in its last tenth, so that one lucky dip wins nothing."""
    worst = [np.max([f(x) for x in path[work >= 0.9 * work[-1]]]) for path, work in attempts]
    scores = np.where(np.isnan(worst), np.inf, worst)
    winner = scores.argmin()
    return Entry(rates[winner], *attempts[winner], scores)
