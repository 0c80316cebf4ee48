"""Run each lesson with its worked solutions filled in, and look at what it computed."""

import ast
import contextlib
import io
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

import labhelpers as lab
from gdlab import course
from gdlab.building.sources import generate
from labhelpers.plots.canvas import finish
from tests.lessons import SOURCES, each_lesson
from tests.reference import expected, value


def run_cells(cells, change=lambda code: code):
    """Execute as Jupyter would, keeping what each cell shows and the names that it leaves."""
    lesson = SimpleNamespace(names={}, shown=[], figures=[], states=[], text=io.StringIO())
    lesson.names["display"] = lesson.shown.append

    def keep_figure(ax, title, alt):
        lesson.figures.append(np.ravel(ax)[0].figure)
        finish(lesson.figures[-1], title)

    with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(lesson.text):
        patch.setattr(lab, "show", keep_figure)
        for cell in [cell for cell in cells if cell.cell_type == "code"]:
            tree = ast.parse(change(cell.source))
            last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
            exec(compile(tree, cell.id, "exec"), lesson.names)
            if last:
                lesson.shown.append(eval(ast.unparse(last), lesson.names))
            lesson.states.append((cell.source, dict(lesson.names)))
    return lesson


@cache
def solved(number):
    return run_cells(generate(SOURCES[number], solved=True).cells)


def after(number, words):
    """The lesson's names just after the first cell that holds `words`."""
    return SimpleNamespace(**next(names for code, names in solved(number).states if words in code))


@each_lesson
def test_every_worked_solution_passes(source):
    cells = generate(source).cells
    exercises = [cell for cell in cells if course.EXERCISE in cell.metadata.get("tags", [])]
    verdicts = [v for v in solved(SOURCES.index(source)).shown if isinstance(v, lab.Verdict)]
    assert [(f"exercise-{v.exercise}", v.passed) for v in verdicts] == [
        (cell.id, True) for cell in exercises
    ]


@each_lesson
def test_figures_have_labelled_axes_and_one_line_titles(source):
    lesson = solved(SOURCES.index(source))
    figures = lesson.figures + [shown.figure for shown in lesson.shown if hasattr(shown, "sliders")]
    assert figures
    for figure in figures:
        (title,) = figure.texts
        assert title.get_window_extent().height < 2 * title.get_size() * figure.dpi / 72, title
        panels = [ax for ax in figure.axes if ax.get_visible() and ax.get_label() != "<colorbar>"]
        assert all(ax.get_xlabel() and ax.has_data() for ax in panels), title


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (4, "Your gradient gives θ = [340412.563 109370.057  -6500.615]"),
        (5, "Your SGD ends with test MSE 31.1617"),
        (6, "the search's winner: -0.31 ±"),
        (9, "unseen houses:   68175"),
    ],
)
def test_a_pass_puts_the_learners_function_to_work(number, words):
    assert words in solved(number).text.getvalue()


def test_the_learners_momentum_solves_the_raw_houses():
    assert after(7, "120_000").own[-1] == pytest.approx(value("data2.raw.theta_ls"), abs=0.1)


def test_the_plain_loop_on_the_quartic_equals_the_librarys():
    shown = after(1, "path = [x]")
    assert shown.path == pytest.approx(lab.descend(lab.quartic_gradient, 5, 0.001, 500).path)
    x = np.linspace(0, 5.5, 12)
    assert shown.f(x) == pytest.approx(lab.quartic(x))
    assert shown.measured_slope(3.0) == pytest.approx(lab.numerical_gradient(lab.quartic, 3, 0.001))


def test_the_plain_cost_and_gradient_equal_the_librarys():
    shown = after(4, "theta = run.final")
    assert shown.J(shown.theta) == pytest.approx(lab.cost(shown.theta, shown.X, shown.y))
    assert shown.grad_J(np.ones(3)) == pytest.approx(
        lab.cost_gradient(np.ones(3), shown.X, shown.y)
    )
    assert shown.theta == expected("classic.theta")
    assert after(4, "new_houses =").predict([(1650, 3), (2500, 4), (1200, 2)]) == expected(
        "classic.predictions"
    )


def test_the_plain_split_and_sgd_equal_the_librarys():
    shown = after(5, "history = [theta]")
    arrays = (shown.X_train, shown.X_test, shown.y_train, shown.y_test)
    for ours, theirs in zip(lab.boston_split(), arrays, strict=True):
        np.testing.assert_allclose(ours, theirs)
    np.testing.assert_allclose(lab.sgd(arrays[0], arrays[2], [0.01], 101, [0])[0, 0], shown.history)
    assert shown.test_mse == expected("boston.ols.test_mse")


def test_the_plain_momentum_equals_the_librarys():
    shown = after(7, "rolled.append")
    run = lab.descend(lambda x: shown.bowl * x, shown.start, 0.11, 20, rule=lab.momentum(0.44))
    np.testing.assert_allclose(run.path, shown.rolled)


def test_the_plain_decay_equals_the_librarys():
    rules = after(8, "def decaying_step").decaying_step, lab.decay(10)
    paths = [lab.descend(lab.quartic_gradient, 0.1, 0.03, 30, rule=rule).path for rule in rules]
    np.testing.assert_allclose(*paths)


def test_lesson_09_runs_on_an_awkward_file_of_the_learners(tmp_path):
    rng = np.random.default_rng(0)
    rows = [
        f"{i};{area};{'AB'[i % 2]};2024-01-{i % 28 + 1:02};note {i};{2 * area + 9 * (i % 2)},5"
        for i, area in enumerate(rng.integers(40, 200, 60), 1)
    ]
    rows[7] = "8;?;A;2024-01-09;note;100,5"
    file = tmp_path / "my flats.csv"
    file.write_text(
        "\n".join(["id;$a^$ area;$kind$;sold;remark;price $_$", *rows]), encoding="utf-8"
    )
    penguins = 'lab.data_path("penguins.csv"), target="body_mass_g"'
    cells = generate(SOURCES[9]).cells
    cells = cells[: next(i for i, cell in enumerate(cells) if "def ripples" in cell.source)]
    lesson = run_cells(cells, lambda code: code.replace(penguins, repr(str(file))))
    assert lesson.names["model"].coefficients["$a^$ area"] == pytest.approx(2)
    for figure in lesson.figures:
        figure.canvas.draw()  # raises if a name is read as a formula
