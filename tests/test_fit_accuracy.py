"""`fit` against least squares worked out in exact fractions, on data that is hard to fit."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

import labhelpers as lab
from labhelpers.fitting import design, solver


def exact(X, y):
    """The intercept and the weights, from the normal equations with no rounding at all."""
    rows = np.array([[Fraction(float(v)) for v in (1, *x, t)] for x, t in zip(X, y, strict=True)])
    system = rows[:, :-1].T @ rows
    for i in range(len(system)):
        pivot = system[i] / system[i, i]
        system -= np.outer(system[:, i], pivot)
        system[i] = pivot
    return system[:, -1].astype(float)


def fit(X, y):
    return lab.fit(pd.DataFrame(X).assign(y=y), "y", range(X.shape[1]))


def weights(model):
    return np.r_[model.intercept, model.coefficients]


def noise(*shape, seed=0):
    return np.random.default_rng([seed, *shape]).normal(size=shape)


def powers(x, degree):
    return x[:, None] ** np.arange(1, degree + 1)


def linear(X, scale=1.0):
    return X, 3 + ((X - X[0]) / X.std(axis=0)) @ np.arange(1, X.shape[1] + 1) + scale * noise(
        len(X)
    )


QUINTIC = powers(np.arange(21.0), 5)
TRENDS = np.arange(16.0)[:, None] * [2, 2e4, 700, 1] + noise(16, 4) * [1, 5e3, 90, 0.02]
SPAN = np.linspace(-8.8, -3.1, 82)
A, B, C = noise(3, 40)
HARD = {
    "one straight line": (*linear(noise(36, 1) * 300), 1e-12),
    "a parabola over millions": (*linear(powers(np.linspace(1.5e5, 3e6, 40), 2), 1e-3), 1e-11),
    "series that rise together": (*linear(TRENDS + 2000), 1e-10),
    "an exact quintic": (QUINTIC, 1 + QUINTIC.sum(axis=1), 1e-8),
    "a quintic in heavy noise": (QUINTIC, 1 + QUINTIC.sum(axis=1) + 2e7 * noise(21), 1e-9),
    "degree ten": (powers(SPAN, 10), np.tanh(SPAN + 6) + 0.003 * noise(82), 1e-5),
    "timestamps": (*linear(np.c_[1.7e9 + A, 1.7e15 + np.round(5 * B)]), 1e-12),
    "tiny and huge units": (*linear(noise(40, 3) * [1e-12, 1, 1e12]), 1e-12),
    "units whose squares overflow": (noise(40, 2) * [1e-200, 1e200], A + 1, 1e-12),
    "one weight dwarfing another": (np.c_[A, B], 1e8 * A + B + 1 + 0.1 * C, 1e-7),
    "collinear to three digits": (*linear(np.c_[A, A + 1e-3 * B, C]), 1e-10),
    "collinear to eight digits": (*linear(np.c_[A, A + 1e-8 * B, C]), 1e-6),
    "an outlier": (*linear(np.c_[A, np.r_[B[1:], 1e9]]), 1e-11),
}


@pytest.mark.parametrize("case", HARD)
@pytest.mark.parametrize("block_rows", [7, 4096])
def test_hard_data_gives_the_least_squares_weights(case, block_rows, monkeypatch):
    monkeypatch.setattr(design, "BLOCK_ROWS", block_rows)
    X, y, tolerance = HARD[case]
    model = fit(X, y)
    assert weights(model) == pytest.approx(exact(X, y), rel=tolerance, abs=0)
    assert not any("not unique" in note for note in model.notes)
    assert model.r2 == pytest.approx(1 - np.mean((model.predict(X) - y) ** 2) / y.var(), abs=1e-7)


@pytest.mark.parametrize(
    "X",
    [
        np.c_[A, B, A],
        np.c_[A, B, 0.1 * A - 7 * B + 2],
        np.c_[A + 1e6, B, A + B + 2e6],
        np.c_[A, B, np.full(40, 0.1)],
        np.c_[A, B, [float(f"{value:.15g}") for value in A / 3]],
        np.c_[A, B, [float(f"{value:.12g}") for value in A / 3]],
    ],
    ids=["copy", "combination", "combination with offsets", "constant", "15 digits", "12 digits"],
)
def test_a_collinear_column_changes_no_prediction(X):
    y = A - 2 * B + C
    model = fit(X, y)
    assert model.predict(X) == pytest.approx(fit(X[:, :2], y).predict(X[:, :2]), abs=1e-8)
    assert "not unique" in model.notes[0]


def test_a_target_that_follows_a_difference_too_faint_to_weigh_is_refused():
    with pytest.raises(ValueError, match="cannot settle"):
        fit(np.c_[A, A + 1e-12 * B], B + 0.1 * C)


def test_the_note_names_only_the_collinear_columns():
    table = pd.DataFrame({"metres": A, "age": B, "feet": A / 0.3048, "y": C})
    assert "columns: “metres”, “feet”." in lab.fit(table, "y").notes[0]


@pytest.mark.parametrize("shape", [(2, 2), (5, 5), (6, 300)])
def test_too_few_rows_are_fitted_exactly_by_the_smallest_weights(shape):
    X, y = noise(*shape), noise(shape[0])
    model = fit(X, y)
    smallest = np.linalg.pinv((X - X.mean(axis=0)) / X.std(axis=0), 1e-10) @ (y - y.mean())
    assert model.coefficients.to_numpy() == pytest.approx(smallest / X.std(axis=0))
    assert model.predict(X) == pytest.approx(y)
    assert "not unique" in model.notes[0]


def test_a_rare_value_that_sampling_would_miss_still_gets_its_weight():
    X = np.c_[noise(5000), np.zeros(5000)]
    X[1, 1] = 1e-170
    assert fit(X, X @ [2, 3e170]).coefficients.tolist() == pytest.approx([2, 3e170])


def test_rate_and_momentum_follow_from_the_curvatures():
    X, y = linear(np.c_[A, A + B])
    low, high = np.sqrt(np.linalg.eigvalsh(np.corrcoef(X.T)))
    model = fit(X, y)
    assert model.rate == pytest.approx(4 / (high + low) ** 2)
    assert model.momentum == pytest.approx(((high - low) / (high + low)) ** 2)


@pytest.mark.parametrize("rate", [1e-4, 5])
def test_a_descent_that_does_not_arrive_is_never_returned(rate, monkeypatch):
    monkeypatch.setattr(solver, "_tune", lambda *curvatures: (rate, 0.0, 20))
    with pytest.raises(ValueError, match="cannot settle"):
        fit(*linear(np.c_[A, A + B]))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(0, 10**6), st.integers(1, 8), st.floats(0, 0.99), st.integers(-9, 9))
def test_random_tables_agree_with_scikit_learn(seed, width, shared, exponent):
    X = (1 - shared) * noise(50, width, seed=seed) + shared * noise(50, 1, seed=seed + 1) + 5
    X, y = linear(X * 10.0**exponent)
    peer, model = LinearRegression().fit(X, y), fit(X, y)
    assert weights(model) == pytest.approx(np.r_[peer.intercept_, peer.coef_], rel=1e-7, abs=0)
    assert model.r2 == pytest.approx(peer.score(X, y))
