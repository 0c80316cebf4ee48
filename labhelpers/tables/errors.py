"""What goes into a message about a table."""

from itertools import islice
from typing import Any

from labhelpers.language import _

LONGEST_QUOTE = 60


class Doubt(Exception):
    """A problem in one row of the data. Whoever knows that row's line turns it into a message."""

    def __init__(self, sentence: str, row: int, **fields: Any) -> None:
        self.sentence, self.row, self.fields = sentence, int(row), fields

    def at(self, line: int) -> ValueError:
        fields = {name: shorten(value) for name, value in self.fields.items()}
        return ValueError(self.sentence.format(line=line, **fields))


def no_data() -> ValueError:
    return ValueError(_("The file has no rows of data."))


def shorten(value: Any) -> str:
    text = str(value)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def listing(values: Any, most: int = 12) -> str:
    """The first few values, each in quotation marks."""
    quoted = [f"“{shorten(value)}”" for value in islice(values, most + 1)]
    return ", ".join(quoted[:most] + ["…"] * (len(quoted) > most))
