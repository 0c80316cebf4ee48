"""The keywords of `read_table`, checked."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Literal

Header = int | Literal["auto"] | None


@dataclass(frozen=True)
class Options:
    header: Header
    separator: str | None
    decimal: str | None
    dayfirst: bool | None
    missing: set[str]
    text: set[str]
    skip: set[int]
    totals: bool

    def __post_init__(self) -> None:
        if self.header not in ("auto", None) and not _is_line(self.header):
            raise ValueError(f"header must be a line, counted from 1, or None, not {self.header!r}")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise ValueError(f"separator must be one character, not {self.separator!r}")
        if self.decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {self.decimal!r}')
        if not all(map(_is_line, self.skip)):
            raise ValueError(f"skip must list lines, counted from 1, not {self.skip!r}")


def as_set(values: Any) -> set[Any]:
    """Several values, or one on its own."""
    return set(values) if isinstance(values, Iterable) and not isinstance(values, str) else {values}


def _is_line(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= 1
