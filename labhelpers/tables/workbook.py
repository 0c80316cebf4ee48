"""One sheet of an .xlsx workbook as comma-separated text, so that the same rules read both."""

import csv
import io
import re
import warnings
import zipfile
import zlib
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from labhelpers.language import _
from labhelpers.tables.cells import is_value
from labhelpers.tables.errors import listing, no_data
from labhelpers.tables.source import check_size

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip; an .xls or a locked workbook
MOST_CELLS = 10**8
FILLED_CELL = re.compile(rb"""r=["']([A-Z]+)(\d+)["'][^>/]*>""")
BARE_FORMULA = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def sheet_as_text(content: bytes, sheet: str | None) -> bytes:
    try:
        _inspect(content)
        # calamine asks for a keyword that the version on conda-forge does not have.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            rows = _rows(_choose(CalamineWorkbook.from_filelike(io.BytesIO(content)), sheet))
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, CalamineError) as error:
        raise ValueError(
            _(
                "This is not a readable .xlsx workbook. Unpack it if it is an archive, or save it "
                "again as .xlsx or .csv, with no password."
            )
        ) from error
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_typed, row) for row in rows)
    return text.getvalue().encode()


def _inspect(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_size(sum(entry.file_size for entry in archive.infolist()))
        archive.getinfo("xl/workbook.xml")  # calamine would open other formats, unchecked
        for name in archive.namelist():
            if "worksheets/" in name:
                xml = archive.read(name)
                _check_extent(xml)
                _check_formulas(xml)


def _check_extent(xml: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one far-off cell could use up all the memory."""
    letters, rows = {b"A"}, 0
    for address in FILLED_CELL.finditer(xml):
        letters.add(address[1])
        rows = max(rows, int(address[2]))
    last = max(letters, key=lambda column: (len(column), column))
    columns = sum((letter - 64) * 26**place for place, letter in enumerate(last[::-1]))
    if rows * columns > MOST_CELLS:
        raise ValueError(
            _(
                "A sheet reaches row {rows} and column {column}, and the limit is {limit} cells. "
                "Delete any stray cells far from the table."
            ).format(rows=rows, column=last.decode(), limit=MOST_CELLS)
        )


def _check_formulas(xml: bytes) -> None:
    """Programs write formulas without results, and those would read as empty cells."""
    if b"<f" in xml and (found := BARE_FORMULA.search(xml)):
        raise ValueError(
            _(
                "The formula in cell {cell} has no saved result. Open the workbook in a "
                "spreadsheet program and save it again."
            ).format(cell=found[1].decode())
        )


def _choose(book: CalamineWorkbook, name: str | None) -> CalamineSheet:
    if name is not None:
        if name not in book.sheet_names:
            raise ValueError(
                _("There is no sheet “{sheet}”. The sheets are {sheets}.").format(
                    sheet=name, sheets=listing(book.sheet_names)
                )
            )
        return book.get_sheet_by_name(name)
    shown = (
        book.get_sheet_by_name(about.name)
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    )
    filled = [sheet for sheet in shown if sheet.height]
    if not filled:
        raise no_data()
    tables = [sheet for sheet in filled if _holds_values(sheet)] or filled
    if len(tables) > 1:
        raise ValueError(
            _('The workbook has the sheets {sheets}. Pick one, as in sheet="{first}".').format(
                sheets=listing(sheet.name for sheet in tables), first=tables[0].name
            )
        )
    return tables[0]


def _holds_values(sheet: CalamineSheet) -> bool:
    """False for a sheet of notes."""
    return any(is_value(_as_typed(cell)) for row in sheet.iter_rows() for cell in row)


def _rows(sheet: CalamineSheet) -> list[list[Any]]:
    """A cell that is merged down a column belongs to each of its rows."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return rows


def _as_typed(cell: Any) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return " ".join(str(cell).splitlines())  # so that line numbers are the sheet's row numbers
