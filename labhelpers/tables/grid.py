"""The separator and the columns of a table, judged from the top of its file."""

import re
from dataclasses import dataclass
from functools import cached_property

from labhelpers.tables.cells import is_value, is_word
from labhelpers.tables.records import SPACES, Record, records

SEPARATORS = ("\t", ";", ",", "|", "，", SPACES)  # in order of preference
SAMPLE_CELLS = 2000


@dataclass(frozen=True)
class Grid:
    """The top of a file, split by one separator."""

    separator: str
    rows: list[Record]

    @cached_property
    def _by_width(self) -> dict[int, list[Record]]:
        groups: dict[int, list[Record]] = {}
        plain = [row for row in self.rows if not row.starts_like_comment]
        for row in plain if len(plain) > 1 else self.rows:
            groups.setdefault(len(row.cells), []).append(row)
        return groups

    @cached_property
    def _scores(self) -> dict[int, tuple[float, bool, int]]:
        """For each width: the characters that its rows spend on values, and how many they are."""
        scores = {}
        for width, rows in self._by_width.items():
            sample = _spread(rows, SAMPLE_CELLS // 4)
            values = sum(len(cell) + 1 for row in sample for cell in row.cells if is_value(cell))
            scores[width] = (values * len(rows) / len(sample), width > 1, len(rows))
        return scores

    @cached_property
    def width(self) -> int:
        return max(self._scores, key=self._scores.__getitem__)

    @property
    def score(self) -> tuple[float, bool, int]:
        return self._scores[self.width]

    @cached_property
    def sample(self) -> list[Record]:
        return _spread(self._by_width[self.width], SAMPLE_CELLS)

    @cached_property
    def narrowest(self) -> int:
        """The width without the empty columns that trailing separators add."""
        return max(row.filled for row in self._by_width[self.width])

    @cached_property
    def value_columns(self) -> list[int]:
        """The columns that hold mainly numbers or dates, judged on the rows that hold any."""
        rows = [row.cells for row in self.sample if any(map(is_value, row.cells))]
        if 10 * len(rows) < len(self.sample) and len(self._by_width) == 1:
            return []
        balance = [0.0] * self.width
        for cells in rows:
            for column, cell in enumerate(cells):
                balance[column] += 2 * is_value(cell) - 1.5 * is_word(cell)
        return [column for column in range(self.width) if balance[column] > 0]

    def fits(self, row: Record) -> bool:
        return len(row.cells) >= self.narrowest and row.filled <= self.width

    def tally(self, row: Record) -> tuple[int, int]:
        """How many values and how many words a row has in the columns of values."""
        cells = [row.cells[column] for column in self.value_columns if column < len(row.cells)]
        return sum(map(is_value, cells)), sum(map(is_word, cells))

    def is_data(self, row: Record) -> bool:
        values, words = self.tally(row)
        return self.fits(row) and values > 0 and not words

    def is_comment(self, row: Record) -> bool:
        """A row that starts with # may still be data: #1, #N/A, #FF0000."""
        if not row.starts_like_comment:
            return False
        if re.match(r"#\w", row.cells[0]) and not is_value(row.cells[0][1:]):
            return not self.fits(row) or (row.filled == 1 and 0 in self.value_columns)
        return not self.is_data(row) or bool(re.match(r"\W+ ", row.cells[0]))


def find_grid(top: bytes, separator: str | None) -> Grid:
    if separator:
        return Grid(separator, list(records(top, separator)))
    grids, failure = [], None
    for candidate in SEPARATORS:
        if candidate.encode() in top or candidate == ",":
            try:
                grids.append(Grid(candidate, list(records(top, candidate))))
            except ValueError as error:
                failure = error
    grids = [grid for grid in grids if grid.rows and not _cuts_through_cells(grid, grids)]
    if not grids:
        if failure:
            raise failure
        return Grid(",", [])
    # Scores come from samples, so a later separator has to win clearly.
    grids.sort(key=lambda grid: grid.width == 1)
    best = grids[0]
    for grid in grids[1:]:
        if grid.score[0] > 1.2 * best.score[0] and (grid.width > 1 or _is_ragged(best, grid)):
            best = grid
        elif not best.score[0] and grid.score > best.score:
            best = grid
    return best


def _is_ragged(grid: Grid, single_column: Grid) -> bool:
    return grid.score[2] < single_column.score[2] or grid.separator in (",", SPACES)


def _cuts_through_cells(grid: Grid, rivals: list[Grid]) -> bool:
    """Whether splitting at spaces would merely break up the text of another separator's cells."""
    return grid.separator == SPACES and any(
        rival.rows
        and rival is not grid
        and (rival.width > 1 or grid.width > len(grid.rows[0].cells) == 1 and not grid.score[0])
        and rival.score[2] >= 0.8 * grid.score[2]
        and rival.score[0] >= 0.5 * grid.score[0]
        for rival in rivals
    )


def _spread(rows: list[Record], cells: int) -> list[Record]:
    """Evenly spaced rows that hold about this many cells."""
    wanted = max(cells // len(rows[0].cells), 20)
    return rows[:: max(len(rows) // wanted, 1)]
