"""Work out whose each file is, from the names that people, Canvas and Moodle give to things."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from gdlab import course
from gdlab.grading.files import File

_MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
# A one-digit number is more likely that of a lab, as in lab_1_2024_Li, than that of a user.
_CANVAS = re.compile(
    r"(?P<name>.*?)(?P<late>[_-]late)?_(?P<id>[1-9]\d+|\d(?=_\d+_0\d_))_(?P<upload>\d+)_(?P<file>.+)",
    re.IGNORECASE,
)
_OWN_FOLDERS = re.compile(
    r"notebooks|zh|my-course.*|(lab|lesson|week|hw)?[ _-]*\d{1,2}(_[a-z_]+)?", re.IGNORECASE
)


@dataclass
class Student:
    name: str
    late: bool = False
    files: list[File] = field(default_factory=list)  # the newest first


class _Label(NamedTuple):
    """What the name of a file or folder at the top of an export says."""

    name: str
    id: str = ""
    late: bool = False
    upload: int = 0  # Canvas numbers its uploads in order
    file: str = ""  # the name that the student gave it


def find_students(files: list[File], export_name: str) -> list[Student]:
    while wrapper := _wrapper(files):
        export_name = _without_suffix(wrapper)
        files = [
            replace(f, parts=f.parts[1:]) for f in files if f.parts[0] == wrapper and f.parts[1:]
        ]

    labelled = [(_label(file, export_name), file) for file in files]
    labelled.sort(key=lambda pair: (pair[0].upload, pair[1].modified, pair[1].parts), reverse=True)
    students: dict[tuple[str, str], Student] = {}
    for label, file in labelled:
        if label.id or _in_folder(file) or _is_work(file):  # an export's index.html is nobody's
            student = students.setdefault((label.name, label.id), Student(label.name))
            student.late |= label.late
            if _is_work(file) or file.script is not None:
                student.files.append(replace(file, parts=_own_path(label, file)))

    namesakes = Counter(name for name, _id in students)
    for (name, identifier), student in students.items():
        if namesakes[name] > 1 and identifier:
            student.name = f"{name} ({identifier})"
    return sorted(students.values(), key=lambda student: (student.name.casefold(), student.name))


def _is_work(file: File) -> bool:
    return file.notebook is not None or bool(file.problem)


def _in_folder(file: File) -> bool:
    return file.is_folder or len(file.parts) > 1


def _without_suffix(name: str) -> str:
    return re.sub(r"\.(zip|ipynb)$", "", name, flags=re.IGNORECASE)


def _own_path(label: _Label, file: File) -> tuple[str, ...]:
    return file.parts[1:] or (label.file or file.parts[0],)


def _exported(name: str, is_file: bool) -> _Label | None:
    if found := _MOODLE.fullmatch(name):
        return _Label(found["name"] or found["id"], found["id"], file=found["file"])
    if is_file and (found := _CANVAS.fullmatch(name)):
        late, upload = bool(found["late"]), int(found["upload"])
        return _Label(found["name"] or found["id"], found["id"], late, upload, found["file"])
    return None


def _label(file: File, export_name: str) -> _Label:
    top = file.parts[0]
    if label := _exported(top, is_file=not _in_folder(file) or top.lower().endswith(".zip")):
        return label
    if _in_folder(file):
        return _Label(_without_suffix(top))
    return _Label(_not_a_name().sub("", _without_suffix(top)).strip(" _-") or export_name)


@cache
def _not_a_name() -> re.Pattern[str]:
    """A lesson's own file name, and what Jupyter and browsers add to a copy."""
    stems = [re.escape(lesson.stem) for lesson in course.lessons()]
    return re.compile("|".join([*stems, r"-Copy\d+$", r" ?\(\d\)$"]))


def _wrapper(files: list[File]) -> str | None:
    """The one folder that holds everything, unless it looks like a single student's own."""
    work = [file for file in files if _is_work(file)]
    tops = {file.parts[0] for file in files if _in_folder(file) or _is_work(file)}
    if len(tops) != 1 or not work or any(len(file.parts) == 1 for file in work):
        return None
    (top,) = tops
    if _exported(top, is_file=top.lower().endswith(".zip")):
        return None
    inside = [replace(file, parts=file.parts[1:]) for file in work]
    if any(_label(file, top).id for file in inside):
        return top
    loose = [file for file in inside if not _in_folder(file)]
    owners = {(file.lesson, _label(file, top).name) for file in loose}
    folders = {(file.lesson, file.parts[0]) for file in inside if _in_folder(file)}
    # One student hands in each lesson once; a class hands it in under many names.
    for group in (owners, folders):
        if len(group) > len({lesson for lesson, _name in group}):
            return top
    strangers = any(not _OWN_FOLDERS.fullmatch(_without_suffix(name)) for _lesson, name in folders)
    return top if strangers and not loose else None
