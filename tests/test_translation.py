"""The Chinese edition: complete, current, and the same as the English in all but its words."""

import ast
import re
import warnings
from collections import Counter

import pytest
from markdown_it import MarkdownIt

import labhelpers as lab
from gdlab.building import catalogue
from labhelpers import language
from labhelpers.plots import canvas, fonts
from tests.lessons import NOTEBOOKS, each_lesson, printed, stored

CATALOGUE = language.CATALOGUES / "zh.po"
FORMULA = r"(?s)\$\$.+?\$\$|\$(?=\S)[^$]+?(?<=\S)\$"
NUMBER = r"[0-9]+(?:[.,][0-9]+)*"
KEPT = {
    "formulas": FORMULA,
    "numbers": NUMBER,
    "code": r"`[^`]+`",
    "links": r"\]\([^)]+\)",
    "fields": r"\{[^{}]*\}|%\(\w+\)s",
    "headings and list items": r"(?m)^(?:#+ |- |\d\. |\|)",
}


def faults(english, chinese):
    def found(pattern, text):
        text = re.sub(r"\\text\{[^{}]*\}", "", text)  # words inside a formula
        return Counter(" ".join(part.split()) for part in re.findall(pattern, text))

    problems = [name for name, p in KEPT.items() if found(p, english) != found(p, chinese)]
    if re.search(r"\*\*[A-Za-z$]", english) and "**" in MarkdownIt().render(
        re.sub(r"`[^`]+`|\{.*?\}", "code", chinese)
    ):
        problems.append("bold that Markdown would not render")
    if len(re.findall("[a-z]{3,} ", english)) > 2 and not fonts.CHINESE_TEXT.search(chinese):
        problems.append("not Chinese")
    return problems


@pytest.fixture
def chinese():
    language.set_language("zh")
    yield
    language.set_language("en")


def test_no_marked_text_hides_in_an_f_string():
    """On Python 3.11, Babel does not look inside one."""
    hidden = [
        f"{file.name}:{call.lineno}"
        for package in ("labhelpers", "gdlab")
        for file in (NOTEBOOKS.parent / package).rglob("*.py")
        for text in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call)
        and ast.unparse(call.func) in catalogue.MARKS
        and isinstance(call.args[0], ast.Constant)
    ]
    assert not hidden


def test_the_catalogue_is_complete_and_current():
    text, missing = catalogue.updated(CATALOGUE, NOTEBOOKS.parent)
    assert missing == 0, "translate the empty and fuzzy entries of zh.po"
    assert text == CATALOGUE.read_text(encoding="utf-8"), "run gdlab build"


def test_translations_keep_formulas_numbers_and_markup():
    pairs = language.translations("zh").items()
    assert len(pairs) > 1000
    assert not {english: found for english, chinese in pairs if (found := faults(english, chinese))}


def test_the_comparison_notices_a_changed_number_or_formula():
    assert faults("At 0.01, $x^2$ falls.", "取 0.1 时，$y^2$ 下降。") == ["formulas", "numbers"]
    assert faults("A **seed** fixes it.", "**种子（seed）**固定它。")


@each_lesson
def test_both_editions_run_the_same_code_and_print_the_same_numbers(source):
    def skeleton(code):
        tree = ast.parse(code.replace('lab.use_language("zh")', ""))
        return [type(node) for node in ast.walk(tree) if not isinstance(node, ast.Constant)]

    for english, chinese in zip(stored(source).cells, stored(source, "zh").cells, strict=True):
        assert english.id == chinese.id
        if english.cell_type == "code":
            assert Counter(skeleton(english.source)) == Counter(skeleton(chinese.source))
            numbers = [sorted(re.findall(NUMBER, printed(cell))) for cell in (english, chinese)]
            assert numbers[0] == numbers[1], english.source


def test_runs_and_verdicts_speak_chinese(chinese):
    def derivative(f, x, h):
        return (f(x + h) - f(x - h)) / 2 * h

    assert "发散" in repr(lab.descend(lab.quartic_gradient, 5, 0.1, 20))
    assert fonts.CHINESE_TEXT.search(lab.check(derivative).cause)


def drawn_labels():
    ax = lab.axes()
    ax.set(xlabel=language._("step"), ylabel="learning rate η", title="面积 x")
    notices = canvas.finish(ax.figure, "epoch")
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # matplotlib warns of each empty box
        canvas.png(ax.figure)
    return ax.get_xlabel(), ax.get_ylabel(), ax.get_title(), notices


@pytest.mark.skipif(not fonts.chinese_fonts(), reason="no Chinese font is installed")
def test_with_a_font_labels_are_chinese(chinese):
    assert drawn_labels() == (language._("step"), "学习率 η", "面积 x", [])


def test_without_a_font_labels_stay_english_and_one_message_says_why(chinese, monkeypatch, capsys):
    for module in ("labhelpers.plots.fonts", "labhelpers.edition"):
        monkeypatch.setattr(f"{module}.chinese_fonts", list)
    lab.use_language("zh")
    assert capsys.readouterr().out.count("fonts-noto-cjk") == 1
    *labels, notices = drawn_labels()
    assert labels == ["step", "learning rate η", "… x"]
    assert len(notices) == 1  # for the learner's own Chinese, which has no English
