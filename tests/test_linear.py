import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

import labhelpers as lab
from tests.reference import expected, value


def houses(scaled=True):
    table = lab.load_houses().to_numpy(float)
    features = table[:, :2]
    if scaled:
        features = (features - features.mean(axis=0)) / features.std(axis=0)
    return lab.with_ones(features), table[:, 2]


def regression(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    X = lab.with_ones(rng.random((rows, columns - 1)))
    return X, X @ rng.normal(size=columns) + rng.normal(size=rows)


def test_the_houses_give_the_reference_values():
    X, y = houses()
    theta = lab.least_squares(X, y)
    assert theta == expected("data2.zscore.theta_ls")
    assert lab.cost(theta, X, y) == expected("data2.loss_ls")
    assert np.linalg.eigvalsh(lab.hessian(X)) == expected("data2.zscore.hessian_eigenvalues")
    assert np.linalg.norm(lab.cost_gradient(value("classic.theta"), X, y)) == expected(
        "pitfall.1500.gradient_norm"
    )


@pytest.mark.parametrize("units", [[1, 1, 1, 1], [1, 1e-12, 1e12, 1]])
def test_least_squares_matches_scikit_learn_in_any_units(units):
    X, y = regression(50, 4)
    oracle = LinearRegression().fit(X[:, 1:], y)
    theta = lab.least_squares(X * units, y) * units
    assert theta == pytest.approx([oracle.intercept_, *oracle.coef_])


def test_repeated_and_empty_columns_change_no_prediction():
    X, y = regression(20, 3)
    wide = np.column_stack([X, 2 * X[:, 1], np.zeros(20)])
    assert wide @ lab.least_squares(wide, y) == pytest.approx(X @ lab.least_squares(X, y))


@pytest.mark.parametrize("stack", [(), (3,), (4, 30)])
def test_a_stack_of_weights_gives_what_each_gives_alone(stack):
    X, y = regression(20, 3)
    thetas = np.random.default_rng(1).normal(size=(*stack, 3))
    errors, gradients = lab.mse(thetas, X, y), lab.cost_gradient(thetas, X, y)
    for i in np.ndindex(stack):
        residuals = X @ thetas[i] - y
        assert errors[i] == pytest.approx(np.mean(residuals**2))
        assert gradients[i] == pytest.approx(X.T @ residuals / 20)


def test_many_runs_need_no_table_of_residuals():
    X, y = regression(5000, 3)
    tracemalloc.start()
    lab.mse(np.ones((5000, 3)), X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5000 * 5000 * 8 / 50


def test_lists_and_pandas_are_accepted():
    X = lab.with_ones(pd.Series([1, 2]))
    assert X.tolist() == [[1, 1], [1, 2]]
    assert lab.cost([0, 1], pd.DataFrame(X), pd.Series([1, 4])) == 1


def test_weights_that_blew_up_spoil_only_their_own_error():
    thetas = np.ones((100, 3))
    thetas[:2] = [[np.inf, -np.inf, 0], [1e300, 0, 0]]
    assert np.isfinite(lab.mse(thetas, *regression(20, 3))).tolist() == [False] * 2 + [True] * 98


@pytest.mark.parametrize("function", [lab.cost, lab.cost_gradient, lab.mse])
@pytest.mark.parametrize(
    ("theta", "X", "y", "name"),
    [
        ([0, 0], np.eye(2), [[1], [2]], "y"),
        ([0, 0], np.eye(2), [1, 2, 3], "y"),
        ([0, 0], np.eye(2), [1, np.nan], "y"),
        ([0, 0], np.eye(2), [1, pd.NA], "y"),
        ([0, 0], [[1, np.nan], [1, 2]], [1, 2], "X"),
        ([0, 0], [[1, "a"], [1, 2]], [1, 2], "X"),
        ([0], [1, 2], [1, 2], "X"),
        ([[0], [0]], np.eye(2), [1, 2], "theta"),
    ],
)
def test_bad_arguments_are_named(function, theta, X, y, name):
    with pytest.raises(ValueError, match=f"^{name} "):
        function(theta, X, y)
