"""Columns of cells as numbers, dates, truth values or text."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

from labhelpers.tables.cells import MISSING, NEVER_TEXT
from labhelpers.tables.dates import read_dates
from labhelpers.tables.errors import Doubt
from labhelpers.tables.numbers import Numbers

TRUTH = {"true": True, "false": False}


class TextColumn:
    """A column that pandas left as text. Each distinct cell is worked on once."""

    def __init__(self, name: str, cells: np.ndarray, missing: set[str], is_text: bool) -> None:
        self.name, self.missing, self.is_text = name, missing, is_text
        self.codes, distinct = pd.factorize(cells)
        self.cells = np.array([cell.strip() for cell in distinct], dtype=object)
        gaps = MISSING | missing
        self.present = np.array([cell not in gaps for cell in self.cells], dtype=bool)
        self.values = self.cells[self.present]
        self.numbers = None
        if len(self.values) and not is_text:
            numbers = Numbers(name, self.values, np.bincount(self.codes)[self.present])
            with self._locating():
                self.numbers = numbers if numbers.are_meant() else None

    def as_numbers(self, decimal: str | None, marks: set[str]) -> np.ndarray | None:
        if self.is_text or (len(self.values) and not self.numbers):
            return None
        with self._locating():
            values = self.numbers.read(decimal, marks) if self.numbers else np.empty(0)
        return self._spread(values)

    def as_other(self, dayfirst: bool | None, numbers_have_gaps: bool) -> Any:
        if not self.is_text:
            if all(cell.lower() in TRUTH for cell in self.values):
                truths = np.array([TRUTH[cell.lower()] for cell in self.values])
                column = self._spread(truths)
                return column if self.present.all() else pd.array(column, dtype="boolean")
            with self._locating():
                if (dates := read_dates(self.name, self.values, dayfirst)) is not None:
                    return self._spread(dates)
        gaps = ({""} if self.is_text else set(NEVER_TEXT)) | self.missing
        are_codes = all(re.fullmatch("[A-Z]{2,5}", cell) for cell in self.values)
        if not self.is_text and numbers_have_gaps and not are_codes:
            gaps.add("NA")
        words = [np.nan if cell in gaps else _tidy(cell) for cell in self.cells]
        return pd.Series(words).take(self.codes).array

    def _spread(self, values: np.ndarray) -> np.ndarray:
        """One value for each row, from one for each distinct cell that is not a gap."""
        if self.present.all():
            return values[self.codes]
        is_date = values.dtype.kind == "M"
        every = np.full(len(self.cells), None, dtype=values.dtype if is_date else float)
        every[self.present] = values
        return every[self.codes]

    @contextmanager
    def _locating(self) -> Iterator[None]:
        """Turn a doubt about a distinct cell into one about the first row that holds it."""
        try:
            yield
        except Doubt as doubt:
            doubt.row = int(np.argmax(self.codes == np.flatnonzero(self.present)[doubt.row]))
            raise


def _tidy(cell: str) -> str:
    """Text that looks the same is the same category."""
    return unicodedata.normalize("NFC", cell).replace("\xa0", " ").replace("\r\n", "\n")
