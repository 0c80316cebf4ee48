"""Answers to lesson 7's exercises."""

import math

import numpy as np
import pandas as pd

from tests.answers import right, wrong


@right("largest_rate")
def largest_rate_top_eigenvalue(X):
    return 2 / np.linalg.eigvalsh(X.T @ X / len(X))[-1]


@right("largest_rate")
def largest_rate_spectral_norm(X):
    return float(2 * X.shape[0] / np.linalg.norm(X, 2) ** 2)


@right("largest_rate")
def largest_rate_einsum_hessian(X):
    values, _ = np.linalg.eig(np.einsum("ij,ik->jk", X, X) / len(X))
    return min(2 / abs(value) for value in values if value)


@wrong("largest_rate", "missing-mean")
def largest_rate_hessian_only_summed(X):
    return 2 / np.linalg.eigvalsh(X.T @ X).max()


@wrong("largest_rate", "double-mean")
def largest_rate_divided_again(X):
    return 2 / (np.linalg.eigvalsh(X.T @ X / len(X)).max() / len(X))


@wrong("largest_rate", "wrong-count")
def largest_rate_length_of_product(X):
    product = X.T @ X
    return 2 / np.linalg.eigvalsh(product / len(product)).max()


@wrong("largest_rate", "factor-two")
def largest_rate_plain_mse(X):
    return 2 / np.linalg.eigvalsh(2 * X.T @ X / len(X)).max()


@wrong("largest_rate", "precedence")
def largest_rate_no_brackets(X):
    return 2 / np.linalg.eigvalsh(X.T @ X).max() / len(X)


@wrong("largest_rate", "mutates-input")
def largest_rate_scales_in_place(X):
    X /= np.sqrt(len(X))
    return 2 / np.linalg.eigvalsh(X.T @ X).max()


@wrong("largest_rate", "unrecognised")
def largest_rate_smallest_eigenvalue(X):
    return 2 / np.linalg.eigvalsh(X.T @ X / len(X))[0]


@right("momentum_descend")
def momentum_descend_velocity(gradient, start, rate, momentum, steps):
    x, v, path = start, 0, [start]
    for _ in range(steps):
        v = momentum * v + gradient(x)
        x = x - rate * v
        path.append(x)
    return path


@right("momentum_descend")
def momentum_descend_heavy_ball(gradient, start, rate, momentum, steps):
    path = [start, start]
    for _ in range(steps):
        path.append(path[-1] - rate * gradient(path[-1]) + momentum * (path[-1] - path[-2]))
    return np.array(path[1:])


@right("momentum_descend")
def momentum_descend_in_place_on_copy(gradient, start, rate, momentum, steps):
    path = np.full((steps + 1, *np.shape(start)), start, dtype=float)
    v = np.zeros(np.shape(start))
    for i in range(steps):
        v *= momentum
        v += gradient(path[i])
        path[i + 1] = path[i] - rate * v
    return path


@wrong("momentum_descend", "sign")
def momentum_descend_climbs(gradient, start, rate, momentum, steps):
    x, v, path = start, 0, [start]
    for _ in range(steps):
        v = momentum * v + gradient(x)
        x = x + rate * v
        path.append(x)
    return path


@wrong("momentum_descend", "integer-truncation")
def momentum_descend_path_like_start(gradient, start, rate, momentum, steps):
    path, v = np.array([start] * (steps + 1)), 0
    for i in range(steps):
        v = momentum * v + gradient(path[i])
        path[i + 1] = path[i] - rate * v
    return path


@wrong("momentum_descend", "mutates-input")
def momentum_descend_steps_on_start(gradient, start, rate, momentum, steps):
    x, v, path = start, 0, [np.copy(start)]
    for _ in range(steps):
        v = momentum * v + gradient(x)
        x -= rate * v
        path.append(np.copy(x))
    return path


@wrong("momentum_descend", "aliased-history")
def momentum_descend_appends_same_array(gradient, start, rate, momentum, steps):
    x, v, path = start * 1.0, 0, [start]
    for _ in range(steps):
        v = momentum * v + gradient(x)
        x -= rate * v
        path.append(x)
    return path


@wrong("momentum_descend", "stale-gradient")
def momentum_descend_gradient_of_start(gradient, start, rate, momentum, steps):
    x, v, path = start, 0, [start]
    for _ in range(steps):
        v = momentum * v + gradient(start)
        x = x - rate * v
        path.append(x)
    return path


@wrong("momentum_descend", "sequential-update")
def momentum_descend_coordinate_by_coordinate(gradient, start, rate, momentum, steps):
    x, v = np.array(start, dtype=float), np.zeros(np.shape(start))
    path = [x.copy()]
    for _ in range(steps):
        for j in np.ndindex(x.shape):
            v[j] = momentum * v[j] + np.asarray(gradient(x))[j]
            x[j] -= rate * v[j]
        path.append(x.copy())
    return path


@wrong("momentum_descend", "off-by-one")
def momentum_descend_start_left_out(gradient, start, rate, momentum, steps):
    x, v, path = start, 0, []
    for _ in range(steps):
        v = momentum * v + gradient(x)
        x = x - rate * v
        path.append(x)
    return path


@wrong("momentum_descend", "unrecognised")
def momentum_descend_averaged_velocity(gradient, start, rate, momentum, steps):
    x, v, path = start, 0, [start]
    for _ in range(steps):
        v = momentum * v + (1 - momentum) * gradient(x)
        x = x - rate * v
        path.append(x)
    return path


@wrong("momentum_descend", "unrecognised")
def momentum_descend_looks_ahead(gradient, start, rate, momentum, steps):
    x, v, path = start, 0, [start]
    for _ in range(steps):
        v = momentum * v + gradient(x - rate * momentum * v)
        x = x - rate * v
        path.append(x)
    return path


@right("tuned_momentum")
def tuned_momentum_condition_number(X):
    values = np.linalg.eigvalsh(X.T @ X / len(X))
    low, high = values.min(), values.max()
    root = np.sqrt(high / low)
    return (2 / (np.sqrt(high) + np.sqrt(low))) ** 2, ((root - 1) / (root + 1)) ** 2


@right("tuned_momentum")
def tuned_momentum_singular_values(X):
    roots = np.linalg.svd(X, compute_uv=False) / math.sqrt(len(X))
    total = roots[0] + roots[-1]
    return [4 / total**2, ((roots[0] - roots[-1]) / total) ** 2]


@right("tuned_momentum")
def tuned_momentum_pandas_eigenvalues(X):
    roots = pd.Series(np.linalg.eigvalsh(np.einsum("ij,ik", X, X) / len(X))).pow(0.5)
    return np.square(np.array([2, roots.max() - roots.min()]) / (roots.max() + roots.min()))


@wrong("tuned_momentum", "missing-mean")
def tuned_momentum_hessian_only_summed(X):
    values = np.linalg.eigvalsh(X.T @ X)
    low, high = values.min(), values.max()
    root = np.sqrt(high / low)
    return (2 / (np.sqrt(high) + np.sqrt(low))) ** 2, ((root - 1) / (root + 1)) ** 2


@wrong("tuned_momentum", "double-mean")
def tuned_momentum_divided_again(X):
    values = np.linalg.eigvalsh(X.T @ X / len(X)) / len(X)
    low, high = values.min(), values.max()
    root = np.sqrt(high / low)
    return (2 / (np.sqrt(high) + np.sqrt(low))) ** 2, ((root - 1) / (root + 1)) ** 2


@wrong("tuned_momentum", "wrong-count")
def tuned_momentum_number_of_columns(X):
    values = np.linalg.eigvalsh(X.T @ X / X.shape[1])
    low, high = values.min(), values.max()
    root = np.sqrt(high / low)
    return (2 / (np.sqrt(high) + np.sqrt(low))) ** 2, ((root - 1) / (root + 1)) ** 2


@wrong("tuned_momentum", "factor-two")
def tuned_momentum_plain_mse(X):
    values = np.linalg.eigvalsh(2 * X.T @ X / len(X))
    low, high = values.min(), values.max()
    root = np.sqrt(high / low)
    return (2 / (np.sqrt(high) + np.sqrt(low))) ** 2, ((root - 1) / (root + 1)) ** 2


@wrong("tuned_momentum", "precedence")
def tuned_momentum_no_brackets(X):
    values = np.linalg.eigvalsh(X.T @ X / len(X))
    low, high = values.min(), values.max()
    root = np.sqrt(high / low)
    return (2 / np.sqrt(high) + np.sqrt(low)) ** 2, ((root - 1) / (root + 1)) ** 2


@wrong("tuned_momentum", "crashed")
def tuned_momentum_caret_square(X):
    values = np.linalg.eigvalsh(X.T @ X / len(X))
    low, high = values.min(), values.max()
    root = np.sqrt(high / low)
    return (2 / (np.sqrt(high) + np.sqrt(low))) ^ 2, ((root - 1) / (root + 1)) ^ 2


@wrong("tuned_momentum", "unrecognised")
def tuned_momentum_momentum_not_squared(X):
    values = np.linalg.eigvalsh(X.T @ X / len(X))
    low, high = values.min(), values.max()
    root = np.sqrt(high / low)
    return (2 / (np.sqrt(high) + np.sqrt(low))) ** 2, (root - 1) / (root + 1)
