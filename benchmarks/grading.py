"""Time `gdlab grade` on a class of generated submissions to one lesson."""

import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from gdlab import course

# Edits that turn a worked solution into a wrong answer, where they apply.
SLIPS = [
    ("X @ theta - y", "y - X @ theta"),
    (" / len(y)", ""),
    (" / len(y)", " / len(theta)"),
    (") / 2", ")"),
    ("**2", "^2"),
    ("axis=0", ""),
    ("X_train.", "X_new."),
    ("return ", "result = "),
]


def filled_in(lesson: Path, answer: Callable[[str], str]) -> bytes:
    """A stored lesson with `answer(worked solution)` typed into each exercise's cell."""
    document = json.loads(lesson.read_bytes())
    exercises, solutions = (
        [cell for cell in document["cells"] if tag in cell["metadata"].get("tags", ())]
        for tag in (course.EXERCISE, course.SOLUTION)
    )
    for exercise, solution in zip(exercises, solutions, strict=True):
        (worked,) = re.findall(r"```python\n(.*?)```", "".join(solution["source"]), re.DOTALL)
        check = "".join(exercise["source"]).rpartition("\n")[2]
        exercise["source"] = f"{answer(worked)}\n\n{check}"
    return json.dumps(document).encode()


def write_class(folder: Path, students: int = 100, lesson: int = 4) -> None:
    """A Canvas export, in which some answers are wrong or blank and a few never finish."""
    rng, notebook = random.Random(0), course.lessons()[lesson]

    def answer(worked: str) -> str:
        luck, first_line = rng.random(), worked.partition("\n")[0]
        if luck < 0.02:
            return f"{first_line}\n    while True:\n        pass"
        if luck < 0.1:
            return f"{first_line}\n    return ..."
        if luck < 0.4:
            return worked.replace(*rng.choice([slip for slip in SLIPS if slip[0] in worked]))
        return worked

    folder.mkdir(parents=True)
    for n in range(students):
        name = f"student{n:03}_{1000 + n}_{5000 + n}_{notebook.name}"
        (folder / name).write_bytes(filled_in(notebook, answer))


def measure(students: int = 100) -> float:
    """Seconds for the whole command, start-up included."""
    with TemporaryDirectory() as folder:
        submissions, out = Path(folder, "class"), Path(folder, "grades")
        write_class(submissions, students)
        command = [sys.executable, "-m", "gdlab", "grade", str(submissions), "--out", str(out)]
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - start
