"""House prices."""

import numpy as np
from numpy.random import Generator

from labhelpers.exercises.declarations import (
    Arguments,
    Formula,
    Mistake,
    Prediction,
    slip,
)
from labhelpers.exercises.inputs import SHAPES, matrix, regression, vector
from labhelpers.exercises.lessons.costs import COST_MISTAKES, GRADIENT_MISTAKES, cost, gradient
from labhelpers.exercises.lessons.scaling import STANDARDIZE_MISTAKES, standardize
from labhelpers.language import N_


def _regressions(rng: Generator) -> list[Arguments]:
    return [regression(rng, *shape) for shape in SHAPES]


def _odd_regressions(rng: Generator) -> list[Arguments]:
    theta, X, y = regression(rng, 4, 4)
    return [
        (theta, X, y),
        (theta, X[:1], y[:1]),
        (theta[:1], X[:, :1], y),
        (theta / 1e4, X, y / 1e4),
    ]


def bedroom_weight() -> str:
    return "B"


def in_original_units(theta: np.ndarray, mean: np.ndarray, spread: np.ndarray) -> np.ndarray:
    weights = theta[1:] / spread
    return np.r_[theta[0] - weights @ mean, weights]


EXERCISES = (
    Formula(
        lesson=4,
        reference=standardize,
        # Some cases have as many new rows as training rows, so that a wrong axis runs and shows.
        cases=lambda rng: [
            (matrix(rng, old, n), matrix(rng, new, n) + 1)
            for old, new, n in ((3, 2, 2), (5, 5, 3), (4, 4, 2), (6, 3, 4), (3, 3, 3), (4, 4, 4))
        ],
        edges=lambda rng: [
            (matrix(rng, 4, 2), matrix(rng, 2, 2)[:1]),
            (matrix(rng, 4, 1), matrix(rng, 2, 1)),
            (matrix(rng, 4, 2) / 10, matrix(rng, 2, 2) / 10),
        ],
        integers=("X_train", "X_new"),
        mistakes=STANDARDIZE_MISTAKES,
        praise=N_("New rows now land on the very scale that the model was trained on."),
        nudge=N_(
            "Ask which matrix each statistic comes from, and whether there is one per column."
        ),
    ),
    Formula(
        lesson=4,
        reference=cost,
        library=("mse",),
        cases=_regressions,
        edges=_odd_regressions,
        integers=("theta", "X", "y"),
        mistakes=COST_MISTAKES,
        praise=N_("One number now says how badly any choice of weights fits the data."),
        nudge=N_(
            "Go in stages, checking each shape: predictions, residuals, squares, half their mean."
        ),
    ),
    Formula(
        lesson=4,
        reference=gradient,
        library=("cost_gradient", "numerical_gradient"),
        cases=_regressions,
        edges=_odd_regressions,
        integers=("theta", "X", "y"),
        mistakes=GRADIENT_MISTAKES,
        praise=N_("This gradient is all that descent needs in order to train a linear model."),
        nudge=N_(
            "Differentiate one row's half squared error by one weight, then average over the rows."
        ),
    ),
    Prediction(
        lesson=4,
        reference=bedroom_weight,
        praise=N_(
            "A weight compares houses that agree on the other features. Once the area is "
            "known, one more bedroom only means smaller rooms, and says little about the price."
        ),
        nudge=N_(
            "Compare two houses of the same area, one with an extra bedroom. Which costs more?"
        ),
        feedback={
            "A": N_(
                "Houses with more bedrooms do cost more, but mostly because they are larger, and "
                "the model already has the area."
            ),
            "C": N_(
                "With real, noisy data a fitted weight is almost never exactly zero, even for a "
                "useless feature."
            ),
            "D": N_(
                "That would make an extra bedroom as harmful as extra area is helpful. Nothing in "
                "the data is that strong."
            ),
        },
    ),
    Formula(
        lesson=4,
        reference=in_original_units,
        cases=lambda rng: [
            (vector(rng, n + 1), vector(rng, n), np.abs(vector(rng, n)) + 1) for n in (2, 3, 4)
        ],
        edges=lambda rng: [(vector(rng, 2), vector(rng, 1), np.array([0.4]))],
        integers=("theta", "mean", "spread"),
        mistakes=[
            Mistake(
                "sign",
                N_("The intercept moves the wrong way: z-scoring subtracts the mean."),
                lambda theta, mean, spread: in_original_units(theta, -mean, spread),
            ),
            slip(
                N_(
                    "The weights are right, but the intercept must change too: it was the "
                    "prediction for an average row, and is now that for a row of zeros."
                ),
                lambda theta, mean, spread: np.r_[theta[0], theta[1:] / spread],
            ),
            slip(
                N_(
                    "You multiply by the spread. A weight per spread becomes a weight per unit by "
                    "dividing."
                ),
                lambda theta, mean, spread: in_original_units(theta, mean, 1 / spread),
                lambda theta, mean, spread: np.r_[theta[0], theta[1:] * spread],
                lambda theta, mean, spread: np.r_[theta[0], theta[1:] * spread + mean],
            ),
            slip(
                N_(
                    "You correct the intercept with the old weights. The means are in raw units, "
                    "so they go with the new ones."
                ),
                lambda theta, mean, spread: np.r_[theta[0] - theta[1:] @ mean, theta[1:] / spread],
            ),
            slip(
                N_("The intercept is missing from the front of your result."),
                lambda theta, mean, spread: theta[1:] / spread,
            ),
        ],
        praise=N_(
            "The same model now speaks in the data's own units, such as dollars per square foot."
        ),
        nudge=N_(
            "Put (x − mean) / spread into the prediction, and collect the terms that have no x."
        ),
    ),
)
