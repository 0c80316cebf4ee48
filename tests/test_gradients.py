import math

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import labhelpers as lab
from tests.reference import expected
from tests.test_linear import houses

SHAPES = [
    (lab.quartic, lab.quartic_gradient),
    (np.sin, np.cos),
    (math.exp, math.exp),
    (lambda x: np.exp(-x * x / 8), lambda x: -x / 4 * np.exp(-x * x / 8)),
    (lambda x: 1e4 + x**3, lambda x: 3 * x**2),
]


def test_a_given_step_is_the_plain_central_difference():
    assert lab.numerical_gradient(lambda x: x**3, 2, h=0.5) == (2.5**3 - 1.5**3) / 1.0
    run = lab.descend(lambda x: lab.numerical_gradient(lab.quartic, x, h=0.001), 5, 0.001, 500)
    assert run.final == expected("quartic.central_difference_fixed_point")


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sampled_from(SHAPES),
    st.floats(-5, 5),
    st.integers(-12, 12),
    st.integers(-12, 12),
    st.sampled_from([0, 0, 1e4]),
)
@example((lambda x: 1e4 + x**3, lambda x: 3 * x**2), 0.00390625, 2, 0, 0)
@example((lambda x: 1e4 + x**3, lambda x: 3 * x**2), 0.0, -10, 0, 1e4)
def test_the_default_step_suits_any_units(shape, place, wide, tall, offset):
    (f, gradient), wide, tall = shape, 10.0**wide, 10.0**tall
    x = (place + offset) * wide
    slope = lab.numerical_gradient(lambda x: tall * f(x / wide - offset), x)
    assert slope * wide / tall == pytest.approx(gradient(place), rel=1e-6, abs=1e-6)


@pytest.mark.parametrize(
    ("f", "x", "slope"),
    [
        (math.log, 1e-9, 1e9),
        (np.sqrt, 1e-20, 0.5e10),
        (abs, 1e-8, 1),
        (abs, 0, 0),
        (lambda x: math.exp(x) - 1, 1e-20, 1),
        (math.sin, 1e9, math.cos(1e9)),
        (lambda x: 7, 3, 0),
        (lambda x: 1 + max(x * x - 1, 0), 0.5, 0),
    ],
)
def test_edges_kinks_and_plateaus(f, x, slope):
    assert lab.numerical_gradient(f, x) == pytest.approx(slope, rel=1e-6, abs=0)


def test_each_coordinate_gets_its_own_step_and_the_point_is_spared():
    def f(v):
        v *= [1e9, 1e-9]
        return np.sin(v).sum()

    x = np.array([1e-9, 1e9])
    assert lab.numerical_gradient(f, x) == pytest.approx(
        np.cos(1) * np.array([1e9, 1e-9]), abs=0, rel=1e-6
    )
    assert x.tolist() == [1e-9, 1e9]
    assert lab.numerical_gradient(lab.valley, [0, 1]) == pytest.approx([-2, 200])


@pytest.mark.parametrize("x", [5, 0, 1, 2, 4, 4 + 1e-9, 4.0001, 3.99])
def test_a_right_gradient_passes_even_where_it_vanishes(x):
    assert lab.gradient_error(lab.quartic, lab.quartic_gradient, x) < 1e-7
    assert lab.gradient_error(lab.quartic, lambda x: lab.quartic_gradient(x) + 1, x) > 1e-3


@pytest.mark.parametrize("scaled", [True, False])
def test_the_house_gradient_passes_and_a_doubled_one_fails(scaled):
    X, y = houses(scaled)

    def error(theta, factor):
        return lab.gradient_error(
            lambda t: lab.cost(t, X, y), lambda t: factor * lab.cost_gradient(t, X, y), theta
        )

    assert error([0, 0, 0], 1) < 1e-7
    assert error(lab.least_squares(X, y), 1) < 1e-7
    assert error([0, 0, 0], 2) == pytest.approx(0.5)


def test_a_gradient_that_is_not_a_number_fails():
    assert lab.gradient_error(lab.quartic, lambda x: math.nan, 5) == math.inf


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: lab.numerical_gradient(abs, 1, h=0), "h"),
        (lambda: lab.numerical_gradient(abs, math.nan), "x"),
        (lambda: lab.numerical_gradient(abs, [1, 2]), "f"),
        (lambda: lab.gradient_error(lab.valley, lambda v: 1.0, [1, 2]), "gradient"),
    ],
)
def test_bad_arguments_are_named(call, name):
    with pytest.raises(ValueError, match=f"^{name} "):
        call()
