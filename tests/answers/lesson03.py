"""Answers to lesson 3's exercises."""

import math

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("partials")
def partials_identity_rows(f, x, h):
    return [(f(x + h * e) - f(x - h * e)) / (2 * h) for e in np.eye(len(x))]


@right("partials")
def partials_nudge_and_restore(f, x, h):
    point = np.array(x, dtype=float)
    slopes = np.zeros(len(x))
    for j, value in enumerate(x):
        point[j] = value + h
        above = f(point)
        point[j] = value - h
        slopes[j] = (above - f(point)) / (2 * h)
        point[j] = value
    return slopes


@right("partials")
def partials_pandas_rows(f, x, h):
    nudges = h * np.identity(len(x))
    above = pd.DataFrame(x + nudges).apply(f, axis=1, raw=True)
    below = pd.DataFrame(x - nudges).apply(f, axis=1, raw=True)
    return (above - below) / h / 2


@wrong("partials", "sign")
def partials_left_minus_right(f, x, h):
    return np.array([(f(x - h * e) - f(x + h * e)) / (2 * h) for e in np.eye(len(x))])


@wrong("partials", "factor-two")
def partials_over_h(f, x, h):
    return np.array([(f(x + e) - f(x - e)) / h for e in h * np.eye(len(x))])


@wrong("partials", "precedence")
def partials_no_brackets(f, x, h):
    return np.array([(f(x + e) - f(x - e)) / 2 * h for e in h * np.eye(len(x))])


@wrong("partials", "one-sided")
def partials_forward(f, x, h):
    return [(f(x + h * e) - f(x)) / h for e in np.eye(len(x))]


@wrong("partials", "integer-truncation")
def partials_nudges_integer_copy(f, x, h):
    slopes = []
    for j in range(len(x)):
        above, below = x.copy(), x.copy()
        above[j] += h
        below[j] -= h
        slopes.append((f(above) - f(below)) / (2 * h))
    return np.array(slopes)


@wrong("partials", "integer-truncation")
def partials_slopes_like_x(f, x, h):
    slopes = np.zeros_like(x)
    for j, e in enumerate(np.eye(len(x))):
        slopes[j] = (f(x + h * e) - f(x - h * e)) / (2 * h)
    return slopes


@wrong("partials", "mutates-input")
def partials_never_restores(f, x, h):
    x = np.asarray(x, dtype=float)
    slopes = []
    for j in range(len(x)):
        x[j] += h
        above = f(x)
        x[j] -= 2 * h
        slopes.append((above - f(x)) / (2 * h))
    return slopes


@wrong("partials", "off-by-one")
def partials_skips_last_coordinate(f, x, h):
    nudges = h * np.eye(len(x))
    return [(f(x + nudges[j]) - f(x - nudges[j])) / (2 * h) for j in range(len(x) - 1)]


@wrong("partials", "unrecognised")
def partials_nudges_everything(f, x, h):
    return [(f(x + h) - f(x - h)) / (2 * h) for _ in x]


@right("relative_error")
def relative_error_norms(a, b):
    scale = max(np.linalg.norm(a), np.linalg.norm(b))
    return np.linalg.norm(a - b) / scale if scale else 0


@right("relative_error")
def relative_error_standard_library(a, b):
    if not any(a) and not any(b):
        return 0.0
    return math.dist(a, b) / max(math.hypot(*a), math.hypot(*b))


@right("relative_error")
def relative_error_einsum_rows(a, b):
    rows = np.array([np.subtract(a, b), a, b], dtype=float)
    gap, *lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return gap / np.max(lengths) if gap > 0 else np.float64(0)


@wrong("relative_error", "mutates-input")
def relative_error_subtracts_in_place(a, b):
    scale = max(np.linalg.norm(a), np.linalg.norm(b))
    a -= b
    return np.linalg.norm(a) / scale if scale else 0


@wrong("relative_error", "crashed")
def relative_error_caret_square(a, b):
    scale = max(np.linalg.norm(a), np.linalg.norm(b))
    return np.sqrt(np.sum((a - b) ^ 2)) / scale if scale else 0


@wrong("relative_error", "unrecognised")
def relative_error_sum_of_norms(a, b):
    scale = np.linalg.norm(a) + np.linalg.norm(b)
    return np.linalg.norm(a - b) / scale if scale else 0


@wrong("relative_error", "unrecognised")
def relative_error_zeros_not_handled(a, b):
    return np.linalg.norm(a - b) / max(np.linalg.norm(a), np.linalg.norm(b))


@right("slope_along")
def slope_along_unit_vector(f, x, direction, h):
    unit = direction / np.linalg.norm(direction)
    return (f(x + h * unit) - f(x - h * unit)) / (2 * h)


@right("slope_along")
def slope_along_lists(f, x, direction, h):
    length = math.sqrt(sum(d * d for d in direction))
    nudge = [h * d / length for d in direction]
    return float(f(np.add(x, nudge)) - f(np.subtract(x, nudge))) / 2 / h


@right("slope_along")
def slope_along_in_place_on_copy(f, x, direction, h):
    nudge = np.array(direction, dtype=float)
    nudge *= h / np.sqrt(np.einsum("i,i", nudge, nudge))
    return 0.5 * (f(x + nudge) - f(x - nudge)) / h


@wrong("slope_along", "sign")
def slope_along_left_minus_right(f, x, direction, h):
    unit = direction / np.linalg.norm(direction)
    return (f(x - h * unit) - f(x + h * unit)) / (2 * h)


@wrong("slope_along", "factor-two")
def slope_along_over_h(f, x, direction, h):
    nudge = h * direction / np.linalg.norm(direction)
    return (f(x + nudge) - f(x - nudge)) / h


@wrong("slope_along", "precedence")
def slope_along_no_brackets(f, x, direction, h):
    nudge = h * direction / np.linalg.norm(direction)
    return (f(x + nudge) - f(x - nudge)) / 2 * h


@wrong("slope_along", "one-sided")
def slope_along_forward(f, x, direction, h):
    return (f(x + h * direction / np.linalg.norm(direction)) - f(x)) / h


@wrong("slope_along", "integer-truncation")
def slope_along_unit_like_direction(f, x, direction, h):
    unit = np.zeros_like(direction)
    for j in range(len(direction)):
        unit[j] = direction[j] / np.linalg.norm(direction)
    return (f(x + h * unit) - f(x - h * unit)) / (2 * h)


@wrong("slope_along", "mutates-input")
def slope_along_normalises_in_place(f, x, direction, h):
    direction /= np.linalg.norm(direction)
    return (f(x + h * direction) - f(x - h * direction)) / (2 * h)


@wrong("slope_along", "unrecognised")
def slope_along_not_normalised(f, x, direction, h):
    return (f(x + h * direction) - f(x - h * direction)) / (2 * h)
