"""Columns of cells as numbers, dates, truth values or text."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from labhelpers.tables.cells import MISSING, NEVER_TEXT
from labhelpers.tables.dates import read_dates
from labhelpers.tables.errors import Doubt
from labhelpers.tables.numbers import Numbers, proven_marks
from labhelpers.tables.options import Options

TRUTH = {"true": True, "false": False}


class TextColumn:
    """A column that pandas left as text. Each distinct cell is worked on once."""

    def __init__(self, name: str, cells: np.ndarray, options: Options) -> None:
        self.name, self.options, self.is_verbatim = name, options, name in options.text
        self.codes, distinct = pd.factorize(cells)
        self.cells = np.array(list(map(str.strip, distinct)), dtype=object)
        self.present = ~pd.Index(self.cells, dtype=object).isin(MISSING | options.missing)
        self.values = self.cells[self.present]

    @cached_property
    def numbers(self) -> Numbers | None:
        if self.is_verbatim or not len(self.values):
            return None
        with self._locating():
            return Numbers.if_meant(self.name, self.values, np.bincount(self.codes)[self.present])

    def as_numbers(self, marks: set[str]) -> np.ndarray | None:
        if not self.numbers:
            is_empty = not self.is_verbatim and not len(self.values)
            return np.full(len(self.codes), np.nan) if is_empty else None
        with self._locating():
            values = self.numbers.read(self.options.decimal, marks)
        for mark in self.options.missing:  # -999 also stands for -999.0
            with suppress(ValueError):
                if (is_gap := values == float(mark)).any():
                    values = np.where(is_gap, np.nan, values)
        return self._spread(values)

    def as_other(self, numbers_have_gaps: bool) -> Any:
        if self.is_verbatim:
            return self._as_words({""})
        if all(cell.lower() in TRUTH for cell in self.values):
            truths = self._spread(np.array([TRUTH[cell.lower()] for cell in self.values]))
            return truths if self.present.all() else pd.array(truths, dtype="boolean")
        with self._locating():
            if (dates := read_dates(self.name, self.values, self.options.dayfirst)) is not None:
                return self._spread(dates)
        are_codes = all(re.fullmatch("[A-Z]{2,5}", cell) for cell in self.values)
        return self._as_words({*NEVER_TEXT, "NA" if numbers_have_gaps and not are_codes else ""})

    def _as_words(self, gaps: set[str]) -> Any:
        # Text that looks the same must be the same category.
        joined = unicodedata.normalize("NFC", "\0".join(self.cells))
        words = pd.Series(joined.replace("\xa0", " ").replace("\r\n", "\n").split("\0"))
        return words.mask(words.isin(gaps | self.options.missing)).array.take(self.codes)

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


Columns = dict[str, np.ndarray | TextColumn]


def examine(cells: dict[str, np.ndarray], options: Options) -> Columns:
    return {
        name: TextColumn(name, column, options) if column.dtype == object else column
        for name, column in cells.items()
    }


def numeric(columns: Columns, marks: set[str]) -> dict[str, np.ndarray]:
    """The columns of numbers. A decimal mark that one column proves settles the others."""
    texts = {name: column for name, column in columns.items() if isinstance(column, TextColumn)}
    marks = marks.union(*(proven_marks(c.numbers.known) for c in texts.values() if c.numbers))
    found = {
        name: texts[name].as_numbers(marks) if name in texts else c for name, c in columns.items()
    }
    return {name: column for name, column in found.items() if isinstance(column, np.ndarray)}


def as_table(columns: Columns, numbers: dict[str, np.ndarray]) -> pd.DataFrame:
    others = {n: c for n, c in columns.items() if isinstance(c, TextColumn) and n not in numbers}
    have_gaps = any("NA" in column.cells for column in others.values()) and any(
        np.isnan(column).any() and not np.isnan(column).all() for column in numbers.values()
    )
    typed = numbers | {name: column.as_other(have_gaps) for name, column in others.items()}
    return pd.DataFrame({name: typed[name] for name in columns}, copy=False)
