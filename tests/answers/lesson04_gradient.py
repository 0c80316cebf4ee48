"""Answers to lesson 4's `gradient`."""

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("gradient")
def gradient_one_line(theta, X, y):
    return X.T @ (X @ theta - y) / len(y)


@right("gradient")
def gradient_lists(theta, X, y):
    errors = [sum(t * v for t, v in zip(theta, X[i], strict=True)) - y[i] for i in range(len(y))]
    return [sum(e * X[i][j] for i, e in enumerate(errors)) / len(y) for j in range(len(theta))]


@right("gradient")
def gradient_einsum_rows(theta, X, y):
    return np.einsum("ij,i->j", X, np.einsum("ij,j", X, theta) - y) / X.shape[0]


@right("gradient")
def gradient_pandas_mean(theta, X, y):
    table = pd.DataFrame(X)
    return table.mul(table.dot(theta) - y, axis=0).mean()


@right("gradient")
def gradient_normal_equation_form(theta, X, y):
    return (X.T.dot(X).dot(theta) - X.T.dot(y)) * (1 / len(X))


@right("gradient")
def gradient_accumulates_in_place(theta, X, y):
    total = np.zeros(len(theta))
    for row, target in zip(X, y, strict=True):
        total -= (target - row @ theta) * row
    total /= len(y)
    return total


@wrong("gradient", "sign")
def gradient_target_minus_prediction(theta, X, y):
    return X.T @ (y - X @ theta) / len(y)


@wrong("gradient", "sign")
def gradient_minus_in_front(theta, X, y):
    residual = X.dot(theta) - y
    return [-np.mean(residual * column) for column in X.T]


@wrong("gradient", "missing-mean")
def gradient_only_summed(theta, X, y):
    return X.T @ (X @ theta - y)


@wrong("gradient", "missing-mean")
def gradient_running_total(theta, X, y):
    total = np.zeros(len(theta))
    for i in range(len(y)):
        total += (X[i] @ theta - y[i]) * X[i]
    return total


@wrong("gradient", "double-mean")
def gradient_mean_over_m(theta, X, y):
    return np.mean(X.T * (X @ theta - y), axis=1) / len(y)


@wrong("gradient", "double-mean")
def gradient_residual_already_divided(theta, X, y):
    m = len(y)
    residual = (X @ theta - y) / m
    return 1 / m * residual @ X


@wrong("gradient", "wrong-count")
def gradient_length_of_theta(theta, X, y):
    return X.T @ (X @ theta - y) / len(theta)


@wrong("gradient", "wrong-count")
def gradient_length_of_transpose(theta, X, y):
    transposed = X.T
    return transposed.dot(X.dot(theta) - y) / len(transposed)


@wrong("gradient", "factor-two")
def gradient_plain_mse(theta, X, y):
    return 2 / len(y) * X.T @ (X @ theta - y)


@wrong("gradient", "factor-two")
def gradient_twice_each_mean(theta, X, y):
    residual = X @ theta - y
    return np.array([np.mean(2 * residual * X[:, j]) for j in range(len(theta))])


@wrong("gradient", "factor-two")
def gradient_half_kept(theta, X, y):
    return X.T @ (X @ theta - y) / (2 * len(y))


@wrong("gradient", "precedence")
def gradient_half_m_in_front(theta, X, y):
    m = len(y)
    return 1 / 2 * m * 2 * X.T @ (X @ theta - y)


@wrong("gradient", "precedence")
def gradient_no_brackets_below(theta, X, y):
    return 2 * (X.dot(theta) - y).dot(X) / 2 * len(y)


@wrong("gradient", "broadcasting")
def gradient_y_as_column(theta, X, y):
    return X.T @ (X @ theta - y.reshape(-1, 1)) / len(y)


@wrong("gradient", "broadcasting")
def gradient_theta_as_column(theta, X, y):
    residual = X @ theta[:, None] - y
    return np.dot(X.T, residual) / len(y)


@wrong("gradient", "integer-truncation")
def gradient_result_like_theta(theta, X, y):
    slopes = np.zeros_like(theta)
    for j in range(len(theta)):
        slopes[j] = np.mean((X @ theta - y) * X[:, j])
    return slopes


@wrong("gradient", "integer-truncation")
def gradient_writes_into_copy(theta, X, y):
    slopes = theta.copy()
    slopes[:] = X.T @ (X @ theta - y) / len(y)
    return slopes


@wrong("gradient", "mutates-input")
def gradient_residual_in_y(theta, X, y):
    y -= X @ theta
    return -X.T @ y / len(y)


@wrong("gradient", "mutates-input")
def gradient_reuses_theta(theta, X, y):
    residual = X @ theta - y
    slopes = np.asarray(theta, dtype=float)
    for j in range(len(theta)):
        slopes[j] = np.mean(residual * X[:, j])
    return slopes


@wrong("gradient", "off-by-one")
def gradient_rows_from_one(theta, X, y):
    return sum((X[i] @ theta - y[i]) * X[i] for i in range(1, len(y))) / len(y)


@wrong("gradient", "wrong-axis")
def gradient_no_axis(theta, X, y):
    return np.mean(X * (X @ theta - y)[:, None])


@wrong("gradient", "wrong-axis")
def gradient_mean_of_each_row(theta, X, y):
    terms = X * (X @ theta - y).reshape(-1, 1)
    return terms.mean(axis=1)


@wrong("gradient", "no-return")
def gradient_prints_gradient(theta, X, y):
    print(X.T @ (X @ theta - y) / len(y))


@wrong("gradient", "no-return")
def gradient_fills_list_only(theta, X, y):
    slopes = []
    for column in X.T:
        slopes.append(np.mean((X @ theta - y) * column))


@wrong("gradient", "unattempted")
def gradient_blank(theta, X, y):
    return ...


@wrong("gradient", "crashed")
def gradient_caret_reciprocal(theta, X, y):
    return X.T @ (X @ theta - y) * (float(len(y)) ^ -1)


@wrong("gradient", "crashed")
def gradient_no_transpose(theta, X, y):
    return X @ (X @ theta - y) / len(y)


@wrong("gradient", "unrecognised")
def gradient_residual_squared(theta, X, y):
    return X.T @ (X @ theta - y) ** 2 / len(y)


@wrong("gradient", "unrecognised")
def gradient_columns_left_out(theta, X, y):
    return np.full(len(theta), np.mean(X @ theta - y))
