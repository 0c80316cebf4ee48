"""Give each student a verdict on each exercise. The judging happens here, in the grader."""

import secrets
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from gdlab.grading.execution import Attempt, Execution, execute
from gdlab.grading.files import File
from gdlab.grading.notebooks import Notebook
from gdlab.grading.processes import Limits, Workshop
from gdlab.grading.students import Student
from labhelpers.exercises import EXERCISES, Verdict
from labhelpers.exercises.judging import judge
from labhelpers.exercises.observation import Call, Observation
from labhelpers.language import _

MOST_NOTEBOOKS = 40


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    code: str = ""
    note: str = ""  # for the instructor, when more than the answer's own result is at stake


@dataclass(frozen=True)
class Sheet:
    student: str
    marks: dict[str, Mark]
    notes: list[str]

    @property
    def total(self) -> int:
        return sum(mark.verdict.passed for mark in self.marks.values())


@dataclass(frozen=True)
class _Run:
    name: str
    notebook: Notebook
    execution: Future[Execution]


def mark_class(
    students: Sequence[Student], exercises: list[str], limits: Limits, jobs: int
) -> list[Sheet]:
    seed = secrets.randbits(63)  # new for each grading, and the same for the whole class
    with TemporaryDirectory(prefix="gdlab-", ignore_cleanup_errors=True) as folder:
        workshop, pool = Workshop(Path(folder), limits), ThreadPoolExecutor(jobs)

        def start(student: Student) -> list[_Run]:
            runs: list[_Run] = []
            for file in student.files:
                names = [n for n in exercises if file.notebook and n in file.notebook.exercises]
                if file.notebook and names and len(runs) < MOST_NOTEBOOKS:
                    job = (file.notebook, names, _scripts_beside(file, student), seed, workshop)
                    runs.append(
                        _Run("/".join(file.parts), file.notebook, pool.submit(execute, *job))
                    )
            return runs

        try:
            workshop.check_start()
            started = [(student, start(student)) for student in students]
            progress = tqdm(started, desc="Grading", unit="student")
            return [_sheet(student, runs, exercises, seed) for student, runs in progress]
        finally:
            workshop.closed.set()
            pool.shutdown(cancel_futures=True)


def _scripts_beside(notebook: File, student: Student) -> dict[str, bytes]:
    return {
        file.parts[-1]: file.script
        for file in reversed(student.files)
        if file.script is not None
        and file.parts[:-1] == notebook.parts[:-1]
        and file.parts[-1][:-3].isidentifier()  # so it can be imported, and holds no path
    }


def _sheet(student: Student, runs: list[_Run], exercises: list[str], seed: int) -> Sheet:
    notes = [_("Handed in late.")] if student.late else []
    notes += [file.problem for file in student.files if file.problem]
    if len(runs) == MOST_NOTEBOOKS:
        notes.append(_("Only the newest {count} notebooks were run.").format(count=MOST_NOTEBOOKS))
    notes += [note for run in runs for note in run.execution.result().notes]
    marks = {}
    for name in exercises:
        marks[name], choice = _choose(name, runs, seed)
        notes += [choice, marks[name].note]
    return Sheet(student.name, marks, [note for note in dict.fromkeys(notes) if note])


def _choose(name: str, runs: list[_Run], seed: int) -> tuple[Mark, str]:
    """The newest attempt counts, and one in the exercise's own lesson comes before any other."""
    lesson = EXERCISES[name].lesson
    holders = [run for run in runs if name in run.notebook.exercises]
    holders.sort(key=lambda run: run.notebook.lesson != lesson)
    if not holders:
        missing = _("Lesson {lesson:02} is missing.").format(lesson=lesson)
        return Mark(Verdict(name, "unattempted", missing), note=missing), ""
    marks = [(_mark(name, run, seed), run) for run in holders]
    tried = [(mark, run) for mark, run in marks if mark.verdict.mistake != "unattempted"]
    mark, run = (tried or marks)[0]
    several = _("Several notebooks answer lesson {lesson:02}. The newest answers count: {file}.")
    return mark, several.format(lesson=lesson, file=run.name) if len(tried) > 1 else ""


def _mark(name: str, run: _Run, seed: int) -> Mark:
    attempt = run.execution.result().attempts.get(name)
    mark = _judged(name, attempt, seed) if attempt else None
    if mark and mark.verdict.mistake != "unattempted":
        return mark
    for cell in run.notebook.broken:
        if name in cell.defines:
            cause = _("The cell that holds your answer is not valid Python, so it could not run.")
            example = f"{cell.line}\nSyntaxError: {cell.reason}".strip()
            note = _("{exercise} has a syntax error.").format(exercise=name)
            return Mark(Verdict(name, "crashed", cause, example), note=note)
    if mark:
        return Mark(Verdict(name, "unattempted", _("This exercise was left blank.")))
    absent = _("No function called {exercise} was found.").format(exercise=name)
    return Mark(Verdict(name, "unattempted", absent), note=absent)


def _judged(name: str, attempt: Attempt, seed: int) -> Mark:
    failure = attempt.failure
    if not failure:
        try:
            calls = [Call(**call) for call in attempt.observation["calls"]]
            observation = Observation(**{**attempt.observation, "calls": calls})
            verdict = judge(observation, EXERCISES[name], seed)
            return Mark(verdict, attempt.code, _note_on(name, calls, verdict))
        except Exception:  # the report came from the student's process, and may hold anything
            failure = _("Its results could not be read.")
    cause = _("{exercise} could not be graded.").format(exercise=name) + " " + failure
    return Mark(Verdict(name, "crashed", cause), attempt.code, cause)


def _note_on(name: str, calls: list[Call], verdict: Verdict) -> str:
    if any(call.borrowed for call in calls):
        return _("{exercise} calls the course's own solution.").format(exercise=name)
    if calls[-1].stopped:
        return _("{exercise} ran past its time limit, perhaps in an endless loop.").format(
            exercise=name
        )
    if verdict.mistake == "crashed" and (error := next((c.error for c in calls if c.error), "")):
        return _("{exercise} raised {error}.").format(exercise=name, error=error[:60])
    return ""
