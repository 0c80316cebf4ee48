"""Quick checks for what pandas passes over in silence. A false alarm costs only time."""

import numpy as np

from labhelpers.tables.records import SPACES
from labhelpers.tables.tidying import Tidier

STRETCH = 2**18  # bytes that stay in the processor's cache from one step to the next


def is_regular(columns: list[np.ndarray], text: bytes, tidier: Tidier) -> bool:
    """Whether `text`, read as `columns`, is full rows with no comment or heading among them."""
    grid, header = tidier.grid, tidier.header
    words = {
        column: "\0".join(["", *cells.tolist(), ""])
        for column, cells in enumerate(columns)
        if cells.dtype == object
    }
    if b"\0" in text or text.endswith(b"\x1a"):
        return False
    if any("\n" in cells or "\r" in cells or _starts(cells, ' "') for cells in words.values()):
        return False
    if any(_starts(words.get(0, ""), mark) for mark in ("#", "//", "%", "```")):
        return False
    if header and grid.tally(header)[0] and header.text.strip().encode() in text:
        return False

    # A row with no plain number at all may be empty, a ruled line or a heading once more.
    numbers = [cells for cells in columns if cells.dtype != object]
    suspects = np.flatnonzero(np.isnan(numbers[0])) if numbers else np.arange(len(columns[0]))
    for cells in numbers[1:]:
        suspects = suspects[np.isnan(cells[suspects])]
    openings = columns[min(words)][suspects] if words else [""] * len(suspects)
    if any(map(tidier.may_open_other_row, set(openings))):
        return False

    # pandas fills a short row up with gaps. If the last column has any, count the separators.
    last = len(columns) - 1
    if not ("\0\0" in words[last] if last in words else np.isnan(columns[last]).any()):
        return True
    cell_count = len(columns) * len(columns[0])
    inside = sum(cells.count(grid.separator) for cells in words.values())
    if grid.separator == SPACES:
        is_solid = np.frombuffer(text, dtype=np.uint8) > ord(" ")
        runs = np.count_nonzero(is_solid[1:] > is_solid[:-1]) + is_solid[0]
        return not inside and runs == cell_count
    if b"\r" in text and f"\r{grid.separator}".encode() in text:
        return False  # after a lone CR, pandas can lose an empty first cell
    return count(text, grid.separator) - inside == cell_count - len(columns[0])


def _starts(cells: str, opening: str) -> bool:
    return opening[-1] in cells and "\0" + opening in cells  # one character is found much faster


def count(text: bytes, character: str) -> int:
    """Like `bytes.count`, but faster, and other threads can run meanwhile."""
    codes = np.frombuffer(text, dtype=np.uint8)
    parts = (codes[start : start + STRETCH] for start in range(0, len(codes), STRETCH))
    return sum(int(np.count_nonzero(part == ord(character))) for part in parts)


def looks_whole(values: np.ndarray) -> bool:
    return not np.any(np.floor(values[:200]) < values[:200])


def has_padded_number(text: bytes) -> bool:
    """Whether some cell may be all digits and start with a needless zero."""
    codes = np.frombuffer(text, dtype=np.uint8)
    found = [np.array([-1] if text[:1] == b"0" and text[1:2].isdigit() else [], dtype=int)]
    for start in range(0, len(codes), STRETCH):
        part = codes[start : start + STRETCH + 2]
        # Decimals, exponents, dates and times have such zeros too, but beside one of . - / :
        is_edge = (part[:-2] - np.uint8(ord("-"))) > ord(":") - ord("-")
        found.append(
            start + np.flatnonzero(is_edge & (part[1:-1] == ord("0")) & _is_digit(part[2:]))
        )
    ends = np.concatenate(found) + 2
    while len(ends):
        if ends[-1] == len(codes):
            return True
        is_running = _is_digit(codes[ends])
        if not np.isin(codes[ends[~is_running]], list(b".-/:")).all():
            return True
        ends = ends[is_running] + 1
    return False


def _is_digit(codes: np.ndarray) -> np.ndarray:
    return codes - np.uint8(ord("0")) < 10
