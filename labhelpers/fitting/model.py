"""`fit`, and the fitted model that it returns."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from labhelpers.fitting import display
from labhelpers.fitting.columns import Feature, column_of, is_present
from labhelpers.fitting.design import Design
from labhelpers.fitting.selection import select
from labhelpers.fitting.solver import solve
from labhelpers.fitting.valley import Valley
from labhelpers.language import _
from labhelpers.tables.errors import listing


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A linear model in the table's own units, and how descent found it."""

    target: Hashable
    intercept: float
    coefficients: pd.Series
    r2: float
    rows_used: int
    notes: list[str]
    rate: float
    momentum: float
    steps: int
    _features: list[Feature] = field(kw_only=True)
    _means: np.ndarray = field(kw_only=True)  # one for each coefficient
    _level: float = field(kw_only=True)  # the prediction there
    _rounding: np.ndarray = field(
        kw_only=True
    )  # how close to 0 the intercept and weights are known

    @property
    def features(self) -> list[Hashable]:
        """The columns that a prediction needs."""
        return [feature.name for feature in self._features]

    def predict(self, rows: Any) -> np.ndarray:
        """One prediction for each row, or NaN where the row lacks a value.

        `rows` is a DataFrame, a dict, a list of dicts, or plain rows in the order of `features`.
        """
        table = _as_table(rows, self.features)
        # Working from the means keeps the digits that a huge intercept would cancel.
        predictions, at = np.full(len(table), self._level), 0
        coefficients = self.coefficients.to_numpy()
        for feature in self._features:
            column = column_of(table, feature.name)
            values = feature.read(column)
            present = is_present(feature, values)
            own = slice(at, at := at + len(feature.labels))
            weights, means = coefficients[own], self._means[own]
            if feature.categories is None:
                predictions += np.where(present, values - means, np.nan) * weights
            else:
                _refuse_unseen(feature, column[~present].dropna())
                predictions += np.r_[0, weights, np.nan][values] - weights @ means
        return predictions

    def usable(self, rows: Any) -> pd.DataFrame:
        """The rows that can be scored: those with the target, every feature and no new category."""
        table = _as_table(rows, [*self.features, self.target])
        keep = np.ones(len(table), dtype=bool)
        for feature in [*self._features, Feature(self.target)]:
            keep &= is_present(feature, feature.read(column_of(table, feature.name)))
        return table[keep]

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        return display.as_html(self)


def fit(table: Any, target: Hashable, features: Any = None) -> Fit:
    """Predict the column `target` from `features`, or from every column that is fit for it."""
    if not isinstance(table, pd.DataFrame | Mapping | list | np.ndarray):
        raise ValueError(_("fit needs a table. Read a file with read_table first."))
    chosen = select(pd.DataFrame(table), target, features)
    sizes = [None if f.categories is None else len(f.categories) for f in chosen.features]
    design = Design(list(zip(chosen.values, [*sizes, None], strict=True)), chosen.rows)
    solution = solve(design)
    with np.errstate(over="ignore", invalid="ignore"):
        units = design.spread[-1] / design.spread[:-1]
        weights, rounding = solution.weights * units, 1e-13 * units
        intercept = design.mean[-1] - weights @ design.mean[:-1]
    if not np.isfinite(intercept):
        raise ValueError(_("The weights are too large to write down. Change the columns' units."))
    labels = [label for feature in chosen.features for label in feature.labels]
    owners = [feature.name for feature in chosen.features for _label in feature.labels]
    return Fit(
        target=target,
        intercept=float(intercept),
        coefficients=pd.Series(weights, index=labels),
        r2=float(1 - solution.error),
        rows_used=design.count,
        notes=chosen.notes + _descent_notes(design, solution.valley, owners),
        rate=solution.rate,
        momentum=solution.momentum,
        steps=solution.steps,
        _features=chosen.features,
        _means=design.mean[:-1],
        _level=design.mean[-1] + weights @ design.mean_rounding[:-1],
        _rounding=np.r_[rounding @ np.abs(design.mean[:-1]), rounding],
    )


def _descent_notes(design: Design, valley: Valley, owners: list[Hashable]) -> list[str]:
    if valley.axes is None:
        return []
    notes = []
    is_open = (valley.axes**2).sum(axis=1) < 1 - 1e-9  # a weight that the axes do not pin down
    if design.is_wide:
        notes.append(
            _(
                "The weights are not unique: {rows} rows cannot settle {count} weights and an "
                "intercept. These are the smallest that fit, measured on the standardised columns."
            ).format(rows=design.count, count=len(owners))
        )
    elif is_open.any():
        involved = dict.fromkeys(owners[i] for i in np.flatnonzero(is_open))
        notes.append(
            _(
                "The weights are not unique, because of collinear or constant columns: {columns}. "
                "Other weights would give the same predictions for these rows."
            ).format(columns=listing(involved))
        )
    if np.any(valley.widened > valley.curvatures):
        notes.append(
            _(
                "Some features are almost collinear, so descent rescaled the flattest directions. "
                "A small change in the data could move their weights a long way."
            )
        )
    return notes


def _refuse_unseen(feature: Feature, unseen: pd.Series) -> None:
    if len(unseen):
        raise ValueError(
            _("The fit never saw {values} in column “{column}”. It knows {known}.").format(
                values=listing(unseen.unique()),
                column=feature.name,
                known=listing(feature.categories),
            )
        )


def _as_table(rows: Any, names: list[Hashable]) -> pd.DataFrame:
    if isinstance(rows, pd.DataFrame):
        return rows
    if isinstance(rows, pd.Series):  # a column of the table, or one of its rows
        is_column = names == [rows.name] and rows.name not in rows.index
        if is_column or rows.index.dtype.kind != "i" or len(names) > 1:
            return rows.to_frame() if is_column else pd.DataFrame([rows.to_dict()])
    if isinstance(rows, Mapping):
        return pd.DataFrame(rows if any(np.ndim(value) for value in rows.values()) else [rows])
    cells = np.atleast_1d(np.asarray(rows, dtype=None if isinstance(rows, np.ndarray) else object))
    if cells.size and isinstance(cells.flat[0], Mapping):
        return pd.DataFrame(list(cells))
    if cells.ndim == 1:
        cells = cells.reshape(-1, len(names)) if len(names) == 1 or not cells.size else cells[None]
    if cells.shape[1:] != (len(names),):
        raise ValueError(
            _("Each row needs one value for each of {columns}, in that order.").format(
                columns=listing(names, most=30)
            )
        )
    return pd.DataFrame(cells, columns=pd.Index(names, dtype=object, tupleize_cols=False))
