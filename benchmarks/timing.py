"""Time things side by side, and print the result as a row of a Markdown table."""

import statistics
import time
from collections.abc import Callable

from labhelpers.rounding import significant

HEADER = "| Work | Course | Peer | Peer ÷ course | Notes |\n|---|--:|--:|--:|---|"


def medians(*jobs: Callable[[], object], repeats: int = 5) -> list[float]:
    """Each job's median seconds. They take turns, so that a busy moment slows them all."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(repeats):
        for job, own in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]


def duration(seconds: float) -> str:
    amount, unit = (seconds, "s") if seconds >= 0.9995 else (1000 * seconds, "ms")
    return f"{significant(amount, 3):g} {unit}"


def report(work: str, ours: float, peer: float | None = None, notes: str = "") -> None:
    versus = f"{duration(peer)} | {significant(peer / ours, 3):g}" if peer else " | "
    print(f"| {work} | {duration(ours)} | {versus} | {notes} |", flush=True)
