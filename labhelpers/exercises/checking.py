"""`check`: find the exercise that an answer is for, try the answer, and give the verdict."""

from difflib import get_close_matches
from typing import Any

from labhelpers.exercises.judging import judge
from labhelpers.exercises.lessons import EXERCISES
from labhelpers.exercises.observation import innermost, observe
from labhelpers.exercises.verdict import Verdict
from labhelpers.language import _

SEED = 1  # fixed, so that the same answer always gets the same card


def check(answer: Any) -> Verdict:
    """Say whether `answer` is right and, if not, why. Its name picks the exercise."""
    try:
        name = _name_of(answer) if callable(answer) else None
    except Exception:  # an object can raise from any attribute
        name = None
    if name is None:
        return Verdict(
            "check",
            "unattempted" if answer is ... else "unrecognised",
            _("The checker needs your function itself, and this is not a function."),
            nudge=_("Give its name with no brackets after it, as in lab.check(first_step)."),
        )
    if name not in EXERCISES:
        return _unknown(name)
    return judge(observe(answer, EXERCISES[name], SEED), EXERCISES[name], SEED)


def _name_of(answer: Any) -> str:
    """The function's own name or, failing that, an exercise's name that it was assigned to."""
    function = innermost(answer)
    own = str(getattr(function, "__name__", type(function).__name__))[:80]
    if own in EXERCISES:
        return own
    namespace = getattr(function, "__globals__", {})
    return next((name for name in EXERCISES if namespace.get(name) is answer), own)


def _unknown(name: str) -> Verdict:
    if close := get_close_matches(name.lower(), EXERCISES, n=1):
        nudge = _("Did you mean {name}? The function's name picks the exercise.").format(
            name=close[0]
        )
    else:
        nudge = _("Write your answer with def, under the name that the exercise gives it.")
    cause = _("There is no exercise called {name}.").format(name=name)
    return Verdict(name, "unrecognised", cause, nudge=nudge)
