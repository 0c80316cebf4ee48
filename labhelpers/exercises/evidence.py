"""One call to an answer, shown as the small example that goes with a verdict."""

import copy
import re
import warnings
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from labhelpers.exercises.declarations import Case, Exercise, Function
from labhelpers.exercises.observation import Call
from labhelpers.exercises.plain import Plain, show, show_argument, to_plain
from labhelpers.exercises.verdict import Verdict
from labhelpers.language import N_, _

# The first pattern found in "ErrorType: its message" picks the hint.
_HINTS = {
    r"for \^|bitwise_xor": N_("In Python, ^ is not a power. Write x**2 for x squared."),
    r"ellipsis|^NotImplementedError": N_(
        "A blank is still unfilled, either here or in an earlier exercise that this one calls."
    ),
    r"^(NameError|UnboundLocalError)": N_(
        "Check the spelling, and that the name is a parameter or gets a value before this line."
    ),
    r"^RecursionError": N_("Your function calls itself without end. Did you mean another name?"),
    r"broadcast|matmul|not aligned": N_(
        "Two shapes do not fit. Print each array's .shape; * works entry by entry, and @ is the "
        "matrix product."
    ),
    r"^IndexError": N_("Positions run from 0 to the length minus 1, and must be whole numbers."),
    r"as an integer|slice indices": N_("A count must be a whole number: / always gives a float."),
    r"'Given'": N_("That argument is a function: call it at a point to get a value."),
    r"'(float|int)' object|unsized|0-d": N_("This value is a single number here, not an array."),
    r"NoneType": N_("Something here is None: a function or a method that returns nothing."),
}


@dataclass(frozen=True)
class Trial:
    exercise: Exercise
    case: Case
    call: Call

    def verdict(self, kind: str, cause: str, *lines: str, nudge: str = "") -> Verdict:
        """A failing verdict whose example is this trial's input, followed by `lines`."""
        pairs = zip(self.exercise.parameters, self.case.arguments, strict=True)
        inputs = [f"{name} = {show_argument(value)}" for name, value in pairs]
        example = "\n".join([*inputs, *lines])
        return Verdict(self.exercise.name, kind, cause, example, nudge or _(self.exercise.nudge))

    def result_of(self, function: Function) -> Plain:
        """What one of the course's own functions gives on this input."""
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            return to_plain(function(*copy.deepcopy(self.case.arguments)))

    @cached_property
    def right(self) -> Plain:
        return self.result_of(self.exercise.reference)

    @property
    def yours(self) -> str:
        return _("Your result: {value}").format(value=show(self.call.value))


def crash(trial: Trial) -> Verdict:
    call = trial.call
    if call.stopped:
        cause = _("Your function did not finish, so the checker stopped it.")
        nudge = _("Look for a loop whose condition never changes, or that has no limit.")
        return trial.verdict("crashed", cause, nudge=nudge)
    if call.error == "AskedForInput":
        cause = _("Your function waits for typed input, and the checker cannot type.")
        nudge = _("Remove input(): everything that you need arrives in the parameters.")
        return trial.verdict("crashed", cause, nudge=nudge)
    error = f"{call.error}: {call.reason}" if call.reason else call.error
    hint = next((_(hint) for pattern, hint in _HINTS.items() if re.search(pattern, error)), "")
    lines = [_("Your line: {line}").format(line=call.line)] if call.line else []
    cause = _("Your function raised an error.")
    return trial.verdict(
        "crashed", cause, *lines, error.replace("'Given'", "'function'"), nudge=hint
    )
