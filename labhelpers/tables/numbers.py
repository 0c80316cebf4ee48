"""A column of text as numbers, however they are written."""

import re
from collections.abc import Iterable
from decimal import Decimal

import numpy as np
import pandas as pd

from labhelpers.language import _
from labhelpers.tables.cells import CURRENCY, UNIT, Form, form_of, normalise, shape
from labhelpers.tables.errors import Doubt

POINT_CURRENCIES = {"$", "£", "¥", "元"}  # beside these, 1,200 is twelve hundred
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

    @classmethod
    def if_meant(cls, name: str, cells: np.ndarray, counts: np.ndarray) -> "Numbers | None":
        """None for a column of text. Raises if only a stray word keeps it from being numbers."""
        step = len(cells) // 500
        if step > 1 and not cls(name, cells[::step], counts[::step]).known:
            return None
        numbers = cls(name, cells, counts)
        return numbers if numbers._are_meant() else None

    def _where(self, forms: Iterable[object]) -> np.ndarray:
        """One truth value for each form, spread over the cells."""
        return np.array([bool(form) for form in forms])[self.shapes]

    def _are_meant(self) -> bool:
        if any(form.is_code for form in self.known) and not any(f.has_mark for f in self.known):
            return False
        words = ~self._where(self.forms)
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
        if (misfits := self._where(mark not in form.marks for form in self.known)).any():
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
        lines = lines.translate(str.maketrans(mark, ".", "()' " + ".,".replace(mark, "")))
        digits = (lines + "\n").replace("-\n", "\n").split()
        if unit == "%":  # moving the point is exact, where dividing by 100 is not
            digits = [str(Decimal(number).scaleb(-2)) for number in digits]
        sizes = np.abs(np.array(digits, dtype=float))
        if unit != "%" and not re.search("[.eEnN]", lines) and sizes.max() < 2.0**63:
            sizes = np.abs(np.array(digits, dtype=np.int64))
        return np.where(self._where(form.is_negative for form in self.known), -sizes, sizes)

    def _decimal_mark(self, elsewhere: set[str]) -> str:
        if proofs := [form for form in self.known if len(form.marks) == 1]:
            return min(proofs[0].marks)
        unclear = self._where(form.has_mark for form in self.known)
        if len(elsewhere) == 1 or not unclear.any():
            return min(elsewhere, default=".")
        if all(form.unit in POINT_CURRENCIES for form in self.known) and "." not in self.lines:
            return "."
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
        if (others := self._where(form.unit not in allowed for form in self.known)).any():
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
