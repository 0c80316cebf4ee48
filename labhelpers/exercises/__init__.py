"""The exercises, and a checker that names the learner's mistake."""

from labhelpers.exercises.checking import check
from labhelpers.exercises.lessons import EXERCISES
from labhelpers.exercises.verdict import Verdict

__all__ = ["EXERCISES", "Verdict", "check"]
