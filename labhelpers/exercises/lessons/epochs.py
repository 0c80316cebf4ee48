"""One pass over the rows, and the mistakes that any such pass can have."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from labhelpers.exercises import inputs
from labhelpers.exercises.declarations import Arguments, Function, Mistake, slip
from labhelpers.exercises.lessons.paths import SEQUENTIAL
from labhelpers.language import N_


def epoch_cases(rng: Generator, shapes: Any = inputs.SHAPES) -> list[Arguments]:
    return [
        (*inputs.regression(rng, m, n), inputs.number(rng, 0.1, 0.3) / 20, inputs.order(rng, m))
        for m, n in shapes
    ]


def epoch(
    theta: np.ndarray,
    X: np.ndarray,
    y: np.ndarray,
    rate: float,
    order: np.ndarray,
    batch_size: int = 1,
    *,
    divisor: Function = lambda rows, size, X: rows,
    rows_of_X: Function = lambda order: order,
    rows_of_y: Function = lambda order: order,
    total: Function = lambda A, predicted, b: A.T @ (predicted - b),
    flaw: str = "",
) -> list[np.ndarray]:
    """The weights at the start and after each update. The keywords introduce mistakes."""
    path, features, targets = [theta], X[rows_of_X(order)], y[rows_of_y(order)]
    for first in range(0, len(targets), batch_size):
        A, b = features[first : first + batch_size], targets[first : first + batch_size]
        if flaw == "every row":
            A, b = X, y
        step = rate / divisor(len(b), batch_size, X)
        if flaw == "sequential":
            theta = theta.astype(float)
            for j in range(len(theta)):
                theta[j] -= step * A[:, j] @ (A @ theta - b)
        else:
            theta = theta - step * total(A, A @ (path[0] if flaw == "stale" else theta), b)
        path.append(theta)
    return path


def epoch_mistakes(finish: Function) -> list[Mistake]:
    """`finish` turns the list from `epoch` into the exercise's result."""

    def made(**flaws: Any) -> Function:
        return lambda *arguments: finish(partial(epoch, **flaws)(*arguments))

    def visiting(rows: Function) -> Function:
        return made(rows_of_X=rows, rows_of_y=rows)

    return [
        Mistake(
            "sign",
            N_(
                "Your updates go uphill. The residual is the prediction minus the target, and the "
                "step goes against the gradient."
            ),
            made(divisor=lambda rows, size, X: -rows),
        ),
        Mistake(
            "double-mean",
            N_(
                "You divide each update by the number of rows in the whole table. An update "
                "should average only over the rows that it uses."
            ),
            made(divisor=lambda rows, size, X: len(X)),
            made(divisor=lambda rows, size, X: rows * len(X)),
        ),
        Mistake(
            "wrong-count",
            N_(
                "You divide each update by the number of columns, which plays no part in a mean "
                "over rows."
            ),
            made(divisor=lambda rows, size, X: X.shape[1]),
        ),
        Mistake(
            "factor-two",
            N_(
                "Your steps are twice too long. That is the gradient of the plain squared error: "
                "a valid convention, but here the cost is half of it."
            ),
            made(divisor=lambda rows, size, X: rows / 2),
        ),
        Mistake(
            "factor-two",
            N_(
                "Your steps are half as long as they should be. The cost's ½ cancels when you "
                "differentiate the square."
            ),
            made(divisor=lambda rows, size, X: rows * 2),
        ),
        Mistake(
            "stale-gradient",
            N_(
                "Every residual is worked out with the starting weights. Each update should use "
                "the weights that the last one left."
            ),
            made(flaw="stale"),
        ),
        Mistake("sequential-update", SEQUENTIAL, made(flaw="sequential")),
        Mistake(
            "unshuffled",
            N_("You visit the rows in file order, and ignore the order that you were given."),
            visiting(np.sort),
        ),
        Mistake(
            "pairs-broken",
            N_(
                "Only one of X and y follows the order, so rows are paired with other rows' "
                "targets."
            ),
            made(rows_of_y=np.sort),
            made(rows_of_X=np.sort),
            made(rows_of_X=lambda order: order[order]),
            made(rows_of_y=lambda order: order[order]),
        ),
        Mistake(
            "off-by-one",
            N_("One row, at the start or the end of the order, is never used."),
            visiting(lambda order: order[1:]),
            visiting(lambda order: order[:-1]),
        ),
        Mistake(
            "wrong-axis",
            N_(
                "Every weight gets the same step, because you add or average across the columns "
                "too. Each weight has its own."
            ),
            made(total=lambda A, predicted, b: np.sum(A.T @ (predicted - b))),
            made(total=lambda A, predicted, b: np.mean(A.T @ (predicted - b))),
        ),
        slip(
            N_("Each of your updates uses every row of the table, not only its own."),
            made(flaw="every row"),
        ),
        slip(
            N_("You make a single update with all the rows: that is full-batch descent."),
            lambda theta, X, y, rate, order, *size: finish(epoch(theta, X, y, rate, order, len(y))),
        ),
        slip(
            N_("You return after the first update. Is your return indented inside the loop?"),
            lambda *arguments: finish(epoch(*arguments)[:2]),
        ),
    ]
