"""The text as numbered rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from labhelpers.language import _

SPACES = " "  # as a separator: any run of spaces and tabs
COMMENT = re.compile(r"#|//|%(\s|$)|```")
QUOTED_OR_SOLID = re.compile(r'"((?:[^"]|"")*)"(?!\S)|([^ \t\r\n]+)')


@dataclass(frozen=True)
class Record:
    line: int
    start: int  # in bytes, as is `end`
    end: int
    cells: list[str]

    @property
    def filled(self) -> int:
        """How many cells there are, not counting empty ones at the end."""
        count = len(self.cells)
        while count and not self.cells[count - 1]:
            count -= 1
        return count

    @property
    def starts_like_comment(self) -> bool:
        return bool(COMMENT.match(self.cells[0]))


def records(data: bytes, separator: str, offset: int = 0, line: int = 1) -> Iterator[Record]:
    """The rows of `data` that hold something, counting bytes from `offset` and lines from `line`."""
    start = end = offset
    next_line = line

    def lines() -> Iterator[str]:
        nonlocal end, next_line
        for text in io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline=""):
            starts_row = end == start
            end, next_line = end + len(text.encode()), next_line + 1
            # A lone quotation mark in a comment must not swallow the lines below it.
            is_open_comment = starts_row and COMMENT.match(text) and text.count('"') % 2
            yield text.replace('"', "") if is_open_comment else text

    if separator == SPACES:
        rows: Iterator[list[str]] = (
            [quoted.replace('""', '"') or solid for quoted, solid in QUOTED_OR_SOLID.findall(text)]
            for text in lines()
        )
    else:
        rows = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield Record(line, start, end, cells)
            start, line = end, next_line
    except csv.Error as error:  # a cell has run past the csv module's limit of 128 KiB
        raise open_quote(line) from error


def open_quote(line: int) -> ValueError:
    return ValueError(
        _("A quotation mark on line {line} is not closed. Close it or remove it.").format(line=line)
    )


def count_lines(data: bytes, end: int) -> int:
    return data.count(b"\n", 0, end) + data.count(b"\r", 0, end) - data.count(b"\r\n", 0, end)


def line_end(data: bytes, position: int) -> int:
    """Just past the first line break at or after `position`."""
    found = re.compile(rb"\r\n?|\n").search(data, position)
    return found.end() if found else len(data)
