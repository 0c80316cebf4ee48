"""Many runs at once. Peer: `SGDRegressor` in a loop, unless named."""

from functools import partial
from itertools import product

import numpy as np
from sklearn.linear_model import SGDRegressor

import labhelpers as lab
from benchmarks.timing import medians, report

RATES = np.arange(1, 50) / 1000
EPOCHS = 101
SAMPLE = 30  # a peer's loop is timed on this many runs, and scaled up


def scikit_learn(X: np.ndarray, y: np.ndarray, rate: float, seed: int) -> SGDRegressor:
    settings = {"learning_rate": "constant", "penalty": None, "tol": None, "fit_intercept": False}
    return SGDRegressor(eta0=rate, max_iter=EPOCHS, random_state=seed, **settings).fit(X, y)


def python_loop(X: np.ndarray, y: np.ndarray, rate: float, seed: int) -> None:
    """Lesson 05's loop, which does nothing but update the weights."""
    rng = np.random.default_rng(seed)
    theta = rng.normal(size=X.shape[1])
    for _ in range(EPOCHS):
        for i in rng.permutation(len(y)):
            theta = theta - rate * (X[i] @ theta - y[i]) * X[i]


def bookkeeping_loop(X: np.ndarray, y: np.ndarray, X_test: np.ndarray, y_test: np.ndarray) -> None:
    """A first draft: a 1 × n matrix of weights, a separate bias, and errors summed row by row."""
    rng, rate = np.random.default_rng(0), 0.01
    weights, bias, curves = rng.normal(size=(1, X.shape[1] - 1)), 0.0, []
    for _ in range(EPOCHS):
        order, total = rng.permutation(len(y)), 0.0
        for row, price in zip(X[order, 1:], y[order], strict=True):
            error = weights @ row + bias - price
            total += error**2
            weights, bias = weights - rate * error * row, bias - rate * error
        held_out = zip(X_test[:, 1:], y_test, strict=True)
        curves.append((total, sum((weights @ row + bias - price) ** 2 for row, price in held_out)))


def sweep(name: str, X: np.ndarray, y: np.ndarray, rates: np.ndarray, seeds: int) -> None:
    runs = list(product(rates, range(seeds)))
    sample = runs[:: -(-len(runs) // SAMPLE)]
    ours, peer = medians(
        lambda: lab.sgd(X, y, rates, EPOCHS, range(seeds)),
        lambda: [scikit_learn(X, y, *run) for run in sample],
    )
    report(f"`sgd`, {name}, {len(rates)} × {seeds}", ours, peer * len(runs) / len(sample))


def bare_run(x: float, rate: float) -> float:
    for _ in range(500):
        x -= rate * lab.quartic_gradient(x)
    return x


def outcomes(size: int) -> None:
    starts, rates = np.linspace(0, 5.5, size), np.linspace(0.0002, 0.07, size)
    sample = list(product(starts[:: size // 20].tolist(), rates[:: size // 20].tolist()))
    ours, labelled, bare = medians(
        lambda: lab.outcome_map(lab.quartic_gradient, starts, rates, 500),
        lambda: [lab.descend(lab.quartic_gradient, *run, 500) for run in sample],
        lambda: [bare_run(*run) for run in sample],
    )
    scale = size**2 / len(sample)
    report(f"Outcome map, {size} × {size}", ours, labelled * scale, "peer: a loop over `descend`")
    report("The same", ours, bare * scale, "peer: a float loop that labels nothing")


def run() -> None:
    X, X_test, y, y_test = lab.boston_split()
    sweep("Boston", X, y, RATES, 30)
    sweep("Boston", X, y, RATES, 300)
    sweep("Boston", X, y, RATES, 1)
    ours, draft, loop = medians(
        partial(lab.sgd, X, y, RATES, EPOCHS, [0]),
        partial(bookkeeping_loop, X, y, X_test, y_test),
        partial(python_loop, X, y, 0.01, 0),
    )
    report("The same", ours, draft * len(RATES), "peer: a Python loop that also sums the errors")
    report("The same", ours, loop * len(RATES), "peer: lesson 05's bare Python loop")
    sweep("Boston", X, y, RATES[9:10], 1)
    sweep("Boston", X, y, RATES[9:10], 100)
    rng = np.random.default_rng(0)
    shapes = [
        (47, 3, 49, 30),
        (3540, 5, 49, 30),
        (700, 17, 25, 12),
        (500, 60, 40, 10),
        (900, 9, 8, 8),
    ]
    for rows, columns, rates, seeds in shapes:
        X = lab.with_ones(rng.uniform(size=(rows, columns - 1)))
        y = X @ rng.normal(size=columns) + rng.normal(size=rows)
        sweep(f"{rows} rows × {columns}", X, y, RATES[:rates], seeds)
    outcomes(400)
    outcomes(1265)
