"""Call an answer on an exercise's cases, and write down what happened as plain data."""

import copy
import dis
import inspect
import linecache
import sys
import threading
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from labhelpers.exercises.declarations import Arguments, Exercise, Function
from labhelpers.exercises.plain import MOST_ITEMS, Plain, agree, to_plain
from labhelpers.exercises.supervision import Stopped, finishes, quarantine

_LIBRARY = str(Path(__file__).parents[1])
_REFERENCES = str(Path(__file__).parent / "lessons")
_IDLE_OPERATIONS = ("RESUME", "NOP", "RETURN_", "POP_TOP", "LOAD_CONST", "LOAD_FAST", "STORE_FAST")


@dataclass
class Call:
    value: Plain = None
    error: str = ""  # the exception's type
    reason: str = ""  # its message
    line: str = ""  # the learner's line that raised it
    changed: str = ""  # a parameter whose argument was altered
    borrowed: str = ""  # a function of labhelpers that did the exercise for them
    stopped: bool = False  # it did not finish


@dataclass
class Observation:
    calls: list[Call] = field(default_factory=list)  # in the cases' order, up to an endless one
    parameters: list[str] = field(default_factory=list)
    signature_fits: bool = True
    empty: bool = False


def observe(answer: Function, exercise: Exercise, seed: int) -> Observation:
    observation = Observation(empty=_is_empty(innermost(answer)))
    try:
        signature = inspect.signature(answer, follow_wrapped=False)
        observation.parameters = list(signature.parameters)
        signature.bind(*exercise.parameters)
    except TypeError:
        observation.signature_fits = False
    except ValueError:  # a built-in function may have no signature
        pass
    with quarantine(seed):
        for case in exercise.draw(seed):
            call = Call()
            if not finishes(partial(_record, call, answer, exercise, case.arguments)):
                observation.calls.append(Call(error=Stopped.__name__, stopped=True))
                break
            observation.calls.append(call)
    return observation


def innermost(answer: Any) -> Any:
    """The learner's own function, under any partials and decorators."""
    while isinstance(answer, partial):
        answer = answer.func
    return inspect.unwrap(answer)


def _is_empty(function: Any) -> bool:
    """Whether the body holds nothing but `pass`, a docstring and dots."""
    return inspect.isfunction(function) and all(
        step.opname.startswith(_IDLE_OPERATIONS)
        and (step.opcode not in dis.hasconst or step.argval in (None, ..., (..., ...)))
        for step in dis.get_instructions(function)
    )


def _record(call: Call, answer: Function, exercise: Exercise, originals: Arguments) -> None:
    arguments = copy.deepcopy(originals)
    solutions = (exercise.name, *exercise.library)

    def watch(frame: FrameType, event: str, argument: Any) -> None:
        if event == "call" and not call.borrowed:
            path, name = frame.f_code.co_filename, frame.f_code.co_qualname.partition(".")[0]
            if path.startswith(_REFERENCES) or (path.startswith(_LIBRARY) and name in solutions):
                call.borrowed = name

    other_threads = threading.getprofile()
    try:
        with np.errstate(all="ignore"):
            threading.setprofile(watch)
            sys.setprofile(watch)
            try:
                result = answer(*arguments)
                if isinstance(result, Iterator):
                    result = list(islice(result, MOST_ITEMS + 1))
            finally:
                sys.setprofile(None)
                threading.setprofile(other_threads)
            call.value = to_plain(result)
    except Stopped:
        raise
    except BaseException as error:
        call.error, call.line = type(error).__name__, _learners_line(error, answer)
        summary = traceback.TracebackException(type(error), error, None)  # survives a bad __str__
        call.reason = str(summary).strip()[:300]
    for name, before, after in zip(exercise.parameters, originals, arguments, strict=True):
        if isinstance(before, np.ndarray | list) and _differs(before, after):
            call.changed = name


def _differs(before: Any, after: Any) -> bool:
    """Nudging a value and putting it back may leave a rounding error, which is not a change."""
    reshaped = isinstance(before, np.ndarray) and before.shape != after.shape
    return reshaped or not agree(to_plain(after), to_plain(before), tolerance=1e-12)


def _learners_line(error: BaseException, answer: Function) -> str:
    theirs = getattr(innermost(answer), "__globals__", None)
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals is theirs:
            return linecache.getline(frame.f_code.co_filename, number).strip()[:200]
    return ""
