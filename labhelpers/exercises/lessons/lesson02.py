"""Learning rates."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from labhelpers.exercises.declarations import (
    Arguments,
    Formula,
    Function,
    Mistake,
    Prediction,
    slip,
)
from labhelpers.exercises.inputs import number, ripples, wells
from labhelpers.exercises.lessons.differences import central, difference_mistakes
from labhelpers.exercises.lessons.lesson01 import descend
from labhelpers.exercises.lessons.paths import STALE
from labhelpers.exercises.lessons.variants import climbing, given, then, times
from labhelpers.language import N_


def where_it_ends() -> str:
    return "B"


def left_valley_limit() -> float:
    return 2 / 36


def rate_limit(gradient: Function, minimum: float, h: float) -> float:
    return _limit_using(central)(gradient, minimum, h)


def _limit_using(quotient: Function) -> Function:
    return lambda slope, x, h: 2 / quotient(slope(x + h), slope(x), slope(x - h), h)


def _limit_case(rng: Generator, side: int, h: float) -> Arguments:
    distance = number(rng, 1.2, 2.9, 1)
    return wells(round(distance**2, 2), 0)[1], side * distance, h


def best_of_starts(
    f: Function, gradient: Function, starts: Sequence[float], rate: float, steps: int
) -> float:
    return min(_finals(gradient, starts, rate, steps), key=f)


def _finals(gradient: Function, starts: Sequence[float], rate: float, steps: int) -> list[float]:
    return [descend(gradient, start, rate, steps)[-1] for start in starts]


def _choosing(choose: Function) -> Function:
    """The exercise, with `choose(f, starts, finals)` picking the result."""
    return lambda f, slope, starts, *run: choose(f, starts, _finals(slope, starts, *run))


def _starts_cases(rng: Generator) -> list[Arguments]:
    def case(tilt: float, centres: list[float], steps: int) -> Arguments:
        starts = [number(rng, centre - 0.2, centre + 0.2) for centre in centres]
        return *ripples(tilt), starts, number(rng, 0.3, 0.4), steps

    # The winner comes second, first and last; it starts high; and its height takes either sign.
    return [
        case(0.1, [0.7, -4.3, 7.2], 6),
        case(-0.1, [8.3, -5.4, 0.8, 2.0], 7),
        case(0.2, [19.9, 26.2, 14.5], 8),
    ]


def _stale(f: Function, gradient: Function, starts: Any, rate: float, steps: int) -> float:
    return min((start - steps * rate * gradient(start) for start in starts), key=f)


EXERCISES = (
    Prediction(
        lesson=2,
        reference=where_it_ends,
        praise=N_(
            "The first step lands at 1.7, short of the hilltop, so the run slides back to 1. It "
            "cannot know that a deeper valley lies beyond the hill."
        ),
        nudge=N_("Work out where the first step lands, and which way is down from there."),
        feedback={
            "A": N_(
                "That valley is lower, but descent sees only the slope under its feet, and a hill "
                "stands in the way."
            ),
            "C": N_(
                "The slope is zero on the hilltop, but the run would have to climb to get there."
            ),
            "D": N_(
                "A blow-up needs each step to land on steeper ground. This first one does not."
            ),
        },
    ),
    Prediction(
        lesson=2,
        reference=left_valley_limit,
        tolerance=0.0101,
        praise=N_(
            "f″(1) = 36, so each step multiplies the distance to the minimum by 1 − 36 × rate. "
            "That passes −1 at a rate of 2/36, about 0.056."
        ),
        nudge=N_("Work out f″ at the minimum. For which rate does 1 − rate × f″ reach −1?"),
        feedback={
            1 / 36: N_(
                "That is the limit of the other valley, at 4; in this one, it is the rate that "
                "lands on the minimum in one step."
            ),
            36: N_("That is the curvature. The sharper the valley, the smaller the limit."),
            18: N_("The fraction is upside down: a sharper valley needs a smaller rate."),
            2 / 168: N_("That uses the curvature at 0. The minimum is at 1."),
            2 / 28: N_("That uses the height of the valley, 28. It is the curvature that matters."),
            0.06: N_("That is close. Give at least two significant digits."),
            0.05: N_("That is close. Give at least two significant digits."),
        },
    ),
    Formula(
        lesson=2,
        reference=rate_limit,
        cases=lambda rng: [
            _limit_case(rng, 1, 0.1),
            _limit_case(rng, -1, 0.3),
            _limit_case(rng, 1, 0.01),
        ],
        integers=("minimum",),
        mistakes=[
            Mistake(
                "factor-two",
                N_(
                    "Your limit is half the true one. Either you divided the difference by h "
                    "where the points are 2h apart, or you took 1/f″ where the limit is 2/f″."
                ),
                times(rate_limit, 0.5),
            ),
            Mistake(
                "factor-two",
                N_("Your limit is twice the true one. Check each 2 in it."),
                times(rate_limit, 2),
            ),
            *difference_mistakes(_limit_using),
            slip(
                N_("That is the curvature. One more step turns it into a rate."),
                then(rate_limit, lambda limit: 2 / limit),
            ),
            slip(
                N_("The fraction is upside down: a sharper valley needs a smaller rate."),
                then(rate_limit, lambda limit: 1 / limit),
            ),
        ],
        praise=N_(
            "You can now find the rate at which any minimum lets go, without running descent."
        ),
        nudge=N_("The curvature is the slope of the gradient. Find that first, then the limit."),
    ),
    Formula(
        lesson=2,
        reference=best_of_starts,
        cases=_starts_cases,
        edges=lambda rng: [(*ripples(0.1), [number(rng, 1, 2)], 0.3, 4)],
        integers=("starts",),
        mistakes=[
            climbing(best_of_starts),
            Mistake("stale-gradient", STALE, _stale),
            Mistake(
                "off-by-one",
                N_("Each of your runs takes one step too many or too few."),
                given(best_of_starts, steps=lambda steps: steps + 1),
                given(best_of_starts, steps=lambda steps: steps - 1),
            ),
            slip(
                N_("That is the lowest height. Return the x at which it is reached."),
                _choosing(lambda f, starts, finals: min(map(f, finals))),
            ),
            slip(
                N_("You keep the run that ends highest."),
                _choosing(lambda f, starts, finals: max(finals, key=f)),
            ),
            slip(
                N_("You keep the smallest x. Compare the runs by f."),
                _choosing(lambda f, starts, finals: min(finals)),
            ),
            slip(
                N_("That is where the best run started. Return where it ended."),
                _choosing(lambda f, starts, finals: starts[np.argmin([f(x) for x in finals])]),
            ),
            slip(
                N_("You compare the runs by their heights at the start, not at the end."),
                _choosing(lambda f, starts, finals: finals[np.argmin([f(x) for x in starts])]),
            ),
            slip(
                N_("You always keep the first run or the last, whatever the others reach."),
                _choosing(lambda f, starts, finals: finals[0]),
                _choosing(lambda f, starts, finals: finals[-1]),
            ),
        ],
        praise=N_("Restarting from several places is the simplest way out of a poor valley."),
        nudge=N_("First collect where each run ends. Then compare those points by their heights."),
    ),
)
