"""Which line names the columns, among the titles, comments and units above the data."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from labhelpers.language import _
from labhelpers.tables.cells import CURRENCY, MISSING, UNIT, is_value, is_word, normalise
from labhelpers.tables.errors import shorten
from labhelpers.tables.grid import Grid
from labhelpers.tables.records import SPACES, Record

UNIT_CELL = re.compile(rf"[(\[].*[)\]]|{CURRENCY}|{UNIT}|\S{{1,4}}/\S{{1,4}}|-?")


def find_header(grid: Grid) -> Record | None:
    rows = grid.rows
    at = next(
        (i for i, row in enumerate(rows) if grid.is_data(row) and not grid.is_comment(row)), None
    )
    if at is None:  # only words, so nothing but their place tells names from data
        fitting = (row for row in rows if grid.fits(row) and not grid.is_comment(row))
        return next((row for row in fitting if 2 * row.filled > grid.reach), None)
    above, data = rows[:at], rows[at:]
    _refuse_second_table(grid, above, data)
    candidates = _candidates(grid, above)
    if not candidates:
        return _header_with_numbers(grid, above, data)
    if len(candidates) == 1:
        return candidates[0]
    lower, upper = candidates[:2]
    if holds_units(grid, lower):
        return upper
    if upper.filled < lower.filled or grid.is_sentence(upper):  # group names, or a title
        return lower
    raise ValueError(
        _(
            "Lines {upper} and {lower} could both hold the column names. Pass header={lower}, or "
            "header={upper} with skip=[{lower}]."
        ).format(upper=upper.line, lower=lower.line)
    )


def as_names(grid: Grid, row: Record) -> Record:
    """The row with its cells lined up with the columns, if they are known ways out of line."""
    cells = list(row.cells)
    if grid.separator == SPACES and len(cells) > grid.width:
        is_labelled = len(cells) == grid.width + 1 and cells[0].endswith((":", "#", "%"))
        cells = cells[1:] if is_labelled else re.split(r"\s{2,}|\t", row.text.strip())
        if len(cells) != grid.width:
            return row
    cells[0] = re.sub(r"^(#+|//) *+(?!of |$)", "", cells[0])
    if len(cells) == grid.width - 1 and _has_row_names(grid, row):
        cells.insert(0, "")
    return replace(row, cells=cells)


def holds_units(grid: Grid, row: Record) -> bool:
    cells = [normalise(cell) for cell in row.cells]
    if set(cells) <= {"", "-"}:
        return True
    others = [i for i, cell in enumerate(cells) if not UNIT_CELL.fullmatch(cell)]
    units = [
        i for i in grid.value_columns if i < len(cells) and is_word(cells[i]) and i not in others
    ]
    is_like_units = len(others) < len(units) and set(others) <= set(grid.value_columns)
    return bool(units) and is_like_units and not grid.tally(row)[0]


def _has_row_names(grid: Grid, header: Record) -> bool:
    """R and pandas print row names with no heading."""
    firsts = [row.cells[0] for row in grid.full_rows[:3]]
    counts = [[str(start + i) for i in range(len(firsts))] for start in (0, 1)]
    is_named = header.text.startswith(('"', " ")) and is_word(firsts[0])
    return len(header.cells) > 1 and (firsts in counts or is_named)


def _is_names(grid: Grid, row: Record) -> bool:
    values, words = grid.tally(row)
    is_title = row.filled == 1 < grid.reach and bool(row.cells[0])
    return grid.fits(row) and words > 0 and not values and not is_title


def _candidates(grid: Grid, above: list[Record]) -> list[Record]:
    """The rows that could be the names: the nearest above the data, and others in its paragraph."""
    found: list[Record] = []
    starts = {row.start for row in grid.rows}
    for row in reversed(above):
        names, stands_apart = as_names(grid, row), row.end not in starts
        if found and (stands_apart or not grid.fits(names)):
            break
        if grid.is_comment(row) and (row.cells[0] != "#" or grid.separator == SPACES):
            continue
        if _is_names(grid, names) and not (stands_apart and grid.is_sentence(row)):
            found.append(names)
        elif grid.separator == SPACES and not grid.fits(row) and grid.is_prose(row):
            break  # higher up, a line of text has the right number of words only by chance
    if found or not above or grid.is_sentence(above[-1]):
        return found
    commented = as_names(grid, above[-1])
    return [commented] if _is_names(grid, commented) else []


def _header_with_numbers(grid: Grid, above: list[Record], data: list[Record]) -> Record | None:
    """With no row of plain names, the top row may be data, or names such as 2019, 2020, 2021."""
    above = [row for row in above if not grid.is_comment(row)]
    top = next(row for row in [*above, data[0]] if not grid.is_prose(row))
    if above and above[-1].end == data[0].start and not grid.fits(above[-1]):
        _refuse_misfit(grid, above[-1])
    if not grid.fits(top):
        return None
    values, words = grid.tally(top)
    below = [row.cells for row in data[:200] if row is not top and grid.is_data(row)]
    are_labels = bool(below) and _are_labels(grid, top.cells, below)
    has_empty_corner = not top.cells[0] and all(cells[0] for cells in below)
    if words > values or (are_labels and (words or has_empty_corner)):
        return top
    if not words and not are_labels:
        return None
    raise ValueError(
        _(
            "Line {line} (“{text}”) could be column names or data. Pass header={line} or "
            "header=None."
        ).format(line=top.line, text=shorten(top.text.strip()))
    )


def _refuse_misfit(grid: Grid, row: Record) -> None:
    """A row of the wrong width, right above the data, may be more than a title."""
    if grid.separator != SPACES and row.filled > 1:
        raise ValueError(
            _(
                "Line {line} has {count} cells, but the rows below it have {width}. Give each "
                "column a name, or pass skip=[{line}] to leave the line out."
            ).format(line=row.line, count=row.reach, width=grid.reach)
        )
    if grid.separator == "," and all(is_value(other.text.strip()) for other in grid.sample):
        raise ValueError(
            _(
                "The rows below line {line} could be one column, with commas inside its numbers. "
                'Pass separator=";" if so, or else header=None.'
            ).format(line=row.line)
        )


def _are_labels(grid: Grid, cells: list[str], below: list[list[str]]) -> bool:
    """Whether a row's values look like names: dates, years or even steps, unlike those below."""
    columns = [i for i in grid.value_columns if is_value(cells[i])]
    under = [row[i] for row in below for i in columns if row[i] not in MISSING]

    def is_rare_below(pattern: str) -> bool:
        return 2 * sum(bool(re.fullmatch(pattern, cell)) for cell in under) < len(under)

    date = r"\d+([-/.])\d+\1\d+"
    if len(columns) > 1 and all(re.fullmatch(date, cells[i]) for i in columns):
        return is_rare_below(date)
    if not columns or not all(re.fullmatch(r"\d{1,9}", cells[i]) for i in columns):
        return False
    labels = np.array([int(cells[i]) for i in columns])
    steps = np.diff(labels)
    if np.all((labels >= 1900) & (labels <= 2100)) and (np.all(steps > 0) or np.all(steps < 0)):
        are_neighbours = len(steps) > 0 and np.all(np.abs(steps) <= 10)
        return is_rare_below(r"(19|20)\d\d" if are_neighbours else r"\d{4}")
    if not len(steps) or steps[0] <= 0 or np.any(steps != steps[0]):
        return False
    return (len(steps) > 1 or list(labels) == [0, 1]) and is_rare_below(r"-?\d+")


def _refuse_second_table(grid: Grid, above: list[Record], data: list[Record]) -> None:
    """Names after an empty line, with data on both sides: two tables, or figures in a preamble."""
    seen = {tuple(row.cells) for row in above}
    for (before, row), after in zip(pairwise(data), data[2:], strict=False):
        is_new = before.end != row.start and tuple(row.cells) not in seen
        if is_new and not grid.is_comment(row) and _is_names(grid, row) and grid.is_data(after):
            raise ValueError(
                _(
                    "Line {line} looks like column names, but there is data above it too. Pass "
                    "header={line} to start there, or save each table in its own file."
                ).format(line=row.line)
            )
