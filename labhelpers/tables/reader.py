"""`read_table`: the steps from a file to a DataFrame, in order."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from labhelpers.language import _
from labhelpers.tables import source, totals, workbook
from labhelpers.tables.body import Body
from labhelpers.tables.columns import TextColumn
from labhelpers.tables.errors import Doubt, listing
from labhelpers.tables.grid import find_grid
from labhelpers.tables.layout import Header, Layout, find_layout, no_data
from labhelpers.tables.numbers import proven_marks
from labhelpers.tables.records import SPACES, line_end

TOP_BYTES = 2**17  # the layout is judged from this much text, or from TOP_LINES if that is more
TOP_LINES = 50
SEPARATOR_LINE = re.compile(rb'"?sep=(.)"?(?=[\r\n])')  # Excel's own hint


def read_table(
    path: source.Source,
    *,
    header: Header = "auto",
    separator: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    missing: Iterable[Any] = (),
    text: Iterable[str] = (),
    skip: Iterable[int] = (),
    keep: Iterable[int] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a text file or an .xlsx workbook, from a local path or a binary file object.

    No keyword is needed unless a message asks for one. Lines count from 1, as in an editor.

    header: the line of the column names, or None if there is none.
    separator: the character between cells; " " stands for any run of spaces.
    decimal: "." or ",".
    dayfirst: whether 01/02/2024 is the first of February.
    missing: further cells that mean "no value", such as "unknown" or -999.
    text: columns to keep as they were typed.
    skip, keep: lines to leave out, and lines that are data though they look like totals.
    sheet: the name of a workbook's sheet.
    encoding: the file's encoding, such as "gbk".
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}')
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise ValueError(f"separator must be one character, not {separator!r}")
    if header not in ("auto", None) and (not isinstance(header, int | np.integer) or header < 1):
        raise ValueError(f"header must be a line number, counted from 1, or None, not {header!r}")

    data = source.load(path)
    if data.startswith(workbook.SIGNATURES):
        data, separator = workbook.sheet_as_text(data, sheet), ","
    else:
        data = _without_padding(source.decode(data, encoding))
    if hint := SEPARATOR_LINE.match(data):
        data, separator = data[hint.end() :], separator or hint[1].decode()
    data = _without_lines(data, _as_set(skip))

    layout = _layout(data, separator, header)
    names, as_text = _unique(layout.names), _as_set(text)
    if unknown := as_text - set(names):
        raise ValueError(f"text names {listing(unknown)}, but the columns are {listing(names)}")
    gaps = {str(cell) for cell in _as_set(missing)}
    body = Body(data, layout, decimal, gaps, {names.index(name) for name in as_text})
    cells = dict(zip(names, body.read().values(), strict=True))
    try:
        table = _typed(cells, body, decimal, dayfirst, gaps, as_text, _as_set(keep))
    except Doubt as doubt:
        raise doubt.at(body.line_of(doubt.row)) from None
    for name, heading in zip(names, layout.names, strict=True):
        is_padding = not heading or (
            not layout.header and names.index(name) >= layout.grid.narrowest
        )
        if is_padding and table[name].isna().all():
            del table[name]
    return table


def _as_set(values: Any) -> set[Any]:
    return set(values) if isinstance(values, Iterable) and not isinstance(values, str) else {values}


def _without_padding(data: bytes) -> bytes:
    """Old exports fill cells up with NULs and end with Ctrl-Z. Any other NUL means a binary file."""
    if b"\0" in data:
        data = re.sub(rb'\0+(?=[,;|\s"]|$)', b"", data)
        if b"\0" in data:
            raise ValueError(_("This is neither text nor an .xlsx workbook. Save it as .csv."))
    return data.removesuffix(b"\x1a")


def _without_lines(data: bytes, skip: set[int]) -> bytes:
    """Skipped lines are emptied, so that the others keep their numbers."""
    if not skip:
        return data
    lines = enumerate(data.splitlines(), start=1)
    return b"\n".join(b"" if number in skip else line for number, line in lines)


def _layout(data: bytes, separator: str | None, header: Header) -> Layout:
    end = 0
    for _line in range(TOP_LINES + (header if isinstance(header, int) else 0)):
        end = line_end(data, end)
    end = line_end(data, end + TOP_BYTES)
    grid = find_grid(data[:end], separator)
    if not (grid.rows and grid.value_columns) and end < len(data):  # a very long preamble?
        grid = find_grid(data[: line_end(data, 16 * end)], separator)
    if not grid.rows:
        raise no_data()
    return find_layout(grid, header)


def _unique(headings: list[str]) -> list[str]:
    names: dict[str, None] = {}
    taken = set(headings)
    for column, heading in enumerate(headings):
        name = first = unicodedata.normalize("NFC", heading) or f"Unnamed: {column}"
        copy = 0
        while name in names or (copy and name in taken):
            copy += 1
            name = f"{first}.{copy}"
        names[name] = None
    return list(names)


def _typed(
    cells: dict[str, np.ndarray],
    body: Body,
    decimal: str | None,
    dayfirst: bool | None,
    gaps: set[str],
    as_text: set[str],
    keep: set[int],
) -> pd.DataFrame:
    """The table that the cells spell out, without its rows of totals."""
    labels = {
        (name, label): rows
        for name, column in cells.items()
        if column.dtype == object
        for label, rows in totals.labelled_rows(column).items()
    }

    def convert(cells: dict[str, np.ndarray], blank: dict[str, set[str]]) -> pd.DataFrame:
        texts = {
            name: TextColumn(name, column, gaps | blank.get(name, set()), name in as_text)
            for name, column in cells.items()
            if column.dtype == object
        }
        marks = body.marks | proven_marks(
            form for column in texts.values() if column.numbers for form in column.numbers.known
        )
        marks = marks or ({"."} if body.separator in (",", SPACES) else set())
        found = {name: column.as_numbers(decimal, marks) for name, column in texts.items()}
        numbers = {name: found.get(name, column) for name, column in cells.items()}
        have_gaps = any("NA" in column.cells for column in texts.values()) and any(
            column is not None and np.isnan(column).any() for column in numbers.values()
        )
        return pd.DataFrame(
            {
                name: texts[name].as_other(dayfirst, have_gaps) if column is None else column
                for name, column in numbers.items()
            },
            copy=False,
        )

    blank: dict[str, set[str]] = {}
    for name, label in labels:
        blank.setdefault(name, set()).add(label.strip())
    table = convert(cells, blank)
    numbers = [column.to_numpy() for _name, column in table.items() if column.dtype.kind in "if"]
    if not labels:
        try:
            totals.refuse_unlabelled_total(numbers)
        except Doubt as doubt:
            if body.line_of(doubt.row) not in keep:
                raise
        return table
    by_label = {label: rows for (_name, label), rows in labels.items()}
    kept = {
        row for rows in by_label.values() for row in rows[-1:] if keep and body.line_of(row) in keep
    }
    summaries = totals.summary_rows(by_label, numbers, kept)
    rows = np.delete(np.arange(len(table)), summaries)
    try:
        return convert({name: column[rows] for name, column in cells.items()}, {})
    except Doubt as doubt:
        doubt.row = int(rows[doubt.row])
        raise
