"""Right and wrong answers to the course's exercises, for testing the checker.

The answers are model-written and model-labelled, independently of the checker: they come from the
statements of the exercises and the list of mistakes alone. Each wrong answer makes one mistake.
Importing this package imports every lesson module in it, which fills ANSWERS.
"""

import importlib
import pkgutil
from collections.abc import Callable
from typing import NamedTuple


class Answer(NamedTuple):
    id: str
    exercise: str
    mistake: str | None
    function: Callable


ANSWERS: list[Answer] = []


def wrong(exercise, mistake):
    """Record a function as an answer to `exercise` that makes this kind of mistake."""

    def record(function):
        ANSWERS.append(Answer(function.__name__, exercise, mistake, function))
        # The checker picks the exercise by the function's name.
        function.__name__ = exercise
        return function

    return record


def right(exercise):
    """Record a function as a correct answer to `exercise`."""
    return wrong(exercise, mistake=None)


for lesson in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{lesson.name}")
