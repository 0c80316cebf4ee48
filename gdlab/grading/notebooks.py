"""A submitted notebook's code, as statements. Its stored outputs are never looked at."""

import ast
import json
import re
import warnings
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from gdlab.grading.usage import Usage, usage_of
from labhelpers.exercises import EXERCISES

MOST_CODE = 500_000  # characters; a lesson has about 10,000

# Magics that only wrap ordinary code. Every other magic, and every shell command, does nothing.
_WRAPPERS = (
    (r"\A\s*%%(time|timeit|capture|prun)\b.*", ""),
    (r"(?m)(^[ \t]*|= *)%time +", r"\1"),
    (r"(?m)^%run +(?:-i +)?(?:\./)?(\w+)\.py *$", r"from \1 import *"),
)
_WRITES_SCRIPT = re.compile(r"\s*%%(?:writefile|file) +(\w+\.py) *\n(.*)", re.DOTALL)


class TooMuchCode(Exception):
    pass


@dataclass(frozen=True)
class Statement:
    cell: str  # as plain Python
    index: int  # among the cell's top-level statements
    text: str
    usage: Usage


@dataclass(frozen=True)
class BrokenCell:
    """A cell that is not valid Python, with the functions that it tried to define."""

    defines: tuple[str, ...]
    reason: str
    line: str


@dataclass(frozen=True)
class Notebook:
    lesson: int | None
    exercises: list[str]  # those that it may hold answers to
    statements: list[Statement]
    broken: list[BrokenCell]


def read_notebook(content: bytes) -> Notebook:
    """Raises ValueError if `content` is not a notebook."""
    try:
        document = json.loads(content)
        sources = ["".join(c["source"]) for c in document["cells"] if c["cell_type"] == "code"]
    except (KeyError, TypeError, RecursionError) as error:
        raise ValueError("not a notebook") from error
    if sum(map(len, sources)) > MOST_CODE:
        raise TooMuchCode
    cells = [_parse(source) for source in sources]
    statements = [statement for cell in cells if isinstance(cell, list) for statement in cell]
    broken = [cell for cell in cells if isinstance(cell, BrokenCell)]

    # Lessons reuse names such as `gradient`, so a name alone does not make an answer.
    claimed = {name for statement in statements for name in statement.usage.checks}
    lesson = _stated_lesson(document)
    if lesson is None:
        claimed |= {name for cell in broken for name in cell.defines} & EXERCISES.keys()
        claimed |= {statement.usage.answers for statement in statements} & EXERCISES.keys()
        votes = Counter(exercise.lesson for name, exercise in EXERCISES.items() if name in claimed)
        lesson = max(votes, key=votes.__getitem__, default=None)
    exercises = [
        n for n, exercise in EXERCISES.items() if n in claimed or exercise.lesson == lesson
    ]
    return Notebook(lesson, exercises, statements, broken)


def _stated_lesson(document: Any) -> int | None:
    match document:
        case {"metadata": {"gdlab": {"lesson": int(lesson)}}}:
            return lesson
    return None


@lru_cache(maxsize=4096)  # most cells are the same in every student's notebook
def _parse(source: str) -> list[Statement] | BrokenCell:
    try:
        with warnings.catch_warnings(action="ignore"):
            cell = _as_python(source)
            nodes = ast.parse(cell).body
            lines = re.split(r"\r\n?|\n", cell)
            return [
                Statement(
                    cell, index, "\n".join(lines[node.lineno - 1 : node.end_lineno]), usage_of(node)
                )
                for index, node in enumerate(nodes)
            ]
    except (SyntaxError, ValueError, RuntimeError, MemoryError) as error:
        defines = tuple(re.findall(r"(?m)^[ \t]*def +(\w+)", source))
        line = getattr(error, "text", None) or ""
        return BrokenCell(defines, getattr(error, "msg", str(error)), line.strip()[:200])


def _as_python(source: str) -> str:
    if script := _WRITES_SCRIPT.fullmatch(source):
        return f"open({script[1]!r}, 'w', encoding='utf-8').write({script[2]!r})"
    for pattern, replacement in _WRAPPERS:
        source = re.sub(pattern, replacement, source)
    return TransformerManager().transform_cell(source)
