"""The outcome of descent for every pair of a start and a rate."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labhelpers import arguments
from labhelpers.arguments import Array
from labhelpers.calling import Function
from labhelpers.descent import trace
from labhelpers.outcome import OUTCOMES, Integers, landmarks, look_ahead
from labhelpers.progress import progress
from labhelpers.rules import plain
from labhelpers.runs import read_only, summary

RUNS_AT_ONCE = 8000  # few enough to stay in the processor's cache
POINTS_AT_ONCE = 2**21


@dataclass(frozen=True, eq=False, repr=False)
class OutcomeMap:
    """`outcome`, `final` (NaN after an overflow) and `period` are indexed [start, rate]."""

    starts: Array
    rates: Array
    outcome: Any
    final: Array
    period: Integers

    def __repr__(self) -> str:
        return summary(self.outcome)


def outcome_map(gradient: Function, starts: ArrayLike, rates: ArrayLike, steps: int) -> OutcomeMap:
    """What `descend` makes of a function of one variable, from each start at each rate."""
    gradient = arguments.function(gradient, "gradient")
    starts = arguments.sequence(arguments.finite(starts, "starts"), "starts").copy()
    rates = arguments.sequence(arguments.positive(rates, "rates"), "rates").copy()
    steps = arguments.whole_number(steps, "steps")

    # Runs at nearby rates mostly share a fate, so a batch of them needs few kinds of evidence.
    x, rate = (grid.ravel() for grid in np.meshgrid(starts, rates))
    final, outcome, period = np.empty(len(x)), np.empty(len(x), np.intp), np.empty(len(x), np.intp)
    size, kept = min(RUNS_AT_ONCE, POINTS_AT_ONCE // look_ahead(steps)), set(landmarks(steps))
    for first in progress(range(0, len(x), size)):
        runs = slice(first, first + size)
        path, outcome[runs], period[runs] = trace(gradient, x[runs], rate[runs], steps, plain, kept)
        final[runs] = path[-1, :, 0]
    final[np.isinf(final)] = np.nan
    tables = (a.reshape(len(rates), -1).T for a in (OUTCOMES[outcome], final, period))
    return OutcomeMap(*map(read_only, (starts, rates, *tables)))
