"""Answers to lesson 5's `averaged_epoch`."""

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("averaged_epoch")
def averaged_epoch_mean_of_history(theta, X, y, rate, order):
    history = []
    for i in order:
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
        history.append(theta)
    return np.mean(history, axis=0)


@right("averaged_epoch")
def averaged_epoch_running_mean(theta, X, y, rate, order):
    weights, average = theta.astype(float), np.zeros(len(theta))
    for count, i in enumerate(order, start=1):
        weights -= rate * (np.einsum("j,j", X[i], weights) - y[i]) * X[i]
        average += (weights - average) / count
    return average


@right("averaged_epoch")
def averaged_epoch_pandas_mean(theta, X, y, rate, order):
    history = [list(theta)]
    for i in order:
        error = np.dot(history[-1], X[i]) - y[i]
        history.append([w - rate * error * v for w, v in zip(history[-1], X[i], strict=True)])
    return pd.DataFrame(history[1:]).mean()


@wrong("averaged_epoch", "sign")
def averaged_epoch_climbs(theta, X, y, rate, order):
    history = []
    for i in order:
        theta = theta + rate * (X[i] @ theta - y[i]) * X[i]
        history.append(theta)
    return np.mean(history, axis=0)


@wrong("averaged_epoch", "missing-mean")
def averaged_epoch_only_summed(theta, X, y, rate, order):
    history = []
    for i in order:
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
        history.append(theta)
    return np.sum(history, axis=0)


@wrong("averaged_epoch", "double-mean")
def averaged_epoch_update_over_m(theta, X, y, rate, order):
    history = []
    for i in order:
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i] / len(y)
        history.append(theta)
    return np.mean(history, axis=0)


@wrong("averaged_epoch", "double-mean")
def averaged_epoch_mean_over_m(theta, X, y, rate, order):
    history = []
    for i in order:
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
        history.append(theta)
    return np.mean(history, axis=0) / len(order)


@wrong("averaged_epoch", "wrong-count")
def averaged_epoch_length_of_theta(theta, X, y, rate, order):
    history = []
    for i in order:
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
        history.append(theta)
    return sum(history) / len(theta)


@wrong("averaged_epoch", "factor-two")
def averaged_epoch_plain_square(theta, X, y, rate, order):
    history = []
    for i in order:
        theta = theta - rate * 2 * (X[i] @ theta - y[i]) * X[i]
        history.append(theta)
    return np.mean(history, axis=0)


@wrong("averaged_epoch", "integer-truncation")
def averaged_epoch_history_like_theta(theta, X, y, rate, order):
    history = np.tile(theta, (len(order), 1))
    for k, i in enumerate(order):
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
        history[k] = theta
    return history.mean(axis=0)


@wrong("averaged_epoch", "mutates-input")
def averaged_epoch_updates_in_place(theta, X, y, rate, order):
    history = []
    for i in order:
        theta -= rate * (X[i] @ theta - y[i]) * X[i]
        history.append(theta.copy())
    return np.mean(history, axis=0)


@wrong("averaged_epoch", "aliased-history")
def averaged_epoch_appends_same_array(theta, X, y, rate, order):
    theta, history = theta.astype(float), []
    for i in order:
        theta -= rate * (X[i] @ theta - y[i]) * X[i]
        history.append(theta)
    return np.mean(history, axis=0)


@wrong("averaged_epoch", "stale-gradient")
def averaged_epoch_errors_before_loop(theta, X, y, rate, order):
    errors, history = X @ theta - y, []
    for i in order:
        theta = theta - rate * errors[i] * X[i]
        history.append(theta)
    return np.mean(history, axis=0)


@wrong("averaged_epoch", "sequential-update")
def averaged_epoch_error_inside_weight_loop(theta, X, y, rate, order):
    weights, total = theta.astype(float), 0
    for i in order:
        for j in range(len(weights)):
            weights[j] -= rate * (X[i] @ weights - y[i]) * X[i, j]
        total = total + weights
    return total / len(order)


@wrong("averaged_epoch", "off-by-one")
def averaged_epoch_start_counted(theta, X, y, rate, order):
    history = [theta]
    for i in order:
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
        history.append(theta)
    return np.mean(history, axis=0)


@wrong("averaged_epoch", "wrong-axis")
def averaged_epoch_no_axis(theta, X, y, rate, order):
    history = []
    for i in order:
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
        history.append(theta)
    return np.mean(history)


@wrong("averaged_epoch", "unshuffled")
def averaged_epoch_order_ignored(theta, X, y, rate, order):
    history = []
    for i in range(len(y)):
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
        history.append(theta)
    return np.mean(history, axis=0)


@wrong("averaged_epoch", "pairs-broken")
def averaged_epoch_target_by_position(theta, X, y, rate, order):
    history = []
    for k, i in enumerate(order):
        theta = theta - rate * (X[i] @ theta - y[k]) * X[i]
        history.append(theta)
    return np.mean(history, axis=0)


@wrong("averaged_epoch", "unrecognised")
def averaged_epoch_median_of_history(theta, X, y, rate, order):
    history = []
    for i in order:
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
        history.append(theta)
    return np.median(history, axis=0)
