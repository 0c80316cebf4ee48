"""Rows that sum up other rows, and so are not data."""

import re

import numpy as np
import pandas as pd

from labhelpers.language import _
from labhelpers.tables.errors import Doubt

TOTAL = r"(grand |sub-? ?)?totals?|sum|summe|gesamt|totale|somme|[合总小共]计|总和"
MEAN = r"mean|average|avg|mittelwert|moyenne|平均值?|均值"
LABEL = re.compile(rf"(?:{TOTAL}|{MEAN}) ?[:：]?", re.IGNORECASE)


def labelled_rows(cells: np.ndarray) -> dict[str, np.ndarray]:
    """Each label such as “Total” in a column of text, and the rows that bear it."""
    distinct = pd.unique(cells)
    short = [cell for cell in distinct if len(cell) < 16 and cell[-1:] not in "0123456789"]
    return {cell: np.flatnonzero(cells == cell) for cell in short if LABEL.fullmatch(cell.strip())}


def summary_rows(
    labels: dict[str, np.ndarray], numbers: list[np.ndarray], kept: set[int]
) -> np.ndarray:
    """The labelled rows whose figures prove them to be sums or means of the others."""
    if not labels or not numbers:
        return np.empty(0, dtype=int)
    flagged = np.sort(np.concatenate(list(labels.values())))
    is_data = np.ones(len(numbers[0]), dtype=bool)
    is_data[flagged] = False
    found: list[int] = []
    for label, rows in labels.items():
        is_mean = bool(re.match(MEAN, label.strip(), re.IGNORECASE))
        starts = np.r_[0, flagged + 1][np.searchsorted(flagged, rows)]
        groups = [[slice(start, row), slice(None)] for start, row in zip(starts, rows, strict=True)]
        if all(
            any(_sums_up(numbers, row, group, is_data, is_mean) for group in choices)
            for row, choices in zip(rows, groups, strict=True)
        ):
            found += [row for row in rows if row not in kept]
        elif len(rows) == 1 and rows[0] not in kept and not is_data[rows[0] :].any():
            raise Doubt(
                _(
                    "Line {line} is labelled “{label}”, but its figures do not follow from the "
                    "other rows. Pass skip=[{line}] to leave it out, or keep=[{line}] if it is data."
                ),
                rows[0],
                label=label,
            )
    return np.array(found, dtype=int)


def refuse_unlabelled_total(numbers: list[np.ndarray]) -> None:
    last = len(numbers[0]) - 1 if numbers else 0
    filled = [column for column in numbers if np.isfinite(column[last]) and column[last]]
    if last < 3 or len(filled) < 2:
        return
    if all(np.isclose(np.nansum(column[:-1]), column[-1], rtol=1e-9, atol=0) for column in filled):
        raise Doubt(
            _(
                "Line {line} is the sum of the lines above it. Pass skip=[{line}] to leave it out, "
                "or keep=[{line}] if it is data."
            ),
            last,
        )


def _sums_up(
    numbers: list[np.ndarray], row: int, group: slice, is_data: np.ndarray, is_mean: bool
) -> bool:
    """Whether at least half of the row's figures are the group's sums or means, give or take
    rounding. The others may be counts or ratios."""
    matches = []
    for column in numbers:
        values = column[group][is_data[group]]
        values = values[np.isfinite(values)]
        if np.isfinite(column[row]) and len(values):
            expected = values.mean() if is_mean else values.sum(dtype=float)
            matches.append(abs(column[row] - expected) <= 0.005 * abs(expected))
    return any(matches) and 2 * sum(matches) >= len(matches)
