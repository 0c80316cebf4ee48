"""The stored notebooks: fresh, small, clean, and shaped as a lesson should be."""

import ast
import re

import nbformat
import pytest

from gdlab import course
from gdlab.building.execution import WIDGET_VIEW
from gdlab.building.sources import generate
from labhelpers.exercises import EXERCISES
from labhelpers.language import LANGUAGES
from tests.lessons import SOURCES, each_lesson, printed, stored, stored_path, tagged

each_edition = pytest.mark.parametrize("language", LANGUAGES)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@each_edition
def test_each_source_has_one_notebook_and_no_notebook_is_left_over(language):
    assert len(SOURCES) >= 10
    assert [path.stem for path in course.lessons(language)] == [path.stem for path in SOURCES]


@each_edition
@each_lesson
def test_notebook_is_not_stale(source, language):
    def inputs(notebook):
        return notebook.metadata, [(c.id, c.source, c.metadata) for c in notebook.cells]

    assert inputs(stored(source, language)) == inputs(generate(source, language)), "run gdlab build"


@each_edition
@each_lesson
def test_notebook_is_valid_small_executed_and_free_of_warnings(source, language):
    notebook = stored(source, language)
    nbformat.validate(notebook)
    assert stored_path(source, language).stat().st_size < 1_000_000
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert not [o for o in outputs(notebook) if o.get("name") == "stderr" or "traceback" in o]
    assert not [o for o in outputs(notebook) if WIDGET_VIEW in o.get("data", {})]


@each_edition
@each_lesson
def test_every_figure_and_explorer_has_a_picture_with_alt_text(source, language):
    cells = stored(source, language).cells
    drawing = [c for c in cells if re.search(r"^lab\.(show|explore_\w+)\(", c.source, re.MULTILINE)]
    assert drawing
    for cell in drawing:
        (picture,) = [o for o in cell.outputs if "image/png" in o.get("data", {})]
        assert len(picture.metadata["image/png"]["alt"]) > 15


@each_edition
@each_lesson
def test_links_lead_to_lessons_and_the_recap_to_the_next(source, language):
    notebook = stored(source, language)
    names = [f"{path.stem}.ipynb" for path in SOURCES]
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert set(re.findall(r"\]\((.+?)\)", prose)) <= set(names)
    assert names[(SOURCES.index(source) + 1) % len(names)] in notebook.cells[-1].source


@each_lesson
def test_lesson_has_its_parts(source):
    notebook = stored(source)
    assert tagged(notebook, course.GOALS) == notebook.cells[:1]
    assert tagged(notebook, course.RECAP) == notebook.cells[-1:]
    assert len(tagged(notebook, course.SETUP)) == len(tagged(notebook, course.DISCUSSION)) == 1
    assert "minutes" in notebook.cells[0].source


@pytest.mark.parametrize("source", SOURCES[1:], ids=lambda source: source.name[:2])
def test_exercises_are_declared_blank_and_helped(source):
    notebook = stored(source)
    names = [name for name, e in EXERCISES.items() if e.lesson == notebook.metadata.gdlab.lesson]
    exercises = tagged(notebook, course.EXERCISE)
    assert [cell.id for cell in exercises] == [f"exercise-{name}" for name in names]
    assert len(names) >= 3
    for cell in exercises:
        hints, solution = notebook.cells[notebook.cells.index(cell) + 1 :][:2]
        assert "not attempted" in printed(cell).lower()
        assert hints.source.count("<details>") == 2
        assert solution.metadata.tags == [course.SOLUTION]
        assert "return ..." not in solution.source


@each_lesson
def test_no_lesson_cell_takes_an_exercise_name(source):
    notebook = stored(source)
    exercises = tagged(notebook, course.EXERCISE)
    code = "\n".join(
        c.source for c in notebook.cells if c.cell_type == "code" and c not in exercises
    )
    nodes = list(ast.walk(ast.parse(code)))
    bound = {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
    bound |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    assert not bound & set(EXERCISES)
