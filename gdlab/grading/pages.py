"""A feedback page for each student, and the summary of the class."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import count, groupby
from pathlib import Path
from statistics import mean, median
from typing import Any

from gdlab.grading.marks import Sheet
from gdlab.pages import render
from labhelpers.exercises import EXERCISES
from labhelpers.exercises.verdict import KINDS
from labhelpers.language import _

SUMMARY = "summary.html"
FEEDBACK = "feedback"
MOST_DIAGNOSES = 10


def write_pages(out: Path, sheets: Sequence[Sheet], exercises: Sequence[str]) -> None:
    (out / FEEDBACK).mkdir()
    links = [f"{FEEDBACK}/{name}.html" for name in _file_names(sheets)]
    for sheet, link in zip(sheets, links, strict=True):
        _write(out / link, "feedback.html", _feedback(sheet))
    _write(out / SUMMARY, "summary.html", _summary(sheets, exercises, links))


def _write(path: Path, template: str, content: dict[str, Any]) -> None:
    page = render("gdlab.grading", template, **content)
    with path.open("x", encoding="utf-8", errors="replace") as file:
        file.write(page)


def _file_names(sheets: Sequence[Sheet]) -> list[str]:
    """Names that every system accepts, and that differ even where case is ignored."""
    taken = {"con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10))}
    names = []
    for sheet in sheets:
        composed = unicodedata.normalize("NFC", sheet.student)
        stem = re.sub(r"[^\w\- ()]", "_", composed)[:50].strip() or "_"
        candidates = (stem if n == 1 else f"{stem} ({n})" for n in count(1))
        names.append(next(name for name in candidates if name.casefold() not in taken))
        taken.add(names[-1].casefold())
    return names


def _feedback(sheet: Sheet) -> dict[str, Any]:
    by_lesson = groupby(sheet.marks.items(), key=lambda item: EXERCISES[item[0]].lesson)
    score = _("Exercises right: {right} of {count}.")
    return {
        "title": _("Feedback for {student}").format(student=sheet.student),
        "lead": score.format(right=sheet.total, count=len(sheet.marks)),
        "notes": sheet.notes,
        "lessons": [
            (_("Lesson {lesson:02}").format(lesson=lesson), [mark for _name, mark in marks])
            for lesson, marks in by_lesson
        ],
        "your_code": _("Your code"),
    }


def _summary(sheets: Sequence[Sheet], exercises: Sequence[str], links: list[str]) -> dict[str, Any]:
    totals = [sheet.total for sheet in sheets]
    verdicts = [mark.verdict for sheet in sheets for mark in sheet.marks.values()]
    wrong = [verdict for verdict in verdicts if verdict.mistake not in (None, "unattempted")]
    kinds = Counter(str(verdict.mistake) for verdict in wrong)
    diagnoses = Counter((verdict.exercise, verdict.cause) for verdict in wrong)
    right = Counter(verdict.exercise for verdict in verdicts if verdict.passed)
    missed = Counter(verdict.exercise for verdict in wrong)
    lead = _("Students: {students}. Mean total: {mean:.1f} of {count}. Median: {median:g}.")
    return {
        "title": _("Class summary"),
        "lead": lead.format(
            students=len(sheets), mean=mean(totals), count=len(exercises), median=median(totals)
        ),
        "kinds": [(_(KINDS[kind]), kind, times) for kind, times in kinds.most_common()],
        "diagnoses": diagnoses.most_common(MOST_DIAGNOSES),
        "exercises": [
            (name, right[name], missed[name], len(sheets) - right[name] - missed[name])
            for name in exercises
        ],
        "students": list(zip(sheets, links, strict=True)),
        "words": {
            "mistakes": _("The most common mistakes"),
            "unit": _("Each bar counts wrong answers."),
            "none": _("No attempted answer was wrong."),
            "diagnoses": _("What to go over in class"),
            "diagnosis": _("What they were told"),
            "exercises": _("Results by exercise"),
            "exercise": _("Exercise"),
            "right": _("Right"),
            "wrong": _("Wrong"),
            "blank": _("Not attempted"),
            "students": _("Students"),
            "student": _("Student"),
            "total": _("Total"),
            "note": _("Note"),
        },
    }
