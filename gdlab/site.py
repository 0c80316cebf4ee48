"""`gdlab site`: build both editions of the course as a static web site."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from gdlab import course
from gdlab.website.edition import build_edition
from gdlab.website.publishing import publish, refuse_to_replace
from labhelpers.language import LANGUAGES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="where to write the site")


def run(arguments: argparse.Namespace) -> None:
    folder = arguments.folder.expanduser().resolve()
    folder.mkdir(parents=True, exist_ok=True)
    refuse_to_replace(folder, ["index.html"])  # the likeliest clash, found before the slow part
    print("Building both editions.", flush=True)
    with TemporaryDirectory() as name:
        built = Path(name)
        # Sphinx keeps its language in global state, so each edition gets a new process.
        with ProcessPoolExecutor(mp_context=get_context("spawn"), max_tasks_per_child=1) as pool:
            editions = [
                pool.submit(build_edition, course.lessons(language), language, built)
                for language in LANGUAGES
            ]
        for edition in editions:
            edition.result()
        (built / ".nojekyll").touch()  # or GitHub Pages would leave out the _static folders
        publish(built, folder)
    print(f"Wrote {folder / 'index.html'}")
