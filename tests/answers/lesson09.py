"""Answers to lesson 9's exercises."""

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("r_squared")
def r_squared_two_sums(y, predicted):
    return 1 - np.sum((y - predicted) ** 2) / np.sum((y - y.mean()) ** 2)


@right("r_squared")
def r_squared_lists(y, predicted):
    mean = sum(y) / len(y)
    left = sum((a - b) ** 2 for a, b in zip(y, predicted, strict=True))
    total = sum((a - mean) ** 2 for a in y)
    return float((total - left) / total)


@right("r_squared")
def r_squared_pandas_variance(y, predicted):
    actual = pd.Series(y)
    return 1 - actual.sub(predicted).pow(2).mean() / actual.var(ddof=0)


@wrong("r_squared", "sign")
def r_squared_ratio_minus_one(y, predicted):
    return np.sum((y - predicted) ** 2) / np.sum((y - y.mean()) ** 2) - 1


@wrong("r_squared", "missing-mean")
def r_squared_sum_over_variance(y, predicted):
    return 1 - np.sum((y - predicted) ** 2) / np.var(y)


@wrong("r_squared", "double-mean")
def r_squared_mean_over_n(y, predicted):
    return 1 - np.mean((y - predicted) ** 2) / len(y) / np.var(y)


@wrong("r_squared", "factor-two")
def r_squared_half_mse(y, predicted):
    half_mse = np.mean((y - predicted) ** 2) / 2
    return 1 - half_mse / np.var(y)


@wrong("r_squared", "broadcasting")
def r_squared_y_as_column(y, predicted):
    return 1 - np.sum((y.reshape(-1, 1) - predicted) ** 2) / np.sum((y - y.mean()) ** 2)


@wrong("r_squared", "mutates-input")
def r_squared_residual_in_predicted(y, predicted):
    predicted -= y
    return 1 - np.sum(predicted**2) / np.sum((y - y.mean()) ** 2)


@wrong("r_squared", "sample-std")
def r_squared_pandas_default(y, predicted):
    return 1 - np.mean((y - predicted) ** 2) / pd.Series(y).var()


@wrong("r_squared", "crashed")
def r_squared_caret_square(y, predicted):
    return 1 - np.sum((y - predicted) ^ 2) / np.sum((y - y.mean()) ^ 2)


@wrong("r_squared", "unrecognised")
def r_squared_squared_correlation(y, predicted):
    return np.corrcoef(y, predicted)[0, 1] ** 2


@right("one_hot")
def one_hot_nested_lists(labels, levels):
    return [[int(label == level) for level in levels[1:]] for label in labels]


@right("one_hot")
def one_hot_comparison(labels, levels):
    return np.array(labels)[:, None] == np.array(levels[1:])


@right("one_hot")
def one_hot_pandas_dummies(labels, levels):
    return pd.get_dummies(pd.Categorical(labels, categories=levels), drop_first=True, dtype=int)


@right("one_hot")
def one_hot_identity_rows(labels, levels):
    return np.eye(len(levels))[[levels.index(label) for label in labels], 1:]


@wrong("one_hot", "mutates-input")
def one_hot_pops_baseline(labels, levels):
    levels.pop(0)
    return [[int(label == level) for level in levels] for label in labels]


@wrong("one_hot", "aliased-history")
def one_hot_one_row_repeated(labels, levels):
    matrix = [[0] * (len(levels) - 1)] * len(labels)
    for i, label in enumerate(labels):
        if label != levels[0]:
            matrix[i][levels.index(label) - 1] = 1
    return matrix


@wrong("one_hot", "off-by-one")
def one_hot_baseline_kept(labels, levels):
    return np.array([[int(label == level) for level in levels] for label in labels])


@wrong("one_hot", "unrecognised")
def one_hot_alphabetical_columns(labels, levels):
    return [[int(label == level) for level in sorted(levels[1:])] for label in labels]


@wrong("one_hot", "unrecognised")
def one_hot_level_numbers(labels, levels):
    return [levels.index(label) for label in labels]


@right("leave_one_out")
def leave_one_out_refit_each_time(X, y):
    predictions = np.zeros(len(y))
    for i in range(len(y)):
        others = np.arange(len(y)) != i
        theta = np.linalg.lstsq(X[others], y[others])[0]
        predictions[i] = X[i] @ theta
    return predictions


@right("leave_one_out")
def leave_one_out_hat_matrix(X, y):
    hat = X @ np.linalg.pinv(X)
    return y - (y - hat @ y) / (1 - np.einsum("ii->i", hat))


@right("leave_one_out")
def leave_one_out_pandas_drop(X, y):
    table, target = pd.DataFrame(X), pd.Series(y)

    def predict(row):
        rest = table.drop(row.name)
        return row @ np.linalg.solve(rest.T @ rest, rest.T @ target.drop(row.name))

    return table.apply(predict, axis=1)


@wrong("leave_one_out", "integer-truncation")
def leave_one_out_predictions_like_y(X, y):
    predictions = np.zeros_like(y)
    for i in range(len(y)):
        others = np.arange(len(y)) != i
        theta = np.linalg.lstsq(X[others], y[others])[0]
        predictions[i] = X[i] @ theta
    return predictions


@wrong("leave_one_out", "mutates-input")
def leave_one_out_zeroes_row_in_place(X, y):
    predictions, original = [], X.copy()
    for i in range(len(y)):
        X[:] = original
        X[i] = 0
        predictions.append(original[i] @ np.linalg.lstsq(X, y)[0])
    return predictions


@wrong("leave_one_out", "off-by-one")
def leave_one_out_last_row_missed(X, y):
    predictions = []
    for i in range(len(y) - 1):
        theta = np.linalg.lstsq(np.delete(X, i, axis=0), np.delete(y, i))[0]
        predictions.append(X[i] @ theta)
    return predictions


@wrong("leave_one_out", "overlap")
def leave_one_out_row_left_in(X, y):
    return X @ np.linalg.lstsq(X, y)[0]


@wrong("leave_one_out", "pairs-broken")
def leave_one_out_last_target_dropped(X, y):
    predictions = np.zeros(len(y))
    for i in range(len(y)):
        others = np.arange(len(y)) != i
        theta = np.linalg.lstsq(X[others], y[:-1])[0]
        predictions[i] = X[i] @ theta
    return predictions


@wrong("leave_one_out", "unrecognised")
def leave_one_out_returns_residuals(X, y):
    predictions = np.zeros(len(y))
    for i in range(len(y)):
        others = np.arange(len(y)) != i
        theta = np.linalg.lstsq(X[others], y[others])[0]
        predictions[i] = y[i] - X[i] @ theta
    return predictions
