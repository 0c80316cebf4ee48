"""Answers to lesson 1's `steps_until_flat`."""

import numpy as np

from tests.answers import right, wrong


@right("steps_until_flat")
def steps_until_flat_while_steep(gradient, start, rate, tolerance, limit):
    x, taken = start, 0
    while abs(gradient(x)) >= tolerance and taken < limit:
        x -= rate * gradient(x)
        taken += 1
    return taken


@right("steps_until_flat")
def steps_until_flat_early_return(gradient, start, rate, tolerance, limit):
    for taken in range(limit):
        slope = gradient(start)
        if -tolerance < slope < tolerance:
            return taken
        start = start - rate * slope
    return limit


@right("steps_until_flat")
def steps_until_flat_numpy_count(gradient, start, rate, tolerance, limit):
    x, slopes = np.float64(start), []
    for _ in range(limit):
        slopes.append(gradient(x))
        if np.abs(slopes[-1]) < tolerance:
            break
        x = x - rate * slopes[-1]
    return np.sum(np.abs(slopes) >= tolerance)


@wrong("steps_until_flat", "sign")
def steps_until_flat_climbs(gradient, start, rate, tolerance, limit):
    x, taken = start, 0
    while abs(gradient(x)) >= tolerance and taken < limit:
        x += rate * gradient(x)
        taken += 1
    return taken


@wrong("steps_until_flat", "stale-gradient")
def steps_until_flat_slope_never_refreshed(gradient, start, rate, tolerance, limit):
    x, slope, taken = start, gradient(start), 0
    while abs(slope) >= tolerance and taken < limit:
        x -= rate * slope
        taken += 1
    return taken


@wrong("steps_until_flat", "off-by-one")
def steps_until_flat_counts_points(gradient, start, rate, tolerance, limit):
    x = start
    for taken in range(1, limit + 1):
        if abs(gradient(x)) < tolerance:
            return taken
        x -= rate * gradient(x)
    return limit


@wrong("steps_until_flat", "off-by-one")
def steps_until_flat_passes_the_limit(gradient, start, rate, tolerance, limit):
    x, taken = start, 0
    while abs(gradient(x)) >= tolerance and taken <= limit:
        x -= rate * gradient(x)
        taken += 1
    return taken


@wrong("steps_until_flat", "no-return")
def steps_until_flat_prints_count(gradient, start, rate, tolerance, limit):
    x, taken = start, 0
    while abs(gradient(x)) >= tolerance and taken < limit:
        x -= rate * gradient(x)
        taken += 1
    print(taken)


@wrong("steps_until_flat", "unrecognised")
def steps_until_flat_no_absolute_value(gradient, start, rate, tolerance, limit):
    x, taken = start, 0
    while gradient(x) >= tolerance and taken < limit:
        x -= rate * gradient(x)
        taken += 1
    return taken


@wrong("steps_until_flat", "unrecognised")
def steps_until_flat_returns_position(gradient, start, rate, tolerance, limit):
    x = start
    for _ in range(limit):
        if abs(gradient(x)) < tolerance:
            break
        x -= rate * gradient(x)
    return x
