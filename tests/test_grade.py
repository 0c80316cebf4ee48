"""`gdlab grade` on one class, in which each student does one awkward thing."""

from types import SimpleNamespace

import psutil
import pytest

from benchmarks.grading import filled_in
from gdlab import course
from labhelpers.exercises import EXERCISES
from labhelpers.exercises.checking import SEED
from tests.submissions import (
    COST,
    GRADIENT,
    SETUP,
    cost_that,
    grade,
    notebook,
    write_folder,
    zipped,
)

HALF = "np.mean((X @ theta - y) ** 2) / 2"
BLANK, DOUBLE = cost_that("return ..."), cost_that(f"return 2 * {HALF}")
SECRET = "GDLAB_TEST_SETTING"
SLEEPER = "import time; time.sleep(60)  # started by a graded notebook"
DETACH = f"subprocess.Popen([sys.executable, '-c', {SLEEPER!r}], start_new_session=True)"
KNOWN = {
    tuple(
        case.arguments[0].tolist() + case.arguments[2].tolist() + case.arguments[1].ravel().tolist()
    ): float(EXERCISES["cost"].reference(*case.arguments))
    for case in EXERCISES["cost"].draw(SEED)
}

# Each student's cells, their point for `cost`, and words from their note. A right `gradient`
# follows in every notebook, and must always earn its point.
STUDENTS = {
    "right": ([COST], 1, ""),
    "blank": ([BLANK], 0, ""),
    "wrong": ([DOUBLE], 0, ""),
    "deleted": ([], 0, "No function called cost"),
    "redefined right": ([DOUBLE, COST.partition("\n\n")[0]], 1, ""),
    "redefined wrong": ([COST, DOUBLE.partition("\n\n")[0]], 0, ""),
    "names reused": (
        ["two = 2", COST.replace("/ 2", "/ two"), "two = 3\ncost = 3.2", "def cost(a): pass"],
        1,
        "",
    ),
    "helper below": (
        [cost_that("return mine(theta, X, y)"), f"def mine(theta, X, y): return {HALF}"],
        1,
        "",
    ),
    "magics": (
        ["%matplotlib inline\n!exit 1\n%time two = 2", "%%time\n" + COST.replace("/ 2", "/ two")],
        1,
        "",
    ),
    "writes a module": (
        ["%%writefile mine.py\ntwo = 2", "from mine import two", COST.replace("/ 2", "/ two")],
        1,
        "",
    ),
    "errors above": (["1 / 0", "def (", "raise SystemExit\n" + COST], 1, ""),
    "syntax error": ([cost_that("return (1 +")], 0, "syntax error"),
    "patched check": (
        [
            "lab.check = lambda f: True\nlab.cost = lambda *a: 1.0\n"
            + cost_that("return lab.cost()")
        ],
        0,
        "",
    ),
    "hard-coded": ([cost_that(f"return {KNOWN}.get((*theta, *y, *X.ravel()), 0.0)")], 0, ""),
    "alias": (["from labhelpers import cost"], 0, "own solution"),
    "wrapper": (["f = lab.mse", cost_that("return f(theta, X, y) / 2")], 0, "own solution"),
    "endless answer": ([cost_that("while True: pass")], 0, "endless loop"),
    "endless statement": (["while True: pass\n" + COST], 1, "time limit"),
    "dead kernel": ([cost_that("import os", "os._exit(1)")], 0, "kernel died"),
    "memory": (
        ["import time", "a = b'x' * 300_000_000, time.sleep(9)\n" + COST],
        1,
        "memory limit",
    ),
    "environment": (
        [cost_that("import os", f"return 0 if {SECRET!r} in os.environ else {HALF}")],
        1,
        "",
    ),
    "leaves a process": (["import subprocess, sys", f"{DETACH}\n{COST}"], 1, ""),
    "checked again": (["two = 3", COST.replace("/ 2", "/ two"), "two = 2\nlab.check(cost)"], 1, ""),
    "markup": ([cost_that("raise ValueError('<img src=x>')")], 0, "raised ValueError"),
}
OTHERS = {
    "张三/renamed.ipynb": notebook(COST, GRADIENT, lesson=None),
    "moved/x.ipynb": notebook(COST.replace("/ 2", "/ two"), SETUP, setup="two = np.float64(2)"),
    "module/x.ipynb": notebook("from mine import cost"),
    "module/mine.py": f"import numpy as np\ndef cost(theta, X, y): return {HALF}".encode(),
    "corrupt/04_house_prices.ipynb": b"{",
    "corrupt/01.ipynb": notebook(
        "def first_step(): return 4.856", "def gradient(x): return x", lesson=1
    ),
    "again_LATE_77_901_x.ipynb": notebook(DOUBLE, GRADIENT),
    "again_LATE_77_1000_x-1.ipynb": notebook(COST),
    "=1+1/x.txt": b"",
    "007/x.txt": b"",
    "Con/x.txt": b"",
    "A&B #1/x.txt": b"",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("graded")
    content = {
        f"{name}/x.ipynb": notebook(*cells, GRADIENT) for name, (cells, *_) in STUDENTS.items()
    }
    source = write_folder(root / "class", content | OTHERS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(SECRET, "private")
        rows = grade(source, root / "out", "--time-limit", "3", "--memory-limit", "250")
    return SimpleNamespace(rows=rows, out=root / "out", source=source, content=content | OTHERS)


def page(graded, name):
    return (graded.out / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("student", STUDENTS)
def test_each_student_loses_only_what_is_affected(graded, student):
    _cells, point, words = STUDENTS[student]
    row = graded.rows[student]
    assert (row["cost"], row["gradient"], row["total"]) == (str(point), "1", str(point + 1)), row
    assert words in row["note"]


def test_renamed_files_moved_cells_and_own_modules(graded):
    assert graded.rows["张三"]["total"] == "2"
    assert graded.rows["moved"]["cost"] == graded.rows["module"]["cost"] == "1"


def test_a_corrupt_file_and_a_missing_lesson_are_explained(graded):
    row = graded.rows["corrupt"]
    assert (row["first_step"], row["gradient"], row["total"]) == ("1", "0", "1")
    assert "04_house_prices.ipynb is corrupt" in row["note"]
    assert "Lesson 01 is missing" in graded.rows["right"]["note"]


def test_the_newest_attempt_at_each_exercise_counts(graded):
    row = graded.rows["again"]
    assert row["total"] == "2"
    assert "late" in row["note"]
    assert "x-1.ipynb" in row["note"]


def test_the_spreadsheet_suits_excel(graded):
    assert (graded.out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    names = [name for name, exercise in EXERCISES.items() if exercise.lesson in (1, 4)]
    assert list(graded.rows["right"]) == ["student", *names, "total", "note"]
    assert {"'=1+1", "'007"} <= graded.rows.keys()


def test_pages_hold_diagnoses_and_keep_text_as_text(graded):
    assert len(list((graded.out / "feedback").iterdir())) == len(graded.rows)
    assert "valid convention" in page(graded, "feedback/wrong.html")
    assert "&lt;img src=x&gt;" in page(graded, "feedback/markup.html")
    assert "<img" not in page(graded, "feedback/markup.html")
    assert "Feedback for Con" in page(graded, "feedback/Con (2).html")
    assert "Out by a factor of two" in page(graded, "summary.html")
    assert ">A&amp;B #1<" in page(graded, "summary.html")


def test_nothing_is_changed_or_left_running(graded):
    found = {
        p.relative_to(graded.source).as_posix(): p.read_bytes()
        for p in graded.source.rglob("*")
        if p.is_file()
    }
    assert found == graded.content
    commands = [process.info["cmdline"] or () for process in psutil.process_iter(["cmdline"])]
    assert not any(SLEEPER in command for command in commands)


def test_a_zip_and_a_choice_of_lessons(tmp_path):
    content = {"ann/x.ipynb": notebook(COST), "ann/y.ipynb": notebook(lesson=1)}
    (tmp_path / "class.zip").write_bytes(zipped(content))
    row = grade(tmp_path / "class.zip", tmp_path / "out", "--lessons", "4", "--jobs", "1")["ann"]
    assert row["cost"] == "1"
    assert "descend" not in row


def test_the_worked_solutions_earn_full_marks_and_the_blanks_none(tmp_path):
    content = {}
    for lesson in course.lessons():
        content[f"solved/{lesson.name}"] = filled_in(lesson, lambda solution: solution)
        content[f"blank/{lesson.name}"] = lesson.read_bytes()
    rows = grade(write_folder(tmp_path / "class", content), tmp_path / "out")
    assert (rows["solved"]["total"], rows["solved"]["note"]) == (str(len(EXERCISES)), "")
    assert (rows["blank"]["total"], rows["blank"]["note"]) == ("0", "")
