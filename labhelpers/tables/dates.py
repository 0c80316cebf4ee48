"""A column of text as dates."""

import re

import numpy as np
import pandas as pd

from labhelpers.language import _
from labhelpers.tables.cells import DATE
from labhelpers.tables.errors import Doubt

YEAR_LAST = re.compile(r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
YEAR_FIRST = re.compile(r"^(\d{4})[/.年](\d\d?)[/.月](\d\d?)日?")


def read_dates(name: str, cells: np.ndarray, dayfirst: bool | None) -> np.ndarray | None:
    """The distinct `cells` as dates, or None unless every one of them is a date."""
    if not all(DATE.fullmatch(cell) for cell in cells):
        return None
    text = [YEAR_FIRST.sub(r"\1-\2-\3", cell) if cell[4] != "-" else cell for cell in cells]
    if not any(YEAR_LAST.match(cell) for cell in text):
        return _parse(text)
    day_first, month_first = (
        _parse([YEAR_LAST.sub(order, cell) for cell in text])
        for order in (r"\3-\2-\1", r"\3-\1-\2")
    )
    if dayfirst is not None:
        return day_first if dayfirst else month_first
    if day_first is None or month_first is None or np.array_equal(day_first, month_first):
        return month_first if day_first is None else day_first
    first = np.argmax(day_first != month_first)
    raise Doubt(
        _(
            "Line {line} has “{value}” in column “{column}”, and nothing shows whether the day or "
            "the month comes first. Pass dayfirst=True or dayfirst=False."
        ),
        first,
        value=cells[first],
        column=name,
    )


def _parse(text: list[str]) -> np.ndarray | None:
    """Times with a zone become UTC. None if some date does not exist."""
    # pandas would swap an impossible month with the day, which hides the order.
    if any(re.match(r"\d{4}-(1[3-9]|[2-9]\d)", cell) for cell in text):
        return None
    for style in ("ISO8601", "mixed"):
        dates = pd.to_datetime(text, format=style, utc=True, errors="coerce")
        if not dates.hasnans:
            return dates.tz_localize(None).as_unit("us").to_numpy()
    return None
