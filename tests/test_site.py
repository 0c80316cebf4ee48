import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect, sync_playwright

from benchmarks.browser import find_chromium
from gdlab import course
from gdlab.cli import main
from gdlab.errors import UsageError
from gdlab.website.frames import explorer_in, record
from gdlab.website.publishing import publish
from labhelpers.language import LANGUAGES

FIRST, SECOND = "02_learning_rates", "03_checking_gradients"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Two lessons in both editions: the whole course would take too long here."""
    folder = tmp_path_factory.mktemp("课程 site")
    (folder / "CNAME").write_text("mine", encoding="utf-8")
    lessons = {language: course.lessons(language)[2:4] for language in LANGUAGES}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(course, "lessons", lessons.get)
        assert main(["site", str(folder)]) == 0
    return folder


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_page_has_the_whole_lesson(site, language):
    folder = course.edition_folder(site, language)
    page = read(folder / f"{FIRST}.html").article
    stored = course.lessons(language)[2]
    assert (folder / page.select_one("a[download]")["href"]).read_bytes() == stored.read_bytes()
    folds = re.findall("<details>|source_hidden", stored.read_text(encoding="utf-8"))
    assert len(page.select("details:not([open])")) == len(folds)
    assert len(page("img")) >= 5 and all(picture["alt"] for picture in page("img"))
    assert page.select(".formula mfrac") and "\\frac" not in page.get_text()


def test_every_link_leads_to_a_file_of_the_site(site):
    targets = {
        file.parent / unquote(re.split("[#?]", tag.get("href") or tag["src"])[0])
        for file in site.rglob("[0i]*.html")
        for tag in read(file).select("[href], [src]:not([src^='data:'])")
    }
    assert len(targets) > 30
    assert site / f"{SECOND}.html" in targets
    # That lesson is not in this small site.
    assert {target.stem for target in targets if not target.exists()} == {"04_house_prices"}
    assert (site / "CNAME").read_text(encoding="utf-8") == "mine"


def test_the_site_holds_no_working_files(site):
    assert list(site.rglob("jupyter_execute")) == []


@pytest.mark.skipif(not find_chromium(), reason="Chromium is not on PATH, and CHROMIUM is not set")
def test_on_a_phone(site):
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)
    )
    Thread(target=server.serve_forever, daemon=True).start()
    home, requests, errors = f"http://127.0.0.1:{server.server_port}/", [], []
    with server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(viewport={"width": 360, "height": 740})
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))

        page.goto(f"{home}{FIRST}.html")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.locator(".reel input").first.press("End")
        expect(page.locator(".reel output").first).to_have_text("0.07")
        expect(page.locator(".frame")).to_contain_text("Diverged")
        picture, lines = (page.locator(f".stage {tag}").first for tag in ("img", "svg"))
        assert lines.bounding_box() == pytest.approx(picture.bounding_box(), abs=1)
        page.locator(".primary-toggle:visible").click()
        expect(page.get_by_role("link", name="03 · Checking gradients").first).to_be_in_viewport()
        page.keyboard.press("Escape")
        page.get_by_role("link", name="中文").click()
        assert page.url == f"{home}zh/{FIRST}.html"

        # The last phrase is on no page as it stands.
        for search in ["search.html?q=relative+errors", "zh/search.html?q=相对误差法"]:
            page.goto(home + search)
            expect(page.locator("ul.search a").first).to_have_attribute("href", re.compile(SECOND))
        server.shutdown()
    assert not errors
    assert [url for url in requests if not url.startswith((home, "data:"))] == []


def test_an_explorer_of_the_cells_own_function_is_recorded():
    cells = [c.source for c in nbformat.read(course.lessons()[9], 4).cells if c.cell_type == "code"]
    explorer = explorer_in(next(cell for cell in cells if "def ripples" in cell), cells[0])
    reel = record(explorer, explorer.sliders["rate"])
    assert [reel.frames[place].value for place in (0, reel.start, -1)] == ["0.0005", "0.05", "5"]
    assert len({frame.html for frame in reel.frames}) == len(reel.frames)
    assert explorer.sliders["rate"].value == 0.05


def test_a_new_build_replaces_only_its_own_files(tmp_path):
    built, folder = tmp_path / "built", tmp_path / "site"
    built.mkdir()
    folder.mkdir()
    for text in ["first", "second"]:
        for name in ["a.html", "index.html"]:
            (built / name).write_text(text, encoding="utf-8")
        publish(built, folder)
    (folder / "index.html").write_text("edited", encoding="utf-8")
    (built / "a.html").write_text("third", encoding="utf-8")
    with pytest.raises(UsageError, match="edited since"):
        publish(built, folder)
    assert main(["site", str(folder)]) == 1
    assert [file.read_text("utf-8") for file in sorted(folder.glob("*.html"))] == [
        "second",
        "edited",
    ]
