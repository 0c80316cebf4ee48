"""Answers to lesson 2's exercises."""

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("rate_limit")
def rate_limit_two_over_curvature(gradient, minimum, h):
    curvature = (gradient(minimum + h) - gradient(minimum - h)) / (2 * h)
    return 2 / curvature


@right("rate_limit")
def rate_limit_simplified(gradient, minimum, h):
    return 4 * h / (gradient(minimum + h) - gradient(minimum - h))


@right("rate_limit")
def rate_limit_numpy_diff(gradient, minimum, h):
    slopes = [gradient(minimum + side * h) for side in (-1, 1)]
    return 2 * np.reciprocal(np.diff(slopes)[0] / (2 * h))


@wrong("rate_limit", "sign")
def rate_limit_left_minus_right(gradient, minimum, h):
    return 2 / ((gradient(minimum - h) - gradient(minimum + h)) / (2 * h))


@wrong("rate_limit", "factor-two")
def rate_limit_over_h(gradient, minimum, h):
    curvature = (gradient(minimum + h) - gradient(minimum - h)) / h
    return 2 / curvature


@wrong("rate_limit", "precedence")
def rate_limit_no_brackets(gradient, minimum, h):
    curvature = (gradient(minimum + h) - gradient(minimum - h)) / 2 * h
    return 2 / curvature


@wrong("rate_limit", "one-sided")
def rate_limit_forward(gradient, minimum, h):
    curvature = (gradient(minimum + h) - gradient(minimum)) / h
    return 2 / curvature


@wrong("rate_limit", "no-return")
def rate_limit_prints_limit(gradient, minimum, h):
    print(4 * h / (gradient(minimum + h) - gradient(minimum - h)))


@wrong("rate_limit", "unrecognised")
def rate_limit_returns_curvature(gradient, minimum, h):
    return (gradient(minimum + h) - gradient(minimum - h)) / (2 * h)


@right("best_of_starts")
def best_of_starts_min_by_height(f, gradient, starts, rate, steps):
    ends = []
    for x in starts:
        for _ in range(steps):
            x = x - rate * gradient(x)
        ends.append(x)
    return min(ends, key=f)


@right("best_of_starts")
def best_of_starts_all_at_once(f, gradient, starts, rate, steps):
    x = np.array(starts, dtype=float)
    for _ in range(steps):
        x -= rate * np.array([gradient(value) for value in x])
    return x[np.argmin([f(value) for value in x])]


@right("best_of_starts")
def best_of_starts_pandas_idxmin(f, gradient, starts, rate, steps):
    x = pd.Series(starts, dtype=float)
    for _ in range(steps):
        x = x - rate * x.map(gradient)
    return x[x.map(f).idxmin()]


@wrong("best_of_starts", "sign")
def best_of_starts_climbs(f, gradient, starts, rate, steps):
    ends = []
    for x in starts:
        for _ in range(steps):
            x = x + rate * gradient(x)
        ends.append(x)
    return min(ends, key=f)


@wrong("best_of_starts", "integer-truncation")
def best_of_starts_ends_like_starts(f, gradient, starts, rate, steps):
    ends = np.zeros_like(starts)
    for i, x in enumerate(starts):
        for _ in range(steps):
            x = x - rate * gradient(x)
        ends[i] = x
    return min(ends, key=f)


@wrong("best_of_starts", "mutates-input")
def best_of_starts_overwrites_starts(f, gradient, starts, rate, steps):
    for i in range(len(starts)):
        for _ in range(steps):
            starts[i] -= rate * gradient(starts[i])
    return min(starts, key=f)


@wrong("best_of_starts", "stale-gradient")
def best_of_starts_gradient_of_start(f, gradient, starts, rate, steps):
    ends = []
    for start in starts:
        x = start
        for _ in range(steps):
            x = x - rate * gradient(start)
        ends.append(x)
    return min(ends, key=f)


@wrong("best_of_starts", "off-by-one")
def best_of_starts_counts_from_one(f, gradient, starts, rate, steps):
    ends = []
    for x in starts:
        for _ in range(1, steps):
            x = x - rate * gradient(x)
        ends.append(x)
    return min(ends, key=f)


@wrong("best_of_starts", "unrecognised")
def best_of_starts_returns_height(f, gradient, starts, rate, steps):
    heights = []
    for x in starts:
        for _ in range(steps):
            x = x - rate * gradient(x)
        heights.append(f(x))
    return min(heights)


@wrong("best_of_starts", "unrecognised")
def best_of_starts_leftmost_end(f, gradient, starts, rate, steps):
    ends = []
    for x in starts:
        for _ in range(steps):
            x = x - rate * gradient(x)
        ends.append(x)
    return min(ends)
