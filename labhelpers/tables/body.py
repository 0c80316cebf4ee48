"""The rows of data. pandas reads them in pieces, and a piece with anything odd is tidied first."""

import csv
import io
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from labhelpers.language import _
from labhelpers.tables.cells import MISSING, is_value, is_word, number_form
from labhelpers.tables.errors import shorten
from labhelpers.tables.layout import RULE, Layout
from labhelpers.tables.numbers import proven_marks
from labhelpers.tables.records import SPACES, Record, count_lines, line_end, open_quote, records

PIECE_BYTES = 2**22
TAIL_BYTES = 2**14
THREADS = 4
NO_MARK = "\x01"  # as pandas' decimal mark, it leaves every number with a point or comma as text
REMARK = re.compile(r".*[:：]|\S+ \S+ \S+ |[(*©]|(?i:source|note|end\b)|注|数据来源")


@dataclass(frozen=True)
class Piece:
    start: int
    end: int


class Body:
    def __init__(
        self, data: bytes, layout: Layout, decimal: str | None, missing: set[str], text: set[int]
    ) -> None:
        self.data, self.layout, self.grid = data, layout, layout.grid
        self.gaps = MISSING | missing
        self.separator = self.grid.separator
        sample = [row.cells for row in self.grid.sample if row.line >= layout.first.line]
        forms = {
            column: [number_form(cells[column]) for cells in sample if is_value(cells[column])]
            for column in self.grid.value_columns
            if column not in text
        }
        self.marks = proven_marks(form for column in forms.values() for form in column if form)
        usual = {"."} if self.separator in (",", SPACES) else set()
        marks = {decimal} if decimal else self.marks or usual
        self.decimal = min(marks) if len(marks) == 1 else NO_MARK
        # The columns whose numbers pandas can read unaided.
        self.plain = {
            column
            for column, found in forms.items()
            if all(form and form.is_plain and not form.is_code for form in found)
        }
        self.pieces = list(self._cut(layout.first.start, self._end()))

    def read(self) -> dict[int, np.ndarray]:
        """Each column as numbers where they are plain, and otherwise as the text of its cells."""
        with ThreadPoolExecutor(THREADS) as pool:
            frames, texts = zip(*pool.map(self._read_piece, self.pieces), strict=True)
            self.lengths = [len(frame) for frame in frames]
            odd = {i for i in self.plain for frame in frames if frame[i].dtype.kind not in "if"}
            if odd:
                self.plain -= odd
                frames = tuple(pool.map(self._reread, self.pieces, texts))
        return {
            column: np.concatenate([frame[column].to_numpy() for frame in frames])
            for column in range(self.grid.width)
        }

    def line_of(self, row: int) -> int:
        ends = np.cumsum(self.lengths)
        at = int(np.searchsorted(ends, row, side="right"))
        piece = self.pieces[at]
        found = next(islice(self._rows(piece), row - ends[at] + self.lengths[at], None))
        return self._line(piece, found)

    def _line(self, piece: Piece, row: Record) -> int:
        return count_lines(self.data, piece.start) + row.line

    def _end(self) -> int:
        """Where the data ends and any footnotes begin."""
        start = self.layout.first.start
        if len(self.data) - start > 2 * TAIL_BYTES:
            start = line_end(self.data, len(self.data) - TAIL_BYTES)
        rows = list(records(self.data[start:], self.separator, start))
        end = len(self.data)
        for before, row in reversed(list(zip(rows, rows[1:], strict=False))):
            if self.grid.is_data(row) or not self.grid.value_columns and self.grid.fits(row):
                return min(end, row.end)
            first = next(filter(None, row.cells))
            if self.grid.fits(row) and self.grid.tally(row)[0] and not REMARK.match(first):
                break
            if is_word(first) and (
                before.end != row.start
                or REMARK.match(" ".join(row.cells) if self.separator == SPACES else first)
                or (row.filled == 1 < self.grid.narrowest and 0 in self.grid.value_columns)
            ):
                if self.grid.fits(row) and self.grid.tally(row)[0]:
                    break
                if row.filled == 1 or not self.grid.fits(row) or before.end != row.start:
                    end = before.end
        return end

    def _cut(self, start: int, end: int) -> Iterator[Piece]:
        while start < end:
            stop = line_end(self.data, start + PIECE_BYTES)
            if self.data.find(b'"', start, stop) >= 0 and self.data.count(b'"', start, stop) % 2:
                quotes = 1  # the cut would fall inside a quoted cell
                while quotes % 2 and stop < end:
                    closing = self.data.find(b'"', stop)
                    previous, stop = stop, line_end(self.data, closing if closing >= 0 else end)
                    quotes += self.data.count(b'"', previous, stop)
            yield Piece(start, min(stop, end))
            start = stop

    def _parse(self, text: bytes, separator: str, plain: set[int]) -> pd.DataFrame:
        options: dict[str, Any] = {
            "sep": r"\s+" if separator == SPACES else separator,
            "decimal": self.decimal,
            "dtype": {column: object for column in range(self.grid.width) if column not in plain},
            "na_values": dict.fromkeys(plain, self.gaps),
        }
        return pd.read_csv(
            io.BytesIO(text),
            header=None,
            keep_default_na=False,
            skipinitialspace=True,
            low_memory=False,
            **options,
        )

    def _reread(self, piece: Piece, tidied: bytes | None) -> pd.DataFrame:
        if tidied is None:
            return self._parse(self.data[piece.start : piece.end], self.separator, self.plain)
        if not tidied:
            return pd.DataFrame(np.empty((0, self.grid.width), dtype=np.int8))
        return self._parse(tidied, "\t", self.plain)

    def _read_piece(self, piece: Piece) -> tuple[pd.DataFrame, bytes | None]:
        """The piece as a frame, and the tidied text that it came from, if it needed tidying."""
        text, tidied = self.data[piece.start : piece.end], None
        try:
            frame = self._reread(piece, None) if self.separator.isascii() else None
        except (pd.errors.ParserError, pd.errors.EmptyDataError):
            frame = None
        if frame is None or not self._is_regular(frame, text):
            buffer = io.StringIO()
            writer = csv.writer(buffer, delimiter="\t", quoting=csv.QUOTE_ALL)
            blanks = [""] * self.grid.width
            writer.writerows((row.cells + blanks)[: len(blanks)] for row in self._rows(piece))
            tidied = buffer.getvalue().encode()
            frame = self._reread(piece, tidied)
        return self._with_codes_as_text(
            frame, tidied or text, "\t" if tidied else self.separator
        ), tidied

    def _is_regular(self, frame: pd.DataFrame, text: bytes) -> bool:
        """Whether pandas saw what `_rows` would: full rows, with no comment or heading among them."""
        if frame.shape[1] != self.grid.width:
            return False
        columns = [frame[column].to_numpy() for column in frame]
        if any(columns[column].dtype.kind not in "if" for column in self.plain):
            return False
        words = {i: "\0".join(cells) for i, cells in enumerate(columns) if i not in self.plain}
        if any("\n" in cells or "\r" in cells for cells in words.values()):
            return False
        # A row with no plain number at all may be empty, a comment or the header once more.
        suspects = np.arange(len(frame))
        for column in self.plain:
            suspects = suspects[np.isnan(columns[column][suspects])]
        header = self.layout.header.cells if self.layout.header else []
        for row in suspects:
            cells = [columns[column][row].strip() for column in words]
            if not any(cells) or cells == header or re.match(r"[#%`=_]|//|---", cells[0]):
                return False
        if (
            header
            and self.plain
            and all(is_value(header[i]) for i in self.plain if i < len(header))
        ):
            return False
        if 0 in words and re.search(r"(^|\0)(#|//|%) ", words[0]):
            return False
        codes = np.frombuffer(text, dtype=np.uint8)
        if self.separator == SPACES:
            solid = codes > 32
            return np.count_nonzero(solid[1:] > solid[:-1]) + solid[0] == frame.size and not any(
                " " in cells for cells in words.values()
            )
        inside = sum(cells.count(self.separator) for cells in words.values())
        return np.count_nonzero(codes == ord(self.separator)) - inside == frame.size - len(frame)

    def _with_codes_as_text(self, frame: pd.DataFrame, text: bytes, separator: str) -> pd.DataFrame:
        """pandas reads 007 as 7, so where such a cell occurs the whole numbers get a second look."""
        whole = [i for i in self.plain if frame[i].dtype.kind in "if" and _is_whole(frame[i])]
        if whole and _has_padded_number(text):
            cells = self._parse(text, separator, self.plain - set(whole))
            for column in whole:
                if re.search(r"\n0\d+ *\n", "\n" + "\n".join(cells[column]) + "\n"):
                    frame[column] = cells[column]
        return frame

    def _rows(self, piece: Piece) -> Iterator[Record]:
        grid, header = self.grid, self.layout.header
        above = [row.cells[: row.filled] for row in grid.rows if row.line < self.layout.first.line]
        for row in records(self.data[piece.start : piece.end], self.separator, piece.start):
            cells = row.cells[: row.filled]
            if grid.is_comment(row) or cells in above or all(map(RULE.fullmatch, cells)):
                continue
            text = self.data[row.start : row.end]
            if b'"' in text and self._has_swallowed_rows(row, text):
                raise open_quote(self._line(piece, row))
            if not grid.fits(row) or (header and len(row.cells) < header.filled):
                raise ValueError(
                    _(
                        "Line {line} (“{text}”) has {count} cells, but the table has {width} "
                        "columns. Correct it, or pass skip=[{line}] to leave it out."
                    ).format(
                        line=self._line(piece, row),
                        text=shorten(text.decode().strip()),
                        count=len(row.cells),
                        width=max(grid.narrowest, header.filled if header else 0),
                    )
                )
            yield row

    def _has_swallowed_rows(self, row: Record, text: bytes) -> bool:
        """Whether a quoted cell runs over lines that are each a full row, or is never closed."""
        if self.separator == SPACES:
            return False
        lines, mark = text.splitlines(), self.separator.encode()
        if len(lines) > 1 and all(
            line.count(mark) >= self.grid.narrowest - 1 > 0 for line in lines
        ):
            return True
        after = io.StringIO(text.decode() + "\nend", newline="")
        is_last = text.count(b'"') % 2
        return (
            bool(is_last)
            and len(list(csv.reader(after, delimiter=self.separator, skipinitialspace=True))) == 1
        )


def _is_whole(column: pd.Series) -> bool:
    values = column.to_numpy()[:200]
    return not np.any(np.round(values) < values)


def _has_padded_number(text: bytes) -> bool:
    """Whether some cell is all digits and starts with a needless zero."""
    codes = np.frombuffer(b"\n" + text + b"\n\n", dtype=np.uint8)
    is_digit = codes - np.uint8(ord("0")) < 10
    starts = np.flatnonzero((codes[1:-1] == ord("0")) & is_digit[2:] & ~is_digit[:-2])
    starts = starts[~np.isin(codes[starts], list(b".-+:/"))]
    ends = starts + 2
    while (running := is_digit[ends]).any():
        ends += running
    return not np.isin(codes[ends], list(b".-:/")).all()
