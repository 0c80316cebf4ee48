"""The report as one HTML page."""

import platform
from collections.abc import Sequence
from datetime import date
from importlib.metadata import version

from markupsafe import Markup

from gdlab.pages import render
from gdlab.reporting.execution import Rerun
from gdlab.reporting.outputs import FORMATTER
from gdlab.reporting.reading import Work
from gdlab.reporting.sections import chapter_of

SIGNATURE = "<!doctype html><!-- gdlab report -->"  # only a file that starts so is ever replaced
PACKAGES = ("gdlab", "numpy", "pandas", "matplotlib", "scikit-learn", "jupyterlab")


def report_page(works: Sequence[Work], reruns: Sequence[Rerun], name: str) -> str:
    page = render(
        "gdlab.reporting",
        "report.html",
        chapters=list(map(chapter_of, works, reruns)),
        name=name,
        date=date.today().isoformat(),
        system=f"{platform.system()} ({platform.machine()})",
        python=platform.python_version(),
        packages=[f"{package} {version(package)}" for package in PACKAGES],
        code_colours=Markup("\n".join(FORMATTER.get_token_style_defs(".code"))),
    )
    return f"{SIGNATURE}\n{page}\n"
