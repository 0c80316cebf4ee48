import re

import nbformat
import pytest

from gdlab import course
from gdlab.cells import has_tag
from gdlab.cli import main
from labhelpers.language import LANGUAGES


def links(notebook):
    return re.findall(r"\]\(([^)]*\.ipynb)", notebook.read_text(encoding="utf-8"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_the_solutions_go(tmp_path, language):
    assert main(["handout", str(tmp_path / "第 1 周"), "--lang", language]) == 0
    dropped = []
    for lesson in course.lessons(language):
        cells = nbformat.read(lesson, 4).cells
        dropped += [cell for cell in cells if "<details>" in cell.source and "def " in cell.source]
        handout = nbformat.read(tmp_path / "第 1 周" / lesson.name, 4)
        nbformat.validate(handout)
        assert handout.cells == [cell for cell in cells if not has_tag(cell, course.SOLUTION)]
        assert not any(cell in handout.cells for cell in dropped)
        assert not re.search("worked solution|BEGIN SOLUTION|folded solution", str(handout), re.I)
    assert len(dropped) >= 27


def test_links_lead_only_to_lessons_that_are_there(tmp_path):
    main(["handout", str(tmp_path), "--lessons", "2"])
    main(["handout", str(tmp_path), "--lessons", "0", "01"])
    start, first, second = sorted(tmp_path.iterdir())
    assert set(links(start)) == {first.name, second.name}
    assert links(second) == []
    assert "03 · Checking gradients" in second.read_text(encoding="utf-8")


def test_an_existing_file_is_kept(tmp_path, capsys):
    edited = tmp_path / course.lessons()[1].name
    edited.write_text("my version", encoding="utf-8")
    assert main(["handout", str(tmp_path), "--lessons", "1", "2"]) == 0
    assert edited.read_text(encoding="utf-8") == "my version"
    assert "wrote 1 lessons, kept 1" in capsys.readouterr().out


def test_a_folder_that_holds_solutions_is_refused(tmp_path, capsys):
    lesson = course.lessons()[1]
    (tmp_path / lesson.name).write_bytes(lesson.read_bytes())
    assert main(["handout", str(tmp_path)]) == 1
    assert "holds worked solutions" in capsys.readouterr().err
    assert [file.name for file in tmp_path.iterdir()] == [lesson.name]


def test_an_unknown_lesson_is_refused(tmp_path):
    with pytest.raises(SystemExit):
        main(["handout", str(tmp_path / "new"), "--lessons", "1", "12"])
    assert not (tmp_path / "new").exists()
