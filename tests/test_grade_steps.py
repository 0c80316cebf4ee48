"""The grader runs what an answer depends on, and nothing else."""

import pytest

from gdlab import course
from gdlab.grading.notebooks import read_notebook
from gdlab.grading.steps import plan_steps
from tests.submissions import cost_that, notebook


def statements_run(content):
    read = read_notebook(content)
    steps = plan_steps(read.statements, read.exercises)
    return [step.statement.text for step in steps if step.statement]


@pytest.mark.parametrize(
    "cells",
    [
        ["a = 1", "a += 1"],
        ["b = 1", "a = b"],
        ["a = {}", "a['half'] = 0.5"],
        ["a = []", "a.append(1)"],
        ["a = np.ones(2)", "b = a", "b[0] = 2"],
        ["a = np.ones(2)", "np.fill_diagonal(a, 0)"],
        ["a = np.ones(2)", "np.add(1, 1, out=a)"],
        ["a = []", "def fill(b):\n    b.append(1)", "fill(a)"],
        ["def prepare():\n    global a\n    a = 1", "def start():\n    prepare()", "start()"],
        ["for a in range(3):\n    pass"],
        ["try:\n    import scipy as a\nexcept ImportError:\n    a = None"],
        ["from math import *"],
        ["exec('a = 1')"],
    ],
)
def test_whatever_can_affect_a_name_is_run(cells):
    unrelated = ["ax = lab.axes()", "ax.plot(a)", "print(a)", "lab.explore_quartic(a, cost)"]
    run = statements_run(notebook(*cells, *unrelated, cost_that("return a")))
    assert [text for text in run if text in cells] == cells
    assert not set(run) & set(unrelated)


def test_parameters_and_locals_are_not_the_notebooks_variables():
    run = statements_run(
        notebook("X = y = r = lab.load_houses()", cost_that("r = X - y", "return r"))
    )
    assert run == ["def cost(theta, X, y):\n    r = X - y\n    return r"]


@pytest.mark.parametrize("lesson", course.lessons()[1:], ids=lambda path: path.stem)
def test_a_stored_lesson_runs_only_its_exercises(lesson):
    exercises = read_notebook(lesson.read_bytes()).exercises
    defined = [text.partition("(")[0] for text in statements_run(lesson.read_bytes())]
    assert sorted(defined) == sorted(f"def {name}" for name in exercises)
