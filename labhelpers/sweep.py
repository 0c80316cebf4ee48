"""The outcome of descent for every pair of a start and a rate."""
from dataclasses import dataclass
from typing import Any
import numpy as np
from labhelpers.descent import descend


@dataclass(frozen=True, eq=False)
class OutcomeMap:
    starts: Any
    rates: Any
    outcome: Any
    final: Any
    period: Any


def outcome_map(gradient, starts, rates, steps):
    runs = [descend(gradient, start, rates, steps) for start in starts]
    return OutcomeMap(np.array(starts), np.array(rates), *(np.array([getattr(r, n) for r in runs]) for n in ("outcome", "final", "period")))
