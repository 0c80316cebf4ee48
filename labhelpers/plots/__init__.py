"""Figures, each drawn on an `ax` that the caller makes with `lab.axes`."""

from labhelpers.plots.bowls import bowl, contours, minimum, momentum_map, path_from_above
from labhelpers.plots.curves import (
    chord,
    cobweb,
    landmarks,
    path_on_curve,
    quartic_curve,
    run_on_curve,
    tangents,
)
from labhelpers.plots.fates import bifurcation, fate_map
from labhelpers.plots.houses import fitted_line, fitted_plane, house_prices
from labhelpers.plots.races import race_paths, race_progress
from labhelpers.plots.regression import (
    features_against,
    least_squares_level,
    log_bars,
    real_against_predicted,
    residuals,
    row_by_row,
    spread_over_seeds,
)

__all__ = [
    "bifurcation",
    "bowl",
    "chord",
    "cobweb",
    "contours",
    "fate_map",
    "features_against",
    "fitted_line",
    "fitted_plane",
    "house_prices",
    "landmarks",
    "least_squares_level",
    "log_bars",
    "minimum",
    "momentum_map",
    "path_from_above",
    "path_on_curve",
    "quartic_curve",
    "race_paths",
    "race_progress",
    "real_against_predicted",
    "residuals",
    "row_by_row",
    "run_on_curve",
    "spread_over_seeds",
    "tangents",
]
