"""Runs inside the notebook's kernel, and hands the checker's verdicts to the report."""

from dataclasses import asdict
from typing import Any

from IPython.display import display

from gdlab.pages import in_language
from labhelpers.exercises import check

VERDICTS = "application/vnd.gdlab.verdicts+json"


def forget(names: list[str], namespace: dict[str, Any]) -> None:
    """Before a cell defines these anew, so that if it fails no older answer is judged for it."""
    for name in names:
        namespace.pop(name, None)


def publish(names: list[str], namespace: dict[str, Any], language: str) -> None:
    with in_language(language):
        verdicts = {name: check(namespace[name]) for name in names if callable(namespace.get(name))}
    # With `cost = gradient`, the verdict is about the other exercise.
    own = {name: asdict(verdict) for name, verdict in verdicts.items() if verdict.exercise == name}
    display({VERDICTS: own}, raw=True)
