"""Judge a predicted number or letter. A wrong one is never told the answer."""

import math
from typing import Any

from labhelpers.exercises.declarations import Prediction
from labhelpers.exercises.plain import Plain, show, unwrapped
from labhelpers.exercises.verdict import Verdict
from labhelpers.language import _

NEAR = 0.02  # relative: a likely wrong answer is recognised even when it has been rounded


def judge_prediction(exercise: Prediction, value: Plain) -> Verdict:
    right = exercise.reference()
    given = _letter(value) if isinstance(right, str) else _number(value)
    if given == right or _relative_gap(given, right) <= exercise.tolerance:
        return Verdict(exercise.name, None, _(exercise.praise))
    kind = "unrecognised"
    nearest = min([right, *exercise.feedback], key=lambda known: _relative_gap(given, known))
    if isinstance(right, str) and given in exercise.feedback:
        cause = _(exercise.feedback[given])
    elif isinstance(right, str):
        letters = ", ".join(sorted([right, *exercise.feedback]))
        cause = _("Return one of these letters, in quotes: {letters}.").format(letters=letters)
    elif given is None:
        cause = _("The answer to this one is a single number.")
    elif _relative_gap(given, nearest) > NEAR:
        cause = _("That is not the number.")
    elif nearest == right:
        cause = _("That is close, but not close enough. Check the arithmetic and keep more digits.")
    else:
        cause = _(exercise.feedback[nearest])
        if _relative_gap(given, nearest) <= exercise.tolerance:
            kind = exercise.kinds.get(nearest, kind)
    example = _("Your answer: {value}").format(value=show(value))
    return Verdict(exercise.name, kind, cause, example, _(exercise.nudge))


def _letter(value: Plain) -> str | None:
    return value.strip(" \n().").upper() if isinstance(value, str) else None


def _number(value: Plain) -> float | None:
    try:
        return float(unwrapped(value))
    except (TypeError, ValueError):
        return None


def _relative_gap(given: Any, known: Any) -> float:
    comparable = isinstance(given, float) and math.isfinite(given)
    return abs(given - known) / abs(known) if comparable else math.inf
