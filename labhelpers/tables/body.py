"""The rows of data. pandas reads them in pieces, and a piece with anything odd is tidied first."""

import io
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from labhelpers.progress import progress
from labhelpers.tables.cells import MISSING, is_value, number_form
from labhelpers.tables.layout import Layout
from labhelpers.tables.numbers import proven_marks
from labhelpers.tables.options import Options
from labhelpers.tables.records import SPACES, line_end
from labhelpers.tables.tidying import Tidier

PIECE_BYTES = 2**22
THREADS = 4
NO_MARK = "\x01"  # as pandas' decimal mark, it leaves every number with a point or comma as text


@dataclass
class Piece:
    start: int
    end: int
    tidied: bytes | None = None
    rows: int = 0


class Body:
    def __init__(self, data: bytes, layout: Layout, options: Options) -> None:
        self.data, self.layout, self.grid = data, layout, layout.grid
        self.tidier = Tidier(data, layout)
        self.gaps = MISSING | options.missing
        names = layout.names
        sample = [row.cells for row in self.grid.sample if row.start >= layout.start]
        forms = {
            column: [number_form(cells[column]) for cells in sample if is_value(cells[column])]
            for column in self.grid.value_columns
            if names[column] not in options.text
        }
        # The decimal marks in use. Files split by commas or spaces mostly come from programs.
        self.marks = proven_marks(form for found in forms.values() for form in found if form)
        if not self.marks and self.grid.separator in (",", SPACES):
            self.marks = {"."}
        self.decimal = options.decimal or (min(self.marks) if len(self.marks) == 1 else NO_MARK)
        # The columns whose numbers pandas can read unaided.
        self.plain = {
            column
            for column, found in forms.items()
            if all(form and form.is_plain and not form.is_code for form in found)
        }
        self.pieces = list(_cut(data, layout.start, layout.end))

    def read(self) -> list[np.ndarray]:
        """Each column as numbers where they are plain, and otherwise as the text of its cells."""
        pool = ThreadPoolExecutor(THREADS)
        try:
            jobs = [pool.submit(self._read_piece, piece) for piece in self.pieces]
            frames = [job.result() for job in progress(jobs)]
            if odd := set().union(*map(self._unread, frames)):
                self.plain -= odd
                frames = list(pool.map(self._parse, self.pieces))
        finally:
            pool.shutdown(cancel_futures=True)  # an error is reported without reading on
        return [np.concatenate(column) for column in zip(*frames, strict=True)]

    def line_of(self, row: int) -> int:
        for piece in self.pieces:
            if row < piece.rows:
                break
            row -= piece.rows
        found = next(islice(self.tidier.rows(piece.start, piece.end), row, None))
        return self.tidier.line_of(found.start)

    def _text(self, piece: Piece) -> bytes:
        if piece.tidied is not None:
            return piece.tidied
        # After an empty line that ends in a lone CR, pandas would lose an empty first cell.
        return self.data[piece.start : piece.end].replace(b"\r", b"\n")

    def _parse(self, piece: Piece, plain: set[int] | None = None) -> list[np.ndarray]:
        plain = self.plain if plain is None else plain
        if piece.tidied == b"":
            return [np.empty(0, dtype=np.int64)] * self.grid.width
        separator = self.grid.separator if piece.tidied is None else "\t"
        frame = pd.read_csv(
            io.BytesIO(self._text(piece)),
            sep=r"\s+" if separator == SPACES else separator,
            decimal=self.decimal,
            header=None,
            dtype={column: object for column in range(self.grid.width) if column not in plain},
            na_values=dict.fromkeys(plain, self.gaps),
            keep_default_na=False,
            skipinitialspace=True,
            low_memory=False,
        )
        return [column.to_numpy() for _name, column in frame.items()]

    def _unread(self, columns: list[np.ndarray]) -> set[int]:
        """The plain columns in which pandas met something other than a number."""
        return {column for column in self.plain if columns[column].dtype.kind not in "if"}

    def _read_piece(self, piece: Piece) -> list[np.ndarray]:
        try:
            columns = self._parse(piece) if self.grid.separator.isascii() else []
        except (pd.errors.ParserError, pd.errors.EmptyDataError):
            columns = []
        if len(columns) != self.grid.width or not self._is_regular(columns, self._text(piece)):
            piece.tidied = self.tidier.tidy(piece.start, piece.end)
            columns = self._parse(piece)
        piece.rows = len(columns[0])
        # pandas reads 007 as 7, so where there is such a cell, whole numbers get a second look.
        whole = {i for i in self.plain - self._unread(columns) if _looks_whole(columns[i])}
        if whole and _has_padded_number(self._text(piece)):
            cells = self._parse(piece, self.plain - whole)
            for column in whole:
                if re.search(r"\n0\d+ *\n", "\n".join(["", *cells[column], ""])):
                    columns[column] = cells[column]
        return columns

    def _is_regular(self, columns: list[np.ndarray], text: bytes) -> bool:
        """Whether the piece needs no tidying: full rows, with no comment or heading among them."""
        words = {i: "\0".join(cells) for i, cells in enumerate(columns) if i not in self.plain}
        if any("\n" in cells for cells in words.values()):
            return False
        if 0 in words and any(mark in "\0" + words[0] for mark in ("\0#", "\0//", "\0%")):
            return False
        # A row with no plain number at all may be empty, a ruled line or a heading once more.
        suspects = np.arange(len(columns[0]))
        for column in self.plain:
            if columns[column].dtype.kind not in "if":
                return False
            suspects = suspects[np.isnan(columns[column][suspects])]
        first_words = columns[min(words)][suspects] if words else [""] * len(suspects)
        if any(map(self.tidier.may_open_other_row, set(first_words))):
            return False
        header = self.layout.header
        if header and self.grid.tally(header)[0] and header.text.strip().encode() in text:
            return False
        # pandas fills a short row up without a word, but then there are too few separators.
        codes, cells = np.frombuffer(text, dtype=np.uint8), len(columns) * len(columns[0])
        inside = sum(column.count(self.grid.separator) for column in words.values())
        if self.grid.separator == SPACES:
            is_solid = codes > ord(" ")
            runs = np.count_nonzero(is_solid[1:] > is_solid[:-1]) + is_solid[0]
            return not inside and runs == cells
        separators = np.count_nonzero(codes == ord(self.grid.separator)) - inside
        return separators == cells - len(columns[0])


def _cut(data: bytes, start: int, end: int) -> Iterator[Piece]:
    """Pieces that end at line breaks outside quotation marks."""
    while start < end:
        stop = line_end(data, start + PIECE_BYTES)
        quotes = data.count(b'"', start, stop) if data.find(b'"', start, stop) >= 0 else 0
        while quotes % 2 and stop < end:
            closing = data.find(b'"', stop)
            previous, stop = stop, line_end(data, closing if closing >= 0 else end)
            quotes += data.count(b'"', previous, stop)
        yield Piece(start, min(stop, end))
        start = stop


def _looks_whole(values: np.ndarray) -> bool:
    return not np.any(np.floor(values[:200]) < values[:200])


def _has_padded_number(text: bytes) -> bool:
    """Whether some cell may be all digits and start with a needless zero."""
    codes = np.frombuffer(b"\n" + text + b"\n\n", dtype=np.uint8)
    is_digit = codes - np.uint8(ord("0")) < 10
    before = np.flatnonzero((codes[1:-1] == ord("0")) & is_digit[2:] & ~is_digit[:-2])
    # Decimals, exponents, dates and times have such zeros too, beside one of these signs.
    after = before[~np.isin(codes[before], list(b".-+:/"))] + 2
    while (running := is_digit[after]).any():
        if not np.isin(codes[after[~running]], list(b".-:/")).all():
            return True
        after = after[running] + 1
    return not np.isin(codes[after], list(b".-:/")).all()
