"""One column of a table, as numbers or as categories."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from labhelpers.language import _
from labhelpers.tables.cells import MISSING
from labhelpers.tables.errors import listing

NUMBERS = {"floating", "integer", "mixed-integer-float", "decimal", "boolean", "empty"}
DATES = {"datetime64", "datetime", "date", "period"}
DURATIONS = {"timedelta64", "timedelta"}
DAY = pd.Timedelta(days=1)


@dataclass(frozen=True)
class Feature:
    name: Hashable
    categories: pd.Index | None = None  # the first is the baseline
    is_date: bool = False

    @property
    def labels(self) -> list[Hashable]:
        """The names of its weights."""
        if self.categories is None:
            return [self.name]
        return [f"{self.name}={category}" for category in self.categories[1:]]

    def read(self, column: pd.Series) -> np.ndarray:
        """New values of this feature: numbers, or codes in which -1 is missing or unseen."""
        if self.categories is not None:
            return self.categories.get_indexer(column.astype(object))
        if self.is_date:
            return _days(column)
        if (numbers := as_numbers(column)) is not None:
            return numbers
        numbers, words = _read_text(column)
        if len(words):
            raise ValueError(
                _("Column “{column}” must hold numbers, but it holds {values}.").format(
                    column=self.name, values=listing(words)
                )
            )
        return numbers


def column_of(table: pd.DataFrame, name: Any) -> pd.Series:
    if not isinstance(name, Hashable) or name not in table.columns:
        raise ValueError(
            _("There is no column “{column}”. The columns are {columns}.").format(
                column=name, columns=listing(table.columns, most=30)
            )
        )
    column = table[name]
    if isinstance(column, pd.DataFrame):
        raise ValueError(
            _("Several columns are called “{column}”. Give each its own name.").format(column=name)
        )
    return column


def encode(name: Hashable, column: pd.Series) -> tuple[Feature, np.ndarray]:
    """What kind of feature a column is, and its values."""
    kind = infer_dtype(column)
    if kind == "complex":
        raise ValueError(_("Column “{column}” holds complex numbers.").format(column=name))
    if kind in DATES:
        return Feature(name, is_date=True), _days(column)
    if (numbers := as_numbers(column)) is not None:
        return Feature(name), numbers
    try:
        codes, categories = pd.factorize(column)
    except TypeError:  # lists and the like, which have no hash
        codes, categories = pd.factorize(column.astype(str))
    if kind != "categorical" and _are_numbers_in_disguise(categories):
        return Feature(name), _read_text(column)[0]
    return Feature(name, categories), codes.astype(np.min_scalar_type(-len(categories)))


def as_numbers(column: pd.Series) -> np.ndarray | None:
    """The column's numbers, without a copy where possible; None if it holds something else."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "fiub":
        return column.to_numpy()
    kind = infer_dtype(column)
    if kind in DURATIONS:
        return as_numbers(pd.to_timedelta(column) / DAY)
    if kind in NUMBERS or column.isna().all():
        if isinstance(column.dtype, pd.CategoricalDtype):
            column = column.astype(object)
        return column.to_numpy(dtype=float, na_value=np.nan)
    return None


def is_present(feature: Feature, values: np.ndarray) -> np.ndarray:
    return np.isfinite(values) if feature.categories is None else values >= 0


def _days(column: pd.Series) -> np.ndarray:
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    moments = pd.to_datetime(column, utc=True, format="ISO8601").dt.tz_localize(None)
    return (moments.to_numpy() - np.datetime64("1970-01-01")) / np.timedelta64(1, "D")


def _read_text(column: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """The numbers that a column spells out, and the words that are neither numbers nor gaps."""
    column = column.astype(object)
    numbers = pd.to_numeric(column, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    others = column[np.isnan(numbers)].dropna().astype(str)
    return numbers, others[~others.isin(MISSING)].unique()


def _are_numbers_in_disguise(values: pd.Index) -> bool:
    """Whether text is really numbers, as when one “?” made pandas read a whole column as text.
    Whole numbers with no such mark among them are labels that someone turned to text on purpose."""
    if len(_read_text(pd.Series(values[:20]))[1]):
        return False
    numbers, words = _read_text(pd.Series(values))
    return not len(words) and not np.all(numbers == np.round(numbers))
