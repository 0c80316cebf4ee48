"""`check` gives a card for anything that it is handed, and leaves the notebook as it was."""

import builtins
import dataclasses
import functools
import itertools
import random
import sys
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import labhelpers as lab
from labhelpers.exercises import EXERCISES, check, supervision

RESULTS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.complex_numbers() | st.text("AB<"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.just("type"), inner),
)


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    monkeypatch.setattr(supervision, "BUSY_SECONDS", 0.15)


class Hostile:
    def __repr__(self):
        raise RuntimeError

    __str__ = __repr__


class UnprintableError(Hostile, Exception):
    pass


def written(name, body, parameters=None):
    """The exercise's function, as a learner would type it into a cell."""
    parameters = parameters or ", ".join(EXERCISES[name].parameters)
    lines = "".join(f"\n    {line}" for line in body.split("\n"))
    namespace = {**globals(), "itertools": itertools}
    exec(f"def {name}({parameters}):{lines}", namespace)
    return namespace[name]


@pytest.mark.parametrize("name", EXERCISES)
def test_the_blank_is_not_attempted(name):
    verdict = check(written(name, '"""What to do."""\nreturn ...'))
    assert verdict.mistake == "unattempted"
    assert repr(verdict).splitlines()[0] == f"{name}: ○ not attempted"


@pytest.mark.parametrize(
    ("body", "mistake", "words"),
    [
        ("pass", "unattempted", "three dots"),
        ("...", "unattempted", "three dots"),
        ('"Only a docstring."', "unattempted", "three dots"),
        ("result = ...\nreturn result", "unattempted", "three dots"),
        ("raise NotImplementedError", "unattempted", "three dots"),
        ("r = X @ theta - y\nreturn ...", "no-return", "still returns the three dots"),
        ("print(np.mean((X @ theta - y) ** 2) / 2)", "no-return", "Printing"),
        ("while True: pass", "crashed", "did not finish"),
        ("while True:\n    try: y + 1\n    except Exception: pass", "crashed", "did not finish"),
        ("while True: print('x' * 1000)", "crashed", "did not finish"),
        ("return float(input())", "crashed", "input()"),
        ("raise SystemExit(3)", "crashed", "SystemExit"),
        ("raise KeyboardInterrupt", "crashed", "KeyboardInterrupt"),
        ("raise UnprintableError", "crashed", "UnprintableError"),
        ("return cost(theta, X, y)", "crashed", "calls itself"),
        ("return np.mean((X @ theta - y) ^ 2)", "crashed", "x**2"),
        ("return itertools.count()", "unrecognised", "not a number"),
        ("while True: yield 1", "unrecognised", "not a number"),
        ("return Hostile()", "unrecognised", "<Hostile>"),
        ("a = []\na.append(a)\nreturn a", "unrecognised", "not a number"),
        ("return np.zeros((3000, 3000))", "unrecognised", "not a number"),
        ("return [[1], [2, 3]]", "unrecognised", "regular array"),
        ("return 'three'", "unrecognised", "not a number"),
        ("return np.nan", "unrecognised", "nan or inf"),
        ("return X @ theta", "unrecognised", "several numbers"),
        ("return lab.cost(theta, X, y)", "unrecognised", "own solution"),
        ("return lab.mse(theta, X, y) / 2", "unrecognised", "own solution"),
        ("return EXERCISES['cost'].reference(theta, X, y)", "unrecognised", "own solution"),
    ],
)
def test_awkward_bodies(body, mistake, words, capsys):
    threads = threading.active_count()
    verdict = check(written("cost", body))
    assert verdict.mistake == mistake
    assert words in verdict.message
    assert len(verdict._repr_html_()) < 3000
    assert capsys.readouterr() == ("", "")
    assert threading.active_count() == threads


def test_library_functions_may_serve_in_a_larger_exercise():
    runs = "(lab.descend(gradient, start, rate, steps).final for start in starts)"
    assert check(written("best_of_starts", f"return min({runs}, key=f)"))
    assert not check(written("descend", "return lab.descend(gradient, start, rate, steps).path"))
    assert not check(lab.cost)


def test_a_crash_shows_the_learners_own_line():
    def gradient(theta, X, y):
        return np.linalg.solve(X, y)

    assert "Your line: return np.linalg.solve(X, y)" in check(gradient).message


def test_wrong_parameters_are_explained():
    too_few = check(written("cost", "return 1.0", "theta, X"))
    swapped = check(written("cost", "return np.mean((X @ theta - y) ** 2) / 2", "X, y, theta"))
    assert too_few.mistake == "crashed"
    assert "another order" in swapped.cause
    assert too_few.nudge.endswith("def cost(theta, X, y):")


@pytest.mark.parametrize("thing", [None, 4.856, "cost", np.ones(3), print, int, lambda: 1])
def test_what_is_no_exercise_gets_a_card(thing):
    assert check(thing).mistake == "unrecognised"


def test_names_are_found_or_suggested():
    assert "Did you mean standardize?" in check(written("standardise", "pass", "a, b")).message
    assert check(functools.partial(written("first_step", "return x", "x"), 4.856))
    namespace = {}
    exec("first_step = lambda: 4.856", namespace)
    assert check(namespace["first_step"])


def test_an_object_that_raises_on_every_attribute_gets_a_card():
    class Touchy:
        def __call__(self):
            return 1

        def __getattr__(self, name):
            raise RuntimeError(name)

    assert check(Touchy()).mistake == "unrecognised"


def test_the_learners_text_stays_text():
    card = check(written("cost", "raise ValueError('<script>x</script>')"))._repr_html_()
    assert "&lt;script&gt;" in card
    assert "<script>" not in card


def test_state_is_untouched_and_the_verdict_repeats():
    def state():
        generator = np.random.get_state()  # noqa: NPY002
        hooks = builtins.input, sys.stdout, sys.stdin, sys.getprofile()
        return generator[1].tolist(), generator[2], random.getstate(), np.geterr(), hooks

    answer = written("cost", "np.seterr(all='raise')\nreturn np.random.rand() + random.random()")
    before = state()
    assert check(answer) == check(answer)
    assert state() == before


def test_figures_drawn_by_an_answer_are_closed():
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    before = plt.get_fignums()
    body = "import matplotlib.pyplot as plt\nplt.figure()\nreturn 4.856"
    assert check(written("first_step", body))
    assert plt.get_fignums() == before


@given(st.sampled_from(list(EXERCISES)), RESULTS)
@settings(derandomize=True, deadline=None, max_examples=60, database=None)
def test_any_constant_result_gets_a_card_and_passes_no_function_exercise(name, result):
    answer = written(name, "return result")
    answer.__globals__["result"] = result
    verdict = check(answer)
    assert repr(verdict).startswith(name)
    assert not (verdict and EXERCISES[name].parameters)


def test_a_verdict_is_frozen_and_true_only_for_a_pass():
    right, wrong = (check(written("first_step", f"return {x}")) for x in (4.856, 5.144))
    assert (bool(right), right.passed, right.mistake) == (True, True, None)
    assert (bool(wrong), wrong.passed, wrong.mistake) == (False, False, "sign")
    with pytest.raises(dataclasses.FrozenInstanceError):
        wrong.mistake = None
