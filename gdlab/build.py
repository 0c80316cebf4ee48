"""`gdlab build`: regenerate and execute the notebooks of a checkout."""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError
from nbconvert.filters import strip_ansi
from tqdm import tqdm

from gdlab.building import catalogue
from gdlab.building.execution import execute
from gdlab.building.sources import generate, source_files
from gdlab.course import edition_folder
from gdlab.errors import UsageError
from labhelpers.language import CATALOGUES, LANGUAGES
from labhelpers.plots.fonts import chinese_fonts
from labhelpers.resources import bundled

LARGEST_NOTEBOOK = 1_000_000  # bytes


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
    for path in changed:
        print(f"wrote {path.relative_to(notebooks.parent).as_posix()}")
    print(f"{len(changed)} of {len(jobs)} notebooks changed.")


def update_catalogue(path: Path, root: Path) -> None:
    text, missing = catalogue.updated(path, root)
    write_if_changed(path, text)
    if missing:
        print(f"{path.name} has {missing} empty or fuzzy entries; they stay in English for now.")


def build_lesson(source: Path, language: str) -> Path | None:
    """Returns the notebook's path if it had to be rewritten."""
    target = edition_folder(source.parent.parent, language) / f"{source.stem}.ipynb"
    try:
        text = nbformat.writes(execute(generate(source, language))) + "\n"
    except CellExecutionError as error:
        raise UsageError(f"{source.name} ({language}): {strip_ansi(str(error))}") from error
    if len(text.encode()) >= LARGEST_NOTEBOOK:
        raise UsageError(f"{target.name} would pass 1 MB: use fewer or simpler figures")
    return target if write_if_changed(target, text) else None


def write_if_changed(path: Path, text: str) -> bool:
    if path.exists() and path.read_text(encoding="utf-8") == text:
        return False
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
    return True
