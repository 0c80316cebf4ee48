"""A column of text as numbers, however they are written."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from labhelpers.language import _
from labhelpers.tables.cells import CURRENCY, UNIT, Form, form_of, normalise, shape
from labhelpers.tables.errors import Doubt

DECORATION = re.compile(rf"(?:{CURRENCY}|{UNIT})(?=\)?$)|{CURRENCY}", re.MULTILINE)


def proven_marks(forms: Iterable[Form]) -> set[str]:
    """The decimal marks that some number leaves no doubt about."""
    return {mark for form in forms if len(form.marks) == 1 for mark in form.marks}


class Numbers:
    """The distinct cells of a column, gaps aside, examined as numbers."""

    def __init__(self, name: str, cells: np.ndarray, counts: np.ndarray) -> None:
        self.name, self.cells, self.counts = name, cells, counts
        # One long string goes through each step far faster than a million short ones.
        lines = "\n".join(cells)
        if lines.count("\n") >= len(cells):
            lines = "\n".join(cell.replace("\n", "\t") for cell in cells)
        self.lines = normalise(lines)
        self.shapes, outlines = pd.factorize(np.array(shape(self.lines).split("\n"), dtype=object))
        self.forms = [form_of(outline) for outline in outlines]
        self.known = [form for form in self.forms if form]

    def where(self, forms: Iterable[object]) -> np.ndarray:
        """One truth value for each form, spread over the cells."""
        return np.array([bool(form) for form in forms])[self.shapes]

    def are_meant(self) -> bool:
        """Whether the column is meant as numbers. Raises if that is so but for a stray word."""
        if any(form.is_code for form in self.known):
            return False
        words = ~self.where(self.forms)
        share = self.counts[words].sum() / self.counts.sum()
        if not words.any():
            return True
        are_grades = len(self.cells) <= 10 and self.counts[words].min() >= 3  # 0, 1, 2, 3+
        if share > 0.5 or are_grades or (share > 0.05 and words.sum() > 3):
            return False
        raise self._doubt(
            _(
                "Line {line} has “{value}” among the numbers of column “{column}”. Correct it, or "
                'pass missing=["{value}"] if it marks a gap, skip=[{line}] to leave the line out, '
                'or text=["{column}"] to keep the column as text.'
            ),
            words,
        )

    def read(self, decimal: str | None, elsewhere: set[str]) -> np.ndarray:
        """The values, given the decimal mark if it is known and those that the file uses."""
        mark = decimal or self._decimal_mark(elsewhere)
        if (misfits := self.where(mark not in form.marks for form in self.known)).any():
            raise self._doubt(
                _(
                    "Line {line} has “{value}” in column “{column}”, whose decimal mark is "
                    '“{mark}”. Correct it, or pass text=["{column}"] to keep the column as text.'
                ),
                misfits,
                mark=mark,
            )
        unit = self._unit()
        lines = DECORATION.sub("", self.lines) if unit else self.lines
        lines = lines.translate(
            str.maketrans(mark, ".", "()' " + ("," if mark == "." else "."))
        ).replace("-\n", "\n")
        values = np.abs(np.array(lines.removesuffix("-").split("\n"), dtype=float))
        values[self.where(form.is_negative for form in self.known)] *= -1
        if unit == "%":
            return values / 100
        if not re.search("[.eEnN]", lines):
            whole = np.array(lines.removesuffix("-").split("\n"), dtype=np.int64)
            return np.copysign(1, values).astype(np.int64) * np.abs(whole)
        return values

    def _decimal_mark(self, elsewhere: set[str]) -> str:
        if proofs := [form for form in self.known if len(form.marks) == 1]:
            return min(proofs[0].marks)
        unclear = self.where(form.has_mark for form in self.known)
        if len(elsewhere) == 1 or not unclear.any():
            return min(elsewhere, default=".")
        raise self._doubt(
            _(
                "Line {line} has “{value}” in column “{column}”, and nothing in the file shows "
                'whether that mark sets off decimals or thousands. Pass decimal="." or decimal=",".'
            ),
            unclear,
        )

    def _unit(self) -> str:
        """The one unit of the column. Beside a bare number, only % would change the meaning."""
        unit = next((form.unit for form in self.known if form.unit), "")
        allowed = {unit} if unit == "%" else {unit, ""}
        if (others := self.where(form.unit not in allowed for form in self.known)).any():
            raise self._doubt(
                _(
                    "Line {line} has “{value}” in column “{column}”, where other values are in "
                    '“{unit}”. Use one unit, or pass text=["{column}"] to keep the column as text.'
                ),
                others,
                unit=unit,
            )
        return unit

    def _doubt(self, sentence: str, cells: np.ndarray, **fields: str) -> Doubt:
        first = int(cells.argmax())
        return Doubt(sentence, first, value=self.cells[first], column=self.name, **fields)
