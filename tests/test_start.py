from gdlab import course
from gdlab.cli import main


def test_start_copies_every_lesson_and_never_overwrites(tmp_path):
    folder = tmp_path / "我的 课程"
    assert main(["start", str(folder), "--no-launch"]) == 0
    first, second = sorted(folder.iterdir())[:2]
    first.write_text("my work", encoding="utf-8")
    second.unlink()
    assert main(["start", str(folder), "--no-launch"]) == 0
    assert first.read_text(encoding="utf-8") == "my work"
    assert [file.name for file in sorted(folder.iterdir())] == [f.name for f in course.lessons()]


def test_each_edition_has_a_default_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, folder in {"en": "my-course", "zh": "my-course-zh"}.items():
        main(["start", "--no-launch", "--lang", language])
        original = course.lessons(language)[1]
        assert (tmp_path / folder / original.name).read_bytes() == original.read_bytes()


def test_a_file_in_place_of_the_folder_gets_a_message(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert main(["start", str(tmp_path / "taken"), "--no-launch"]) == 1
    assert "taken" in capsys.readouterr().err
