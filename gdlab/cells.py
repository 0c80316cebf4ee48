"""Small questions about a notebook's cells."""

from nbformat import NotebookNode


def has_tag(cell: NotebookNode, *tags: str) -> bool:
    return any(tag in cell.metadata.get("tags", []) for tag in tags)


def plain_text(output: NotebookNode) -> str:
    return output.get("text") or output.get("data", {}).get("text/plain", "")
