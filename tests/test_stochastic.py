import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import SGDRegressor

import labhelpers as lab
from labhelpers import stochastic
from tests.test_linear import regression

ROUTES = [stochastic._leg_by_leg, stochastic._by_leg_maps, stochastic._by_block_maps]


def plain_loop(X, y, rate, epochs, seed, batch_size=1, half_life=None):
    rng = np.random.default_rng(seed)
    path = [theta := rng.normal(size=X.shape[1])]
    for epoch in range(epochs):
        order = rng.permutation(len(y))
        step = rate / (1 + epoch / half_life) if half_life else rate
        for first in range(0, len(y), batch_size):
            rows = order[first : first + batch_size]
            theta = theta - step * X[rows].T @ (X[rows] @ theta - y[rows]) / len(rows)
        path.append(theta)
    return np.array(path)


@pytest.mark.parametrize("route", ROUTES)
@settings(derandomize=True, deadline=None, max_examples=30)
@given(
    rows=st.sampled_from([1, 2, 7, 16, 47, 131, 260]),
    columns=st.integers(1, 7),
    epochs=st.integers(0, 4),
    batch_size=st.sampled_from([1, 1, 2, 3, 5, 8, 32, 129, 1000]),
    half_life=st.sampled_from([None, 1.5]),
    cache=st.sampled_from([1, 3000, stochastic.CACHE]),
)
def test_every_route_equals_the_plain_loop(
    route, rows, columns, epochs, batch_size, half_life, cache
):
    X, y = regression(rows, columns)
    rates, seeds = [0.01, 0.2], [3, 0, 3]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stochastic, "_quickest", lambda *shape: (route, 8))
        patch.setattr(stochastic, "CACHE", cache)
        weights = lab.sgd(X, y, rates, epochs, seeds, batch_size, half_life=half_life)
    loops = [[plain_loop(X, y, r, epochs, s, batch_size, half_life) for r in rates] for s in seeds]
    np.testing.assert_allclose(weights, loops, rtol=0, atol=1e-12)


@pytest.mark.parametrize("columns", [5, 60])
def test_a_run_is_the_same_in_any_company(columns):
    X, y = regression(100, columns)
    crowd = lab.sgd(X, y, [*np.linspace(0.001, 0.02, 20), 1e6], 3, range(20))
    assert not np.isfinite(crowd[:, -1, -1]).any()
    for rates in ([0.001], [0.001, 1e6]):
        np.testing.assert_allclose(lab.sgd(X, y, rates, 3, [7])[0, 0], crowd[7, 0], atol=1e-12)


def test_an_epoch_matches_scikit_learn():
    X, y = regression(80, 4)
    rng = np.random.default_rng(5)
    start, order = rng.normal(size=4), rng.permutation(80)
    oracle = SGDRegressor(
        penalty=None, learning_rate="constant", eta0=0.02, max_iter=1, tol=None, shuffle=False
    ).fit(X[order, 1:], y[order], coef_init=start[1:], intercept_init=start[:1])
    assert lab.sgd(X, y, [0.02], 1, [5])[0, 0, 1] == pytest.approx(
        [*oracle.intercept_, *oracle.coef_]
    )


@pytest.mark.parametrize(
    "bad",
    [
        {"rates": 0.1},
        {"rates": []},
        {"rates": [0.1, -1]},
        {"epochs": 1.5},
        {"seeds": 3},
        {"seeds": [-1]},
        {"seeds": [None]},
        {"batch_size": 0},
        {"half_life": 0},
        {"y": [1, np.nan]},
    ],
)
def test_bad_arguments_are_named(bad):
    good = {"X": np.eye(2), "y": [1, 2], "rates": [0.1], "epochs": 1, "seeds": [0]}
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must"):
        lab.sgd(**good | bad)


@pytest.mark.parametrize(
    ("patience", "setting", "shown"),
    [(0, {}, True), (0, {"TQDM_DISABLE": "1"}, False), (60, {}, False)],
)
def test_only_a_slow_call_shows_progress(patience, setting, shown):
    code = (
        f"import labhelpers as lab, labhelpers.progress as p; p.PATIENCE = {patience};"
        "lab.sgd([[1.0]], [1], [0.1], 1, [0])"
    )
    env = {k: v for k, v in os.environ.items() if k != "TQDM_DISABLE"} | setting
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, check=True)
    assert (b"0/1" in done.stderr, done.stdout) == (shown, b"")
