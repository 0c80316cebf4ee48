"""Read a lesson's source, and turn it into the notebook that a learner opens."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gdlab import course
from gdlab.building.prose import paragraphs, translate_code, translate_markdown
from gdlab.errors import UsageError
from labhelpers.language import N_, translations

FORMAT = 1
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)^ *# END SOLUTION$", re.MULTILINE | re.DOTALL)
IMPORT = "import labhelpers as lab"

Translate = Callable[[str], str]


def source_files(notebooks: Path) -> list[Path]:
    return sorted((notebooks / "source").glob("[0-9][0-9]_*.py"))


def read_source(source: Path) -> list[NotebookNode]:
    return jupytext.reads(source.read_text(encoding="utf-8"), fmt="py:percent").cells


def generate(source: Path, language: str = "en", *, solved: bool = False) -> NotebookNode:
    """The notebook, not yet executed, with its exercises blank unless `solved`."""
    catalogue = translations(language)

    def translate(text: str) -> str:
        return catalogue.get(text, text)

    cells: list[NotebookNode] = []
    seen: Counter[str] = Counter()
    solution, exercise = "", ""
    for cell in read_source(source):
        tags = cell.metadata.get("tags", [])
        # An id follows the English text, so it survives edits elsewhere and is shared by editions.
        digest = hashlib.sha256(cell.source.encode()).hexdigest()[:8]
        seen[digest] += 1
        fields: dict[str, Any] = {"id": f"{digest}-{seen[digest]}", "metadata": {}}
        if tags:
            fields["metadata"]["tags"] = list(tags)
        if cell.cell_type == "code":
            code = translate_code(cell.source, translate)
            if course.SETUP in tags and language != "en":
                code = code.replace(IMPORT, f'{IMPORT}\n\nlab.use_language("{language}")')
                # What this cell prints depends on the fonts of the machine.
                fields["metadata"]["tags"].append("nbval-ignore-output")
            if "lab.show(" in code:  # drawing is clutter, and its title would spoil a prediction
                fields["metadata"]["jupyter"] = {"source_hidden": True}
            if course.EXERCISE in tags:
                exercise = exercise_name(code, source)
                solution, fields["id"] = with_solution(code), f"exercise-{exercise}"
                code = solution if solved else without_solution(code, translate)
            cells.append(new_code_cell(code, **fields))
        elif course.HINTS in tags:
            cells += help_cells(exercise, paragraphs(cell.source), solution, translate)
        else:
            cells.append(new_markdown_cell(translate_markdown(cell.source, translate), **fields))
    about = {"format": FORMAT, "lesson": int(source.name[:2]), "language": language}
    metadata = {"gdlab": about, "kernelspec": KERNEL, "language_info": {"name": "python"}}
    return new_notebook(cells=cells, metadata=metadata)


def exercise_name(code: str, source: Path) -> str:
    name = re.search(r"^lab\.check\((\w+)\)$", code, re.MULTILINE)
    if not name or not SOLUTION.search(code):
        raise UsageError(
            f"{source.name}: an exercise needs # BEGIN SOLUTION, # END SOLUTION and a line "
            f"lab.check(name), but this one is:\n{code}"
        )
    return name[1]


def with_solution(code: str) -> str:
    return SOLUTION.sub(lambda match: match[2].rstrip("\n"), code)


def without_solution(code: str, translate: Translate) -> str:
    blank = "return ...  # " + translate(N_("Replace this line with your answer."))
    return SOLUTION.sub(lambda match: match[1] + blank, code)


def help_cells(
    exercise: str, hints: list[str], solution: str, translate: Translate
) -> list[NotebookNode]:
    """The folded hints, and the folded solution in a cell of its own, for handouts to drop."""
    heading = translate(N_("Hint {number}"))
    folds = [fold(heading.format(number=n), translate(hint)) for n, hint in enumerate(hints, 1)]
    function = solution.rpartition("lab.check(")[0].strip()
    worked = fold(translate(N_("Worked solution")), f"```python\n{function}\n```")
    return [
        new_markdown_cell(text, id=f"{tag}-{exercise}", metadata={"tags": [tag]})
        for tag, text in {course.HINTS: "\n\n".join(folds), course.SOLUTION: worked}.items()
    ]


def fold(heading: str, body: str) -> str:
    return f"<details>\n<summary>{heading}</summary>\n\n{body}\n\n</details>"
