"""A progress bar for a call that turns out to be slow: the only thing that the math shows."""

from collections.abc import Iterator, Sequence
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
PATIENCE = 2.0  # seconds


def progress(items: Sequence[Item]) -> Iterator[Item]:
    """`items`, with a bar on stderr once they have taken a while. TQDM_DISABLE=1 hides it."""
    started = monotonic()
    for done, item in enumerate(items):
        if monotonic() - started >= PATIENCE:
            from tqdm import tqdm  # takes longer to import than most calls take to run

            yield from tqdm(items[done:], initial=done, total=len(items), leave=False)
            return
        yield item
