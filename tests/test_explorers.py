import base64
import io
import itertools
import math
import re
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import labhelpers as lab
from gdlab.building.execution import WIDGET_VIEW
from labhelpers.explorers.overlay import line_as_svg

MAKERS = {
    **{name: getattr(lab, name) for name in dir(lab) if name.startswith("explore_")},
    "explore_function": lambda: lab.explore_function(lambda x: x - math.log(x), 3),
    "two variables": lambda: lab.explore_function(lambda x, y: x**4 + y**2 - x * y, (1, 2)),
}
each_explorer = pytest.mark.parametrize("name", MAKERS)


@cache
def made(name):
    return MAKERS[name]()


def paths(explorer):
    svg = ElementTree.fromstring(f"<div>{explorer.overlay.value}</div>")
    return [path.get("d") for path in svg.iter("path")]


@each_explorer
def test_the_first_slider_is_the_rate_and_changes_picture_and_sentence(name):
    explorer = made(name)
    assert explorer.children[0].children[0].description == "learning rate η"
    before = paths(explorer), explorer.status
    explorer.sliders["rate"].value *= 0.5
    assert paths(explorer) != before[0]
    assert explorer.status != before[1]


@each_explorer
def test_every_combination_of_slider_ends_draws_and_explains(name):
    explorer = made(name)
    ends = [(box.min, box.max) for box in explorer.boxes.values()]
    sentences = set()
    for values in itertools.product(*ends):
        for slider, value in zip(explorer.sliders.values(), values, strict=True):
            slider.value = value
        assert [box.value for box in explorer.boxes.values()] == pytest.approx(values)
        assert any(paths(explorer)) or "no value at this start" in explorer.status
        assert not re.search(r"\b(nan|inf)\b|raised", explorer.overlay.value), explorer.status
        sentences.add(explorer.status)
    assert len(sentences) > 1
    assert explorer._repr_mimebundle_()[0]["image/png"]  # the highest rate, as a still picture


def test_one_output_holds_the_live_view_and_a_picture_with_the_path():
    data, metadata = made("explore_momentum")._repr_mimebundle_()
    assert WIDGET_VIEW in data
    assert metadata["image/png"]["alt"]
    pixels = np.array(
        Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB"), int
    )
    assert (pixels[..., 0] - pixels[..., 2] > 150).sum() > 100  # the red of the moving lines


def test_the_overlay_puts_a_point_where_matplotlib_does():
    ax = lab.axes()
    (line,) = ax.plot([1, 2, np.nan, 3, 1e9], [1, 3, 0, 2, 2], scalex=False)
    ax.set(xlim=(0, 4), ylim=(0, 4))
    svg = ElementTree.fromstring(line_as_svg(line))
    first, second = [re.split("[ L]", part) for part in svg[0].get("d").split("M")[1:]]
    x, y = ax.transData.transform((1, 1))
    assert float(svg.get("x")) + int(first[0]) == pytest.approx(x, abs=1)
    assert float(svg.get("y")) + int(first[1]) == pytest.approx(ax.figure.bbox.height - y, abs=1)
    assert second[1] == second[3]  # the far point is cut off without bending the line
    assert 0 < int(second[2]) - float(svg.get("width")) < 30


def test_a_typed_value_survives_the_browser_snapping_the_handle():
    explorer = made("explore_quartic")
    explorer.boxes["rate"].value = 0.03
    explorer.sliders["rate"].value = 10**-1.52
    assert explorer.boxes["rate"].value == 0.03
    explorer.sliders["rate"].value = 10**-1.53
    assert explorer.boxes["rate"].value == 0.0295


def test_the_learners_own_functions_make_the_path():
    explorer = lab.explore_quartic(lambda gradient, start, rate, steps: [start, 2.5])
    assert list(explorer.moving[0].get_xdata()) == [5, 2.5]
    explorer = lab.explore_houses(lambda theta, X, y: np.array([0, -1000.0, 0]))
    assert explorer.moving[0].get_xdata()[-1] == pytest.approx(0.1 * 100)


def test_an_error_in_the_learners_function_is_shown_as_text():
    def fragile(gradient, start, rate, steps):
        if rate > 0.01:
            raise RuntimeError("<b>too fast</b>")
        return [start]

    explorer = lab.explore_quartic(fragile)
    explorer.sliders["rate"].value = 0.05
    assert "&lt;b&gt;too fast" in explorer.overlay.value
    assert not any(paths(explorer))


@pytest.mark.parametrize(
    ("f", "start", "lowest"),
    [
        (lambda x: 1e12 * (x - 3e-6) ** 2, 5e-6, [3e-6]),
        (lambda x: math.cosh(x - 1) if x < 9 else 1e9, 0, [1]),
        (lambda p: (p[0] - 1) ** 2 + (p[1] + 1) ** 2, [2, 2], [1, -1]),
    ],
)
def test_any_function_gets_a_rate_that_finds_its_minimum(f, start, lowest):
    explorer = lab.explore_function(f, start, steps=300)
    assert explorer.moving[0].get_xydata()[-1, : len(lowest)] == pytest.approx(lowest, rel=1e-3)


@pytest.mark.parametrize(
    ("f", "start", "options", "words"),
    [
        (abs, [1, 2, 3], {}, "start"),
        (lambda x: [x, x], 1, {}, "one finite number"),
        (lambda x: None, 1, {}, "one finite number"),
        (abs, 9, {"span": (0, 1)}, "span"),
        (abs, 1, {"rate": -1}, "rate"),
    ],
)
def test_explore_function_names_a_bad_argument(f, start, options, words):
    with pytest.raises(ValueError, match=words):
        lab.explore_function(f, start, **options)


def upload(chooser, name, content):
    file = {"name": name, "type": "", "size": 0, "content": memoryview(content), "last_modified": 0}
    chooser.upload.set_state({"value": [file]})


def test_the_chooser_takes_an_upload_and_lists_its_numeric_columns():
    chooser = lab.choose_data(lab.data_path("penguins.csv"), "body_mass_g")
    upload(chooser, "<i>.csv", b"size,town,price\n1,a,2\n2,b,5\n3,a,6\n")
    assert (chooser.targets.options, chooser.target) == (("size", "price"), "price")
    assert chooser.table["price"].tolist() == [2, 5, 6]
    assert "&lt;i&gt;.csv" in chooser.note.value


def test_the_chooser_never_passes_off_the_old_table_as_the_new_file(tmp_path):
    chooser = lab.choose_data(lab.data_path("penguins.csv"))
    chooser.path.value = str(tmp_path / "missing.csv")
    with pytest.raises(ValueError, match=r"missing\.csv"):
        _ = chooser.table
    chooser.path.value = f'"{lab.data_path("data2.txt")}"'
    assert len(chooser.table) == 47
