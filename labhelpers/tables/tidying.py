"""A careful reading, row by row: it leaves out what is not data, and refuses what is broken."""

import csv
import io
from collections.abc import Iterator
from dataclasses import replace

from labhelpers.language import _
from labhelpers.tables.cells import is_value
from labhelpers.tables.errors import shorten
from labhelpers.tables.layout import Layout
from labhelpers.tables.records import RULE, SPACES, OpenQuote, Record, count_lines, records
from labhelpers.tables.source import Content


class Tidier:
    def __init__(self, data: Content, layout: Layout) -> None:
        self.data, self.grid, self.header = data, layout.grid, layout.header
        self.reach = max(self.grid.reach, layout.header.reach if layout.header else 0)
        # Joined files and printed pages repeat their headings. Small numbers recur by chance.
        self.headings = {
            tuple(row.cells[: row.reach])
            for row in self.grid.rows
            if row.start < layout.start and not all(is_value(c) and len(c) < 4 for c in row.cells)
        }
        self._heading_cells = {cell for cells in self.headings for cell in cells}

    def may_open_other_row(self, cell: str) -> bool:
        """Whether a row with no numbers and this as its first text may be other than data."""
        return bool(RULE.fullmatch(cell.strip())) or cell.strip() in self._heading_cells

    def line_of(self, position: int) -> int:
        return count_lines(self.data, position) + 1

    def tidy(self, start: int, end: int) -> bytes:
        """The rows of data in this stretch, all of one width, separated by tabs."""
        text, blanks = io.StringIO(), [""] * self.grid.width
        rows = ((row.cells + blanks)[: len(blanks)] for row in self.rows(start, end))
        csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL).writerows(rows)
        return text.getvalue().encode()

    def rows(self, start: int, end: int) -> Iterator[Record]:
        try:
            for row in records(self.data, self.grid.separator, start, end):
                if self.grid.is_comment(row) or tuple(row.cells[: row.reach]) in self.headings:
                    continue
                if '"' in row.text and self._has_open_quote(row):
                    raise OpenQuote(row.line)
                if len(row.cells) < self.reach or row.reach > self.grid.width:
                    raise self._ragged(row)
                yield row
        except OpenQuote as error:
            raise OpenQuote(self.line_of(start) + error.line - 1) from None

    def _has_open_quote(self, row: Record) -> bool:
        """Whether a quoted cell has swallowed the rows below it, or would go on to."""
        separator = self.grid.separator
        if separator == SPACES:
            return False
        lines = row.text.replace('"', "").splitlines()
        unquoted = (replace(row, cells=line.split(separator)) for line in lines)
        if len(lines) > 1 and all(map(self.grid.is_data, unquoted)):
            return True
        if not row.text.count('"') % 2:
            return False
        followed = csv.reader([row.text, "more"], delimiter=separator, skipinitialspace=True)
        return len(list(followed)) == 1

    def _ragged(self, row: Record) -> ValueError:
        return ValueError(
            _(
                "Line {line} (“{text}”) has {count} cells, but the table has {width} columns. "
                "Correct it, or pass skip=[{line}] to leave it out."
            ).format(
                line=self.line_of(row.start),
                text=shorten(row.text.strip()),
                count=len(row.cells),
                width=self.reach,
            )
        )
