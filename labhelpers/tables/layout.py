"""Where a table's names and data are, among the titles, units and footnotes of its file."""

import re
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from labhelpers.language import _
from labhelpers.tables.cells import CURRENCY, MISSING, UNIT, is_value, is_word, normalise
from labhelpers.tables.errors import shorten
from labhelpers.tables.grid import Grid
from labhelpers.tables.records import COMMENT, SPACES, Record

Header = int | Literal["auto"] | None
UNIT_CELL = re.compile(rf"[(\[].*[)\]]|{CURRENCY}|{UNIT}|\S{{1,4}}/\S{{1,4}}|[-:= ]*")
RULE = re.compile(r"[-=_:+ ]{3,}")


@dataclass(frozen=True)
class Layout:
    grid: Grid
    header: Record | None
    first: Record  # the first row of data

    @property
    def names(self) -> list[str]:
        """One for each column: empty where the header has none, numbered where there is none."""
        if self.header is None:
            return [f"x{column + 1}" for column in range(self.grid.width)]
        names = [" ".join(cell.split()) for cell in self.header.cells]
        return (names + [""] * self.grid.width)[: self.grid.width]


def find_layout(grid: Grid, header: Header) -> Layout:
    rows = [row for row in grid.rows if not all(map(RULE.fullmatch, filter(None, row.cells)))]
    if header == "auto":
        names = _find_header(grid, rows)
    elif header is None:
        names = None
    else:
        names = next((_as_names(grid, row) or row for row in rows if row.line == header), None)
        if names is None or not grid.fits(names):
            raise ValueError(
                _("Line {line} does not hold a name for each of the {width} columns.").format(
                    line=header, width=grid.width
                )
            )
    below = [row for row in rows if not grid.is_comment(row)]
    if names:
        below = [row for row in below if row.line > names.line]
        if below and _holds_units(grid, below[0]):
            del below[0]
    else:
        while grid.value_columns and below and _is_prose(grid, below[0]):
            del below[0]
    if not below:
        raise no_data()
    return Layout(grid, names, below[0])


def no_data() -> ValueError:
    return ValueError(_("The file has no rows of data."))


def _find_header(grid: Grid, rows: list[Record]) -> Record | None:
    if not grid.value_columns:  # only words, so nothing tells names from data but their place
        fitting = [row for row in rows if grid.fits(row) and not grid.is_comment(row)]
        return next((row for row in fitting if 2 * row.filled > grid.narrowest), None)
    at = next(
        (i for i, row in enumerate(rows) if grid.is_data(row) and not grid.is_comment(row)), 0
    )
    first, above, below = rows[at], rows[:at], rows[at + 1 :]
    _refuse_second_table(grid, first, below)
    candidates = _candidates(grid, above)
    if not candidates:
        return _header_with_numbers(grid, above, first, below)
    lower, *uppers = candidates
    if uppers and uppers[0].end == lower.start and not uppers[0].starts_like_comment:
        upper = uppers[0]
        if _holds_units(grid, lower):
            return upper
        if upper.cells == lower.cells or _count(upper) >= _count(lower):
            raise ValueError(
                _(
                    "Lines {upper} and {lower} could both hold the column names. Pass "
                    "header={lower}, or header={upper} with skip=[{lower}]."
                ).format(upper=upper.line, lower=lower.line)
            )
    return lower


def _candidates(grid: Grid, above: list[Record]) -> list[Record]:
    """The rows above the data that could be its names, nearest first."""
    found, commented = [], []
    for row in reversed(above):
        names = _as_names(grid, row)
        if names and grid.is_comment(row) and row.cells[0] != "#":
            commented += [names] * (row is above[-1])
        elif names and (grid.separator != SPACES or not grid.is_comment(row) or row is above[-1]):
            found.append(names)
        elif not grid.is_comment(row) and _is_prose(grid, row) and (found or len(row.cells) > 1):
            if not grid.fits(row) or found:
                break
    return found or commented


def _as_names(grid: Grid, row: Record) -> Record | None:
    """The row as one name for each column, if that is what it looks like."""
    cells = list(row.cells)
    if grid.separator == SPACES and len(cells) == grid.width + 1 and cells[0][-1:] in ":#%":
        del cells[0]  # "Data:  y  x"
    elif COMMENT.match(cells[0]) and len(cells[0]) > 1:
        cells[0] = re.sub(r"^(#+|//|%)\s*(?!of )", "", cells[0])
    if len(cells) == grid.width - 1 and _counts_rows(grid):
        cells.insert(0, "")  # R gives its row names no heading
    names = replace(row, cells=cells)
    values, words = grid.tally(names)
    is_title = _count(names) == 1 and grid.narrowest > 1 and bool(cells[0])
    has_gap_mark = any(cell in MISSING for cell in cells[1:] if cell) and not words
    is_named = words or (_holds_units(grid, names) and not has_gap_mark)
    return names if grid.fits(names) and is_named and not values and not is_title else None


def _header_with_numbers(
    grid: Grid, above: list[Record], first: Record, below: list[Record]
) -> Record | None:
    """With no row of plain names, the top row may be data, or names such as 2019, 2020, 2021."""
    top = next(
        (row for row in above if not grid.is_comment(row) and not _is_prose(grid, row)), None
    )
    if top and grid.fits(top):
        if not grid.tally(top)[1]:
            return None
        if _are_labels(grid, top, [first, *below]) or grid.tally(top)[1] > grid.tally(top)[0]:
            return top
    elif above and (nearest := above[-1]).end == first.start and not grid.is_comment(nearest):
        if grid.separator != SPACES and _count(nearest) > 1 and not grid.fits(nearest):
            raise ValueError(
                _(
                    "Line {line} has {count} cells, but the rows below it have {width}. Give each "
                    "column a name, or pass skip=[{line}] to leave the line out."
                ).format(line=nearest.line, count=nearest.filled, width=grid.narrowest)
            )
    if not top and not _are_labels(grid, first, below):
        return None
    if not top and not first.cells[0] and all(row.cells[0] for row in below):
        return first
    top = top or first
    raise ValueError(
        _(
            "Line {line} (“{text}”) could be column names or data. Pass header={line} or "
            "header=None."
        ).format(line=top.line, text=shorten(", ".join(top.cells)))
    )


def _are_labels(grid: Grid, row: Record, below: list[Record]) -> bool:
    """Whether a row's numbers look like names: years, or even steps, unlike the numbers below."""
    columns = [i for i in grid.value_columns if re.fullmatch(r"\d{1,9}", row.cells[i])]
    cells = [other.cells for other in below[:200] if grid.is_data(other)]
    dates = [i for i in grid.value_columns if re.match(r"\d+([-/.])\d+\1\d", row.cells[i])]
    if cells and len(dates) > 1 and all(len(other[dates[-1]]) < 8 for other in cells):
        return True
    if not cells or len(columns) < grid.tally(row)[0]:
        return False
    labels = np.array([int(row.cells[i]) for i in columns])
    steps = np.diff(labels)
    under = [other[i] for other in cells for i in columns]
    if np.all((labels >= 1900) & (labels <= 2100)) and (np.all(steps > 0) or np.all(steps < 0)):
        years = sum(bool(re.fullmatch(r"(19|20)\d\d", cell)) for cell in under)
        return (len(labels) > 1 and 2 * years < len(under)) or not any(
            re.fullmatch(r"\d{4}", cell) for cell in under
        )
    is_even = len(labels) > 1 and steps[0] > 0 and np.all(steps == steps[0])
    is_count = is_even and labels[0] == 0 and steps[0] == 1
    fractions = sum(not cell.isdigit() for cell in under)
    return bool(is_even and (is_count or len(labels) > 2) and 2 * fractions > len(under))


def _refuse_second_table(grid: Grid, first: Record, below: list[Record]) -> None:
    """Names after an empty line, with data on both sides: two tables, or figures in a preamble."""
    above = [row.cells for row in grid.rows if row.line < first.line]
    for before, row, after in zip([first, *below], below, below[1:], strict=False):
        is_new = before.end != row.start and row.cells not in above
        if is_new and not grid.is_comment(row) and grid.is_data(after) and grid.tally(row)[1]:
            if _as_names(grid, row):
                raise ValueError(
                    _(
                        "Line {line} looks like column names, but there is data above it too. "
                        "Pass header={line} to start there, or save each table in its own file."
                    ).format(line=row.line)
                )


def _holds_units(grid: Grid, row: Record) -> bool:
    cells = [normalise(cell) for cell in row.cells]
    units = [cell for cell in cells if cell not in MISSING and UNIT_CELL.fullmatch(cell)]
    others = [i for i, cell in enumerate(cells) if not UNIT_CELL.fullmatch(cell)]
    is_short = all(i in grid.value_columns and len(cells[i]) <= 12 for i in others)
    return bool(units) and is_short and len(others) <= len(units) and not grid.tally(row)[0]


def _is_prose(grid: Grid, row: Record) -> bool:
    """Whether a row is a title or a remark, as opposed to data with something wrong in it."""
    if grid.fits(row) and grid.separator != SPACES and 2 * _count(row) > grid.narrowest:
        return grid.narrowest == 1 and is_word(row.cells[0]) or row.cells[0].endswith(":")
    return (
        sum(map(is_value, row.cells)) <= sum(map(is_word, row.cells))
        and not grid.is_data(row)
        or (not grid.fits(row) and is_word(row.cells[0]) and 0 in grid.value_columns)
    )


def _counts_rows(grid: Grid) -> bool:
    rows = [row for row in grid.rows if grid.is_data(row)][:3]
    return [row.cells[0] for row in rows] == ["1", "2", "3"]


def _count(row: Record) -> int:
    return sum(map(bool, row.cells))
