"""Answers to lesson 5's `sgd_epoch`."""

from functools import reduce

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("sgd_epoch")
def sgd_epoch_rebinding(theta, X, y, rate, order):
    for i in order:
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
    return theta


@right("sgd_epoch")
def sgd_epoch_in_place_on_copy(theta, X, y, rate, order):
    weights = np.array(theta, dtype=float)
    for row, target in zip(X[order], y[order], strict=True):
        weights += rate * (target - row.dot(weights)) * row
    return weights


@right("sgd_epoch")
def sgd_epoch_lists(theta, X, y, rate, order):
    weights = list(theta)
    for i in order:
        error = sum(w * X[i][j] for j, w in enumerate(weights)) - y[i]
        for j in range(len(weights)):
            weights[j] -= rate * error * X[i][j]
    return weights


@right("sgd_epoch")
def sgd_epoch_einsum_reduce(theta, X, y, rate, order):
    def update(weights, i):
        return weights - rate * (np.einsum("j,j", X[i], weights) - y[i]) * X[i]

    return reduce(update, order, theta)


@right("sgd_epoch")
def sgd_epoch_pandas_rows(theta, X, y, rate, order):
    weights = pd.Series(theta, dtype=float)
    for i, row in pd.DataFrame(X).iloc[order].iterrows():
        weights = weights - rate * (row.dot(weights) - y[i]) * row
    return weights


@right("sgd_epoch")
def sgd_epoch_batches_of_one(theta, X, y, rate, order):
    for i in order:
        rows, targets = X[i : i + 1], y[i : i + 1]
        theta = theta - rate * rows.T @ (rows @ theta - targets) / len(targets)
    return theta


@wrong("sgd_epoch", "sign")
def sgd_epoch_climbs(theta, X, y, rate, order):
    for i in order:
        theta = theta + rate * (X[i] @ theta - y[i]) * X[i]
    return theta


@wrong("sgd_epoch", "sign")
def sgd_epoch_target_minus_prediction(theta, X, y, rate, order):
    weights = theta.astype(float)
    for i in order:
        error = y[i] - np.dot(weights, X[i])
        weights -= rate * error * X[i]
    return weights


@wrong("sgd_epoch", "double-mean")
def sgd_epoch_update_over_m(theta, X, y, rate, order):
    for i in order:
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i] / len(y)
    return theta


@wrong("sgd_epoch", "double-mean")
def sgd_epoch_rate_over_m(theta, X, y, rate, order):
    step = rate / X.shape[0]
    for i in order:
        theta = theta - step * X[i] * (X[i].dot(theta) - y[i])
    return theta


@wrong("sgd_epoch", "wrong-count")
def sgd_epoch_length_of_row(theta, X, y, rate, order):
    for i in order:
        row = X[i]
        theta = theta - rate * row * (row @ theta - y[i]) / len(row)
    return theta


@wrong("sgd_epoch", "wrong-count")
def sgd_epoch_length_of_theta(theta, X, y, rate, order):
    step = rate / len(theta)
    for i in order:
        theta = theta - step * (np.dot(X[i], theta) - y[i]) * X[i]
    return theta


@wrong("sgd_epoch", "factor-two")
def sgd_epoch_plain_square(theta, X, y, rate, order):
    for i in order:
        theta = theta - rate * 2 * (X[i] @ theta - y[i]) * X[i]
    return theta


@wrong("sgd_epoch", "factor-two")
def sgd_epoch_doubled_error(theta, X, y, rate, order):
    weights = theta.astype(float)
    for i in order:
        slope = -2 * X[i] * (y[i] - weights @ X[i])
        weights -= rate * slope
    return weights


@wrong("sgd_epoch", "integer-truncation")
def sgd_epoch_weights_into_copy(theta, X, y, rate, order):
    weights = theta.copy()
    for i in order:
        error = X[i] @ weights - y[i]
        for j in range(len(weights)):
            weights[j] -= rate * error * X[i, j]
    return weights


@wrong("sgd_epoch", "integer-truncation")
def sgd_epoch_slice_assignment(theta, X, y, rate, order):
    weights = np.array(theta)
    for i in order:
        weights[:] = weights - rate * (X[i] @ weights - y[i]) * X[i]
    return weights


@wrong("sgd_epoch", "mutates-input")
def sgd_epoch_updates_in_place(theta, X, y, rate, order):
    for i in order:
        theta -= rate * (X[i] @ theta - y[i]) * X[i]
    return theta


@wrong("sgd_epoch", "mutates-input")
def sgd_epoch_slice_is_no_copy(theta, X, y, rate, order):
    weights = np.asarray(theta, dtype=float)[:]
    for i in order:
        weights += rate * (y[i] - X[i] @ weights) * X[i]
    return weights


@wrong("sgd_epoch", "stale-gradient")
def sgd_epoch_error_from_old_weights(theta, X, y, rate, order):
    weights = theta.astype(float)
    for i in order:
        weights -= rate * (X[i] @ theta - y[i]) * X[i]
    return weights


@wrong("sgd_epoch", "stale-gradient")
def sgd_epoch_errors_before_loop(theta, X, y, rate, order):
    errors = X @ theta - y
    for i in order:
        theta = theta - rate * errors[i] * X[i]
    return theta


@wrong("sgd_epoch", "sequential-update")
def sgd_epoch_error_inside_weight_loop(theta, X, y, rate, order):
    weights = theta.astype(float)
    for i in order:
        for j in range(len(weights)):
            weights[j] -= rate * (X[i] @ weights - y[i]) * X[i, j]
    return weights


@wrong("sgd_epoch", "sequential-update")
def sgd_epoch_list_weight_by_weight(theta, X, y, rate, order):
    weights = list(theta)
    for i in order:
        for j, value in enumerate(X[i]):
            weights[j] = weights[j] + rate * (y[i] - np.dot(weights, X[i])) * value
    return weights


@wrong("sgd_epoch", "off-by-one")
def sgd_epoch_first_row_missed(theta, X, y, rate, order):
    for k in range(1, len(order)):
        i = order[k]
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
    return theta


@wrong("sgd_epoch", "off-by-one")
def sgd_epoch_last_row_missed(theta, X, y, rate, order):
    for i in order[:-1]:
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
    return theta


@wrong("sgd_epoch", "unshuffled")
def sgd_epoch_order_ignored(theta, X, y, rate, order):
    for row, target in zip(X, y, strict=True):
        theta = theta - rate * (row @ theta - target) * row
    return theta


@wrong("sgd_epoch", "unshuffled")
def sgd_epoch_position_as_row(theta, X, y, rate, order):
    for i in range(len(order)):
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
    return theta


@wrong("sgd_epoch", "pairs-broken")
def sgd_epoch_only_rows_reordered(theta, X, y, rate, order):
    X = X[order]
    for i in range(len(X)):
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
    return theta


@wrong("sgd_epoch", "pairs-broken")
def sgd_epoch_target_by_position(theta, X, y, rate, order):
    for k, i in enumerate(order):
        theta = theta - rate * (X[i] @ theta - y[k]) * X[i]
    return theta


@wrong("sgd_epoch", "no-return")
def sgd_epoch_rebinds_only(theta, X, y, rate, order):
    for i in order:
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]


@wrong("sgd_epoch", "no-return")
def sgd_epoch_prints_weights(theta, X, y, rate, order):
    weights = theta.astype(float)
    for i in order:
        weights -= rate * (X[i] @ weights - y[i]) * X[i]
    print(weights)


@wrong("sgd_epoch", "unattempted")
def sgd_epoch_blank(theta, X, y, rate, order):
    return ...


@wrong("sgd_epoch", "crashed")
def sgd_epoch_caret_in_running_loss(theta, X, y, rate, order):
    losses = []
    for i in order:
        error = X[i] @ theta - y[i]
        losses.append(error ^ 2)
        theta = theta - rate * error * X[i]
    return theta


@wrong("sgd_epoch", "crashed")
def sgd_epoch_range_of_order(theta, X, y, rate, order):
    for i in range(order):
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
    return theta


@wrong("sgd_epoch", "unrecognised")
def sgd_epoch_row_left_out(theta, X, y, rate, order):
    for i in order:
        theta = theta - rate * (X[i] @ theta - y[i])
    return theta


@wrong("sgd_epoch", "unrecognised")
def sgd_epoch_elementwise_prediction(theta, X, y, rate, order):
    for i in order:
        theta = theta - rate * (X[i] * theta - y[i]) * X[i]
    return theta
