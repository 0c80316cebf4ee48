"""The rows of data. pandas reads them in pieces, and a piece with anything odd is tidied first."""

import io
import os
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
from labhelpers.tables.screening import count, has_padded_number, is_regular, looks_whole
from labhelpers.tables.source import Content
from labhelpers.tables.tidying import Tidier

PIECE_BYTES = 6 * 2**20
THREADS = min(os.cpu_count() or 1, 4)
NO_MARK = "\x01"  # as pandas' decimal mark, it leaves every number with a point or comma as text


@dataclass
class Piece:
    start: int
    end: int
    tidied: bytes | None = None
    rows: int = 0


class Body:
    def __init__(self, data: Content, layout: Layout, options: Options) -> None:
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
        self.is_spaced = any(self.grid.separator + " " in row.text for row in self.grid.sample)
        self.pieces = list(_cut(data, layout.start, layout.end))

    def read(self) -> list[np.ndarray]:
        """Each column as numbers where they are plain, and otherwise as the text of its cells."""
        pool = ThreadPoolExecutor(THREADS)
        try:
            jobs = [pool.submit(self._read_piece, piece) for piece in self.pieces]
            frames = [job.result() for job in progress(jobs)]
            if odd := set().union(*map(self._unread, frames)):
                self.plain -= odd
                frames = list(pool.map(self._reread, self.pieces))
            return list(pool.map(np.concatenate, zip(*frames, strict=True)))
        finally:
            pool.shutdown(cancel_futures=True)  # an error is reported without reading on

    def line_of(self, row: int) -> int:
        for piece in self.pieces:
            if row < piece.rows:
                break
            row -= piece.rows
        found = next(islice(self.tidier.rows(piece.start, piece.end), row, None))
        return self.tidier.line_of(found.start)

    def _reread(self, piece: Piece) -> list[np.ndarray]:
        return self._parse(piece, self.data[piece.start : piece.end], self.plain)

    def _parse(self, piece: Piece, text: bytes, plain: set[int]) -> list[np.ndarray]:
        if piece.tidied == b"":
            return [np.empty(0, dtype=np.int64)] * self.grid.width
        words = {column: object for column in range(self.grid.width) if column not in plain}
        separator = self.grid.separator if piece.tidied is None else "\t"
        frame = pd.read_csv(
            io.BytesIO(piece.tidied or text),
            sep=r"\s+" if separator == SPACES else separator,
            decimal=self.decimal,
            header=None,
            # Settings by column cost pandas time in every piece, so numbers alone go without.
            dtype=words or None,
            na_values=dict.fromkeys(plain, self.gaps) if words else self.gaps,
            keep_default_na=False,
            skipinitialspace=self.is_spaced,  # it slows pandas down
            low_memory=False,
        )
        return [column.to_numpy() for _name, column in frame.items()]

    def _unread(self, columns: list[np.ndarray]) -> set[int]:
        """The plain columns in which pandas met something other than a number."""
        return {column for column in self.plain if columns[column].dtype.kind not in "if"}

    def _read_piece(self, piece: Piece) -> list[np.ndarray]:
        text = self.data[piece.start : piece.end]
        try:
            columns = self._parse(piece, text, self.plain) if self.grid.separator.isascii() else []
        except (pd.errors.ParserError, pd.errors.EmptyDataError):
            columns = []
        if (
            len(columns) != self.grid.width
            or self._unread(columns)
            or not is_regular(columns, text, self.tidier)
        ):
            piece.tidied = self.tidier.tidy(piece.start, piece.end)
            columns = self._parse(piece, text, self.plain)
        piece.rows = len(columns[0])
        # pandas reads 007 as 7, so where there is such a cell, whole numbers get a second look.
        whole = {i for i in self.plain - self._unread(columns) if looks_whole(columns[i])}
        if whole and has_padded_number(text):
            cells = self._parse(piece, text, self.plain - whole)
            for column in whole:
                if re.search(r"\n *0\d+ *\n", "\n".join(["", *cells[column], ""])):
                    columns[column] = cells[column]
        return columns


def _cut(data: Content, start: int, end: int) -> Iterator[Piece]:
    """Pieces that end at line breaks outside quotation marks."""
    while start < end:
        stop = line_end(data, start + PIECE_BYTES)
        quotes = count(data[start:stop], '"') if data.find(b'"', start, stop) >= 0 else 0
        while quotes % 2 and stop < end:
            closing = data.find(b'"', stop)
            previous, stop = stop, line_end(data, closing if closing >= 0 else end)
            quotes += data[previous:stop].count(b'"')
        yield Piece(start, min(stop, end))
        start = stop
