"""Run one worker in a scratch folder, hold it to the limits, and leave no process behind."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from gdlab.errors import UsageError
from labhelpers.language import _

START_SECONDS = 120  # for Python and NumPy to load, before any code of the student's runs
LONGEST_REPORT = 20 * 10**6
TICK = 0.03

_START_WORKER = (
    "from pathlib import Path; from gdlab.grading.worker import main; "
    "main(Path('../job.json'), Path('../report.jsonl').resolve())"
)


@dataclass(frozen=True)
class Limits:
    seconds: float = 20
    megabytes: float = 1000


class Workshop:
    """Runs workers, from any number of threads, until it is closed."""

    def __init__(self, folder: Path, limits: Limits) -> None:
        self.folder, self.limits = folder, limits
        self.closed = threading.Event()

    def check_start(self) -> None:
        """Fail now, so that a fault of the set-up is not written down as every student's zero."""
        lines, reason = self.run({"steps": [], "exercises": [], "seed": 0, "skip": []}, {})
        if not lines:
            raise UsageError(f"Python could not run even an empty notebook. {reason}")

    def run(self, job: Mapping[str, Any], scripts: Mapping[str, bytes]) -> tuple[list[bytes], str]:
        """The lines of the worker's report, and what to say if it turns out to be unfinished."""
        with TemporaryDirectory(dir=self.folder, ignore_cleanup_errors=True) as name:
            home = Path(name)
            (home / "work").mkdir()
            for file, content in scripts.items():
                with suppress(OSError):  # such as a name that this system does not allow
                    (home / "work" / file).write_bytes(content)
            (home / "job.json").write_text(json.dumps({**job, "grader": os.getpid()}), "utf-8")
            with (home / "report.jsonl").open("w+b") as report:
                reason = self._supervise(home, report.fileno(), len(job["steps"]))
                return report.read(LONGEST_REPORT).splitlines(), reason

    def _supervise(self, home: Path, report: int, steps: int) -> str:
        earlier = set(psutil.pids())
        worker = psutil.Popen(
            [sys.executable, "-P", "-c", _START_WORKER],
            cwd=home / "work",
            env=self._environment(home),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        family = {worker}
        try:
            return self._watch(worker, family, report, steps)
        finally:
            _kill_all(family, home, earlier)
            worker.wait()

    def _watch(self, worker: psutil.Popen, family: set[Any], report: int, steps: int) -> str:
        size, deadline = 0, time.monotonic() + START_SECONDS
        extensions = 3 * steps + 1  # as many lines as an honest report can have
        while worker.poll() is None and not self.closed.wait(TICK):
            if extensions and size != (size := os.fstat(report).st_size):
                deadline, extensions = time.monotonic() + self.limits.seconds, extensions - 1
            if time.monotonic() > deadline:
                text = _("It ran past the time limit of {seconds:g} s.")
                return text.format(seconds=self.limits.seconds)
            with suppress(psutil.Error):
                family.update(worker.children(recursive=True))
            if sum(map(_memory, family)) > self.limits.megabytes * 1e6:
                text = _("It went past the memory limit of {megabytes:g} MB.")
                return text.format(megabytes=self.limits.megabytes)
        return _("The Python kernel died.")

    def _environment(self, home: Path) -> dict[str, str]:
        """Only what Python needs in order to start; none of the instructor's own variables."""
        prefix, here = Path(sys.prefix), Path.cwd()
        programs = [Path(sys.executable).parent, prefix / "Library" / "bin", os.defpath]
        packages = [
            *(p for p in sys.path if Path(p).resolve() != here),
            str(Path(__file__).parents[2]),
        ]
        return {
            **{name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ},
            **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"], str(home)),
            **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "PYTHONUTF8"], "1"),
            "PATH": os.pathsep.join(map(str, programs)),
            "PYTHONPATH": os.pathsep.join(str(Path(path).resolve()) for path in packages),
            "MPLBACKEND": "Agg",
            "MPLCONFIGDIR": str(self.folder / "matplotlib"),  # its font list is slow to build
        }


def _memory(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


def _kill_all(family: set[Any], home: Path, earlier: set[int]) -> None:
    """A process that has detached itself is still known by the home folder that it inherited."""
    while family:
        for process in family:
            with suppress(psutil.Error):
                process.kill()
        family = set()
        for pid in set(psutil.pids()) - earlier:
            with suppress(psutil.Error, OSError):
                if (process := psutil.Process(pid)).environ().get("HOME") == str(home):
                    family.add(process)
