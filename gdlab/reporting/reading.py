"""Read a learner's notebook as it was saved."""

import warnings
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from gdlab import course
from gdlab.errors import UsageError
from labhelpers.language import LANGUAGES


@dataclass(frozen=True)
class Work:
    path: Path
    cells: list[NotebookNode]
    lesson: int | None
    language: str

    def original_cells(self) -> list[NotebookNode]:
        """The cells of the lesson as it ships, or none if this is not a lesson."""
        files = [f for f in course.lessons(self.language) if int(f.name[:2]) == self.lesson]
        return nbformat.read(files[0], as_version=4).cells if files else []


def read_work(path: Path) -> Work:
    content = path.read_bytes()
    try:
        with warnings.catch_warnings(action="ignore"):  # some editors drop or repeat cell ids
            notebook = nbformat.reads(content.decode("utf-8-sig"), as_version=4)
            nbformat.validate(notebook, version_minor=5, relax_add_props=True)
    except (ValueError, TypeError, AttributeError, KeyError, nbformat.ValidationError) as error:
        raise UsageError(f"{path} is not a notebook, or it is damaged") from error
    match notebook.metadata:
        case {"gdlab": {"lesson": int(lesson), "language": language}} if language in LANGUAGES:
            return Work(path, notebook.cells, lesson, language)
    return Work(path, notebook.cells, None, "en")
