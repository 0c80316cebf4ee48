from base64 import b64encode
from copy import deepcopy
from types import SimpleNamespace

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from gdlab import course
from gdlab.cells import has_tag
from gdlab.cli import main
from gdlab.formulas import formula
from gdlab.pages import in_language
from gdlab.report import notebook_files
from gdlab.reporting.choice import keep_chosen_data, shown
from gdlab.reporting.execution import Rerun
from gdlab.reporting.markup import from_html, from_markdown
from gdlab.reporting.outputs import output_html
from gdlab.reporting.page import SIGNATURE, report_page
from gdlab.reporting.reading import read_work
from gdlab.reporting.sections import chapter_of
from labhelpers.language import LANGUAGES

SECTIONS = ["Title", "Aim", "Environment", "Tasks", "Steps", "Results", "Discussion"]
RIGHT = "def derivative(f, x, h):\n    return (f(x + h) - f(x - h)) / (2 * h)\n"
SKETCH = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
STALE_PASS = new_output("display_data", {"text/plain": "descend: ✓ right\nstale praise"})


def soup(html):
    return BeautifulSoup(html, "html.parser")


def printed(text):
    return [new_output("stream", name="stdout", text=text)]


def verdicts(page):
    return [card.div.div.get_text() for card in page.select("#results .verdict")]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Lesson 01 as a learner might leave it, less its slow figures."""
    folder = tmp_path_factory.mktemp("我的 课程")
    notebook = nbformat.read(course.lessons()[1], 4)
    notebook.cells = [cell for cell in notebook.cells if "lab.show(" not in cell.source]
    cells = {cell.id: cell for cell in notebook.cells}
    cells["exercise-derivative"].source = RIGHT  # never run, and its check deleted
    cells["exercise-descend"].source = "def descend(gradient, start, rate, steps):\n    return [0]"
    cells["exercise-descend"].outputs = [STALE_PASS]
    cells["exercise-first_step"].source = "def first_step():\n    return 4.856"
    (discussion,) = (cell for cell in notebook.cells if has_tag(cell, course.DISCUSSION))
    discussion.source += "\n\nA plateau, where $f'(x) = 0$. ![my sketch](my%20sketch.svg)"
    notebook.cells[3:3] = [new_code_cell("print(open('notes.txt').read())")]
    notebook.cells[-3:-3] = [new_code_cell("def first_step(:\n    return 0")]
    notebook.cells.append(new_markdown_cell("An afterthought."))
    (folder / "notes.txt").write_text("<b>read from beside it</b>", encoding="utf-8")
    (folder / "my sketch.svg").write_bytes(SKETCH)
    path, out = folder / "mine.ipynb", folder / "report.html"
    nbformat.write(notebook, path)
    saved = path.read_bytes()
    out.write_text(f"{SIGNATURE} an earlier report", encoding="utf-8")
    assert main(["report", str(path), "--out", str(out), "--name", "<i>张三</i>"]) == 0
    return SimpleNamespace(page=soup(out.read_text("utf-8")), path=path, saved=saved)


def test_the_report_has_its_sections_and_leaves_the_notebook_alone(report):
    assert [heading.get_text() for heading in report.page.select("h2")] == SECTIONS
    assert "01 · Descent on a quartic" in report.page.select_one("#title").get_text()
    assert "Exercise: the whole walk" in report.page.select_one("#tasks").get_text()
    assert report.page.dd.get_text() == "<i>张三</i>"
    assert report.path.read_bytes() == report.saved


def test_verdicts_belong_to_the_last_code_shown(report):
    assert verdicts(report.page) == [
        "✓ derivative: right",
        "✗ first_step: not right yet",
        "✗ descend: not right yet",
        "○ steps_until_flat: not attempted",
    ]
    assert "SyntaxError" in report.page.select("#results .verdict")[1].get_text()
    assert "stale praise" not in report.page.get_text()


def test_the_learners_own_cells_are_in_it(report):
    assert "<b>read from beside it</b>" in report.page.select_one("#steps .added").get_text()
    discussion = report.page.select_one("#discussion")
    assert "A plateau" in discussion.get_text() and "An afterthought." in discussion.get_text()
    assert "Double-click" not in discussion.get_text()
    assert discussion.select(".cell math") and not discussion.select(".missing")
    assert discussion.img["src"].endswith(b64encode(SKETCH).decode())


def test_it_needs_no_other_file(report):
    assert not report.page.select("script, link, a[href$='.ipynb'], img:not([src^='data:image/'])")
    explorer = report.page.select_one("#steps img")
    assert explorer["alt"].startswith("Left: the steps of descent")
    assert explorer.find_next_sibling("p").get_text().startswith("Converged")


def test_a_cell_that_hangs_or_kills_the_kernel_costs_only_itself(tmp_path, capsys):
    sources = [
        "import os\nos._exit(1)",
        "while True:\n    pass",
        f"import labhelpers as lab\n{RIGHT}lab.check(derivative)",
    ]
    path, out = tmp_path / "plain.ipynb", tmp_path / "new" / "report.html"
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)
    assert main(["report", str(path), "--out", str(out), "--time-limit", "3"]) == 0
    page = soup(out.read_text(encoding="utf-8"))
    killed, stopped = (error.get_text() for error in page.select(".error"))
    assert "killed the kernel" in killed and "more than 3 s" in stopped
    assert verdicts(page) == ["✓ derivative: right"]
    assert "plain.ipynb has errors" in capsys.readouterr().out


@pytest.mark.parametrize("language", LANGUAGES)
def test_untouched_lessons_have_aims_and_no_hints_or_discussion(language):
    works = [read_work(lesson) for lesson in course.lessons(language)]
    with in_language(language):
        page = soup(report_page(works, [Rerun(work.cells, {}) for work in works], ""))
    assert len(page.select("#aim ul")) == len(page.select("#discussion .missing")) == len(works)
    assert len(page.select("#discussion blockquote")) == len(works)
    assert not page.select("details, .added")
    assert not [text for text in page.find_all(string=True) if "\\frac" in text]
    if language == "zh":
        headings = "实验题目 实验目的 实验环境 实验内容 实验步骤 实验数据记录 问题讨论"
        assert [heading.get_text() for heading in page.select("h2")] == headings.split()


def test_an_answer_typed_under_the_question_counts():
    work = read_work(course.lessons()[1])
    work.cells[-3].source += "\n\nMy answer."
    (block,) = chapter_of(work, Rerun(work.cells, {})).discussion
    assert block.html.striptags() == "My answer."


@pytest.fixture
def lesson09():
    """The saved notebook, a new run of it on the penguins, and a way to find a cell."""
    work = read_work(course.lessons()[9])

    def place(code):
        kinds = [(cell.cell_type, code in cell.source) for cell in work.cells]
        return kinds.index(("code", True))

    return work, Rerun(deepcopy(work.cells), {}), place


def test_an_uploaded_file_does_not_turn_back_into_penguins(lesson09):
    work, rerun, place = lesson09
    for code in ["table.head()", "misses =", "def ripples", "def one_hot"]:
        work.cells[place(code)].outputs = [*printed("my flats"), STALE_PASS]
    kept = keep_chosen_data(work, rerun)
    assert shown(kept.cells[place("table.head()")]) == "my flats"
    assert shown(kept.cells[place("misses =")]) == "my flats"
    for code in ["choose_data", "features_against", "new_rows ="]:  # saved with the penguins
        assert kept.cells[place(code)].outputs == []
    for code in ["def ripples", "def one_hot"]:
        assert kept.cells[place(code)] == rerun.cells[place(code)]
    assert "Output as saved" in report_page([work], [kept], "")


def test_a_file_named_in_the_code_is_read_anew(lesson09):
    work, rerun, place = lesson09
    rerun.cells[place("misses =")].outputs = printed("another target")
    assert keep_chosen_data(work, rerun) is rerun
    work.cells[place("table.head()")].outputs = printed("last week's file")
    rerun.cells[place("choose_data")].outputs = printed("new.csv: 9 rows and 2 columns.")
    assert keep_chosen_data(work, rerun) is rerun


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<img src="data:image/png;base64,AA" onerror="alert(1)">',
        '<a href="javascript:alert(1)">x</a> [x](javascript:alert(1))',
        '<iframe src="page.html"></iframe><svg onload="alert(1)"></svg>',
        r"$\text{<script>alert(1)</script>}$ $\href{javascript:alert(1)}{x}$",
        '</section></div><style>body {display: none}</style><p style="position: fixed">x',
    ],
)
def test_text_and_outputs_stay_inert(tmp_path, text):
    for html in (from_markdown(text, tmp_path), from_html(text, tmp_path)):
        assert "</section>" not in html
        for tag in soup(html).find_all():
            assert tag.name not in {"script", "iframe", "svg", "style"}
            assert not {"onerror", "onload", "href"} & tag.attrs.keys()
            assert not tag.get("style")


def test_words_in_angle_brackets_and_unreadable_formulas_are_kept(tmp_path):
    assert from_markdown("try <rate> next", tmp_path).striptags() == "try <rate> next"
    assert formula("x^", display=False) == "<code>x^</code>"
    assert soup(formula("a < b", display=False)).get_text() == "a<b"


def test_pictures_are_embedded_or_named_as_missing(tmp_path):
    (tmp_path / "private.txt").write_text("not a picture", encoding="utf-8")
    text = "![](attachment:a%20b.png) ![](private.txt) ![](gone.png) ![](https://example.org/a.png)"
    page = soup(from_markdown(text, tmp_path, {"a b.png": {"image/png": "AAAA\n"}}))
    assert [picture["src"] for picture in page("img")] == ["data:image/png;base64,AAAA"]
    assert page.get_text().count("could not be included") == 3


def test_a_flood_of_output_is_shortened(tmp_path):
    html = output_html(printed("first\n" + "step\n" * 10**5 + "last")[0], tmp_path)
    assert len(html) < 10_000 and "first" in html and "last" in html and "left out" in html


def test_another_file_is_never_replaced(tmp_path, capsys):
    essay = tmp_path / "report.html"
    essay.write_text("<!doctype html>my essay", encoding="utf-8")
    assert main(["report", str(course.lessons()[0]), "--out", str(essay)]) == 1
    assert "not an earlier report" in capsys.readouterr().err
    assert essay.read_text(encoding="utf-8") == "<!doctype html>my essay"


@pytest.mark.parametrize(
    "content", [b"", b"\xff", b"[]", b"{}", b'{"nbformat": 4, "metadata": {}, "cells": [{}]}']
)
def test_a_damaged_notebook_gets_a_message(tmp_path, capsys, content):
    (tmp_path / "bad.ipynb").write_bytes(content)
    assert main(["report", str(tmp_path / "bad.ipynb"), "--out", str(tmp_path / "r.html")]) == 1
    assert "is not a notebook" in capsys.readouterr().err


def test_folders_and_patterns_name_each_notebook_once():
    first, second, *rest = course.lessons()
    assert notebook_files([first.parent / "01*.ipynb", first.parent]) == [second, first, *rest]
