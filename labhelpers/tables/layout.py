"""Where in its file a table starts and ends, and what its columns are called."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from labhelpers.language import _
from labhelpers.tables.cells import is_word
from labhelpers.tables.errors import no_data
from labhelpers.tables.grid import Grid, find_grid
from labhelpers.tables.header import as_names, find_header, holds_units
from labhelpers.tables.options import Header
from labhelpers.tables.records import SPACES, Record, line_end, records
from labhelpers.tables.source import Content

TOP_LINES = 50
TOP_BYTES = 2**16  # the layout is judged from TOP_LINES and this much more
LONGEST_PREAMBLE = 2**21
TAIL_BYTES = 2**13
REMARK = re.compile(r".*[:：]|\S+ \S+ \S+ |[(*©]|(?i:source|notes?|end)\b|注|数据来源")


@dataclass(frozen=True)
class Layout:
    grid: Grid
    header: Record | None
    start: int  # the data's place in bytes
    end: int

    @property
    def headings(self) -> list[str]:
        """One for each column, empty where it has no name."""
        if self.header is None:
            cells = [f"x{column + 1}" for column in range(self.grid.reach)]
        else:
            cells = [" ".join(cell.split()) for cell in self.header.cells]
        cells += [""] * self.grid.width
        return [unicodedata.normalize("NFC", cell) for cell in cells[: self.grid.width]]

    @property
    def names(self) -> list[str]:
        """The headings, made distinct in the way that pandas does it."""
        headings = self.headings
        names: dict[str, None] = {}
        for column, heading in enumerate(headings):
            name = stem = heading or f"Unnamed: {column}"
            copy = 0
            while name in names or (copy and name in headings):
                copy += 1
                name = f"{stem}.{copy}"
            names[name] = None
        return list(names)


def find_layout(data: Content, separator: str | None, header: Header) -> Layout:
    top = 0
    for _line in range(
        min(TOP_LINES + (0 if header in ("auto", None) else int(header)), len(data))
    ):
        top = line_end(data, top)
    for more in (TOP_BYTES, LONGEST_PREAMBLE):
        grid = find_grid(data, end := line_end(data, top + more), separator)
        if end == len(data) or any(map(grid.is_data, grid.rows[-20:])):
            break
    if header in ("auto", None):
        names = find_header(grid) if header else None
    else:
        grid = Grid(grid.separator, [row for row in grid.rows if row.line >= header] or grid.rows)
        names = as_names(grid, grid.rows[0])
        if names.line != header or not grid.fits(names):
            raise ValueError(
                _("Line {line} does not hold a name for each of the {width} columns.").format(
                    line=header, width=grid.width
                )
            )
    rows = (row for row in grid.rows if not grid.is_comment(row))
    if names:
        rows = (row for row in rows if row.line > names.line)
        first = next(rows, None)
        first = next(rows, None) if first and holds_units(grid, first) else first
    else:
        first = next(dropwhile(grid.is_prose, rows) if grid.value_columns else rows, None)
    if first is None:
        raise no_data()
    return Layout(grid, names, first.start, _end(data, grid, first.start))


def _end(data: Content, grid: Grid, start: int) -> int:
    """Where the data ends and any footnotes begin."""
    start = max(start, line_end(data, len(data) - TAIL_BYTES)) if len(data) > TAIL_BYTES else start
    rows = list(records(data, grid.separator, start, len(data)))
    end = rows[-1].end if rows else len(data)
    footnotes = []
    for before, row in reversed(list(pairwise(rows))):
        if grid.is_data(row) or not is_word(next(filter(None, row.cells))):
            break
        footnotes.append((before, row))
        if grid.fits(row) and grid.tally(row)[0] and not grid.is_prose(row):
            break
    # Footnotes begin with a line that is clearly one, and run on to the end of the file.
    for before, row in reversed(footnotes):
        if _begins_footnotes(grid, row, is_apart=before.end != row.start):
            return before.end
    return end


def _begins_footnotes(grid: Grid, row: Record, is_apart: bool) -> bool:
    if not grid.value_columns and grid.fits(row):
        return False
    opening = row.text if grid.separator == SPACES else next(filter(None, row.cells))
    is_lone_word = row.reach == 1 < grid.reach and 0 in grid.value_columns
    return grid.is_prose(row) and bool(is_apart or is_lone_word or REMARK.match(opening))
