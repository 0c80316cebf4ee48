"""Answers to lesson 1's `descend`."""

from itertools import accumulate

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("descend")
def descend_growing_list(gradient, start, rate, steps):
    path = [start]
    for _ in range(steps):
        path.append(path[-1] - rate * gradient(path[-1]))
    return path


@right("descend")
def descend_preallocated(gradient, start, rate, steps):
    path = np.empty((steps + 1, *np.shape(start)))
    path[0] = start
    for i in range(steps):
        path[i + 1] = path[i] - rate * gradient(path[i])
    return path


@right("descend")
def descend_in_place_on_copy(gradient, start, rate, steps):
    x = np.array(start, dtype=float)
    path = [x.copy()]
    for _ in range(steps):
        x -= rate * gradient(x)
        path.append(x.copy())
    return np.array(path)


@right("descend")
def descend_accumulated(gradient, start, rate, steps):
    return tuple(accumulate(range(steps), lambda x, _: x - rate * gradient(x), initial=start))


@right("descend")
def descend_record_then_step(gradient, start, rate, steps):
    x, path = start, []
    while len(path) <= steps:
        path.append(x)
        x = x - rate * gradient(x)
    return np.stack(path)


@right("descend")
def descend_pandas_table(gradient, start, rate, steps):
    points = [start]
    for k in range(steps):
        points += [points[k] - gradient(points[k]) * rate]
    return pd.DataFrame(np.array(points)) if np.ndim(start) else pd.Series(points)


@wrong("descend", "sign")
def descend_adds_gradient(gradient, start, rate, steps):
    path = [start]
    for _ in range(steps):
        path.append(path[-1] + rate * gradient(path[-1]))
    return path


@wrong("descend", "sign")
def descend_negated_twice(gradient, start, rate, steps):
    x, path = start, [start]
    for _ in range(steps):
        downhill = -gradient(x)
        x = x - rate * downhill
        path.append(x)
    return np.array(path)


@wrong("descend", "integer-truncation")
def descend_path_like_start(gradient, start, rate, steps):
    path = np.array([start] * (steps + 1))
    for i in range(steps):
        path[i + 1] = path[i] - rate * gradient(path[i])
    return path


@wrong("descend", "integer-truncation")
def descend_writes_into_copy(gradient, start, rate, steps):
    x = np.array(start)
    path = [x.copy()]
    for _ in range(steps):
        x[...] = x - rate * gradient(x)
        path.append(x.copy())
    return path


@wrong("descend", "mutates-input")
def descend_steps_on_start(gradient, start, rate, steps):
    path = [np.copy(start)]
    for _ in range(steps):
        start -= rate * gradient(start)
        path.append(np.copy(start))
    return path


@wrong("descend", "mutates-input")
def descend_asarray_is_no_copy(gradient, start, rate, steps):
    x = np.asarray(start, dtype=float)
    path = [x.copy()]
    for _ in range(steps):
        x -= rate * gradient(x)
        path.append(x.copy())
    return np.array(path)


@wrong("descend", "aliased-history")
def descend_appends_same_array(gradient, start, rate, steps):
    x = start * 1.0
    path = [x]
    for _ in range(steps):
        x -= rate * gradient(x)
        path.append(x)
    return path


@wrong("descend", "aliased-history")
def descend_copies_only_the_start(gradient, start, rate, steps):
    x = np.array(start, dtype=float)
    path = [x.copy()]
    for _ in range(steps):
        x -= rate * gradient(x)
        path.append(x)
    return np.array(path)


@wrong("descend", "stale-gradient")
def descend_gradient_of_start(gradient, start, rate, steps):
    x, path = start, [start]
    for _ in range(steps):
        x = x - rate * gradient(start)
        path.append(x)
    return path


@wrong("descend", "stale-gradient")
def descend_slope_before_loop(gradient, start, rate, steps):
    slope = gradient(start)
    return np.array([start - k * rate * slope for k in range(steps + 1)])


@wrong("descend", "sequential-update")
def descend_coordinate_by_coordinate(gradient, start, rate, steps):
    x = np.array(start, dtype=float)
    path = [x.copy()]
    for _ in range(steps):
        if x.ndim == 0:
            x = x - rate * gradient(x)
        else:
            for j in range(len(x)):
                x[j] -= rate * gradient(x)[j]
        path.append(x.copy())
    return path


@wrong("descend", "sequential-update")
def descend_fills_next_point(gradient, start, rate, steps):
    path = [start]
    for _ in range(steps):
        if np.isscalar(start):
            path.append(path[-1] - rate * gradient(path[-1]))
            continue
        point = [float(value) for value in path[-1]]
        for j in range(len(point)):
            point[j] = point[j] - rate * gradient(np.array(point))[j]
        path.append(point)
    return np.array(path)


@wrong("descend", "off-by-one")
def descend_start_left_out(gradient, start, rate, steps):
    x, path = start, []
    for _ in range(steps):
        x = x - rate * gradient(x)
        path.append(x)
    return path


@wrong("descend", "off-by-one")
def descend_counts_from_one(gradient, start, rate, steps):
    path = [start]
    for _ in range(1, steps):
        path.append(path[-1] - rate * gradient(path[-1]))
    return np.array(path)


@wrong("descend", "off-by-one")
def descend_extra_step(gradient, start, rate, steps):
    path, taken = [start], 0
    while taken <= steps:
        path.append(path[-1] - rate * gradient(path[-1]))
        taken += 1
    return path


@wrong("descend", "no-return")
def descend_builds_path_only(gradient, start, rate, steps):
    path = [start]
    for _ in range(steps):
        path.append(path[-1] - rate * gradient(path[-1]))


@wrong("descend", "no-return")
def descend_returns_append(gradient, start, rate, steps):
    x, path = start, []
    for _ in range(steps):
        path.append(x)
        x = x - rate * gradient(x)
    return path.append(x)


@wrong("descend", "unattempted")
def descend_blank(gradient, start, rate, steps):
    return ...


@wrong("descend", "crashed")
def descend_caret_in_stopping_rule(gradient, start, rate, steps):
    path = [start]
    for _ in range(steps):
        slope = gradient(path[-1])
        path.append(path[-1] - rate * slope if np.sum(slope ^ 2) > 0 else path[-1])
    return path


@wrong("descend", "crashed")
def descend_gradient_not_called(gradient, start, rate, steps):
    path = [start]
    for _ in range(steps):
        path.append(path[-1] - rate * gradient)
    return path


@wrong("descend", "unrecognised")
def descend_rate_left_out(gradient, start, rate, steps):
    path = [start]
    for _ in range(steps):
        path.append(path[-1] - gradient(path[-1]))
    return path


@wrong("descend", "unrecognised")
def descend_step_replaces_point(gradient, start, rate, steps):
    path = [start]
    for _ in range(steps):
        path.append(-rate * gradient(path[-1]))
    return path
