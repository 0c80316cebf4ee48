"""The separator and the columns of a table, judged from the top of its file."""

import re
from dataclasses import dataclass
from functools import cached_property

from labhelpers.tables.cells import is_value, is_word
from labhelpers.tables.errors import no_data
from labhelpers.tables.records import SPACES, OpenQuote, Record, records
from labhelpers.tables.source import Content

SEPARATORS = ("\t", ";", ",", "|", "，", SPACES)  # in order of preference
SAMPLE_CELLS = 1000
CAPTION = re.compile(r"(?i:sources?|notes?|注|数据来源)[:：]|.*[:：]$")


@dataclass(frozen=True, eq=False)
class Grid:
    """The top of a file, split by one separator."""

    separator: str
    rows: list[Record]

    @cached_property
    def full_rows(self) -> list[Record]:
        """The rows of the width that holds the most numbers. However long a preamble is, it holds
        few."""
        by_width: dict[int, list[Record]] = {}
        plain = [row for row in self.rows if not row.starts_like_comment]
        for row in plain if len(plain) > 1 else self.rows:
            by_width.setdefault(len(row.cells), []).append(row)
        return max(by_width.values(), key=lambda rows: (self.score_of(rows), len(rows)))

    @cached_property
    def score(self) -> float:
        return self.score_of(self.full_rows)

    def score_of(self, rows: list[Record]) -> float:
        """About how many characters the rows spend on numbers and dates."""
        sample = _spread(rows)
        cells = [cell for row in sample for cell in row.cells if is_value(cell)]
        if self.separator == ",":  # “4,96 271,58” is two numbers, not three
            cells = [cell for cell in cells if not re.fullmatch(r"\d+( \d{3})+", cell)]
        return sum(len(cell) + 1 for cell in cells) * len(rows) / len(sample)

    @cached_property
    def width(self) -> int:
        return len(self.full_rows[0].cells)

    @cached_property
    def reach(self) -> int:
        """The width without the empty columns that trailing separators add."""
        return max(row.reach for row in self.full_rows)

    @cached_property
    def sample(self) -> list[Record]:
        """Full rows, from the first that holds a number or a date."""
        holds_value = (any(map(is_value, row.cells)) for row in self.full_rows)
        return _spread(self.full_rows[next((i for i, yes in enumerate(holds_value) if yes), 0) :])

    @cached_property
    def value_columns(self) -> list[int]:
        """The columns that hold numbers or dates at least as often as words."""
        columns = enumerate(zip(*(row.cells for row in self.sample), strict=True))
        return [
            column
            for column, cells in columns
            if sum(map(is_value, cells)) >= max(sum(map(is_word, cells)), 1)
        ]

    def fits(self, row: Record) -> bool:
        return len(row.cells) >= self.reach and row.reach <= self.width

    def tally(self, row: Record) -> tuple[int, int]:
        """How many values and how many words a row has in the columns of values."""
        cells = [row.cells[column] for column in self.value_columns if column < len(row.cells)]
        return sum(map(is_value, cells)), sum(map(is_word, cells))

    def is_data(self, row: Record) -> bool:
        if not self.fits(row) or CAPTION.match(row.cells[0]):
            return False
        values, words = self.tally(row)
        return values > 0 and not words

    def is_comment(self, row: Record) -> bool:
        """A row that starts with # may still be data: #1, #N/A, #FF0000."""
        if not row.starts_like_comment:
            return False
        if re.match(r"#\w", row.cells[0]) and not is_value(row.cells[0][1:]):
            return not self.fits(row) or (row.reach == 1 and 0 in self.value_columns)
        return not self.is_data(row) or bool(re.match(r"\W+ ", row.cells[0]))

    def is_sentence(self, row: Record) -> bool:
        """Whether a row is spaced like prose, so that it has enough cells only by chance."""
        if self.separator == SPACES:
            return bool(re.fullmatch(r"(# )?[A-Z][a-z]+( [a-z]{2,})+\.?", row.text.strip()))
        own, usual = (re.sub(r'".*?"', "", each.text) for each in (row, self.sample[0]))
        has_phrase = any(" " in cell.lstrip("# ") for cell in row.cells)
        return has_phrase and self.separator + " " in own and self.separator + " " not in usual

    def is_prose(self, row: Record) -> bool:
        """Whether a row is a title or a remark, as opposed to data with something wrong in it."""
        first = next(filter(None, row.cells))
        if self.is_data(row) or not is_word(first):
            return False
        if re.search(r":( |$)|：", first) or (self.is_sentence(row) and not self.tally(row)[0]):
            return True
        if self.fits(row) and self.separator != SPACES:
            return row.filled == 1 or 2 * row.filled <= self.reach
        values, words = sum(map(is_value, row.cells)), sum(map(is_word, row.cells))
        return values < words or (not self.fits(row) and 0 in self.value_columns)


def find_grid(data: Content, end: int, separator: str | None) -> Grid:
    """The split of the first `end` bytes that finds the most numbers."""
    top = data[:end]
    grids: list[Grid] = []
    failure = no_data()
    for candidate in separator or [s for s in SEPARATORS if s == "," or s.encode() in top]:
        try:
            grid = Grid(candidate, list(records(data, candidate, 0, end)))
        except OpenQuote as error:
            failure = error
            continue
        if not grid.rows:
            raise no_data()
        if not any(_breaks_up_text(grid, earlier) for earlier in grids):
            grids.append(grid)
    if not grids:
        raise failure
    best, *others = sorted(grids, key=lambda grid: grid.width == 1)
    for grid in others:
        if _beats(grid, best):
            best = grid
    return best


def _beats(grid: Grid, best: Grid) -> bool:
    rows, best_rows = len(grid.full_rows), len(best.full_rows)
    if grid.width == 1:  # 1,5 and 1 200 can be single numbers, but are far more often two cells
        is_phrases = best.separator == SPACES and not best.score and rows > best_rows
        return is_phrases or (rows >= 2 * best_rows and grid.score >= best.score)
    if (best.separator, grid.separator) == ("\t", SPACES) and best.score:
        # Spaces split at tabs too, so numbers in a title would be enough to put them ahead.
        below = [r for r in grid.full_rows if r.line >= best.sample[0].line and grid.is_data(r)]
        return bool(below) and (len(below) > best_rows or grid.score_of(below) > 1.2 * best.score)
    # Scores come from samples, so a later separator has to win clearly.
    margin = 1.2 if rows >= best_rows else 3
    return grid.score > margin * best.score or (not best.score and rows > best_rows)


def _breaks_up_text(grid: Grid, rival: Grid) -> bool:
    """Whether `grid` merely splits the text inside the cells that an earlier separator finds."""
    if rival.width == 1 or len(rival.full_rows) < len(grid.full_rows):
        return False
    if grid.separator != SPACES and not rival.score:
        return False

    def is_broken(row: Record) -> bool:
        words = [cell for cell in row.cells if is_word(cell) and f'"{cell}"' not in row.text]
        return any(rival.separator in cell or rival.separator == "\t" for cell in words)

    return 2 * sum(map(is_broken, grid.sample)) > len(grid.sample)


def _spread(rows: list[Record]) -> list[Record]:
    wanted = max(SAMPLE_CELLS // len(rows[0].cells), 10)
    return rows[:: max(len(rows) // wanted, 1)]
