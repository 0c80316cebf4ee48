"""Choosing a rate."""

from functools import partial

import numpy as np
from numpy.random import Generator

from labhelpers.exercises.declarations import (
    Formula,
    Function,
    Mistake,
    Partition,
    Prediction,
    slip,
)
from labhelpers.exercises.inputs import vector
from labhelpers.exercises.lessons.variants import BROADCASTING, DIVIDED_TWICE
from labhelpers.language import N_, _


def winner_on_rerun() -> str:
    return "C"


def folds(n: int, k: int, rng: Generator) -> list[np.ndarray]:
    return np.array_split(rng.permutation(n), k)


def _fold_size_fault(sizes: list[int], n: int, k: int) -> str:
    text = _(
        "Your folds have from {fewest} to {most} rows. Their sizes should differ by 1 at most."
    )
    return text.format(fewest=min(sizes), most=max(sizes)) if np.ptp(sizes) > 1 else ""


def paired_gap(errors_a: np.ndarray, errors_b: np.ndarray) -> tuple[float, float]:
    gaps = errors_a - errors_b
    return gaps.mean(), gaps.std(ddof=1) / np.sqrt(len(gaps))


def _gap(mean: Function = np.mean, error: Function | None = None) -> Function:
    """The exercise, with either half replaced by a function of the gaps."""
    return lambda a, b: (mean(a - b), error(a - b) if error else paired_gap(a, b)[1])


def _all_against_all(
    a: np.ndarray, b: np.ndarray, ddof: int, count: Function
) -> tuple[float, float]:
    gaps = a[:, None] - b
    return gaps.mean(), gaps.std(ddof=ddof) / np.sqrt(count(gaps))


EXERCISES = (
    Prediction(
        lesson=6,
        reference=winner_on_rerun,
        praise=N_(
            "The lowest of 49 noisy scores owes much to luck, and luck does not come back on a "
            "rerun. A score that picked the winner is too kind to it."
        ),
        nudge=N_(
            "If 49 people each toss ten coins, how will the one with most heads do next time?"
        ),
        feedback={
            "A": N_(
                "That would hold if the score depended on the rate alone, but it also depends on "
                "the shuffle."
            ),
            "B": N_("Fresh seeds bring ordinary luck. Was the winning run's luck ordinary?"),
        },
    ),
    Partition(
        lesson=6,
        reference=folds,
        cases=lambda rng: [
            (8, 3),
            (12, 4),
            (5, 5),
            (int(rng.integers(21, 30)), 2),
            (5 * int(rng.integers(18, 24)) + 3, 5),
        ],
        parts=lambda k: k,
        size_fault=_fold_size_fault,
        praise=N_("Every row now gets exactly one turn at being held out."),
        nudge=N_(
            "Shuffle the row numbers once, then deal them out. Mind the rows left over when k "
            "does not divide n."
        ),
    ),
    Formula(
        lesson=6,
        reference=paired_gap,
        cases=lambda rng: [
            (np.abs(vector(rng, n)) + shift, np.abs(vector(rng, n)))
            for n, shift in ((3, 3), (6, 1), (9, 0), (4, 2))
        ],
        edges=lambda rng: [(np.array([1.0, 2.5]), np.array([4.0, 3.5]))],
        integers=("errors_a", "errors_b"),
        mistakes=[
            Mistake(
                "sign",
                N_("You take a away from b. The gap asked for is a − b."),
                lambda a, b: paired_gap(b, a),
            ),
            Mistake(
                "missing-mean",
                N_("You add up the differences, but never divide by their number."),
                _gap(mean=np.sum),
            ),
            # "sample-std" stands for the opposite mistake, so this one does not take that name.
            slip(
                N_(
                    "Your standard deviation divides by n, as NumPy does by default. A standard "
                    "error uses the one that divides by n − 1."
                ),
                _gap(error=lambda gaps: gaps.std() / np.sqrt(len(gaps))),
            ),
            slip(
                N_(
                    "That is the spread of single differences. Their mean is steadier, by a "
                    "factor of √n."
                ),
                _gap(error=lambda gaps: gaps.std(ddof=1)),
            ),
            slip(
                N_("You divide the standard deviation by n. The standard error divides it by √n."),
                _gap(error=lambda gaps: gaps.std(ddof=1) / len(gaps)),
            ),
            slip(
                N_(
                    "You treat the two sets of errors as unrelated. They come from the same rows, "
                    "so take the differences first: a hard row then cancels out."
                ),
                lambda a, b: (np.mean(a - b), np.sqrt((a.var(ddof=1) + b.var(ddof=1)) / len(a))),
            ),
            slip(
                N_("The pair is the wrong way round: the mean comes first."),
                lambda a, b: paired_gap(a, b)[::-1],
            ),
            Mistake("double-mean", DIVIDED_TWICE, _gap(mean=lambda gaps: gaps.mean() / len(gaps))),
            Mistake(
                "broadcasting",
                BROADCASTING,
                *(
                    partial(_all_against_all, ddof=ddof, count=count)
                    for ddof in (0, 1)
                    for count in (len, np.size)
                ),
            ),
        ],
        praise=N_(
            "You can now tell a real gap from noise: trust one only beyond about two standard "
            "errors."
        ),
        nudge=N_("Make one array of differences, row by row. Both numbers come from that array."),
    ),
)
