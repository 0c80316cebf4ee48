"""`gdlab start`, real JupyterLab and real Chromium."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from benchmarks.browser import find_chromium, jupyterlab, run_all


@pytest.mark.skipif(not find_chromium(), reason="Chromium is not on PATH, and CHROMIUM is not set")
def test_the_course_opens_on_lesson_00_and_a_slider_moves_the_picture(tmp_path):
    expect.set_options(timeout=60_000)
    with jupyterlab(tmp_path) as lab, lab.page() as page:
        assert page.url.endswith("00_start_here.ipynb")
        assert lab.url.startswith("http://localhost:")
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(f"{lab.url}api/contents")

        run_all(page)
        page.locator(".jp-CodeCell").first.scroll_into_view_if_needed()
        sentence = page.locator(".jp-OutputArea p[role=status]")
        picture = page.locator(".jp-OutputArea .widget-gridbox svg").first
        expect(sentence).to_contain_text("Converged: at rate 0.001 ")
        before = picture.screenshot()

        box = page.locator(".jp-OutputArea input[type=number]").first
        box.fill("0.03")
        box.press("Enter")
        expect(sentence).to_contain_text("at rate 0.03 ")
        assert picture.screenshot() != before

        page.locator(".noUi-handle").first.press("ArrowRight")
        expect(sentence).to_contain_text("at rate 0.0309 ")

        page.locator(".noUi-handle").first.drag_to(box)
        expect(sentence).to_contain_text("Diverged")
