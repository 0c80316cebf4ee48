"""Answers to lesson 1's `derivative`."""

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("derivative")
def derivative_one_line(f, x, h):
    return (f(x + h) - f(x - h)) / (2 * h)


@right("derivative")
def derivative_rise_over_run(f, x, h):
    left, right_end = x - h, x + h
    return (f(right_end) - f(left)) / (right_end - left)


@right("derivative")
def derivative_mean_of_both_sides(f, x, h):
    forward = (f(x + h) - f(x)) / h
    backward = (f(x) - f(x - h)) / h
    return np.mean([forward, backward])


@right("derivative")
def derivative_numpy_gradient(f, x, h):
    return np.gradient([f(x - h), f(x), f(x + h)], h)[1]


@right("derivative")
def derivative_stencil_loop(f, x, h):
    total = 0
    for side in (-1, 1):
        total += side * f(x + side * h)
    return total / 2 / h


@right("derivative")
def derivative_pandas_diff(f, x, h):
    heights = pd.Series([x - h, x + h]).map(f)
    return heights.diff().iloc[-1] * 0.5 / h


@wrong("derivative", "sign")
def derivative_left_minus_right(f, x, h):
    return (f(x - h) - f(x + h)) / (2 * h)


@wrong("derivative", "sign")
def derivative_downhill_slope(f, x, h):
    slope = (f(x + h) - f(x - h)) / (2 * h)
    return -slope


@wrong("derivative", "factor-two")
def derivative_over_h(f, x, h):
    return (f(x + h) - f(x - h)) / h


@wrong("derivative", "factor-two")
def derivative_sides_added(f, x, h):
    forward = (f(x + h) - f(x)) / h
    backward = (f(x) - f(x - h)) / h
    return forward + backward


@wrong("derivative", "precedence")
def derivative_no_brackets_below(f, x, h):
    return (f(x + h) - f(x - h)) / 2 * h


@wrong("derivative", "precedence")
def derivative_half_h_in_front(f, x, h):
    return 1 / 2 * h * (f(x + h) - f(x - h))


@wrong("derivative", "precedence")
def derivative_no_brackets_above(f, x, h):
    return f(x + h) - f(x - h) / (2 * h)


@wrong("derivative", "one-sided")
def derivative_forward(f, x, h):
    return (f(x + h) - f(x)) / h


@wrong("derivative", "one-sided")
def derivative_backward(f, x, h):
    rise = f(x) - f(x - h)
    return rise / h


@wrong("derivative", "no-return")
def derivative_prints_slope(f, x, h):
    print((f(x + h) - f(x - h)) / (2 * h))


@wrong("derivative", "no-return")
def derivative_stores_slope(f, x, h):
    slope = f(x + h) - f(x - h)
    slope /= 2 * h


@wrong("derivative", "unattempted")
def derivative_blank(f, x, h):
    return ...


@wrong("derivative", "crashed")
def derivative_caret_reciprocal(f, x, h):
    return (f(x + h) - f(x - h)) * ((2 * h) ^ -1)


@wrong("derivative", "crashed")
def derivative_implied_multiplication(f, x, h):
    width = 2
    return (f(x + h) - f(x - h)) / width(h)


@wrong("derivative", "unrecognised")
def derivative_heights_added(f, x, h):
    return (f(x + h) + f(x - h)) / (2 * h)


@wrong("derivative", "unrecognised")
def derivative_step_outside_f(f, x, h):
    return ((f(x) + h) - (f(x) - h)) / (2 * h)
