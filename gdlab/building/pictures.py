"""Keep the stored pictures that have not changed: each machine compresses a PNG differently."""

import io
from base64 import b64decode
from collections.abc import Iterator

from nbformat import NotebookNode
from PIL import Image

PNG = "image/png"


def keep_unchanged(fresh: NotebookNode, stored: NotebookNode) -> None:
    """Where `fresh` has the same pixels as a picture in `stored`, give it the stored bytes."""
    known = {_pixels(data[PNG]): data[PNG] for data in _pictures(stored)}
    for data in _pictures(fresh):
        data[PNG] = known.get(_pixels(data[PNG]), data[PNG])


def _pictures(notebook: NotebookNode) -> Iterator[NotebookNode]:
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    return (output.data for output in outputs if PNG in output.get("data", {}))


def _pixels(encoded: str) -> tuple[tuple[int, int], bytes]:
    image = Image.open(io.BytesIO(b64decode(encoded)))
    return image.size, image.convert("RGBA").tobytes()
