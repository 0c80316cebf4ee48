"""The text as numbered rows of cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from labhelpers.language import _
from labhelpers.tables.source import Content, unreadable

SPACES = " "  # as a separator: any run of spaces and tabs
COMMENT = re.compile(r"#|//|%(\s|$)|```")
RULE = re.compile(r"[-=_:+ ]{3,}|")
QUOTED_OR_SOLID = re.compile(r'"((?:[^"]|"")*)"(?!\S)|([^ \t\r\n]+)')
ENDING = r"\r\r\n|\r\n|\r|\n"  # the first is a Windows ending that was converted twice
LINE = re.compile(rf"[^\r\n]*+(?:{ENDING})|[^\r\n]+")
LINE_END = re.compile(ENDING.encode())


@dataclass(frozen=True)
class Record:
    line: int
    start: int  # in bytes, as is `end`
    end: int
    text: str
    cells: list[str]

    @property
    def reach(self) -> int:
        """How many cells there are, not counting empty ones at the end."""
        count = len(self.cells)
        while count and not self.cells[count - 1]:
            count -= 1
        return count

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def starts_like_comment(self) -> bool:
        return bool(COMMENT.match(self.cells[0]))


class OpenQuote(ValueError):
    def __init__(self, line: int) -> None:
        sentence = _("A quotation mark on line {line} is not closed. Close it or remove it.")
        super().__init__(sentence.format(line=line))
        self.line = line


def records(data: Content, separator: str, start: int, end: int) -> Iterator[Record]:
    """The rows in a stretch of `data`, but for empty ones and ruled lines. Its first line is 1."""
    pending: list[str] = []

    def lines() -> Iterator[str]:
        for text in LINE.findall(data[start:end].decode()):
            # A lone quotation mark in a comment must not swallow the lines below it.
            is_open_comment = not pending and COMMENT.match(text) and text.count('"') % 2
            pending.append(text)
            text = _without_padding(text) if "\0" in text or "\x1a" in text else text
            yield text.replace('"', "") if is_open_comment else text

    rows: Iterator[list[str]]
    if separator == SPACES:
        found = map(QUOTED_OR_SOLID.findall, lines())
        rows = ([quoted.replace('""', '"') or solid for quoted, solid in row] for row in found)
    else:
        rows = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    line, position = 1, start
    try:
        for row in rows:
            cells, text = [cell.strip() for cell in row], "".join(pending)
            size = len(text.encode())
            if any(cells) and not all(map(RULE.fullmatch, cells)):
                yield Record(line, position, position + size, text, cells)
            line, position = line + len(pending), position + size
            pending.clear()
    except csv.Error as error:  # a cell has run past the csv module's limit of 128 KiB
        raise OpenQuote(line) from error


def _without_padding(line: str) -> str:
    """Old exports fill cells up with NULs and end with Ctrl-Z. Other NULs mean a binary file."""
    line = re.sub(r'\0(?<!\0\0)\0*+(?=[,;|\s"]|$)|\x1a$', "", line)
    if "\0" in line:
        raise unreadable()
    return line


def count_lines(data: Content, end: int) -> int:
    return sum(1 for _ending in LINE_END.finditer(data, 0, end))


def line_end(data: Content, position: int) -> int:
    """Just past the first line break at or after `position`."""
    found = LINE_END.search(data, position)
    return found.end() if found else len(data)
