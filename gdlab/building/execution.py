"""Execute a notebook, and keep only what every viewer can show."""

import os
import subprocess
from tempfile import TemporaryDirectory

from nbclient import NotebookClient
from nbformat import NotebookNode

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# One thread adds numbers in a repeatable order, and a progress bar would be stored as output.
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "TQDM_DISABLE": "1"}


def execute(notebook: NotebookNode) -> NotebookNode:
    """Fill in the outputs, in place. An error in any cell is raised."""
    metadata = notebook.metadata.copy()
    with TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook,
            timeout=300,
            record_timing=False,
            coalesce_streams=True,
            store_widget_state=False,
        )
        client.execute(cwd=folder, env={**os.environ, **ENVIRONMENT}, stderr=subprocess.DEVNULL)
    notebook.metadata = metadata  # without this machine's Python version
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A stored widget has no kernel behind it, and would show an error over its picture.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return notebook
