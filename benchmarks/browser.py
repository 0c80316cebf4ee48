"""Real JupyterLab, started by `gdlab start` on loopback, in headless Chromium."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, Page, sync_playwright

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
SETTINGS = {
    "ServerApp": {"open_browser": False, "port": 0},
    "LabApp": {
        "open_browser": False,
        "expose_app_in_browser": True,
        "extension_manager": "readonly",
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    },
}
KERNEL_IS_IDLE = (
    "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
)


def find_chromium() -> str | None:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@dataclass
class Lab:
    browser: Browser
    folder: Path
    url: str
    token: str

    @contextmanager
    def page(self, route: str = "") -> Iterator[Page]:
        """A tab, once its notebook's kernel is idle. The kernel ends with the tab."""
        page = self.browser.new_page(viewport={"width": 1400, "height": 900})
        page.set_default_timeout(90_000)
        try:
            page.goto(f"{self.url}{route}?token={self.token}")
            page.wait_for_function(KERNEL_IS_IDLE)
            yield page
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        finally:
            page.close()

    @contextmanager
    def notebook(self, *cells: str) -> Iterator[Page]:
        """A new notebook of these cells, already run."""
        name = secrets.token_hex(4)
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / f"{name}.ipynb")
        with self.page(f"lab/workspaces/{name}/tree/{name}.ipynb") as page:
            run_all(page)
            yield page


def run_all(page: Page) -> None:
    page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")


@contextmanager
def jupyterlab(scratch: Path, *options: str) -> Iterator[Lab]:
    """Serve `scratch`/course, with all of Jupyter's own state kept inside `scratch`."""
    state, folder = scratch / "state", scratch / "course"
    state.mkdir()
    (state / "jupyter_server_config.json").write_text(json.dumps(SETTINGS), encoding="utf-8")
    places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | dict.fromkeys(places, str(state))
    command = [sys.executable, "-m", "gdlab", "start", str(folder), *options]
    with (scratch / "server.log").open("wb") as log:
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        while not list(state.glob("jpserver-*-open.html")):  # written after the server's details
            if server.poll() is not None:
                raise RuntimeError((scratch / "server.log").read_text(encoding="utf-8"))
            time.sleep(0.1)
        details = json.loads(next(state.glob("jpserver-*.json")).read_text(encoding="utf-8"))
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
            yield Lab(browser, folder, details["url"], details["token"])
            browser.close()
    finally:
        server.terminate()
        server.wait(30)
