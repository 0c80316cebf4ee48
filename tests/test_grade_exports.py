"""Reading an export: whose each file is, and what is refused."""

import pytest

from gdlab.cli import main
from gdlab.errors import UsageError
from gdlab.grading import files
from gdlab.grading.students import find_students
from tests.submissions import COST, notebook, write_folder, zipped

WORK, OTHER = notebook(COST), notebook(lesson=1)
LESSON = "01_descent_on_a_quartic"


def students_in(source):
    return find_students(files.read_files(source), "export")


def from_zip(tmp_path, content):
    (tmp_path / "export.zip").write_bytes(content)
    return students_in(tmp_path / "export.zip")


LAYOUTS = {
    "folders": ({"ann/a.ipynb": WORK, "张三/deep/er/b.ipynb": WORK}, {"ann": 1, "张三": 1}),
    "one student": ({"ann/a.ipynb": WORK, "ann/b.ipynb": OTHER}, {"ann": 2}),
    "one student's folders": ({"ann/lab4/a.ipynb": WORK, "ann/lab1/b.ipynb": OTHER}, {"ann": 2}),
    "one student's copy": (
        {f"ann/{LESSON}.ipynb": OTHER, f"ann/{LESSON}-Copy1.ipynb": OTHER},
        {"ann": 2},
    ),
    "wrapped": (
        {"a/b/ann/x.ipynb": WORK, "a/b/bo/x.ipynb": OTHER, "index.html": b""},
        {"ann": 1, "bo": 1},
    ),
    "wrapped numbers": ({"a/1/x.ipynb": WORK, "a/2/x.ipynb": WORK}, {"1": 1, "2": 1}),
    "wrapped files": ({"class/ann.ipynb": WORK, "class/bo.ipynb": WORK}, {"ann": 1, "bo": 1}),
    "named files": (
        {f"{LESSON}_ann.ipynb": OTHER, f"bo-{LESSON}.ipynb": OTHER, "lab_1_2024_Li.ipynb": OTHER},
        {"ann": 1, "bo": 1, "lab_1_2024_Li": 1},
    ),
    "clutter": (
        {
            "ann/x.ipynb": WORK,
            "ann/.ipynb_checkpoints/x-checkpoint.ipynb": WORK,
            "__MACOSX/ann/._x.ipynb": b"junk",
            "bo/essay.pdf": b"",
        },
        {"ann": 1, "bo": 0},
    ),
    "canvas": (
        {
            f"doejane_101_9001_{LESSON}.ipynb": OTHER,
            "doejane_101_9002_04_house_prices-1.ipynb": WORK,
            "liwei_LATE_102_9003_x.ipynb": WORK,
            "liwei_103_9004_x.zip": zipped({"work/x.ipynb": WORK}),
            "roe_104_9005_essay.pdf": b"",
        },
        {"doejane": 2, "liwei (102)": 1, "liwei (103)": 1, "roe": 0},
    ),
    "moodle": (
        {
            "Jane Doe_11_assignsubmission_file_/x.ipynb": WORK,
            "Jane Doe_11_assignsubmission_onlinetext_/text.html": b"",
            "李 伟_12_assignsubmission_file/x.zip": zipped({"x.ipynb": WORK}),
            f"O'Neil_13_assignsubmission_file_{LESSON}.ipynb": OTHER,
        },
        {"Jane Doe": 1, "O'Neil": 1, "李 伟": 1},
    ),
    "a zip of the export": (
        {"all.zip": zipped({"ann/x.ipynb": WORK, "bo/x.ipynb": WORK})},
        {"ann": 1, "bo": 1},
    ),
}


@pytest.mark.parametrize(("content", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_layouts_as_folders_and_as_zips(tmp_path, content, expected):
    folder = write_folder(tmp_path / "folder", content)
    for students in (students_in(folder), from_zip(tmp_path, zipped(content))):
        assert {student.name: len(student.files) for student in students} == expected


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["张三"], "gbk"),
        (["李伟", "欧阳娜娜", "郑伟"], "gbk"),
        (["José", "张三"], "utf-8"),
        (["José"], "cp437"),
    ],
)
def test_zip_names_in_an_unstated_encoding(tmp_path, names, encoding):
    # zipfile would mark such names as UTF-8, so they replace ASCII ones of the same length.
    raw = {f"{n}".ljust(len(name.encode(encoding)), "Q"): name for n, name in enumerate(names)}
    content = zipped({f"{stand_in}/x.ipynb": WORK for stand_in in raw})
    for stand_in, name in raw.items():
        content = content.replace(f"{stand_in}/".encode(), f"{name}/".encode(encoding))
    assert [student.name for student in from_zip(tmp_path, content)] == names


def test_entries_that_climb_are_read_and_never_written(tmp_path):
    students = from_zip(tmp_path, zipped({"../ann/x.ipynb": WORK, "/bo/../x.ipynb": WORK}))
    assert [student.name for student in students] == ["ann", "bo"]
    assert [path.name for path in tmp_path.iterdir()] == ["export.zip"]
    assert not (tmp_path.parent / "ann").exists()


def test_an_export_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_EXPORT", 10**6)
    with pytest.raises(UsageError, match="limit of 1 MB"):
        from_zip(tmp_path, zipped({"ann/zeros": bytes(2 * 10**6)}))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("x.ipynb", b'{"cells": [', "corrupt"),
        ("x.ipynb", b"[1, 2]", "corrupt"),
        ("x.ipynb", b"[" * 10**5, "corrupt"),
        ("x.ipynb", notebook("#" * 10**6), "characters of code"),
        ("x.zip", b"PK no", "corrupt"),
        ("x.zip", zipped({"zeros": bytes(2 * 10**6)}), "limit of 1 MB"),
        ("x.zip", zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})})}), "too many"),
    ],
    ids=range(7),
)
def test_a_bad_file_costs_only_its_owner(tmp_path, monkeypatch, name, content, words):
    monkeypatch.setitem(files.LARGEST_FILE, ".zip", 10**6)
    ann, bo = from_zip(tmp_path, zipped({f"ann/{name}": content, "bo/x.ipynb": WORK}))
    assert words in ann.files[0].problem
    assert bo.files[0].notebook.lesson == 4


@pytest.mark.parametrize(
    ("source", "out", "words"),
    [
        ("nowhere", "new", "no folder or file"),
        ("class/ann/x.ipynb", "new", "readable zip"),
        ("edited", "new", "no notebook"),
        ("class", "class/out", "among the submissions"),
        ("class", "edited", "already exists"),
    ],
)
def test_refusals_write_nothing(tmp_path, capsys, source, out, words):
    write_folder(tmp_path, {"class/ann/x.ipynb": WORK, "edited/grades.csv": b"mine"})
    before = sorted(tmp_path.rglob("*"))
    assert main(["grade", str(tmp_path / source), "--out", str(tmp_path / out)]) == 1
    assert words in capsys.readouterr().err
    assert sorted(tmp_path.rglob("*")) == before
    assert (tmp_path / "edited/grades.csv").read_bytes() == b"mine"
