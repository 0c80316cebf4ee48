"""Slider to painted picture, in real JupyterLab. Peer: `interact`, unless named."""

import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import psutil
from playwright.sync_api import Page

from benchmarks.browser import Lab, jupyterlab
from benchmarks.timing import report

HERE = Path(__file__).resolve().parent
SETUP = (
    f"import sys; sys.path.append({str(HERE.parent)!r})\n"
    "import numpy as np, labhelpers as lab\nfrom benchmarks import peers\n"
)
EXPLORERS = {
    **{
        name: f"lab.explore_{name}()"
        for name in ("quartic", "outcomes", "houses", "sgd", "seeds", "momentum", "batches")
    },
    "function of x": "lab.explore_function(lambda x: x**2 / 4 + np.sin(3 * x), 4.5)",
    "function of x, y": "lab.explore_function(lambda x, y: np.cosh(x - y) + x**4, (1, -1))",
}


@contextmanager
def scene(lab: Lab, code: str) -> Iterator[Page]:
    with lab.notebook(SETUP + code) as page:
        page.wait_for_selector(".noUi-target")
        page.wait_for_selector(".jp-Cell-outputArea :is(img, path.line)", state="attached")
        page.wait_for_timeout(1000)
        yield page


def move(page: Page, count: int, pause: float = 60) -> dict[str, Any]:
    # Steps of the golden ratio cover the range evenly, and never land twice on one notch running.
    positions = 0.05 + 0.8 * (np.arange(1, count + 1) * 0.618034 % 1)
    script = (HERE / "probe.js").read_text(encoding="utf-8")
    return page.evaluate(script, {"positions": positions.tolist(), "pause": pause})


def latency(lab: Lab, code: str) -> tuple[float, int]:
    """The median seconds of 40 moves, after 3 to warm up, and the number of blank frames."""
    with scene(lab, code) as page:
        result = move(page, 43)
    return statistics.median(result["times"][3:]), result["blanks"]


def kernel_megabytes() -> float:
    family = psutil.Process().children(recursive=True)
    alive = [p for p in family if p.status() != psutil.STATUS_ZOMBIE]
    kernels = [p for p in alive if "ipykernel_launcher" in p.cmdline()]
    return max(kernels, key=psutil.Process.create_time).memory_info().rss / 1e6


def latency_and_growth(lab: Lab, code: str) -> tuple[float, str]:
    with scene(lab, code) as page:
        timed, before = move(page, 43), kernel_megabytes()
        blanks = timed["blanks"] + move(page, 1000, pause=0)["blanks"]
        growth = kernel_megabytes() - before
    return statistics.median(timed["times"][3:]), f"{blanks} blank, {growth:+.1f} MB in 1000 moves"


def run() -> None:
    with TemporaryDirectory() as scratch, jupyterlab(Path(scratch)) as lab:
        for name, code in EXPLORERS.items():
            ours, notes = latency_and_growth(lab, code)
            report(
                f"Explorer: {name}", ours, latency(lab, f"peers.with_interact({code})")[0], notes
            )
            if name == "quartic":
                report(
                    "The same", ours, latency(lab, "peers.quartic_in_bqplot()")[0], "peer: bqplot"
                )
