"""The learner's own data."""

import numpy as np
from numpy.linalg import lstsq
from numpy.random import Generator

from labhelpers.exercises.declarations import Arguments, Formula, Mistake, Prediction, slip
from labhelpers.exercises.inputs import design, order, vector
from labhelpers.exercises.lessons.variants import (
    BROADCASTING,
    given,
    then,
    times,
)
from labhelpers.language import N_

_LEVELS = ("red", "blue", "green", "grey", "dark red", "pink", "white")


def weight_per_square_metre() -> float:
    return 139 * 10.76


def r_squared(y: np.ndarray, predicted: np.ndarray) -> float:
    return 1 - np.mean((y - predicted) ** 2) / y.var()


def _fit_case(rng: Generator, n: int, noise: float) -> Arguments:
    y = vector(rng, n) + 2
    return y.round(1), (y + noise * (vector(rng, n) + 1)).round(1)


def one_hot(labels: list[str], levels: list[str]) -> np.ndarray:
    return np.array([[int(label == level) for level in levels[1:]] for label in labels])


def _label_cases(rng: Generator) -> list[Arguments]:
    def case(count: int, rows: int, unused: int = 0) -> Arguments:
        levels = np.sort(rng.choice(_LEVELS, count, replace=False))[order(rng, count)]
        labels = np.resize(np.roll(levels[unused:], 1), rows)
        return labels[order(rng, rows)].tolist(), levels.tolist()

    return [case(3, 4), case(4, 6), case(5, 7, unused=2), case(4, 5)]


def leave_one_out(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.array([X[i] @ lstsq(np.delete(X, i, 0), np.delete(y, i))[0] for i in range(len(y))])


def _tables(rng: Generator) -> list[Arguments]:
    return [(design(rng, m, n), vector(rng, m)) for m, n in ((4, 2), (8, 3), (6, 2), (10, 4))]


EXERCISES = (
    Formula(
        lesson=9,
        reference=one_hot,
        cases=_label_cases,
        edges=lambda rng: [
            (["no", "yes", "yes"], ["yes", "no"]),
            (["red", "dark red", "red"], ["blue", "red", "green", "dark red"]),
        ],
        mistakes=[
            Mistake(
                "off-by-one",
                N_(
                    "You have a column for the first level too. It is the baseline: its rows are "
                    "all zeros, and the intercept stands for it."
                ),
                given(one_hot, levels=lambda levels: ["", *levels]),
            ),
            Mistake(
                "off-by-one",
                N_("You leave out the last level. The baseline is the first."),
                given(one_hot, levels=lambda levels: ["", *levels[:-1]]),
            ),
            Mistake(
                "wrong-axis",
                N_("Your matrix is on its side. It needs a row for each label."),
                then(one_hot, np.transpose),
            ),
            slip(
                N_(
                    "Your columns follow the labels or the alphabet. They must follow levels, so "
                    "that new data gets the same columns."
                ),
                given(one_hot, levels=sorted),
                lambda labels, levels: one_hot(labels, sorted(set(labels))),
                lambda labels, levels: one_hot(labels, list(dict.fromkeys(labels))),
            ),
            slip(
                N_(
                    "Baseline rows get a 1 in the last column, because position −1 counts from "
                    "the end. They should stay all zeros."
                ),
                lambda labels, levels: np.eye(len(levels) - 1)[
                    [levels.index(x) - 1 for x in labels]
                ],
            ),
            Mistake(
                "aliased-history",
                N_(
                    "All your rows are one and the same list: [row] * n repeats it without copying."
                ),
                then(one_hot, lambda rows: [rows.max(axis=0)] * len(rows)),
            ),
        ],
        praise=N_("Each level now gets a weight of its own: its difference from the baseline."),
        nudge=N_("Each entry answers one question: is this row's label this column's level?"),
    ),
    Prediction(
        lesson=9,
        reference=weight_per_square_metre,
        tolerance=0.005,
        praise=N_(
            "A square metre is 10.76 square feet, each worth 139 dollars. The model is the same, "
            "so a weight's size means nothing without its unit."
        ),
        nudge=N_("What does the model add to the price for one more square metre of floor?"),
        feedback={
            139 / 10.76: N_(
                "The areas become smaller numbers, so the weight must grow to give the same prices."
            ),
            139: N_(
                "The predictions stay the same, but the numbers that the weight multiplies have "
                "changed."
            ),
            139 * 10.76**2: N_("10.76 already converts areas, so it needs no squaring."),
            139 * 10.76**0.5: N_("That converts a length. The feature is an area."),
        },
    ),
    Formula(
        lesson=9,
        reference=r_squared,
        cases=lambda rng: [_fit_case(rng, 3, 0.3), _fit_case(rng, 5, 0.5), _fit_case(rng, 8, 0.2)],
        edges=lambda rng: [
            _fit_case(rng, 4, 3),
            tuple(part / 1e4 for part in _fit_case(rng, 4, 0.4)),
        ],
        integers=("y", "predicted"),
        mistakes=[
            Mistake(
                "missing-mean",
                N_(
                    "One side of your fraction is a sum and the other a mean. Use two sums, or "
                    "two means."
                ),
                lambda y, p: 1 - np.sum((y - p) ** 2) / y.var(),
            ),
            Mistake(
                "sample-std",
                N_(
                    "Your variance divides by n − 1 and your mean squared error by n. Each is "
                    "valid, but here the two must match."
                ),
                lambda y, p: 1 - np.mean((y - p) ** 2) / y.var(ddof=1),
            ),
            Mistake(
                "precedence",
                N_("You subtract from 1 before dividing. The whole fraction is taken from 1."),
                lambda y, p: (1 - np.sum((y - p) ** 2)) / (len(y) * y.var()),
            ),
            Mistake(
                "broadcasting",
                BROADCASTING,
                lambda y, p: 1 - np.sum((y[:, None] - p) ** 2) / (len(y) * y.var()),
                lambda y, p: 1 - np.mean((y[:, None] - p) ** 2) / y.var(),
            ),
            slip(
                N_("That is the share left unexplained. R² is the rest."),
                then(r_squared, lambda r2: 1 - r2),
            ),
            slip(
                N_(
                    "The yardstick should be the spread of y round its own mean. Yours involves "
                    "the predictions."
                ),
                lambda y, p: r_squared(p, y),
                lambda y, p: 1 - np.sum((y - p) ** 2) / np.sum((y - p.mean()) ** 2),
                lambda y, p: 1 - np.sum((y - p) ** 2) / np.sum((p - y.mean()) ** 2),
            ),
            slip(
                N_(
                    "That formula equals R² only for least squares on its own training rows. Use "
                    "the squared errors themselves."
                ),
                lambda y, p: np.corrcoef(y, p)[0, 1] ** 2,
                lambda y, p: np.mean((p - y.mean()) ** 2) / y.var(),
                lambda y, p: 1 - np.var(y - p) / y.var(),
            ),
            slip(
                N_("Your yardstick measures y from zero. Measure it from its mean."),
                lambda y, p: 1 - np.sum((y - p) ** 2) / np.sum(y**2),
            ),
            slip(
                N_("R² can be negative: that says the model does worse than guessing the mean."),
                then(r_squared, abs),
                then(r_squared, lambda r2: max(r2, 0)),
            ),
            # A mean over a sum and a twice-divided mean give equal results: claim no kind.
            slip(
                N_(
                    "The top of your fraction is divided by the number of rows once more than the "
                    "bottom."
                ),
                lambda y, p: 1 - (1 - r_squared(y, p)) / len(y),
            ),
            Mistake(
                "sign",
                N_("The sign is reversed: a perfect fit should give 1, and a worse one less."),
                times(r_squared, -1),
                then(r_squared, lambda r2: 2 - r2),
            ),
            Mistake(
                "factor-two",
                N_("Only one of your two sums is halved. The cost's ½ has no place in R²."),
                then(r_squared, lambda r2: 1 - (1 - r2) / 2),
                then(r_squared, lambda r2: 1 - (1 - r2) * 2),
            ),
        ],
        praise=N_(
            "R² compares a model with always guessing the mean: 1 is perfect, and 0 is no better."
        ),
        nudge=N_(
            "Work out two sums of squares: the model's errors, and those of guessing the mean."
        ),
    ),
    Formula(
        lesson=9,
        reference=leave_one_out,
        cases=_tables,
        integers=("y",),
        mistakes=[
            Mistake(
                "overlap",
                N_(
                    "Each row is predicted by a fit that has seen it. Leave the row out before "
                    "fitting."
                ),
                lambda X, y: X @ lstsq(X, y)[0],
            ),
            Mistake(
                "pairs-broken",
                N_(
                    "You drop one row from X and a different one from y, so rows are paired with "
                    "other rows' targets."
                ),
                *(
                    lambda X, y, rows=rows: [
                        X[i] @ lstsq(np.delete(X, i, 0), y[rows])[0] for i in range(len(y))
                    ]
                    for rows in (slice(1, None), slice(-1))
                ),
            ),
            Mistake(
                "off-by-one",
                N_("The first row or the last gets no prediction."),
                then(leave_one_out, lambda predictions: predictions[1:]),
                then(leave_one_out, lambda predictions: predictions[:-1]),
            ),
            slip(
                N_("Those are the errors. Return the predictions themselves."),
                lambda X, y: leave_one_out(X, y) - y,
                lambda X, y: y - leave_one_out(X, y),
                lambda X, y: (leave_one_out(X, y) - y) ** 2,
                lambda X, y: np.mean((leave_one_out(X, y) - y) ** 2),
            ),
        ],
        praise=N_(
            "Every row is now predicted by a model that never saw it: an honest test, even on a "
            "small table."
        ),
        nudge=N_(
            "For each row: drop it from both X and y, fit on what is left, then predict that row."
        ),
    ),
)
