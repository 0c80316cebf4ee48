"""`gdlab grade`: grade a folder or a zip of submissions."""

import argparse
import math
from pathlib import Path

import psutil

from gdlab import course
from gdlab.errors import UsageError
from gdlab.grading.files import read_files
from gdlab.grading.marks import mark_class
from gdlab.grading.pages import FEEDBACK, SUMMARY, write_pages
from gdlab.grading.processes import Limits
from gdlab.grading.spreadsheet import GRADES, write_grades
from gdlab.grading.students import Student, find_students
from gdlab.pages import in_language
from labhelpers.exercises import EXERCISES

LESSONS = sorted({exercise.lesson for exercise in EXERCISES.values()})


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "submissions",
        metavar="SUBMISSIONS",
        type=Path,
        help="a folder or a zip: one folder for each student, or a Canvas or Moodle export",
    )
    parser.add_argument(
        "--out",
        metavar="DIR",
        type=Path,
        default=Path("grades"),
        help="where to write (default: grades)",
    )
    parser.add_argument(
        "--lessons",
        metavar="N",
        nargs="+",
        type=int,
        choices=LESSONS,
        help="the lessons to grade (default: each one that somebody handed in)",
    )
    parser.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=positive,
        default=Limits.seconds,
        help="for one statement or one exercise (default: %(default)s)",
    )
    parser.add_argument(
        "--memory-limit",
        metavar="MB",
        type=positive,
        default=Limits.megabytes,
        help="for one notebook (default: %(default)s)",
    )
    parser.add_argument(
        "--jobs",
        metavar="N",
        type=positive,
        help="notebooks to run at once (default: one for each core, as far as memory allows)",
    )
    course.add_language_option(parser)


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def run(arguments: argparse.Namespace) -> None:
    with in_language(arguments.lang):
        _grade(arguments)


def _grade(arguments: argparse.Namespace) -> None:
    source, out = (path.expanduser().resolve() for path in (arguments.submissions, arguments.out))
    _check_destination(source, out)
    students = find_students(read_files(source), source.stem if source.is_file() else source.name)
    lessons = arguments.lessons or _lessons_handed_in(students)
    if not lessons or not any(student.files for student in students):
        raise UsageError(f"found no notebook of this course in {source}")
    out.mkdir(parents=True, exist_ok=True)  # now, so that a bad path does not waste a whole run

    exercises = [name for name, exercise in EXERCISES.items() if exercise.lesson in lessons]
    limits = Limits(arguments.time_limit, arguments.memory_limit)
    jobs = math.ceil(arguments.jobs or _room_for(limits))
    sheets = mark_class(students, exercises, limits, jobs)
    write_grades(out / GRADES, sheets, exercises)
    write_pages(out, sheets, exercises)
    print(f"Graded {len(sheets)} students on {len(exercises)} exercises. Open {out / SUMMARY}")


def _check_destination(source: Path, out: Path) -> None:
    if out.is_relative_to(source):
        raise UsageError(f"{out} is among the submissions; choose another folder with --out")
    for name in (GRADES, SUMMARY, FEEDBACK):
        if (out / name).exists():
            raise UsageError(
                f"{out / name} already exists, and may hold your edits; "
                "move it away, or choose another folder with --out"
            )


def _lessons_handed_in(students: list[Student]) -> set[int]:
    return {file.lesson for student in students for file in student.files if file.lesson in LESSONS}


def _room_for(limits: Limits) -> int:
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    return max(1, min(cores or 1, int(psutil.virtual_memory().total / 1e6 / limits.megabytes)))
