"""Run a learner's code so that it cannot hang, flood the page or disturb the notebook's state."""

import builtins
import ctypes
import io
import random
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from typing import NoReturn

import numpy as np

# A right answer needs about a millisecond a call. Time spent importing is not counted.
BUSY_SECONDS = 0.5
WAITING_SECONDS = 3.0
IMPORT_SECONDS = 60.0
TICK = 0.02


class Stopped(BaseException):
    """Raised inside an answer that has run for too long; `except Exception` cannot catch it."""


class AskedForInput(BaseException):
    pass


class _Sink(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


def _refuse_input(prompt: object = "") -> NoReturn:
    raise AskedForInput


@contextmanager
def quarantine(seed: int) -> Iterator[None]:
    """Silence printing, refuse input and seed the global generators, then put all of it back."""
    numpy_state, python_state = np.random.get_state(), random.getstate()  # noqa: NPY002
    hooks = builtins.input, sys.stdin, sys.breakpointhook
    builtins.input, sys.stdin = _refuse_input, io.StringIO()
    sys.breakpointhook = lambda *arguments, **options: None
    np.random.seed(seed % 2**32)  # noqa: NPY002
    random.seed(seed)
    try:
        with (
            redirect_stdout(_Sink()),
            redirect_stderr(_Sink()),
            warnings.catch_warnings(action="ignore"),
            _no_displays(),
        ):
            yield
    finally:
        builtins.input, sys.stdin, sys.breakpointhook = hooks
        np.random.set_state(numpy_state)  # noqa: NPY002
        random.setstate(python_state)


@contextmanager
def _no_displays() -> Iterator[None]:
    """An answer that plots would otherwise add a figure to the page for every case."""

    def figures() -> set[int]:
        pyplot = sys.modules.get("matplotlib.pyplot")
        return set(pyplot.get_fignums() if pyplot else ())

    capture, earlier = sys.modules.get("IPython.utils.capture"), figures()
    with capture.capture_output(stdout=False, stderr=False) if capture else nullcontext():
        yield
    for number in figures() - earlier:
        sys.modules["matplotlib.pyplot"].close(number)


def finishes(work: Callable[[], None]) -> bool:
    """Run `work` in a thread of its own, and stop it if it takes too long."""

    def run() -> None:
        try:
            work()
        except Stopped:
            return

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        return _wait_for(thread)
    finally:
        _stop(thread)


def _wait_for(thread: threading.Thread) -> bool:
    """Processor time is what counts, so that a busy computer does not fail a right answer."""
    busy = waiting = 0.0
    deadline = time.monotonic() + IMPORT_SECONDS
    while busy < BUSY_SECONDS and waiting < WAITING_SECONDS and time.monotonic() < deadline:
        clock, processor = time.monotonic(), time.process_time()
        thread.join(TICK)
        if not thread.is_alive():
            return True
        if not _is_importing(thread):
            elapsed = min(time.monotonic() - clock, 5 * TICK)  # a long pause is not its doing
            waiting += elapsed
            busy += min(elapsed, time.process_time() - processor)
    return False


def _is_importing(thread: threading.Thread) -> bool:
    frame = sys._current_frames().get(thread.ident or 0)
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None


def _stop(thread: threading.Thread) -> None:
    for _attempt in range(20):  # a bare `except:` in the loop may swallow the first few
        if not thread.is_alive():
            return
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Stopped)
        )
        thread.join(TICK / 4)
