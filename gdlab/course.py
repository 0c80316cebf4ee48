"""The lessons that ship with the package, and the cell tags that give them structure."""

import argparse
from pathlib import Path

from labhelpers.language import LANGUAGES
from labhelpers.resources import bundled

SETUP = "setup"  # the first code cell: imports
EXERCISE = "exercise"  # the cell that a learner fills in
HINTS = "hints"  # Markdown: two folded hints
SOLUTION = "solution"  # Markdown: the folded worked solution
DISCUSSION = "discussion"  # Markdown: the learner's own words
GOALS = "goals"  # Markdown: the title, the question and the goals
RECAP = "recap"  # Markdown: the summary and the link to the next lesson


def edition_folder(notebooks: Path, language: str) -> Path:
    return notebooks if language == "en" else notebooks / language


def lessons(language: str = "en") -> list[Path]:
    """The stored notebooks of one edition, in order."""
    return sorted(edition_folder(bundled("notebooks"), language).glob("[0-9][0-9]_*.ipynb"))


def add_language_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="edition (default: en)")


def write_new(path: Path, content: bytes) -> bool:
    """Write a file unless one is there already. Returns whether it was written."""
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True
