"""Ways to read the lessons, shared by the tests."""

import nbformat
import pytest

from gdlab import course
from gdlab.building.sources import source_files
from labhelpers.resources import bundled

NOTEBOOKS = bundled("notebooks")
SOURCES = source_files(NOTEBOOKS)
each_lesson = pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.name[:2])


def stored_path(source, language="en"):
    return course.edition_folder(NOTEBOOKS, language) / f"{source.stem}.ipynb"


def stored(source, language="en"):
    return nbformat.read(stored_path(source, language), as_version=4)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def printed(cell):
    texts = [o.get("text") or o.data["text/plain"] for o in cell.get("outputs", [])]
    return "\n".join(texts)
