"""A number in a lesson's prose is in one of its cells or outputs, or is worked out here."""

import re

import numpy as np
import pytest

import labhelpers as lab
from tests.lessons import each_lesson, printed, stored
from tests.reference import value

NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?")


def numbers(text):
    text = re.sub(r" \\times 10\^\{?(-?\d+)\}?", r"e\1", text)
    return {found.replace(",", "") for found in NUMBER.findall(text)}


def rounds_to(number, stated):
    digits = stated.partition("e")[0].replace(".", "").lstrip("0")
    digits = digits if "." in stated else digits.rstrip("0")
    return float(f"{abs(number):.{max(len(digits), 2 - ('e' in stated))}g}") == float(stated)


def unexplained(source):
    """Small whole numbers are left out: they count steps, lessons and the like."""
    cells = stored(source).cells
    prose = "\n".join(
        c.source for c in cells if c.cell_type == "markdown" and "```" not in c.source
    )
    shown = "\n".join(f"{c.source}\n{printed(c)}" for c in cells if c.cell_type == "code")
    known = [float(n) for n in numbers(shown)]
    stated = {n for n in numbers(prose) if not (n.isdigit() and int(n) <= 20)}
    return {n for n in stated if not any(rounds_to(number, n) for number in known)}


def path(start, rate, steps):
    return lab.descend(lab.quartic_gradient, start, rate, steps).path


def ripple_curvature():
    dip = lab.descend(lambda x: x / 2 + 3 * np.cos(3 * x), -0.5, 0.05, 100).final
    return 0.5 - 9 * np.sin(3 * dip)


MULTIPLIER = 1 - 0.001 * lab.quartic_curvature(4)
STEPS_PER_DIGIT = np.log(0.1) / np.log(MULTIPLIER)
GRADIENT_LENGTH = np.linalg.norm(value("classic.analytic_gradient"))
WORKED_OUT = {
    "01": [STEPS_PER_DIGIT, path(5, 0.01, 1)[1], path(5, 0.02, 1)[1]],
    "02": [
        *(STEPS_PER_DIGIT, MULTIPLIER, 1 - MULTIPLIER, 1 - 0.0276 * lab.quartic_curvature(4)),
        *(lab.quartic_gradient(5), lab.quartic_gradient(0.1), 5 - path(5, 0.1, 1)[1]),
        *(lab.quartic(1), lab.quartic_curvature(0), value("quartic.period_doubling_rates")[1]),
        *(value("quartic.chaos_onset"), value("quartic.crisis_rate")),
        *(value("quartic.x0=0.1.switch_1_to_4"), value("quartic.x0=0.1.escape")),
        value("quartic.x0=0.1.fractal_band_1")[0],
    ],
    "03": [GRADIENT_LENGTH, 0.17 / GRADIENT_LENGTH],
    "04": [2 * value("data2.train_rmse"), value("data2.zscore.max_stable_rate")],
    "05": [len(lab.load_boston()), 101 * len(lab.boston_split()[0])],
    "08": [2 / np.linalg.eigvalsh(lab.hessian(lab.boston_split()[0])).max()],
    "09": [ripple_curvature(), 2 / ripple_curvature(), value("data2.raw.theta_ls")[1], 0.3048**-2],
}
# Minutes, dates, examples and settings to try: choices of the text, not results.
CHOSEN = {
    "00": "30 45 22",
    "01": "35 0.01 0.02",
    "02": "45 0.0276",
    "03": "35",
    "04": "45",
    "05": "45 1940 1970 1978 1.2 30 0.1 0.001",
    "06": "45 0.001 0.002 0.049",
    "07": "45 100 10000 120000 0.9",
    "08": "45 0.999 0.2 300",
    "09": "45",
}


@each_lesson
def test_every_stated_number_is_accounted_for(source):
    lesson = source.name[:2]
    results = unexplained(source) - set(CHOSEN.get(lesson, "").split())
    known = WORKED_OUT.get(lesson, [])
    assert not {n for n in results if not any(rounds_to(number, n) for number in known)}


def test_lesson_02_and_what_its_explorer_promises():
    outcomes = lab.descend(lab.quartic_gradient, 0.1, [0.054, 0.0276], 5000).outcome
    assert outcomes.tolist() == ["diverged", "converged"]
    assert lab.descend(lab.quartic_gradient, 5.5, 0.023, 500).outcome == "diverged"
    assert path(5, 0.03, 500)[-1] == pytest.approx(1)


def test_lesson_04_and_its_unfinished_run():
    houses = lab.load_houses()
    features, y = houses[["area", "bedrooms"]], houses["price"]
    X = lab.with_ones((features - features.mean()) / features.std(ddof=0))
    run = lab.descend(lambda theta: lab.cost_gradient(theta, X, y), np.zeros(3), 0.01, 1500)
    assert run.path[300, 2] > 0 > run.final[2]
    first_house = [1, *([1650, 3] - features.mean().to_numpy()) / features.std(ddof=0)]
    assert round(first_house @ (run.final - lab.least_squares(X, y))) == 17


def test_lesson_08_and_what_its_explorer_promises():
    X, _, y, _ = lab.boston_split()

    def ending(batch, half_life=None):
        weights = lab.sgd(X, y, [0.05], 101, [0], batch, half_life=half_life)
        return lab.cost(weights[0, 0, -20:], X, y).mean()

    assert ending(6) < ending(16) < ending(59)
    assert ending(6, 1 / 0.02) < ending(6) < ending(6, 1 / 0.2)


def test_lesson_09_no_fixed_rate_rests_in_the_deepest_dip():
    runs = lab.descend(lambda x: x / 2 + 3 * np.cos(3 * x), 4.5, np.geomspace(5e-4, 5, 400), 300)
    assert set(runs.final[runs.outcome == "converged"].round(1)) == {3.5}
