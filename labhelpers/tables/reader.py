"""`read_table`: the steps from a file to a DataFrame, in order."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from labhelpers.tables import source, workbook
from labhelpers.tables.body import Body
from labhelpers.tables.columns import as_table, examine, numeric
from labhelpers.tables.errors import Doubt, listing, no_data
from labhelpers.tables.layout import find_layout
from labhelpers.tables.options import Header, Options, as_set
from labhelpers.tables.records import LINE_END
from labhelpers.tables.totals import refuse_unlabelled_total, summary_rows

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
    totals: bool = True,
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
    skip: lines to leave out.
    totals: False keeps rows that look like totals.
    sheet: the name of a workbook's sheet.
    encoding: the file's encoding, such as "gbk".
    """
    gaps = set(map(str, as_set(missing)))
    options = Options(
        header, separator, decimal, dayfirst, gaps, as_set(text), as_set(skip), totals
    )
    with source.opened(path) as content:
        if content[:4] in workbook.SIGNATURES:
            return _read_text(workbook.sheet_as_text(content[:], sheet), ",", options)
        try:
            return _read_text(source.decode(content, encoding), separator, options)
        except UnicodeDecodeError as error:
            raise source.unreadable() from error


def _read_text(data: source.Content, separator: str | None, options: Options) -> pd.DataFrame:
    if hint := SEPARATOR_LINE.match(data[:20]):
        data, separator = data[hint.end() :], separator or hint[1].decode()
    if options.skip:  # emptied, so that the other lines keep their numbers
        lines = enumerate(LINE_END.split(data), start=1)
        data = b"\n".join(b"" if number in options.skip else line for number, line in lines)
    layout = find_layout(data, separator, options.header)
    names = layout.names
    if unknown := options.text - set(names):
        raise ValueError(f"text names {listing(unknown)}, but the columns are {listing(names)}")
    table = _read_rows(Body(data, layout, options), names, options)
    for name, heading in zip(names, layout.headings, strict=True):
        if not heading and table[name].isna().all():
            del table[name]
    return table


def _read_rows(body: Body, names: list[str], options: Options) -> pd.DataFrame:
    cells = dict(zip(names, body.read(), strict=True))
    rows = np.arange(len(cells[names[0]]))
    if not len(rows):
        raise no_data()
    try:
        columns = examine(cells, options)
        if options.totals and (summaries := summary_rows(columns, body.marks)):
            rows = np.delete(rows, summaries)
            columns = examine({name: column[rows] for name, column in cells.items()}, options)
        numbers = numeric(columns, body.marks)
        if options.totals:
            refuse_unlabelled_total(list(numbers.values()))
        return as_table(columns, numbers)
    except Doubt as doubt:
        raise doubt.at(body.line_of(rows[doubt.row])) from None
