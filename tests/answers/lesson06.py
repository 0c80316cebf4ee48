"""Answers to lesson 6's exercises."""

import math
import statistics

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("folds")
def folds_array_split(n, k, rng):
    return np.array_split(rng.permutation(n), k)


@right("folds")
def folds_dealt_like_cards(n, k, rng):
    rows = list(range(n))
    rng.shuffle(rows)
    return [rows[first::k] for first in range(k)]


@right("folds")
def folds_pandas_groups(n, k, rng):
    labels = pd.Series(rng.permutation(np.arange(n) % k))
    return [group.index.to_numpy() for _, group in labels.groupby(labels)]


@wrong("folds", "unshuffled")
def folds_file_order(n, k, rng):
    return np.array_split(np.arange(n), k)


@wrong("folds", "unshuffled")
def folds_dealt_in_file_order(n, k, rng):
    return [np.arange(first, n, k) for first in range(k)]


@wrong("folds", "overlap")
def folds_separate_draws(n, k, rng):
    sizes = [n // k + (i < n % k) for i in range(k)]
    return [rng.choice(n, size, replace=False) for size in sizes]


@wrong("folds", "off-by-one")
def folds_one_fold_short(n, k, rng):
    return np.array_split(rng.permutation(n), k - 1)


@wrong("folds", "no-return")
def folds_prints_folds(n, k, rng):
    print(np.array_split(rng.permutation(n), k))


@wrong("folds", "unrecognised")
def folds_remainder_in_last_fold(n, k, rng):
    return np.split(rng.permutation(n), [i * (n // k) for i in range(1, k)])


@wrong("folds", "unrecognised")
def folds_remainder_dropped(n, k, rng):
    rows, size = rng.permutation(n), n // k
    return [rows[i * size : (i + 1) * size] for i in range(k)]


@right("paired_gap")
def paired_gap_numpy_ddof(errors_a, errors_b):
    gap = errors_a - errors_b
    return gap.mean(), gap.std(ddof=1) / np.sqrt(len(gap))


@right("paired_gap")
def paired_gap_pandas_sem(errors_a, errors_b):
    gap = pd.Series(errors_a) - pd.Series(errors_b)
    return [gap.mean(), gap.sem()]


@right("paired_gap")
def paired_gap_standard_library(errors_a, errors_b):
    gap = [float(a - b) for a, b in zip(errors_a, errors_b, strict=True)]
    return statistics.mean(gap), math.sqrt(statistics.variance(gap) / len(gap))


@wrong("paired_gap", "sign")
def paired_gap_b_minus_a(errors_a, errors_b):
    gap = errors_b - errors_a
    return gap.mean(), gap.std(ddof=1) / np.sqrt(len(gap))


@wrong("paired_gap", "missing-mean")
def paired_gap_gaps_only_summed(errors_a, errors_b):
    gap = errors_a - errors_b
    return gap.sum(), gap.std(ddof=1) / np.sqrt(len(gap))


@wrong("paired_gap", "double-mean")
def paired_gap_mean_over_n(errors_a, errors_b):
    gap = errors_a - errors_b
    return gap.mean() / len(gap), gap.std(ddof=1) / np.sqrt(len(gap))


@wrong("paired_gap", "broadcasting")
def paired_gap_a_as_column(errors_a, errors_b):
    gap = errors_a.reshape(-1, 1) - errors_b
    return gap.mean(), gap.std(ddof=1) / np.sqrt(len(gap))


@wrong("paired_gap", "mutates-input")
def paired_gap_subtracts_in_place(errors_a, errors_b):
    errors_a -= errors_b
    return errors_a.mean(), errors_a.std(ddof=1) / np.sqrt(len(errors_a))


@wrong("paired_gap", "crashed")
def paired_gap_caret_root(errors_a, errors_b):
    gap = errors_a - errors_b
    return gap.mean(), gap.std(ddof=1) / (len(gap) ^ 0.5)


@wrong("paired_gap", "unrecognised")
def paired_gap_unpaired_error(errors_a, errors_b):
    variance = errors_a.var(ddof=1) + errors_b.var(ddof=1)
    return errors_a.mean() - errors_b.mean(), np.sqrt(variance / len(errors_a))


@wrong("paired_gap", "unrecognised")
def paired_gap_population_spread(errors_a, errors_b):
    gap = errors_a - errors_b
    return gap.mean(), gap.std() / np.sqrt(len(gap))
