"""Run a copy of a notebook from the top, so that each output and verdict belongs to its code."""

import logging
import os
import re
import subprocess
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_output

from gdlab.cells import errors_in
from gdlab.errors import UsageError
from gdlab.reporting import probe
from gdlab.reporting.reading import Work
from labhelpers.exercises import EXERCISES, Verdict
from labhelpers.language import _, current_language

DEFINES = re.compile(r"^def +(\w+)", re.MULTILINE)
ASSIGNS = re.compile(r"^(\w+) *=(?!=)", re.MULTILINE)
CHECKS = re.compile(r"\bcheck\(\s*(\w+)")
SILENT = logging.Logger("report", logging.CRITICAL)  # what goes wrong is told in the report


@dataclass
class Rerun:
    cells: list[NotebookNode]  # one for each of the learner's cells
    verdicts: dict[str, Verdict]
    as_saved: set[int] = field(default_factory=set)  # cells that show their saved outputs


class CellStopped(Exception):
    """The kernel cannot go on. The arguments are the cell's place and the reason."""


def run_again(work: Work, seconds: int) -> Rerun:
    """A cell that hangs or kills the kernel is left out of a new run, and costs only itself."""
    stopped: dict[int, str] = {}
    while True:
        try:
            return attempt(work, seconds, stopped)
        except CellStopped as error:
            place, reason = error.args
            if place in stopped:  # an earlier cell has left something running
                raise UsageError(f"{work.path.name} cannot be run: {reason}") from error
            stopped[place] = reason


def attempt(work: Work, seconds: int, stopped: dict[int, str]) -> Rerun:
    cells = deepcopy(work.cells)
    queue: list[tuple[int, NotebookNode]] = []  # what to run, and on behalf of which cell
    findings: dict[int, NotebookNode] = {}
    for place, cell in enumerate(cells):
        if cell.cell_type != "code":
            continue
        cell.outputs, cell.metadata = [], NotebookNode(tags=cell.metadata.get("tags", []))
        if defined := exercises_in(cell, DEFINES):
            queue.append((place, probe_cell("forget", defined)))
        if place in stopped:
            cell.outputs = [new_output("error", ename="", evalue=stopped[place], traceback=[])]
            continue
        queue.append((place, cell))
        if touched := exercises_in(cell, DEFINES, ASSIGNS, CHECKS):
            findings[place] = probe_cell("publish", touched, current_language())
            queue.append((place, findings[place]))
    execute(work, queue, seconds)
    return Rerun(cells, last_verdicts(work, cells, findings))


def exercises_in(cell: NotebookNode, *patterns: re.Pattern[str]) -> list[str]:
    names = {name for pattern in patterns for name in pattern.findall(cell.source)}
    return sorted(names & EXERCISES.keys())


def probe_cell(function: str, names: list[str], *more: str) -> NotebookNode:
    module = f"__import__('importlib').import_module({probe.__name__!r})"
    return new_code_cell(f"{module}.{function}({names!r}, globals(), *{more!r})")


def execute(work: Work, queue: list[tuple[int, NotebookNode]], seconds: int) -> None:
    running = 0

    def note_place(cell_index: int, **_cell: Any) -> None:
        nonlocal running
        running = queue[cell_index][0]

    client = NotebookClient(
        new_notebook(),
        # With no kernels to choose from, Jupyter uses this Python, which has the course.
        km=AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[])),
        timeout=seconds,
        allow_errors=True,
        coalesce_streams=True,
        store_widget_state=False,
        shutdown_kernel="immediate",
        skip_cells_with_tag="",
        on_cell_start=note_place,
        log=SILENT,
    )
    client.nb.cells = [cell for _place, cell in queue]
    try:
        client.execute(
            cleanup_kc=True,
            cwd=str(work.path.parent),
            env={**os.environ, "TQDM_DISABLE": "1"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
    except CellTimeoutError as error:
        reason = _("This cell ran for more than {seconds} s, so it was stopped and left out.")
        raise CellStopped(running, reason.format(seconds=seconds)) from error
    except DeadKernelError as error:
        raise CellStopped(running, _("This cell killed the kernel, so it was left out.")) from error


def last_verdicts(
    work: Work, cells: list[NotebookNode], findings: dict[int, NotebookNode]
) -> dict[str, Verdict]:
    """For each exercise of the lesson, and any other that is checked, its last answer's verdict."""
    code = {place: cell for place, cell in enumerate(cells) if cell.cell_type == "code"}
    checked = {name for cell in code.values() for name in exercises_in(cell, CHECKS)}
    verdicts = {
        name: Verdict(name, "unattempted", _("The notebook has no answer under this name."))
        for name, exercise in EXERCISES.items()
        if exercise.lesson == work.lesson or name in checked
    }
    # In the notebook's order, with any that are missing from it at the end.
    met = [name for cell in code.values() for name in exercises_in(cell, DEFINES, CHECKS)]
    wanted = [name for name in [*met, *verdicts] if name in verdicts]
    for place, cell in code.items():
        for name in exercises_in(cell, DEFINES):
            cause = _("The cell with this answer did not run to its end.")
            verdicts[name] = Verdict(name, "crashed", cause, "\n".join(errors_in(cell)))
        for output in findings[place].outputs if place in findings else []:
            for name, fields in output.get("data", {}).get(probe.VERDICTS, {}).items():
                verdicts[name] = Verdict(**fields)
    return {name: verdicts[name] for name in wanted}
