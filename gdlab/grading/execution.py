"""Run one notebook's answers, starting again without any step that takes the worker down."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from gdlab.grading.notebooks import Notebook
from gdlab.grading.processes import Workshop
from gdlab.grading.steps import Step, plan_steps
from labhelpers.language import _

MOST_RUNS = 10


@dataclass(frozen=True)
class Attempt:
    """What an answer did, as the worker reported it, or why there is no report."""

    observation: Any = None
    code: str = ""
    failure: str = ""


@dataclass
class Execution:
    attempts: dict[str, Attempt] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def execute(
    notebook: Notebook,
    exercises: Sequence[str],
    scripts: Mapping[str, bytes],
    seed: int,
    workshop: Workshop,
) -> Execution:
    steps = plan_steps(notebook.statements, exercises)
    job = {"steps": [_describe(step) for step in steps], "exercises": exercises, "seed": seed}
    failures: dict[int, str] = {}
    for _run in range(MOST_RUNS):
        lines, reason = workshop.run({**job, "skip": list(failures)}, scripts)
        records = _records(lines, len(steps))
        last = records[-1]["step"] if records else 0
        if last == len(steps) or workshop.closed.is_set():
            return _collect(steps, records, failures)
        failures[last] = reason
    execution = _collect(steps, records, failures)
    gave_up = _("The notebook had to be stopped {times} times before it got this far.")
    for name in exercises:
        execution.attempts.setdefault(name, Attempt(failure=gave_up.format(times=MOST_RUNS)))
    return execution


def _describe(step: Step) -> dict[str, Any]:
    if statement := step.statement:
        place, sets = [statement.cell, statement.index], sorted(statement.usage.sets)
        return {"exercise": "", "statement": place, "sets": sets}
    return {"exercise": step.exercise}


def _records(lines: list[bytes], steps: int) -> list[dict[str, Any]]:
    """The student's code could have written anything here, so senseless lines are dropped."""
    records = []
    for line in lines:
        with suppress(ValueError, RecursionError):
            match json.loads(line):
                case {"step": int(number)} as record if 0 <= number <= steps:
                    records.append(record)
    return records


def _collect(
    steps: list[Step], records: list[dict[str, Any]], failures: dict[int, str]
) -> Execution:
    execution = Execution()
    observed = {record["step"]: record for record in records if "observation" in record}
    for number, step in enumerate(steps):
        if number in failures and step.statement:
            line = step.statement.text.strip().partition("\n")[0][:60]
            text = _("The statement that begins “{line}” was left out.").format(line=line)
            execution.notes += [f"{text} {failures[number]}"]
        elif number in failures:
            execution.attempts[step.exercise] = Attempt(failure=failures[number])
        elif number in observed and step.exercise:
            record = observed[number]
            makers = [s.statement for n, s in enumerate(steps) if n == record.get("made_by")]
            code = makers[0].text if makers and makers[0] else ""
            execution.attempts[step.exercise] = Attempt(record["observation"], code)
    return execution
