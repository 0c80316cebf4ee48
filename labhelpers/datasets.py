"""The data sets that ship with the course; data/README.md has their credits."""

from math import ceil
from pathlib import Path

import numpy as np
import pandas as pd

from labhelpers.language import N_
from labhelpers.linear import with_ones
from labhelpers.resources import bundled

BOSTON_UNITS = {
    "CRIM": N_("crimes per head"),
    "ZN": N_("% large lots"),
    "INDUS": N_("% industry"),
    "CHAS": N_("1 = riverside"),
    "NOX": N_("parts per 10⁷"),
    "RM": N_("rooms"),
    "AGE": N_("% before 1940"),
    "DIS": N_("distance to jobs"),
    "RAD": N_("highway index"),
    "TAX": N_("per $10,000"),
    "PTRATIO": N_("pupils/teacher"),
    "LSTAT": "%",
    "MEDV": N_("$1000"),
}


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


def boston_split() -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """X_train, X_test, y_train, y_test as lesson 05 makes them: ones, then four scaled features."""
    tracts = load_boston()
    features, y = tracts[["INDUS", "RM", "PTRATIO", "LSTAT"]].to_numpy(), tracts["MEDV"].to_numpy()
    # The same rows as scikit-learn's train_test_split(test_size=0.3, random_state=10).
    test, train = np.split(np.random.RandomState(10).permutation(len(y)), [ceil(0.3 * len(y))])
    low, high = features[train].min(axis=0), features[train].max(axis=0)
    X = with_ones((features - low) / (high - low))
    return X[train], X[test], y[train], y[test]
