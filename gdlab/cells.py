"""Small questions about a notebook's cells."""

from nbformat import NotebookNode


def has_tag(cell: NotebookNode, *tags: str) -> bool:
    return any(tag in cell.metadata.get("tags", []) for tag in tags)


def plain_text(output: NotebookNode) -> str:
    return output.get("text") or output.get("data", {}).get("text/plain", "")


def errors_in(cell: NotebookNode) -> list[str]:
    return [describe(output) for output in cell.get("outputs", []) if output.output_type == "error"]


def describe(error: NotebookNode) -> str:
    """An error without its traceback, which is long and names the learner's folders."""
    return ": ".join(part for part in (error.ename, error.evalue) if part)
