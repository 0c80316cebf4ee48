"""Answers to lesson 4's `cost`."""

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("cost")
def cost_half_mean(theta, X, y):
    return np.mean((X @ theta - y) ** 2) / 2


@right("cost")
def cost_double_loop(theta, X, y):
    total = 0
    for i in range(len(y)):
        prediction = 0
        for j in range(len(theta)):
            prediction += theta[j] * X[i][j]
        total += (y[i] - prediction) ** 2
    return float(total / (2 * len(y)))


@right("cost")
def cost_einsum_dot(theta, X, y):
    residual = np.einsum("ij,j->i", X, theta) - y
    return np.einsum("i,i", residual, residual) / 2 / X.shape[0]


@right("cost")
def cost_pandas_chain(theta, X, y):
    return pd.DataFrame(X).dot(theta).sub(y).pow(2).mean() * 0.5


@right("cost")
def cost_squared_norm(theta, X, y):
    return 1 / (2 * y.size) * np.linalg.norm(y - X.dot(theta)) ** 2


@right("cost")
def cost_in_place_on_copy(theta, X, y):
    residual = np.array(y, dtype=float)
    residual -= X @ theta
    residual **= 2
    return residual.mean() / 2


@right("cost")
def cost_column_vectors(theta, X, y):
    residual = X @ theta.reshape(-1, 1) - y.reshape(-1, 1)
    return (residual.T @ residual).item() / (2 * len(y))


@wrong("cost", "missing-mean")
def cost_half_sum(theta, X, y):
    return np.sum((X @ theta - y) ** 2) / 2


@wrong("cost", "missing-mean")
def cost_running_total(theta, X, y):
    total = 0
    for row, target in zip(X, y, strict=True):
        total += 0.5 * (row @ theta - target) ** 2
    return total


@wrong("cost", "double-mean")
def cost_mean_over_2m(theta, X, y):
    return np.mean((X @ theta - y) ** 2) / (2 * len(y))


@wrong("cost", "double-mean")
def cost_divides_in_and_after_loop(theta, X, y):
    m = len(y)
    total = sum((X[i] @ theta - y[i]) ** 2 / m for i in range(m))
    return total / (2 * m)


@wrong("cost", "wrong-count")
def cost_length_of_theta(theta, X, y):
    return np.sum((X @ theta - y) ** 2) / (2 * len(theta))


@wrong("cost", "wrong-count")
def cost_shape_unpacked_backwards(theta, X, y):
    _, m = X.shape
    residual = X.dot(theta) - y
    return 0.5 * residual.dot(residual) / m


@wrong("cost", "factor-two")
def cost_plain_mse(theta, X, y):
    return np.mean((X @ theta - y) ** 2)


@wrong("cost", "factor-two")
def cost_dot_over_m(theta, X, y):
    residual = y - np.dot(X, theta)
    return np.dot(residual, residual) / len(y)


@wrong("cost", "precedence")
def cost_half_m_in_front(theta, X, y):
    m = len(y)
    return 1 / 2 * m * np.sum((X @ theta - y) ** 2)


@wrong("cost", "precedence")
def cost_no_brackets_below(theta, X, y):
    return sum((X.dot(theta) - y) ** 2) / 2 * len(y)


@wrong("cost", "broadcasting")
def cost_theta_as_column(theta, X, y):
    return np.mean((X @ theta.reshape(-1, 1) - y) ** 2) / 2


@wrong("cost", "broadcasting")
def cost_y_as_column(theta, X, y):
    residual = X @ theta - y[:, None]
    return np.sum(residual**2) / (2 * len(y))


@wrong("cost", "integer-truncation")
def cost_predictions_like_y(theta, X, y):
    predictions = np.zeros_like(y)
    for i in range(len(y)):
        predictions[i] = X[i] @ theta
    return np.mean((predictions - y) ** 2) / 2


@wrong("cost", "integer-truncation")
def cost_squares_into_copy(theta, X, y):
    squares = y.copy()
    for i, row in enumerate(X):
        squares[i] = (row @ theta - y[i]) ** 2
    return squares.mean() / 2


@wrong("cost", "mutates-input")
def cost_residual_in_y(theta, X, y):
    y -= X @ theta
    return np.mean(y**2) / 2


@wrong("cost", "mutates-input")
def cost_weighs_columns_in_place(theta, X, y):
    terms = np.asarray(X, dtype=float)
    terms *= theta
    return np.mean((terms.sum(axis=1) - y) ** 2) / 2


@wrong("cost", "off-by-one")
def cost_rows_from_one(theta, X, y):
    m = len(y)
    return sum((X[i] @ theta - y[i]) ** 2 for i in range(1, m)) / (2 * m)


@wrong("cost", "off-by-one")
def cost_last_row_missed(theta, X, y):
    total = 0
    for i in range(len(y) - 1):
        total += (X[i] @ theta - y[i]) ** 2
    return total / (2 * len(y))


@wrong("cost", "no-return")
def cost_prints_cost(theta, X, y):
    print(np.mean((X @ theta - y) ** 2) / 2)


@wrong("cost", "no-return")
def cost_stores_cost(theta, X, y):
    total = np.sum((X @ theta - y) ** 2)
    total /= 2 * len(y)


@wrong("cost", "unattempted")
def cost_blank(theta, X, y):
    return ...


@wrong("cost", "crashed")
def cost_caret_square(theta, X, y):
    return np.mean((X @ theta - y) ^ 2) / 2


@wrong("cost", "crashed")
def cost_star_for_matrix_product(theta, X, y):
    return np.mean((X * theta - y) ** 2) / 2


@wrong("cost", "unrecognised")
def cost_square_of_sum(theta, X, y):
    return np.sum(X @ theta - y) ** 2 / (2 * len(y))


@wrong("cost", "unrecognised")
def cost_absolute_error(theta, X, y):
    return np.mean(np.abs(X @ theta - y)) / 2
