"""Answers to lesson 4's `standardize` and `in_original_units`."""

import statistics

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("standardize")
def standardize_one_line(X_train, X_new):
    return (X_new - X_train.mean(axis=0)) / X_train.std(axis=0)


@right("standardize")
def standardize_pandas_population_spread(X_train, X_new):
    train = pd.DataFrame(X_train)
    return (pd.DataFrame(X_new) - train.mean()) / train.std(ddof=0)


@right("standardize")
def standardize_nested_lists(X_train, X_new):
    columns = np.transpose(X_train).tolist()
    return [
        [(row[j] - statistics.fmean(c)) / statistics.pstdev(c) for j, c in enumerate(columns)]
        for row in X_new
    ]


@right("standardize")
def standardize_in_place_on_copy(X_train, X_new):
    scaled = X_new.astype(float)
    scaled -= np.mean(X_train, 0, keepdims=True)
    scaled /= np.sqrt(np.var(X_train, 0, keepdims=True))
    return scaled


@right("standardize")
def standardize_einsum_variance(X_train, X_new):
    mean = np.einsum("ij->j", X_train) / len(X_train)
    centred = X_train - mean
    return (X_new - mean) * (np.einsum("ij,ij->j", centred, centred) / len(X_train)) ** -0.5


@right("standardize")
def standardize_column_loop(X_train, X_new):
    scaled = np.zeros(X_new.shape)
    for j in range(X_new.shape[1]):
        scaled[:, j] = (X_new[:, j] - X_train[:, j].mean()) / X_train[:, j].std()
    return scaled


@wrong("standardize", "sign")
def standardize_mean_minus_value(X_train, X_new):
    return (X_train.mean(axis=0) - X_new) / X_train.std(axis=0)


@wrong("standardize", "sign")
def standardize_negated_deviation(X_train, X_new):
    deviation = -X_new + np.mean(X_train, 0)
    return deviation / np.sqrt(np.var(X_train, 0))


@wrong("standardize", "missing-mean")
def standardize_squares_only_summed(X_train, X_new):
    mean = X_train.mean(axis=0)
    return (X_new - mean) / np.sqrt(((X_train - mean) ** 2).sum(axis=0))


@wrong("standardize", "missing-mean")
def standardize_norm_as_spread(X_train, X_new):
    mean = np.mean(X_train, 0)
    return (X_new - mean) / np.linalg.norm(X_train - mean, axis=0)


@wrong("standardize", "double-mean")
def standardize_variance_divided_again(X_train, X_new):
    spread = np.sqrt(X_train.var(axis=0) / len(X_train))
    return (X_new - X_train.mean(axis=0)) / spread


@wrong("standardize", "wrong-count")
def standardize_variance_over_columns(X_train, X_new):
    mean = X_train.mean(axis=0)
    variance = ((X_train - mean) ** 2).sum(axis=0) / X_train.shape[1]
    return (X_new - mean) / np.sqrt(variance)


@wrong("standardize", "precedence")
def standardize_no_brackets(X_train, X_new):
    return X_new - X_train.mean(axis=0) / X_train.std(axis=0)


@wrong("standardize", "precedence")
def standardize_no_brackets_by_column(X_train, X_new):
    columns = [X_new[:, j] - c.mean() / c.std() for j, c in enumerate(X_train.T)]
    return np.column_stack(columns)


@wrong("standardize", "integer-truncation")
def standardize_result_like_input(X_train, X_new):
    scaled = np.zeros_like(X_new)
    for j in range(X_new.shape[1]):
        scaled[:, j] = (X_new[:, j] - X_train[:, j].mean()) / X_train[:, j].std()
    return scaled


@wrong("standardize", "integer-truncation")
def standardize_rows_into_copy(X_train, X_new):
    scaled = X_new.copy()
    for i, row in enumerate(X_new):
        scaled[i] = (row - X_train.mean(axis=0)) / X_train.std(axis=0)
    return scaled


@wrong("standardize", "mutates-input")
def standardize_scales_in_place(X_train, X_new):
    X_new -= X_train.mean(axis=0)
    X_new /= X_train.std(axis=0)
    return X_new


@wrong("standardize", "mutates-input")
def standardize_centres_training_rows(X_train, X_new):
    train = np.asarray(X_train, dtype=float)
    mean = train.mean(axis=0)
    train -= mean
    return (X_new - mean) / np.sqrt((train**2).mean(axis=0))


@wrong("standardize", "own-statistics")
def standardize_ignores_training_rows(X_train, X_new):
    return (X_new - X_new.mean(axis=0)) / X_new.std(axis=0)


@wrong("standardize", "own-statistics")
def standardize_pandas_apply(X_train, X_new):
    return pd.DataFrame(X_new).apply(lambda c: (c - c.mean()) / c.std(ddof=0))


@wrong("standardize", "wrong-axis")
def standardize_no_axis(X_train, X_new):
    return (X_new - X_train.mean()) / X_train.std()


@wrong("standardize", "wrong-axis")
def standardize_no_axis_for_mean(X_train, X_new):
    return (X_new - np.mean(X_train)) / np.std(X_train, axis=0)


@wrong("standardize", "sample-std")
def standardize_pandas_default(X_train, X_new):
    train = pd.DataFrame(X_train)
    return (pd.DataFrame(X_new) - train.mean()) / train.std()


@wrong("standardize", "sample-std")
def standardize_textbook_formula(X_train, X_new):
    mean = X_train.mean(axis=0)
    variance = ((X_train - mean) ** 2).sum(axis=0) / (len(X_train) - 1)
    return (X_new - mean) / variance**0.5


@wrong("standardize", "no-return")
def standardize_prints_scores(X_train, X_new):
    print((X_new - X_train.mean(axis=0)) / X_train.std(axis=0))


@wrong("standardize", "no-return")
def standardize_rebinds_argument(X_train, X_new):
    X_new = (X_new - X_train.mean(axis=0)) / X_train.std(axis=0)


@wrong("standardize", "unattempted")
def standardize_blank(X_train, X_new):
    return ...


@wrong("standardize", "crashed")
def standardize_caret_square(X_train, X_new):
    mean = X_train.mean(axis=0)
    return (X_new - mean) / np.sqrt(np.mean((X_train - mean) ^ 2, axis=0))


@wrong("standardize", "crashed")
def standardize_caret_root(X_train, X_new):
    return (X_new - X_train.mean(axis=0)) / (X_train.var(axis=0) ^ 0.5)


@wrong("standardize", "unrecognised")
def standardize_over_variance(X_train, X_new):
    return (X_new - X_train.mean(axis=0)) / X_train.var(axis=0)


@wrong("standardize", "unrecognised")
def standardize_over_range(X_train, X_new):
    return (X_new - X_train.mean(axis=0)) / np.ptp(X_train, axis=0)


@right("in_original_units")
def in_original_units_concatenated(theta, mean, spread):
    weights = theta[1:] / spread
    return np.concatenate([[theta[0] - weights @ mean], weights])


@right("in_original_units")
def in_original_units_lists(theta, mean, spread):
    raw = [theta[0]]
    for weight, centre, width in zip(theta[1:], mean, spread, strict=True):
        raw[0] -= weight * centre / width
        raw.append(weight / width)
    return raw


@right("in_original_units")
def in_original_units_in_place_on_copy(theta, mean, spread):
    raw = np.array(theta, dtype=float)
    raw[1:] /= spread
    raw[0] -= np.einsum("j,j", raw[1:], mean)
    return raw


@wrong("in_original_units", "sign")
def in_original_units_adds_shift(theta, mean, spread):
    weights = theta[1:] / spread
    return np.r_[theta[0] + weights @ mean, weights]


@wrong("in_original_units", "integer-truncation")
def in_original_units_result_like_theta(theta, mean, spread):
    raw = np.zeros_like(theta)
    raw[1:] = theta[1:] / spread
    raw[0] = theta[0] - np.sum(theta[1:] * mean / spread)
    return raw


@wrong("in_original_units", "mutates-input")
def in_original_units_converts_in_place(theta, mean, spread):
    theta[1:] /= spread
    theta[0] -= theta[1:] @ mean
    return theta


@wrong("in_original_units", "unrecognised")
def in_original_units_intercept_kept(theta, mean, spread):
    return np.r_[theta[0], theta[1:] / spread]


@wrong("in_original_units", "unrecognised")
def in_original_units_times_spread(theta, mean, spread):
    weights = theta[1:] * spread
    return np.r_[theta[0] - weights @ mean, weights]
