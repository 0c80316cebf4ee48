"""Rows that sum up other rows, and so are not data."""

import re

import numpy as np

from labhelpers.language import _
from labhelpers.tables.columns import Columns, TextColumn, numeric
from labhelpers.tables.errors import Doubt

SUMS = ("total", "sum", "gesamt", "somme", "合计", "总计", "小计", "共计", "总和", "汇总")
MEANS = ("mean", "average", "avg", "mittelwert", "moyenne", "平均", "均值")
# “Total” is a label beyond doubt. “East total” may be one, and “Average” may be a grade.
SURE = re.compile(rf"(grand |sub-? ?)?({'|'.join(SUMS)})(s|e|me)? ?[:：]?")
POSSIBLE = re.compile(rf"{SURE.pattern}|.* total|total .*|.*(合计|小计|汇总)")
MEAN = re.compile(rf"({'|'.join(MEANS)})值? ?[:：]?")


def summary_rows(columns: Columns, marks: set[str]) -> list[int]:
    """The labelled rows whose figures prove them to be sums or means of the others."""
    labels = {
        name: found
        for name, column in columns.items()
        if isinstance(column, TextColumn) and (found := _labelled_rows(column))
    }
    if not labels:
        return []
    numbers = list(numeric({n: c for n, c in columns.items() if n not in labels}, marks).values())
    if not numbers:
        return []
    labelled = [entry for found in labels.values() for entry in found]
    flagged = np.unique(np.concatenate([rows for _label, rows in labelled]))
    is_data = np.ones(len(numbers[0]), dtype=bool)
    is_data[flagged] = False
    last_data = np.flatnonzero(is_data).max(initial=-1)
    summaries = []
    for label, rows in labelled:
        is_mean, is_footer = bool(MEAN.fullmatch(label.lower())), rows[0] > last_data
        if is_mean and not is_footer:
            continue
        starts = np.r_[0, flagged + 1][np.searchsorted(flagged, rows)]
        if all(
            any(
                _sums_up(numbers, row, group, is_data, is_mean)
                for group in (slice(a, row), slice(None))
            )
            for a, row in zip(starts, rows, strict=True)
        ):
            summaries += list(rows)
        elif SURE.fullmatch(label.lower()) or (is_footer and len(rows) == 1):
            raise Doubt(
                _(
                    "Line {line} is labelled “{label}”, but its figures do not follow from the "
                    "other rows. Pass skip=[{line}] to leave it out, or totals=False if it is data."
                ),
                rows[0],
                label=label,
            )
    return summaries


def refuse_unlabelled_total(numbers: list[np.ndarray]) -> None:
    def is_sum(column: np.ndarray) -> bool:
        above, last = column[:-1], column[-1]
        if np.any(np.abs(above[:100]) >= abs(last)) or np.count_nonzero(above) < 3:
            return False
        return bool(np.isclose(np.nansum(above, dtype=float), last, rtol=1e-9, atol=0))

    sums = [is_sum(column) for column in numbers if np.isfinite(column[-1]) and column[-1]]
    if 2 * sum(sums) > len(sums):
        raise Doubt(
            _(
                "Line {line} is the sum of the lines above it. Pass skip=[{line}] to leave it out, "
                "or totals=False if it is data."
            ),
            len(numbers[0]) - 1,
        )


def _labelled_rows(column: TextColumn) -> list[tuple[str, np.ndarray]]:
    every = "\0".join(column.cells).lower()
    if not any(word in every for word in SUMS + MEANS):
        return []
    cells = enumerate(every.split("\0"))
    codes = [code for code, cell in cells if POSSIBLE.fullmatch(cell) or MEAN.fullmatch(cell)]
    rows = np.flatnonzero(np.isin(column.codes, codes))
    rows = rows[np.argsort(column.codes[rows], kind="stable")]
    groups = np.split(rows, np.flatnonzero(np.diff(column.codes[rows])) + 1)
    return [(column.cells[code], group) for code, group in zip(codes, groups, strict=False)]


def _sums_up(
    numbers: list[np.ndarray], row: int, group: slice, is_data: np.ndarray, is_mean: bool
) -> bool:
    """Whether at least half of the row's figures are the group's sums or means, give or take
    rounding. The others may be counts or ratios."""
    matches = []
    for column in numbers:
        values = column[group][is_data[group]]
        values = values[np.isfinite(values)]
        if np.isfinite(column[row]) and column[row] and len(values):
            expected = values.mean() if is_mean else values.sum(dtype=float)
            matches.append(abs(column[row] - expected) <= 0.005 * abs(expected))
    return any(matches) and 2 * sum(matches) >= len(matches)
