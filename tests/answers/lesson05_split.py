"""Answers to lesson 5's `split`."""

import math

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("split")
def split_test_rows_first(n, test_fraction, rng):
    rows = rng.permutation(n)
    size = int(n * test_fraction)
    return rows[size:], rows[:size]


@right("split")
def split_shuffled_list(n, test_fraction, rng):
    rows = list(range(n))
    rng.shuffle(rows)
    cut = n - math.ceil(n * test_fraction)
    return [rows[:cut], rows[cut:]]


@right("split")
def split_choice_and_rest(n, test_fraction, rng):
    test = rng.choice(n, round(n * test_fraction), replace=False)
    return np.setdiff1d(np.arange(n), test), np.sort(test)


@right("split")
def split_pandas_sample(n, test_fraction, rng):
    rows = pd.Series(range(n))
    test = rows.sample(frac=test_fraction, random_state=rng)
    return rows.drop(test.index).index, test.index


@right("split")
def split_ranked_random_keys(n, test_fraction, rng):
    is_test = rng.random(n).argsort() < round(n * test_fraction)
    return np.flatnonzero(~is_test), np.flatnonzero(is_test)


@right("split")
def split_drawn_one_by_one(n, test_fraction, rng):
    train, test = list(range(n)), []
    for _ in range(round(n * test_fraction)):
        test.append(train.pop(rng.integers(len(train))))
    return train, test


@wrong("split", "overlap")
def split_two_separate_draws(n, test_fraction, rng):
    size = round(n * test_fraction)
    return rng.choice(n, n - size, replace=False), rng.choice(n, size, replace=False)


@wrong("split", "overlap")
def split_both_from_the_front(n, test_fraction, rng):
    rows = rng.permutation(n)
    size = round(n * test_fraction)
    return rows[: n - size], rows[:size]


@wrong("split", "overlap")
def split_trains_on_everything(n, test_fraction, rng):
    rows = rng.permutation(n)
    return rows, rows[: int(n * test_fraction)]


@wrong("split", "unshuffled")
def split_file_order(n, test_fraction, rng):
    cut = n - round(n * test_fraction)
    return np.arange(cut), np.arange(cut, n)


@wrong("split", "unshuffled")
def split_permutation_thrown_away(n, test_fraction, rng):
    rows = np.arange(n)
    rng.permutation(rows)
    size = int(n * test_fraction)
    return rows[size:], rows[:size]


@wrong("split", "off-by-one")
def split_row_lost_at_cut(n, test_fraction, rng):
    rows = rng.permutation(n)
    size = round(n * test_fraction)
    return rows[size + 1 :], rows[:size]


@wrong("split", "off-by-one")
def split_rows_from_one(n, test_fraction, rng):
    rows = rng.permutation(np.arange(1, n + 1))
    size = round(n * test_fraction)
    return rows[size:], rows[:size]


@wrong("split", "no-return")
def split_prints_parts(n, test_fraction, rng):
    rows = rng.permutation(n)
    size = round(n * test_fraction)
    print(rows[size:], rows[:size])


@wrong("split", "no-return")
def split_stores_parts(n, test_fraction, rng):
    test = rng.choice(n, round(n * test_fraction), replace=False)
    _train = np.setdiff1d(np.arange(n), test)


@wrong("split", "unattempted")
def split_blank(n, test_fraction, rng):
    return ...


@wrong("split", "crashed")
def split_fractional_slice(n, test_fraction, rng):
    rows = rng.permutation(n)
    return rows[n * test_fraction :], rows[: n * test_fraction]


@wrong("split", "crashed")
def split_shuffle_returns_nothing(n, test_fraction, rng):
    rows = rng.shuffle(np.arange(n))
    size = round(n * test_fraction)
    return rows[size:], rows[:size]


@wrong("split", "crashed")
def split_caret_power_of_ten(n, test_fraction, rng):
    rows = rng.permutation(n)
    percent = round(test_fraction * 10 ^ 2)
    size = n * percent // 100
    return rows[size:], rows[:size]


@wrong("split", "unrecognised")
def split_parts_swapped(n, test_fraction, rng):
    rows = rng.permutation(n)
    size = round(n * test_fraction)
    return rows[:size], rows[size:]


@wrong("split", "unrecognised")
def split_always_half(n, test_fraction, rng):
    rows = rng.permutation(n)
    return rows[n // 2 :], rows[: n // 2]
