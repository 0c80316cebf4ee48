"""Which columns and rows a fit uses, with a note for each decision."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from labhelpers.fitting.columns import Feature, column_of, encode, is_present
from labhelpers.language import N_, _
from labhelpers.tables.errors import listing

MOST_CATEGORIES = 100
MOST_NAMED_CATEGORIES = 1000
ID_NAME = re.compile(
    r"(?i:(.*[\s_.-])?id|id[\s_.-].*|unnamed.*|index|idx|serial.*|(row|record|case|obs)"
    r"[\s_.-]?(n|no\.?|num|number|names?)?)|.*([a-z]I[dD]|序号|编号|学号|行号)"
)
# Things that are measured in steps of one, so that 1, 2, 3, … is data.
STEP_NAME = re.compile(
    r"(?i:(.*[\s_(])?(t|x|time|year|quarter|month|week|day|hour|minute|second|age|period|step|epoch"
    r"|trend|dose|level|size|experience)s?([\s_)].*)?)|.*[年月周天日时期龄].*"
)

ROW_NUMBERS = N_("Left out {columns}: row numbers or identifiers.")
CONSTANT = N_("Left out {columns}: the same value in every row.")
FREE_TEXT = N_("Left out {columns}: text with too many different values to be categories.")
DATES = N_("Left out {columns}: dates. Name a date in features to use it as a number of days.")
MOSTLY_EMPTY = N_("Left out {columns}: empty in more than half of the rows.")


@dataclass(frozen=True)
class Selection:
    features: list[Feature]
    values: list[np.ndarray]  # one for each feature, then the target's
    rows: np.ndarray | None  # None stands for all
    notes: list[str]


def select(table: pd.DataFrame, target: Hashable, names: Any) -> Selection:
    goal = Feature(target)
    outcomes = goal.read(column_of(table, target))
    chooses = names is None
    columns = {
        name: encode(name, column_of(table, name)) for name in _candidates(table, target, names)
    }
    gaps = {
        name: ~present
        for name, column in {**columns, target: (goal, outcomes)}.items()
        if not (present := is_present(*column)).all()
    }
    left_out: dict[str, list[Hashable]] = {}

    def leave_out(name: Hashable, reason: str) -> None:
        left_out.setdefault(reason, []).append(name)
        gaps.pop(name, None)
        del columns[name]

    if chooses:
        labelled = ~gaps[target] if target in gaps else slice(None)
        for name, (feature, values) in list(columns.items()):
            if name in gaps and 2 * gaps[name][labelled].sum() > len(values[labelled]):
                leave_out(name, MOSTLY_EMPTY)
            elif reason := _objection(feature, values[~gaps[name]] if name in gaps else values):
                leave_out(name, reason)
        counters = [name for name in columns if _numbers_the_rows(*columns[name], table.index)]
        for name in counters:
            if len(columns) > 1 or ID_NAME.fullmatch(str(name)):  # a lone 1, 2, 3, … is the x axis
                leave_out(name, ROW_NUMBERS)

    rows, row_notes = _complete_rows(len(table), gaps)
    used = slice(None) if rows is None else rows
    if _is_constant(outcomes[used]):
        raise ValueError(
            _(
                "The target “{column}” has the same value in every usable row, so there is "
                "nothing to fit. Usable rows: {count}."
            ).format(column=target, count=len(outcomes[used]))
        )
    if chooses and rows is not None:
        for name, (_feature, values) in list(columns.items()):
            if _is_constant(values[rows[:64]]) and _is_constant(values[rows]):
                leave_out(name, CONSTANT)

    notes = [_(reason).format(columns=listing(names)) for reason, names in left_out.items()]
    if not columns:
        problem = _("No column is left to predict “{column}” from.").format(column=target)
        raise ValueError(" ".join([problem, *notes]))
    features, arrays = zip(*(_as_seen(*column, used) for column in columns.values()), strict=True)
    notes += [note for feature in features for note in _encoding_notes(feature)]
    return Selection(list(features), [*arrays, outcomes], rows, notes + row_notes)


def _candidates(table: pd.DataFrame, target: Hashable, names: Any) -> list[Hashable]:
    if names is None:
        return [name for name in table.columns if name != target]
    is_one = isinstance(names, str) or not isinstance(names, Iterable)
    names = [names] if is_one else list(names)
    if target in names:
        raise ValueError(
            _("“{column}” is the target, so it cannot be a feature too.").format(column=target)
        )
    return names


def _is_constant(values: np.ndarray) -> bool:
    return all((part == values[:1]).all() for part in (values[:64], values))


def _objection(feature: Feature, values: np.ndarray) -> str | None:
    if _is_constant(values):
        return CONSTANT
    if feature.is_date:
        return DATES
    if feature.categories is not None:
        count = np.count_nonzero(np.bincount(values))
        rows_each = 1.5 if count <= 10 else 2 if count <= 20 else 5
        if count > min(MOST_CATEGORIES, len(values) / rows_each):
            return FREE_TEXT
    return None


def _numbers_the_rows(feature: Feature, values: np.ndarray, index: pd.Index) -> bool:
    """Whether a column counts the rows from 0 or 1, or is named and filled like an identifier."""
    if feature.categories is not None or np.any(values[:64] != np.round(values[:64])):
        return False
    name = str(feature.name)
    if ID_NAME.fullmatch(name):
        known = values[np.isfinite(values)]
        return pd.Index(known).is_unique
    if STEP_NAME.fullmatch(name) or len(values) < 6:
        return False
    # After shuffling or splitting, the table's index still remembers the order of the file.
    places = [pd.RangeIndex(len(values)), *([index] if index.dtype.kind == "i" else [])]
    return any(
        float(values[0]) - place[0] in (0, 1)
        and all(_is_constant(values[:end] - place[:end].to_numpy()) for end in (64, None))
        for place in places
    )


def _complete_rows(
    count: int, gaps: dict[Hashable, np.ndarray]
) -> tuple[np.ndarray | None, list[str]]:
    if not count:
        raise ValueError(_("There are no usable rows: the table is empty."))
    if not gaps:
        return None, []
    rows = np.flatnonzero(~np.logical_or.reduce(list(gaps.values())))
    columns = listing(sorted(gaps, key=lambda name: -np.count_nonzero(gaps[name])))
    if not len(rows):
        raise ValueError(
            _("There are no usable rows: each one lacks a value in {columns}.").format(
                columns=columns
            )
        )
    note = _("Dropped {dropped} of {count} rows for a missing or infinite value in {columns}.")
    return rows, [note.format(dropped=count - len(rows), count=count, columns=columns)]


def _as_seen(feature: Feature, values: np.ndarray, used: Any) -> tuple[Feature, np.ndarray]:
    """The column with only the categories that occur in the rows used, in their natural order."""
    if feature.categories is None:
        return feature, values
    seen = np.flatnonzero(np.bincount(values[used]))
    if len(seen) > MOST_NAMED_CATEGORIES:
        raise ValueError(
            _("Column “{column}” has {count} categories, and the limit is {limit}.").format(
                column=feature.name, count=len(seen), limit=MOST_NAMED_CATEGORIES
            )
        )
    names = feature.categories[seen]
    seen = seen[(names.astype(str) if names.dtype == object else names).argsort()]
    codes = np.zeros(len(feature.categories), dtype=values.dtype)
    codes[seen] = np.arange(len(seen))
    return replace(feature, categories=feature.categories[seen].astype(object)), codes[values]


def _encoding_notes(feature: Feature) -> Iterator[str]:
    if feature.is_date:
        yield _("Counted “{column}” in days since 1 January 1970.").format(column=feature.name)
    if feature.categories is None:
        return
    yield _("One-hot encoded “{column}”: each weight is the difference from “{baseline}”.").format(
        column=feature.name, baseline=feature.categories[0]
    )
    spellings = feature.categories.astype(str).str.normalize("NFKC").str.lower().str.strip(". ")
    if (alike := spellings.duplicated(keep=False)).any():
        yield _("In “{column}”, {values} look alike but count as different categories.").format(
            column=feature.name, values=listing(feature.categories[alike])
        )
