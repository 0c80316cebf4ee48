"""Prepare a stored notebook for the web. Nothing is run again but its explorers."""

from base64 import b64decode
from pathlib import Path

import nbformat
from markupsafe import Markup
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

from gdlab import course
from gdlab.cells import has_tag
from gdlab.pages import render
from gdlab.website.frames import explorer_in, flip_book


def web_notebook(lesson: Path, files: Path) -> NotebookNode:
    """The notebook to publish. Its pictures, and a copy to download, are written under `files`."""
    notebook = nbformat.read(lesson, as_version=4)
    write(files / "notebooks" / lesson.name, lesson.read_bytes())
    setup = next(cell.source for cell in notebook.cells if has_tag(cell, course.SETUP))
    for cell in notebook.cells:
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata.tags = ["hide-input"]  # folded here as it is in JupyterLab
        if has_tag(cell, course.EXERCISE):
            cell.outputs = []  # "not attempted" says nothing where nothing can be attempted
        elif cell.cell_type == "code":
            explorer = explorer_in(cell.source, setup)
            for place, output in enumerate(cell.outputs):
                if "image/png" in output.get("data", {}):
                    address = f"figures/{lesson.name[:2]}-{cell.id}-{place}.png"
                    html = flip_book(explorer) if explorer else figure(output, files, address)
                    cell.outputs[place] = new_output("display_data", {"text/html": html})

    goals, *rest = (cell for cell in notebook.cells if not has_tag(cell, course.DISCUSSION))
    title, introduction = goals.source.split("\n", 1)
    download = render("gdlab.website", "download.html", file=lesson.name)
    notebook.cells = [new_markdown_cell(f"{title}\n\n{download}\n\n{introduction}"), *rest]
    return notebook


def figure(output: NotebookNode, files: Path, address: str) -> str:
    """The picture links to itself, so that it can be enlarged on a phone."""
    write(files / address, b64decode(output.data["image/png"]))
    about = output.metadata["image/png"]
    return Markup('<a class="figure" href="{0}"><img src="{0}" alt="{1}" width="{2}"></a>').format(
        address, about["alt"], about["width"]
    )


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
