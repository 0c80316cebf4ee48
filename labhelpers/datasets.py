"""The data sets that ship with the course; data/README.md has their credits."""

from pathlib import Path

import pandas as pd

from labhelpers.resources import bundled


def data_path(name: str) -> Path:
    """The path of a bundled file: "data2.txt", "boston.csv" or "penguins.csv"."""
    files = {file.name: file for file in bundled("data").iterdir() if file.suffix != ".md"}
    if name not in files:
        raise ValueError(f"name must be one of {sorted(files)}, not {name!r}")
    return files[name]


def load_houses() -> pd.DataFrame:
    """47 houses in Portland, Oregon: area (sq ft), bedrooms and price (US$)."""
    return pd.read_csv(data_path("data2.txt"), names=["area", "bedrooms", "price"])


def load_boston(include_b: bool = False) -> pd.DataFrame:
    """506 Boston census tracts, MEDV last. The race-derived column B is left out unless asked."""
    tracts = pd.read_csv(data_path("boston.csv"))
    return tracts if include_b else tracts.drop(columns="B")
