"""A learner's own file. Peers: `pandas.read_csv` told the format, and `LinearRegression`."""

import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

import labhelpers as lab
from benchmarks.timing import medians, report


def made_up(rows: int, columns: int) -> pd.DataFrame:
    """Correlated features in very different units, and a noisy target `y`."""
    rng = np.random.default_rng(rows + columns)
    features = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1)) + 3
    y = features @ rng.normal(size=columns) + rng.normal(size=rows)
    features *= np.logspace(0, 3, columns)
    return pd.DataFrame(features).add_prefix("x").assign(y=y)


def fitting(table: pd.DataFrame, name: str) -> None:
    features = table.drop(columns="y")
    has_words = len(features.select_dtypes("number").columns) < len(features.columns)

    def peer() -> None:
        columns = pd.get_dummies(features, drop_first=True) if has_words else features
        LinearRegression().fit(columns, table["y"])

    ours, theirs = medians(lambda: lab.fit(table, "y"), peer, repeats=3)
    tracemalloc.start()
    lab.fit(table, "y")
    extra = tracemalloc.get_traced_memory()[1] / table.memory_usage().sum()
    tracemalloc.stop()
    report(f"`fit`, {name}", ours, theirs, f"peak memory {1 + extra:.2f} × the data")


def reading(table: pd.DataFrame, name: str, **options: Any) -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        table.round(4).to_csv(path, index=False, **options)
        ours, peer = medians(lambda: lab.read_table(path), lambda: pd.read_csv(path, **options))
        report(f"`read_table`, {name}", ours, peer)


def run() -> None:
    for rows, columns in [(500, 12), (10**6, 20), (10**7, 20), (200_000, 150), (20_000, 800)]:
        fitting(made_up(rows, columns), f"{rows:,} × {columns}")
    table = made_up(10**6, 19)
    towns = np.random.default_rng(0).choice(["北京", "上海", "广州", "深圳", "成都"], len(table))
    with_towns = table.drop(columns="x0").assign(town=towns)
    fitting(with_towns, "1,000,000 × 19, one of text")
    reading(table.head(500), "500 × 20")
    reading(table.head(10**5), "100,000 × 20")
    reading(table, "1,000,000 × 20")
    reading(with_towns, "the same in GBK, with `;` and `1,5`", sep=";", decimal=",", encoding="gbk")
