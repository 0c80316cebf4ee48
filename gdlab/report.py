"""`gdlab report`: turn a learner's notebooks into one printable lab report."""

import argparse
from pathlib import Path

from tqdm import tqdm

from gdlab.cells import errors_in
from gdlab.errors import UsageError
from gdlab.pages import in_language
from gdlab.reporting.choice import keep_chosen_data
from gdlab.reporting.execution import run_again
from gdlab.reporting.page import SIGNATURE, report_page
from gdlab.reporting.reading import read_work
from labhelpers.language import LANGUAGES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "notebooks",
        metavar="NOTEBOOK",
        nargs="+",
        type=Path,
        help="your saved notebooks, or a folder of them; a copy of each is run from the top",
    )
    parser.add_argument(
        "--out",
        metavar="FILE",
        type=Path,
        default=Path("report.html"),
        help="where to write (default: report.html)",
    )
    parser.add_argument("--name", default="", help="your name, for the first page")
    parser.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=int,
        default=30,
        help="for one cell (default: %(default)s)",
    )
    parser.add_argument(
        "--lang", choices=LANGUAGES, help="language of the headings (default: the notebook's)"
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.time_limit < 1:
        raise UsageError("--time-limit must be at least 1 second")
    out = arguments.out.expanduser().resolve()
    check_destination(out)
    works = [read_work(path) for path in notebook_files(arguments.notebooks)]
    out.parent.mkdir(parents=True, exist_ok=True)
    with in_language(arguments.lang or works[0].language):
        reruns = [
            keep_chosen_data(work, run_again(work, arguments.time_limit))
            for work in tqdm(works, unit="notebook", leave=False, disable=None)
        ]
        page = report_page(works, reruns, arguments.name)
    out.write_text(page, encoding="utf-8", errors="replace")
    for work, rerun in zip(works, reruns, strict=True):
        if errors := [error for cell in rerun.cells for error in errors_in(cell)]:
            print(f"{work.path.name} has errors, which the report shows. The first: {errors[0]}")
    print(f"Wrote {out}. Open it in a browser to read it, or to print it to PDF.")


def check_destination(out: Path) -> None:
    if out.is_dir():
        raise UsageError(f"{out} is a folder; give --out a file name, such as report.html")
    if out.exists():
        with out.open("rb") as file:
            if file.read(len(SIGNATURE)) != SIGNATURE.encode():
                raise UsageError(f"{out} is not an earlier report; choose another file with --out")


def notebook_files(paths: list[Path]) -> list[Path]:
    """Each notebook once. A `*` is expanded here, since Windows' shells leave it alone."""
    files: list[Path] = []
    for path in map(Path.expanduser, paths):
        if path.is_file():
            found = [path]
        else:
            found = sorted(path.glob("*.ipynb") if path.is_dir() else path.parent.glob(path.name))
        if not found:
            raise UsageError(f"found no notebook at {path}")
        files += [file.resolve() for file in found]
    return list(dict.fromkeys(files))
