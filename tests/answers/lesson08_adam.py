"""Answers to lesson 8's `adam_descend`."""

import math

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("adam_descend")
def adam_descend_textbook(gradient, start, rate, steps):
    x, m, v, path = start, 0, 0, [start]
    for t in range(1, steps + 1):
        g = gradient(x)
        m = 0.9 * m + 0.1 * g
        v = 0.999 * v + 0.001 * g**2
        m_hat, v_hat = m / (1 - 0.9**t), v / (1 - 0.999**t)
        x = x - rate * m_hat / (np.sqrt(v_hat) + 1e-8)
        path.append(x)
    return path


@right("adam_descend")
def adam_descend_lists(gradient, start, rate, steps):
    path = [[float(value) for value in start]]
    m, v = [0] * len(start), [0] * len(start)
    for k in range(steps):
        point = path[-1][:]
        for j, g in enumerate(gradient(np.array(point))):
            m[j] += (1 - 0.9) * (g - m[j])
            v[j] += (1 - 0.999) * (g * g - v[j])
            spread = math.sqrt(v[j] / (1 - 0.999 ** (k + 1)))
            point[j] -= rate * m[j] / (1 - 0.9 ** (k + 1)) / (spread + 1e-8)
        path.append(point)
    return path


@right("adam_descend")
def adam_descend_pandas_weighted_means(gradient, start, rate, steps):
    path, slopes = [start], []
    for _ in range(steps):
        slopes.append(gradient(path[-1]))
        table = pd.DataFrame(np.array(slopes, dtype=float))
        mean = table.ewm(alpha=0.1).mean().to_numpy()[-1]
        square = table.pow(2).ewm(alpha=0.001).mean().to_numpy()[-1]
        path.append(path[-1] - rate * mean / (square**0.5 + 1e-8))
    return np.vstack(path)


@wrong("adam_descend", "sign")
def adam_descend_climbs(gradient, start, rate, steps):
    x, m, v, path = start, 0, 0, [start]
    for t in range(1, steps + 1):
        g = gradient(x)
        m = 0.9 * m + 0.1 * g
        v = 0.999 * v + 0.001 * g**2
        m_hat, v_hat = m / (1 - 0.9**t), v / (1 - 0.999**t)
        x = x + rate * m_hat / (np.sqrt(v_hat) + 1e-8)
        path.append(x)
    return path


@wrong("adam_descend", "precedence")
def adam_descend_epsilon_outside_brackets(gradient, start, rate, steps):
    x, m, v, path = start, 0, 0, [start]
    for t in range(1, steps + 1):
        g = gradient(x)
        m = 0.9 * m + 0.1 * g
        v = 0.999 * v + 0.001 * g**2
        m_hat, v_hat = m / (1 - 0.9**t), v / (1 - 0.999**t)
        x = x - rate * m_hat / np.sqrt(v_hat) + 1e-8
        path.append(x)
    return path


@wrong("adam_descend", "integer-truncation")
def adam_descend_writes_into_copy(gradient, start, rate, steps):
    x, m, v, path = start.copy(), 0, 0, [start]
    for t in range(1, steps + 1):
        g = gradient(x)
        m = 0.9 * m + 0.1 * g
        v = 0.999 * v + 0.001 * g**2
        m_hat, v_hat = m / (1 - 0.9**t), v / (1 - 0.999**t)
        x[:] = x - rate * m_hat / (np.sqrt(v_hat) + 1e-8)
        path.append(x.copy())
    return path


@wrong("adam_descend", "mutates-input")
def adam_descend_steps_on_start(gradient, start, rate, steps):
    x, m, v, path = start, 0, 0, [start.copy()]
    for t in range(1, steps + 1):
        g = gradient(x)
        m = 0.9 * m + 0.1 * g
        v = 0.999 * v + 0.001 * g**2
        m_hat, v_hat = m / (1 - 0.9**t), v / (1 - 0.999**t)
        x -= rate * m_hat / (np.sqrt(v_hat) + 1e-8)
        path.append(x.copy())
    return path


@wrong("adam_descend", "aliased-history")
def adam_descend_appends_same_array(gradient, start, rate, steps):
    x, m, v, path = start.astype(float), 0, 0, [start]
    for t in range(1, steps + 1):
        g = gradient(x)
        m = 0.9 * m + 0.1 * g
        v = 0.999 * v + 0.001 * g**2
        m_hat, v_hat = m / (1 - 0.9**t), v / (1 - 0.999**t)
        x -= rate * m_hat / (np.sqrt(v_hat) + 1e-8)
        path.append(x)
    return path


@wrong("adam_descend", "stale-gradient")
def adam_descend_gradient_of_start(gradient, start, rate, steps):
    x, m, v, path = start, 0, 0, [start]
    for t in range(1, steps + 1):
        g = gradient(start)
        m = 0.9 * m + 0.1 * g
        v = 0.999 * v + 0.001 * g**2
        m_hat, v_hat = m / (1 - 0.9**t), v / (1 - 0.999**t)
        x = x - rate * m_hat / (np.sqrt(v_hat) + 1e-8)
        path.append(x)
    return path


@wrong("adam_descend", "sequential-update")
def adam_descend_coordinate_by_coordinate(gradient, start, rate, steps):
    x, m, v = start.astype(float), np.zeros(len(start)), np.zeros(len(start))
    path = [x.copy()]
    for t in range(1, steps + 1):
        for j in range(len(x)):
            g = gradient(x)[j]
            m[j] = 0.9 * m[j] + 0.1 * g
            v[j] = 0.999 * v[j] + 0.001 * g**2
            x[j] -= rate * m[j] / (1 - 0.9**t) / (np.sqrt(v[j] / (1 - 0.999**t)) + 1e-8)
        path.append(x.copy())
    return path


@wrong("adam_descend", "off-by-one")
def adam_descend_one_step_short(gradient, start, rate, steps):
    x, m, v, path = start, 0, 0, [start]
    for t in range(1, steps):
        g = gradient(x)
        m = 0.9 * m + 0.1 * g
        v = 0.999 * v + 0.001 * g**2
        m_hat, v_hat = m / (1 - 0.9**t), v / (1 - 0.999**t)
        x = x - rate * m_hat / (np.sqrt(v_hat) + 1e-8)
        path.append(x)
    return path


@wrong("adam_descend", "crashed")
def adam_descend_caret_power(gradient, start, rate, steps):
    x, m, v, path = start, 0, 0, [start]
    for t in range(1, steps + 1):
        g = gradient(x)
        m = 0.9 * m + 0.1 * g
        v = 0.999 * v + 0.001 * g**2
        m_hat, v_hat = m / (1 - (0.9 ^ t)), v / (1 - 0.999**t)
        x = x - rate * m_hat / (np.sqrt(v_hat) + 1e-8)
        path.append(x)
    return path


@wrong("adam_descend", "unrecognised")
def adam_descend_no_bias_correction(gradient, start, rate, steps):
    x, m, v, path = start, 0, 0, [start]
    for _ in range(1, steps + 1):
        g = gradient(x)
        m = 0.9 * m + 0.1 * g
        v = 0.999 * v + 0.001 * g**2
        x = x - rate * m / (np.sqrt(v) + 1e-8)
        path.append(x)
    return path


@wrong("adam_descend", "unrecognised")
def adam_descend_no_square_root(gradient, start, rate, steps):
    x, m, v, path = start, 0, 0, [start]
    for t in range(1, steps + 1):
        g = gradient(x)
        m = 0.9 * m + 0.1 * g
        v = 0.999 * v + 0.001 * g**2
        m_hat, v_hat = m / (1 - 0.9**t), v / (1 - 0.999**t)
        x = x - rate * m_hat / (v_hat + 1e-8)
        path.append(x)
    return path
