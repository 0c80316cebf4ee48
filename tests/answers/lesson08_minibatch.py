"""Answers to lesson 8's `minibatch_epoch` and `backtrack`."""

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("minibatch_epoch")
def minibatch_epoch_slices(theta, X, y, rate, order, batch_size):
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        errors = X[rows] @ theta - y[rows]
        theta = theta - rate * X[rows].T @ errors / len(rows)
    return theta


@right("minibatch_epoch")
def minibatch_epoch_einsum_on_copy(theta, X, y, rate, order, batch_size):
    weights = np.array(theta, dtype=float)
    for rows in np.split(np.asarray(order), range(batch_size, len(order), batch_size)):
        weights -= rate * np.einsum("ij,i", X[rows], X[rows] @ weights - y[rows]) / rows.size
    return weights


@right("minibatch_epoch")
def minibatch_epoch_queue_of_rows(theta, X, y, rate, order, batch_size):
    waiting = list(order)
    while waiting:
        batch, waiting = waiting[:batch_size], waiting[batch_size:]
        slopes = pd.DataFrame([(np.dot(X[i], theta) - y[i]) * X[i] for i in batch])
        theta = theta - rate * slopes.mean().to_numpy()
    return list(theta)


@wrong("minibatch_epoch", "sign")
def minibatch_epoch_target_minus_prediction(theta, X, y, rate, order, batch_size):
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        errors = y[rows] - X[rows] @ theta
        theta = theta - rate * X[rows].T @ errors / len(rows)
    return theta


@wrong("minibatch_epoch", "missing-mean")
def minibatch_epoch_only_summed(theta, X, y, rate, order, batch_size):
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        errors = X[rows] @ theta - y[rows]
        theta = theta - rate * X[rows].T @ errors
    return theta


@wrong("minibatch_epoch", "double-mean")
def minibatch_epoch_also_over_m(theta, X, y, rate, order, batch_size):
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        errors = X[rows] @ theta - y[rows]
        theta = theta - rate * X[rows].T @ errors / len(rows) / len(y)
    return theta


@wrong("minibatch_epoch", "double-mean")
def minibatch_epoch_batch_size_twice(theta, X, y, rate, order, batch_size):
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        errors = X[rows] @ theta - y[rows]
        theta = theta - rate * np.mean(X[rows].T * errors, axis=1) / len(rows)
    return theta


@wrong("minibatch_epoch", "wrong-count")
def minibatch_epoch_length_of_theta(theta, X, y, rate, order, batch_size):
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        errors = X[rows] @ theta - y[rows]
        theta = theta - rate * X[rows].T @ errors / len(theta)
    return theta


@wrong("minibatch_epoch", "factor-two")
def minibatch_epoch_plain_mse(theta, X, y, rate, order, batch_size):
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        errors = X[rows] @ theta - y[rows]
        theta = theta - rate * 2 * X[rows].T @ errors / len(rows)
    return theta


@wrong("minibatch_epoch", "broadcasting")
def minibatch_epoch_y_as_column(theta, X, y, rate, order, batch_size):
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        errors = X[rows] @ theta - y[rows].reshape(-1, 1)
        theta = theta - rate * (X[rows].T @ errors).sum(axis=1) / len(rows)
    return theta


@wrong("minibatch_epoch", "integer-truncation")
def minibatch_epoch_writes_into_copy(theta, X, y, rate, order, batch_size):
    theta = theta.copy()
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        errors = X[rows] @ theta - y[rows]
        theta[:] = theta - rate * X[rows].T @ errors / len(rows)
    return theta


@wrong("minibatch_epoch", "mutates-input")
def minibatch_epoch_updates_in_place(theta, X, y, rate, order, batch_size):
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        errors = X[rows] @ theta - y[rows]
        theta -= rate * X[rows].T @ errors / len(rows)
    return theta


@wrong("minibatch_epoch", "stale-gradient")
def minibatch_epoch_errors_before_loop(theta, X, y, rate, order, batch_size):
    residual = X @ theta - y
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        errors = residual[rows]
        theta = theta - rate * X[rows].T @ errors / len(rows)
    return theta


@wrong("minibatch_epoch", "sequential-update")
def minibatch_epoch_weight_by_weight(theta, X, y, rate, order, batch_size):
    weights = theta.astype(float)
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        for j in range(len(weights)):
            weights[j] -= rate * np.mean((X[rows] @ weights - y[rows]) * X[rows, j])
    return weights


@wrong("minibatch_epoch", "off-by-one")
def minibatch_epoch_short_batch_dropped(theta, X, y, rate, order, batch_size):
    for first in range(0, len(order) - batch_size + 1, batch_size):
        rows = order[first : first + batch_size]
        errors = X[rows] @ theta - y[rows]
        theta = theta - rate * X[rows].T @ errors / len(rows)
    return theta


@wrong("minibatch_epoch", "wrong-axis")
def minibatch_epoch_no_axis(theta, X, y, rate, order, batch_size):
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        errors = X[rows] @ theta - y[rows]
        theta = theta - rate * np.mean(X[rows].T * errors)
    return theta


@wrong("minibatch_epoch", "unshuffled")
def minibatch_epoch_order_ignored(theta, X, y, rate, order, batch_size):
    for first in range(0, len(order), batch_size):
        rows = np.arange(len(y))[first : first + batch_size]
        errors = X[rows] @ theta - y[rows]
        theta = theta - rate * X[rows].T @ errors / len(rows)
    return theta


@wrong("minibatch_epoch", "pairs-broken")
def minibatch_epoch_targets_by_position(theta, X, y, rate, order, batch_size):
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        errors = X[rows] @ theta - y[first : first + len(rows)]
        theta = theta - rate * X[rows].T @ errors / len(rows)
    return theta


@wrong("minibatch_epoch", "unrecognised")
def minibatch_epoch_short_batch_over_full_size(theta, X, y, rate, order, batch_size):
    for first in range(0, len(order), batch_size):
        rows = order[first : first + batch_size]
        errors = X[rows] @ theta - y[rows]
        theta = theta - rate * X[rows].T @ errors / batch_size
    return theta


@right("backtrack")
def backtrack_halving_loop(f, gradient, x, rate):
    g = gradient(x)
    while f(x - rate * g) > f(x) - rate * (g @ g) / 2:
        rate /= 2
    return rate


@right("backtrack")
def backtrack_recursion(f, gradient, x, rate):
    slope = gradient(x)

    def shrink(r):
        enough = f(x - r * slope) <= f(x) - 0.5 * r * np.linalg.norm(slope) ** 2
        return r if enough else shrink(r * 0.5)

    return shrink(rate)


@right("backtrack")
def backtrack_first_of_candidates(f, gradient, x, rate):
    g = gradient(x)
    promised = np.einsum("i,i", g, g) / 2
    return next(r for r in rate * 0.5 ** np.arange(200) if f(x) - f(x - r * g) >= r * promised)


@wrong("backtrack", "sign")
def backtrack_climbs(f, gradient, x, rate):
    g = gradient(x)
    while f(x + rate * g) > f(x) - rate * (g @ g) / 2:
        rate /= 2
    return rate


@wrong("backtrack", "factor-two")
def backtrack_half_left_out(f, gradient, x, rate):
    g = gradient(x)
    while f(x - rate * g) > f(x) - rate * (g @ g):
        rate /= 2
    return rate


@wrong("backtrack", "off-by-one")
def backtrack_halves_once_more(f, gradient, x, rate):
    g = gradient(x)
    while f(x - rate * g) > f(x) - rate * (g @ g) / 2:
        rate /= 2
    return rate / 2


@wrong("backtrack", "off-by-one")
def backtrack_first_rate_not_tried(f, gradient, x, rate):
    g = gradient(x)
    rate /= 2
    while f(x - rate * g) > f(x) - rate * (g @ g) / 2:
        rate /= 2
    return rate


@wrong("backtrack", "crashed")
def backtrack_caret_square(f, gradient, x, rate):
    g = gradient(x)
    while f(x - rate * g) > f(x) - rate * (np.linalg.norm(g) ^ 2) / 2:
        rate /= 2
    return rate


@wrong("backtrack", "unrecognised")
def backtrack_any_decrease(f, gradient, x, rate):
    g = gradient(x)
    while f(x - rate * g) > f(x):
        rate /= 2
    return rate


@wrong("backtrack", "unrecognised")
def backtrack_returns_point(f, gradient, x, rate):
    g = gradient(x)
    while f(x - rate * g) > f(x) - rate * (g @ g) / 2:
        rate /= 2
    return x - rate * g
