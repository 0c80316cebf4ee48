"""The waits that have no peer: imports, checks, lessons and commands."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

import labhelpers as lab
from benchmarks import grading
from benchmarks.timing import medians, report
from gdlab import course
from gdlab.building.execution import execute
from labhelpers.exercises import EXERCISES


def python(*words: object) -> None:
    subprocess.run([sys.executable, *map(str, words)], check=True, capture_output=True)


def slowest_check() -> float:
    """A wrong answer is the slow case: every known mistake is made and compared with it."""
    times = []
    for name in EXERCISES:

        def wrong(*arguments: object) -> float:
            return 1.2345

        wrong.__name__ = name
        times += medians(partial(lab.check, wrong), repeats=3)
    return max(times)


def run() -> None:
    for code in ["import labhelpers", "import labhelpers as lab; lab.descend"]:
        report(f"`{code}`", medians(partial(python, "-c", code))[0], notes="with Python's start")
    report("The slowest `check`", slowest_check())
    for lesson in course.lessons():
        notebook = nbformat.read(lesson, as_version=4)
        (seconds,) = medians(partial(execute, notebook), repeats=3)
        report(f"Lesson {lesson.name[:2]}, Run All", seconds, notes="with the kernel's start")
    with TemporaryDirectory() as scratch:
        commands: dict[str, list[object]] = {
            "handout": [Path(scratch, "handout")],
            "report": [course.lessons()[4], "--out", Path(scratch, "report.html")],
            "site": [Path(scratch, "site")],
        }
        for name, words in commands.items():
            (seconds,) = medians(partial(python, "-m", "gdlab", name, *words), repeats=1)
            report(f"`gdlab {name}`", seconds, notes="one run")
    report("`gdlab grade`, 100 students × lesson 04", grading.measure(), notes="one run")
