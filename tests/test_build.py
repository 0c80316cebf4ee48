import io
import subprocess
import sys
from base64 import b64decode, b64encode

import nbformat
import pytest
from PIL import Image

from gdlab.build import build_lesson
from gdlab.building.prose import translate_code
from gdlab.building.sources import generate
from gdlab.errors import UsageError
from tests.lessons import SOURCES, stored

LESSON = """\
# %% tags=["setup"]
import labhelpers as lab

lab.explore_quartic()

# %% tags=["exercise"]
def first_step():
    # BEGIN SOLUTION
    return 4.856
    # END SOLUTION


lab.check(first_step)

# %% [markdown] tags=["hints"]
# One.
#
# Two.
"""


def write_source(folder, text):
    source = folder / "source" / "01_trial.py"
    source.parent.mkdir(exist_ok=True)
    source.write_text(text, encoding="utf-8")
    return source


def test_a_second_build_changes_nothing(tmp_path):
    source = write_source(tmp_path, LESSON)
    assert build_lesson(source, "en") == tmp_path / "01_trial.ipynb"
    assert build_lesson(source, "en") is None


def test_a_picture_is_stored_again_only_if_its_pixels_change(tmp_path):
    drawing = "# %%\nfrom PIL import Image\n\nImage.new('RGB', (9, 9), 'red')\n"
    target = build_lesson(write_source(tmp_path, drawing), "en")
    notebook, uncompressed = nbformat.read(target, as_version=4), io.BytesIO()
    data = notebook.cells[0].outputs[0].data
    Image.open(io.BytesIO(b64decode(data["image/png"]))).save(uncompressed, "png", compress_level=0)
    data["image/png"] = stored_bytes = b64encode(uncompressed.getvalue()).decode()
    nbformat.write(notebook, target)

    assert build_lesson(write_source(tmp_path, drawing), "en") is None
    build_lesson(write_source(tmp_path, drawing.replace("red", "blue")), "en")
    assert stored_bytes not in target.read_text(encoding="utf-8")


def test_a_notebook_broken_by_a_merge_is_built_anew(tmp_path):
    target = tmp_path / "01_trial.ipynb"
    target.write_text("<<<<<<< HEAD\n{", encoding="utf-8")
    assert build_lesson(write_source(tmp_path, LESSON), "en") == target
    assert nbformat.read(target, as_version=4).cells


def test_the_solution_leaves_the_exercise_and_goes_into_a_fold(tmp_path):
    _, exercise, hints, solution = generate(write_source(tmp_path, LESSON)).cells
    assert "4.856" not in exercise.source + hints.source
    assert "def first_step():\n    return 4.856\n```" in solution.source


def test_cell_ids_survive_an_inserted_cell(tmp_path):
    before = generate(write_source(tmp_path, LESSON)).cells
    after = generate(write_source(tmp_path, "# %%\nimport math\n\n" + LESSON)).cells
    assert [cell.id for cell in after[1:]] == [cell.id for cell in before]


def test_an_exercise_without_markers_is_refused(tmp_path):
    with pytest.raises(UsageError, match="END SOLUTION"):
        generate(write_source(tmp_path, LESSON.replace("    # END SOLUTION\n", "")))


def test_only_words_for_the_reader_are_translated():
    code = 'print("η is", f"{x:.2f} steps", t["area"])  # why'
    assert translate_code(code, lambda text: f"<{text}>") == (
        'print("<η is>", f"<{x:.2f} steps>", t["area"])  # <why>'
    )
    code = 'ax.legend(title="step", loc="upper left", mode="expand")'
    assert translate_code(code, str.upper) == code.replace("step", "STEP")


def test_nbval_fails_on_a_wrong_gradient(tmp_path):
    notebook = stored(SOURCES[1])
    loop = next(i for i, cell in enumerate(notebook.cells) if "path = [x]" in cell.source)
    definitions = [c for c in notebook.cells if c.source.startswith(("def f(", "def slope("))]
    definitions[1].source = definitions[1].source.replace("168 * x", "169 * x")
    notebook.cells = [*definitions, notebook.cells[loop]]
    nbformat.write(notebook, tmp_path / "wrong.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "wrong.ipynb"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert b"2 failed, 1 passed" in result.stdout
