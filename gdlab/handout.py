"""`gdlab handout`: write the lessons without their worked solutions, for a class."""

import argparse
import re
from collections.abc import Collection
from pathlib import Path

import nbformat

from gdlab import course
from gdlab.cells import has_tag
from gdlab.errors import UsageError

LESSON_LINK = re.compile(r"\[(?P<words>[^\]]*)\]\((?P<file>\d\d_\w+\.ipynb)(#[^)]*)?\)")
SOLUTION_CELL = re.compile(rf'"tags":\s*\[[^\]]*"{course.SOLUTION}"'.encode())


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="where to write the notebooks")
    parser.add_argument(
        "--lessons",
        metavar="N",
        nargs="+",
        type=int,
        choices=[int(file.name[:2]) for file in course.lessons()],
        help="only these lessons, such as: --lessons 1 2 3 (default: all)",
    )
    course.add_language_option(parser)


def run(arguments: argparse.Namespace) -> None:
    folder, numbers = arguments.folder.expanduser().resolve(), arguments.lessons
    lessons = course.lessons(arguments.lang)
    chosen = [file for file in lessons if not numbers or int(file.name[:2]) in numbers]
    present = [file.name for file in lessons if (folder / file.name).exists()]
    for name in present:
        # It could not be replaced, and would go out to the class with the rest.
        if SOLUTION_CELL.search((folder / name).read_bytes()):
            raise UsageError(f"{folder / name} holds worked solutions; choose another folder")

    folder.mkdir(parents=True, exist_ok=True)
    available = {*present, *(file.name for file in chosen)}
    written = sum(course.write_new(folder / f.name, handout(f, available)) for f in chosen)
    print(f"{folder}: wrote {written} lessons, kept {len(chosen) - written} that were there.")


def handout(lesson: Path, available: Collection[str]) -> bytes:
    """The lesson without its solutions. A link to a lesson not `available` becomes plain words."""
    notebook = nbformat.read(lesson, as_version=4)
    notebook.cells = [cell for cell in notebook.cells if not has_tag(cell, course.SOLUTION)]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LESSON_LINK.sub(
                lambda link: link[0] if link["file"] in available else link["words"], cell.source
            )
    return (nbformat.writes(notebook) + "\n").encode("utf-8")
