"""Compare an answer's results with the reference's and, if they differ, with each mistake's."""

import re
from collections.abc import Sequence

import numpy as np

from labhelpers.exercises.declarations import Formula, Function, Mistake
from labhelpers.exercises.evidence import Trial, crash
from labhelpers.exercises.plain import agree, as_array, show
from labhelpers.exercises.verdict import Verdict
from labhelpers.language import N_, _

# How NumPy and pandas refuse to write a fraction into an integer array.
_REFUSED_CAST = re.compile(r"Cannot cast|Invalid value .* for dtype", re.DOTALL)
_ASK_FOR_FLOATS = N_(
    "An array made from integers, or as a copy or zeros_like of an integer array, can hold only "
    "integers. Ask for dtype=float when you make it."
)


def judge_formula(exercise: Formula, trials: list[Trial]) -> Verdict:
    floats = [trial for trial in trials if not trial.case.integer]
    wrong = [trial for trial in floats if not _is_right(trial)]
    returned = [trial for trial in wrong if not trial.call.error]
    if (named := _diagnose(exercise, floats, returned)) is not None:
        return named
    if (changed := _changed_input(floats)) is not None:
        return changed
    if crashed := next((trial for trial in wrong if trial.call.error), None):
        return crash(crashed)
    if len(returned) > 1 and all(_holds_integers(trial) for trial in returned):
        cause = _("Your result is an array of integers, so every fraction has been cut off.")
        return _compared(returned[0], "integer-truncation", cause, _(_ASK_FOR_FLOATS))
    if returned:
        return _compared(returned[0], "unrecognised", _describe(returned[0]))
    return _judge_integers(exercise, [trial for trial in trials if trial.case.integer])


def _is_right(trial: Trial) -> bool:
    return not trial.call.error and agree(trial.call.value, trial.right)


def _behaves_like(function: Function, trials: Sequence[Trial]) -> bool:
    try:
        return all(
            agree(trial.call.value, trial.result_of(function), beside=trial.right)
            for trial in trials
        )
    except (ArithmeticError, LookupError, ValueError):  # a mistake may not survive an edge case
        return False


def _diagnose(exercise: Formula, trials: list[Trial], wrong: list[Trial]) -> Verdict | None:
    """Name the one known mistake whose results are the learner's, if there is just one.

    One mistake can be spelled in ways that differ on edge cases, so those count only when nothing
    else is wrong.
    """
    ran = [trial for trial in trials if not trial.call.error]
    if any(trial.case.ordinary for trial in wrong):
        ran = [trial for trial in ran if trial.case.ordinary]
    if not wrong or len(ran) < 2:
        return None
    matches: list[Mistake] = [
        mistake
        for mistake in exercise.mistakes
        if any(_behaves_like(variant, ran) for variant in mistake.variants)
    ]
    if len({mistake.kind for mistake in matches}) != 1:
        return None
    return _compared(wrong[0], matches[0].kind, _(matches[0].cause))


def _compared(trial: Trial, kind: str, cause: str, nudge: str = "") -> Verdict:
    expected = _("Right result: {value}").format(value=show(trial.right))
    return trial.verdict(kind, cause, trial.yours, expected, nudge=nudge)


def _describe(trial: Trial) -> str:
    """What can be said about a wrong result that matches no known mistake."""
    theirs, ours = as_array(trial.call.value), as_array(trial.right)
    if trial.call.value is None:
        return _("For this input, your function reaches its end without meeting a return.")
    if theirs is None or ours is None:
        return _("Your result is not a number or a regular array of numbers.")
    if theirs.shape != ours.shape and not ours.shape:
        return _("Your result holds several numbers, where one is wanted.")
    if theirs.shape != ours.shape and not theirs.shape:
        return _("Your result is one number, where several are wanted.")
    if theirs.shape != ours.shape:
        text = _("Your result has shape {theirs}, where {ours} is wanted.")
        return text.format(theirs=theirs.shape, ours=ours.shape)
    if not np.isfinite(theirs).all():
        return _("Your result holds nan or inf, which often comes from dividing by zero.")
    return _("Your result differs from the right one on this input.")


def _holds_integers(trial: Trial) -> bool:
    """Whether the result is an integer array of the right shape, where floats are wanted."""
    theirs, ours = (np.array(value, dtype=object) for value in (trial.call.value, trial.right))
    types = [{type(item) for item in array.flat} for array in (theirs, ours)]
    return theirs.shape == ours.shape != () and types == [{int}, {float}] and bool(theirs.any())


def _changed_input(trials: list[Trial]) -> Verdict | None:
    trial = next((trial for trial in trials if trial.call.changed and not trial.call.error), None)
    if trial is None:
        return None
    cause = _("Your function changes {name}, which belongs to whoever called it.")
    nudge = _(
        "b = a gives an array a second name, not a copy; after it, b -= 1 and b[0] = 1 change a "
        "as well. Work on a copy, or build a new array."
    )
    return trial.verdict("mutates-input", cause.format(name=trial.call.changed), nudge=nudge)


def _judge_integers(exercise: Formula, trials: list[Trial]) -> Verdict:
    """The answer is right on these very values as floats, so any fault is in their type."""
    advice = _(_ASK_FOR_FLOATS)
    tip = ""
    for trial in trials:
        if _is_right(trial):
            continue
        cause = _("Your function works on floats, but with integers it loses the fractions.")
        if not trial.call.error:
            return _compared(trial, "integer-truncation", cause, advice)
        if not _REFUSED_CAST.search(trial.call.reason):
            return crash(trial)
        if exercise.integers_promised:
            return trial.verdict("integer-truncation", cause, trial.call.reason, nudge=advice)
        tip = _(
            "One tip: given integer arrays, your function raises an error. Make your working "
            "array with dtype=float and it will take those too."
        )
    changed = _changed_input(trials)
    return (
        Verdict(exercise.name, None, _(exercise.praise), nudge=tip) if changed is None else changed
    )
