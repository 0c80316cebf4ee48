"""Small notebooks and exports, as students and their schools' systems hand them in."""

import csv
import io
import json
import zipfile

from gdlab.cli import main

SETUP = "import numpy as np\nimport pandas as pd\n\nimport labhelpers as lab"
COST = "def cost(theta, X, y):\n    return np.mean((X @ theta - y) ** 2) / 2\n\nlab.check(cost)"
GRADIENT = (
    "def gradient(theta, X, y):\n    return X.T @ (X @ theta - y) / len(y)\n\nlab.check(gradient)"
)


def cost_that(*lines):
    return "\n    ".join(["def cost(theta, X, y):", *lines]) + "\n\nlab.check(cost)"


def notebook(*cells, lesson=4, setup=SETUP):
    stored = [{"output_type": "stream", "name": "stdout", "text": "cost: ✓ right"}]
    document = {
        "cells": [{"cell_type": "code", "source": s, "outputs": stored} for s in (setup, *cells)],
        "metadata": {"gdlab": {"lesson": lesson}} if lesson else {},
    }
    return json.dumps(document).encode()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def grade(source, out, *options):
    """The rows of grades.csv, by student."""
    assert main(["grade", str(source), "--out", str(out), *options]) == 0
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}
