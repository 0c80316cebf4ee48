"""The process in which a student's code runs. It reports what their answers did, never a mark."""

import ast
import builtins
import codeop
import inspect
import json
import linecache
import os
import sys
import threading
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from types import ModuleType
from typing import Any

import psutil

from labhelpers.exercises import EXERCISES
from labhelpers.exercises.observation import observe


class Inert:
    """Stands in for IPython and `display`: whatever is asked of it, nothing happens."""

    def __call__(self, *arguments: Any, **options: Any) -> "Inert":
        return self

    def __getattr__(self, name: str) -> "Inert":
        return self


class Session:
    def __init__(self, exercises: list[str], seed: int) -> None:
        self.exercises, self.seed = exercises, seed
        sys.modules["__main__"] = ModuleType("__main__")
        self.namespace = vars(sys.modules["__main__"])
        vars(builtins).update(get_ipython=Inert(), display=Inert())
        self.compile = codeop.Compile()  # remembers `from __future__` between statements
        self.answers: dict[str, tuple[Any, int]] = {}  # with the step that made each
        self.settled: dict[str, Any] = {}  # answers that need no last try
        self.fatal: list[Any] = []  # answers that took an earlier worker down

    def run(self, number: int, cell: str, index: int) -> BaseException | None:
        filename = f"<cell of step {number}>"
        linecache.cache[filename] = (len(cell), None, cell.splitlines(keepends=True), filename)
        try:
            module: Any = ast.Module([ast.parse(cell).body[index]], [])
            exec(self.compile(module, filename, "exec"), self.namespace)
        except BaseException as error:
            return error
        finally:
            self._note_answers(number)
        return None

    def _note_answers(self, number: int) -> None:
        """Reusing a name later, as in cost = 3.2, does not withdraw the answer."""
        for name in self.exercises:
            value, known = self.namespace.get(name), self.answers.get(name)
            if callable(value) and (not known or (value is not known[0] and _fits(value, name))):
                self.answers[name] = value, number

    def attempt(self, name: str, skip: bool, last_try: bool) -> dict[str, Any]:
        answer, made_by = self.answers.get(name, (None, 0))
        if skip:
            self.fatal.append(answer)
        passed_over = [None, *self.fatal, self.settled.get(name) if last_try else None]
        if any(answer is other for other in passed_over):
            return {}
        self.settled[name] = answer
        observation = observe(answer, EXERCISES[name], self.seed)
        if any(call.error == "NameError" for call in observation.calls):
            del self.settled[name]  # a cell further down may yet define what it lacks
        return {"observation": asdict(observation), "made_by": made_by}


def _fits(function: Any, name: str) -> bool:
    try:
        inspect.signature(function).bind(*EXERCISES[name].parameters)
    except (TypeError, ValueError):
        return False
    return True


def _leave_with(grader: psutil.Process) -> None:
    """If the grader is killed outright, nobody else is left to end this process."""
    with suppress(psutil.Error):
        while grader.is_running() and grader.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    for process in [*psutil.Process().children(recursive=True), psutil.Process()]:
        process.kill()


def main(job_file: Path, report_file: Path) -> None:
    job = json.loads(job_file.read_bytes())
    job_file.unlink()
    threading.Thread(target=_leave_with, args=[psutil.Process(job["grader"])], daemon=True).start()
    sys.path.append(str(Path.cwd()))  # last, so that a student's numpy.py hides nothing
    session = Session(job["exercises"], job["seed"])
    steps, last_tries = job["steps"], len(job["steps"]) - len(job["exercises"])
    with report_file.open("a", encoding="utf-8", buffering=1) as report:

        def say(**record: Any) -> None:
            report.write(json.dumps(record) + "\n")

        def take(number: int) -> bool:
            """Returns whether the step lacked a name."""
            step, skip = steps[number], number in job["skip"]
            say(step=number)
            if step["exercise"]:
                say(step=number, **session.attempt(step["exercise"], skip, number >= last_tries))
                return False
            return not skip and isinstance(session.run(number, *step["statement"]), NameError)

        too_early = [number for number in range(last_tries) if take(number)]
        for number in too_early:  # perhaps its cell was moved above the imports
            if not all(name in session.namespace for name in steps[number]["sets"]):
                take(number)
        for number in range(last_tries, len(steps)):
            take(number)
        say(step=len(steps))
    os._exit(0)  # without waiting for any thread that the notebook started
