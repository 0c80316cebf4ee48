"""grades.csv, written so that Excel shows every name as it was given."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

from gdlab.grading.marks import Sheet

GRADES = "grades.csv"
LONGEST_NOTE = 2000

# Where Excel would start a formula. In some regions it also splits a line at semicolons.
_FORMULA = re.compile(r"(^|;)(?=\s*[=+\-@＝＋－＠])")
# What Excel would rewrite: leading zeros, long numbers, exponents and dates.
_ALTERED = re.compile(r"0\d+|\d{12,}|\d+e\d+|\d+([-/:.]\d+)+", re.IGNORECASE)


def write_grades(path: Path, sheets: Sequence[Sheet], exercises: Sequence[str]) -> None:
    # Without the byte-order mark, Excel reads the file in the computer's own code page.
    with path.open("x", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["student", *exercises, "total", "note"])
        for sheet in sheets:
            points = [int(sheet.marks[name].verdict.passed) for name in exercises]
            note = " ".join(sheet.notes)[:LONGEST_NOTE]
            writer.writerow([_as_text(sheet.student), *points, sheet.total, _as_text(note)])


def _as_text(text: str) -> str:
    text = re.sub(r"[\x00-\x1f]", " ", text)
    return f"'{text}" if _ALTERED.fullmatch(text) else _FORMULA.sub(r"\1'", text)
