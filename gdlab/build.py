"""`gdlab build`: regenerate and execute the notebooks of a checkout."""

import argparse
import os
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError
from nbconvert.filters import strip_ansi
from tqdm import tqdm

from gdlab.building import catalogue, pictures
from gdlab.building.execution import execute
from gdlab.building.sources import generate, source_files
from gdlab.course import edition_folder
from gdlab.errors import UsageError
from labhelpers.language import CATALOGUES, LANGUAGES
from labhelpers.plots.fonts import chinese_fonts
from labhelpers.resources import bundled

LARGEST_NOTEBOOK = 1_000_000  # bytes
COVER_LESSON, COVER_CELL = "02", "lab.explore_outcomes()"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lessons", nargs="*", type=int, help="lesson numbers (default: all)")
    parser.add_argument("--lang", choices=LANGUAGES, help="only this edition (default: all)")


def run(arguments: argparse.Namespace) -> None:
    notebooks = bundled("notebooks")
    sources = {int(source.name[:2]): source for source in source_files(notebooks)}
    if not sources:
        raise UsageError("build needs a checkout, installed with: pip install -e '.[authoring]'")
    if unknown := set(arguments.lessons) - set(sources):
        raise UsageError(f"there is no lesson {min(unknown)}")
    languages = [arguments.lang] if arguments.lang else LANGUAGES
    if "zh" in languages:
        if not chinese_fonts():
            raise UsageError("install a Chinese font to build that edition, or pass --lang en")
        update_catalogue(CATALOGUES / "zh.po", notebooks.parent)
    jobs = [(sources[n], language) for language in languages for n in arguments.lessons or sources]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda job: build_lesson(*job), jobs)
        changed = [path for path in tqdm(results, total=len(jobs), unit="notebook") if path]
    for language in languages:
        update_cover(notebooks, language)
    for path in changed:
        print(f"wrote {path.relative_to(notebooks.parent).as_posix()}")
    print(f"{len(changed)} of {len(jobs)} notebooks changed.")


def update_catalogue(path: Path, root: Path) -> None:
    text, missing = catalogue.updated(path, root)
    write_if_changed(path, text.encode())
    if missing:
        print(f"{path.name} has {missing} empty or fuzzy entries; they stay in English for now.")


def build_lesson(source: Path, language: str) -> Path | None:
    """Returns the notebook's path if it had to be rewritten."""
    target = edition_folder(source.parent.parent, language) / f"{source.stem}.ipynb"
    try:
        notebook = execute(generate(source, language))
    except CellExecutionError as error:
        raise UsageError(f"{source.name} ({language}): {strip_ansi(str(error))}") from error
    with suppress(OSError, ValueError):  # a new lesson, or one that a merge has broken
        pictures.keep_unchanged(notebook, nbformat.read(target, as_version=4))
    text = nbformat.writes(notebook) + "\n"
    if len(text.encode()) >= LARGEST_NOTEBOOK:
        raise UsageError(f"{target.name} would pass 1 MB: use fewer or simpler figures")
    return target if write_if_changed(target, text.encode()) else None


def update_cover(notebooks: Path, language: str) -> None:
    """The README's picture is the stored picture of one explorer."""
    for path in edition_folder(notebooks, language).glob(f"{COVER_LESSON}_*.ipynb"):
        (cell,) = [c for c in nbformat.read(path, as_version=4).cells if c.source == COVER_CELL]
        picture = b64decode(cell.outputs[0].data["image/png"])
        write_if_changed(notebooks.parent / "docs" / f"cover-{language}.png", picture)


def write_if_changed(path: Path, content: bytes) -> bool:
    if path.exists() and path.read_bytes() == content:
        return False
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return True
