"""A code cell and its outputs, as HTML."""

import re
from pathlib import Path

from markupsafe import Markup
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from gdlab.building.execution import WIDGET_VIEW
from gdlab.cells import describe, plain_text
from gdlab.reporting.markup import data_address, from_html, from_markdown
from labhelpers.language import _

PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
LONGEST_TEXT = 8000  # characters: about two printed pages
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
OVERWRITTEN = re.compile(r"[^\n]*\r(?!\n|$)")  # how a progress bar redraws its line
FORMATTER = HtmlFormatter(style="friendly", cssclass="code")


def code_html(source: str) -> Markup:
    return Markup(highlight(source, PythonLexer(), FORMATTER))


def output_html(output: NotebookNode, folder: Path) -> Markup:
    if output.output_type == "error":
        return Markup('<pre class="error">{}</pre>').format(readable(describe(output)))
    data = output.get("data", {})
    for kind in PICTURES:
        if kind in data:
            return picture_html(output, kind)
    if "text/html" in data:
        html = from_html(data["text/html"], folder)
        if html.striptags() or "<img" in html:  # nothing is left of an output that is all script
            return html
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return from_markdown(data[kind], folder)
    return Markup("<pre>{}</pre>").format(readable(plain_text(output)))


def picture_html(output: NotebookNode, kind: str) -> Markup:
    about = output.metadata.get(kind, {})
    picture = Markup('<img src="{}" alt="{}" width="{}">').format(
        data_address(kind, output.data[kind]),
        about.get("alt") or plain_text(output),
        about.get("width", ""),
    )
    if WIDGET_VIEW in output.data:  # an explorer, whose text says what happens at these settings
        return picture + Markup('<p class="caption">{}</p>').format(plain_text(output))
    return picture


def readable(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        gap = _("… {count} characters are left out …").format(count=len(text) - LONGEST_TEXT)
        text = f"{text[: LONGEST_TEXT // 2]}\n{gap}\n{text[-LONGEST_TEXT // 2 :]}"
    return OVERWRITTEN.sub("", COLOUR_CODE.sub("", text)).rstrip()
