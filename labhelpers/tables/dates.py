"""A column of text as dates."""

import re

import numpy as np
import pandas as pd

from labhelpers.language import _
from labhelpers.tables.cells import DATE, NINES
from labhelpers.tables.errors import Doubt

YEAR_LAST = re.compile(r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4})", re.MULTILINE)
YEAR_FIRST = re.compile(r"^(\d{4})[/.年](\d\d?)[/.月](\d\d?)日?", re.MULTILINE)
NO_MONTH = re.compile(r"-(?<=\d{4}-)(1[3-9]|[2-9]\d)")


def read_dates(name: str, cells: np.ndarray, dayfirst: bool | None) -> np.ndarray | None:
    """The distinct `cells` as dates, or None unless every one of them is a date."""
    if not DATE.fullmatch(cells[0]):
        return None
    lines = "\n".join(cells.tolist())
    outlines = set(lines.translate(NINES).split("\n"))
    if lines.count("\n") >= len(cells) or not all(map(DATE.fullmatch, outlines)):
        return None
    if any(map(YEAR_FIRST.match, outlines)):
        lines = YEAR_FIRST.sub(r"\1-\2-\3", lines)
    if not any(map(YEAR_LAST.match, outlines)):
        return _parse(lines)
    day_first, month_first = (_parse(YEAR_LAST.sub(to, lines)) for to in (r"\3-\2-\1", r"\3-\1-\2"))
    if dayfirst is not None:
        return day_first if dayfirst else month_first
    if day_first is None or month_first is None or np.array_equal(day_first, month_first):
        return month_first if day_first is None else day_first
    first = int(np.argmax(day_first != month_first))
    raise Doubt(
        _(
            "Line {line} has “{value}” in column “{column}”, and nothing shows whether the day or "
            "the month comes first. Pass dayfirst=True or dayfirst=False."
        ),
        first,
        value=cells[first],
        column=name,
    )


def _parse(lines: str) -> np.ndarray | None:
    """Times with a zone become UTC. None if some date does not exist."""
    # pandas would swap an impossible month with the day, which hides the order.
    if NO_MONTH.search(lines):
        return None
    for style in ("ISO8601", "mixed"):
        dates = pd.to_datetime(
            lines.split("\n"), format=style, utc=True, errors="coerce", cache=False
        )
        if not dates.hasnans:
            return dates.tz_localize(None).as_unit("us").to_numpy()
    return None
