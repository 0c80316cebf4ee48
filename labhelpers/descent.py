"""Gradient descent: the one loop that every run in the course goes through."""

from collections.abc import Collection, Iterator
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labhelpers import arguments, calling
from labhelpers.arguments import Array
from labhelpers.calling import Function
from labhelpers.outcome import Ending, Integers, classify, landmarks, look_ahead
from labhelpers.progress import progress
from labhelpers.rules import Rule, Step, plain
from labhelpers.runs import Run

STRETCH = 64  # steps between two looks at whether anything is left to follow
Traced = tuple[Array, Integers, Integers]


def walk(
    gradient: Function, x: Any, rate: Any, rule: Rule, first: int = 0, memory: Any = None
) -> Iterator[Step]:
    """Step downhill for ever. `x` is one point, or a stack of points with a rate for each."""
    for t in count(first):
        x, memory = rule(x, gradient(x), rate, t, memory)
        yield x, memory


def descend(
    gradient: Function, start: ArrayLike, rate: ArrayLike, steps: int, *, rule: Rule = plain
) -> Run:
    """Take `steps` steps from `start`, a number or a vector, and say what came of them.

    An array of rates gives a run for each: `path[step, i]` and `outcome[i]` belong to `rate[i]`.
    To judge the outcome, `gradient` is also called around and beyond the end of the path.
    """
    gradient, rule = arguments.function(gradient, "gradient"), arguments.function(rule, "rule")
    start, rates = arguments.point(start, "start"), arguments.positive(rate, "rate")
    steps = arguments.whole_number(steps, "steps")
    if start.ndim and rates.ndim > 1 and rates.shape[-1] == 1:
        rates = rates[..., 0]  # rates[:, None], written to broadcast against a vector
    starts = np.full((rates.size, *start.shape), start)
    path, outcome, period = trace(gradient, starts, rates.ravel(), steps, rule, range(steps + 1))
    path = path.reshape(steps + 1, *rates.shape, *start.shape)
    return Run.of(path, outcome.reshape(rates.shape), period.reshape(rates.shape), rates.copy())


@np.errstate(all="ignore")  # blowing up is an outcome, not an accident
def trace(
    gradient: Function, starts: Array, rates: Array, steps: int, rule: Rule, kept: Collection[int]
) -> Traced:
    """For each pair of a start and a rate: its points at the steps `kept`, outcome and period.

    The runs advance together if the gradient and the rule allow it, and otherwise one by one.
    """
    one_point = calling.at_one_point(gradient, starts.shape[1:])
    column = rates.reshape(-1, *[1] * (starts.ndim - 1))
    if len(rates) > 1 and _broadcasts(rule, one_point, starts, column):
        try:
            stack = calling.all_at_once(gradient, one_point)
            return _follow(stack, stack, starts, column, steps, rule, kept)
        except calling.DoesNotBroadcast:
            stack, probe = map(calling.point_by_point, (one_point, calling.or_nan(one_point)))
            return _follow(stack, probe, starts, column, steps, rule, kept)
    runs = [
        _follow(one_point, calling.or_nan(one_point), start, rate, steps, rule, kept)
        for start, rate in progress(list(zip(starts, rates, strict=True)))
    ]
    paths, outcomes, periods = zip(*runs, strict=True)
    return np.concatenate(paths, axis=1), np.concatenate(outcomes), np.concatenate(periods)


def _broadcasts(rule: Rule, one_point: Function, starts: Array, rates: Array) -> bool:
    """Whether a few steps of the first and last runs come out the same together as alone."""
    if rule is plain:
        return True
    try:
        together = walk(calling.point_by_point(one_point), starts[[0, -1]], rates[[0, -1]], rule)
        alone = [walk(one_point, starts[i], rates.flat[i], rule) for i in (0, -1)]
        return all(
            np.allclose(both, [first, last], rtol=1e-13, atol=0, equal_nan=True)
            for (both, _), (first, _), (last, _) in islice(zip(together, *alone, strict=True), 4)
        )
    except Exception:  # a real fault will be raised again by the first run
        return False


def _follow(
    gradient: Function,
    probe: Function,
    x: Any,
    rate: Any,
    steps: int,
    rule: Rule,
    kept: Collection[int],
) -> Traced:
    """`trace` for runs that share a loop. `probe` is the gradient for places off the path."""
    rates = np.ravel(rate)
    native, table = np.shape(x), (len(rates), np.size(x) // len(rates))  # [run, coordinate]
    point = native[1:] if np.ndim(rate) else native
    stack = probe if np.ndim(rate) else calling.point_by_point(probe)

    points, (x, memory) = _record(walk(gradient, x, rate, rule), x, steps, kept)
    path = points.reshape(-1, *table)

    def future(nudge: Any) -> Array:
        moved = x + np.reshape(nudge, native)[()]
        onward = walk(probe, moved, rate, calling.or_stop(rule), steps, memory)
        ahead = look_ahead(steps)
        return _record(onward, moved, ahead, range(ahead + 1))[0].reshape(-1, *table)

    def slopes(places: Array) -> Array:
        return stack(places.reshape(-1, *point)).reshape(places.shape)

    def first_step(places: Array, runs: Integers, t: int) -> Array:
        g, step = slopes(places), calling.or_stop(rule)
        if np.ndim(rate):
            return step(places, g, rates[runs, None], t, None)[0] - places
        pairs = zip(places.reshape(-1, *point), g.reshape(-1, *point), strict=True)
        return np.reshape([step(*pair, rate, t, None)[0] for pair in pairs], places.shape) - places

    marks = path[landmarks(steps)] if len(path) == steps + 1 else path
    return path, *classify(Ending(steps, rates, marks, future, slopes, first_step))


def _record(run: Iterator[Step], x: Any, steps: int, kept: Collection[int]) -> tuple[Array, Step]:
    """The points at the steps `kept` (NaN once every run has blown up), and the last state."""
    points, memory = [x], None
    for done in progress(range(0, steps, STRETCH)):
        for t in range(done + 1, min(done + STRETCH, steps) + 1):
            x, memory = next(run)
            if t in kept:
                points.append(x)
        if not np.isfinite(x).any():
            break
    path = np.empty((len(kept), *np.shape(x)))
    path[: len(points)], path[len(points) :] = points, np.nan
    return path, (x, memory)
