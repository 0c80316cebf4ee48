"""A learner's Markdown and HTML, as HTML that loads nothing and can run no script."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nh3
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from gdlab.formulas import formula
from labhelpers.language import _

MATH_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom"),
    *("mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"),
    *("mtable", "mtr", "mtd", "menclose"),
}
MATH_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "accent", "form", "fence"),
    *("stretchy", "minsize", "maxsize", "movablelimits", "lspace", "rspace", "width"),
    *("linethickness", "columnalign", "notation"),
}
TAGS = nh3.ALLOWED_TAGS | MATH_TAGS | {"tfoot", "font"}
# Enough for a verdict's card or a coloured table, and nothing that could cover other text.
STYLES = {
    *("color", "background", "background-color", "border-left", "border-radius", "padding"),
    *("font-size", "font-style", "font-weight", "line-height", "text-align", "white-space"),
}
CLEANER = nh3.Cleaner(
    tags=TAGS,
    attributes={
        **nh3.ALLOWED_ATTRIBUTES,
        **dict.fromkeys(MATH_TAGS, MATH_ATTRIBUTES),
        "details": {"open"},
        "font": {"color"},
        "*": {"style"},
    },
    allowed_classes={"span": {"formula"}, "p": {"caption"}},
    filter_style_properties=STYLES,
    url_schemes={"http", "https", "mailto", "data"},
)
TAG = re.compile(r"</?([A-Za-z][\w-]*)[^<>]*>?")
Attachments = Mapping[str, Mapping[str, str]]


def known_html(_renderer: Any, tokens: Sequence[Token], index: int, *_rest: Any) -> str:
    """Any other tag is shown as it was typed, so that words such as <rate> are not lost."""
    return TAG.sub(
        lambda tag: tag[0] if tag[1].lower() in TAGS else escape(tag[0]), tokens[index].content
    )


MARKDOWN = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(
        dollarmath_plugin,
        double_inline=True,
        allow_labels=False,
        renderer=lambda latex, options: formula(latex, display=options["display_mode"]),
    )
    .use(amsmath_plugin, renderer=lambda latex: formula(latex, display=True))
)
MARKDOWN.add_render_rule("html_inline", known_html)
MARKDOWN.add_render_rule("html_block", known_html)


def from_markdown(text: str, folder: Path, attachments: Attachments | None = None) -> Markup:
    return from_html(MARKDOWN.render(text), folder, attachments)


def from_html(html: str, folder: Path, attachments: Attachments | None = None) -> Markup:
    page = BeautifulSoup(html.encode("utf-8", "replace").decode("utf-8"), "html.parser")
    for picture in page.find_all("img"):
        address = str(picture.get("src", ""))
        if data := embedded(address, folder, attachments or {}):
            picture["src"] = data
        else:
            missing = _("[The picture {address} could not be included.]")
            picture.replace_with(missing.format(address=unquote(address)))
    for link in page.find_all("a"):
        if not str(link.get("href")).startswith(("http://", "https://", "mailto:")):
            link.unwrap()  # the report travels without the files beside it
    for heading in page.find_all(re.compile(r"^h[1-6]$")):
        heading.name = f"h{min(max(int(heading.name[1]), 2) + 2, 6)}"  # below the report's own
    for fold in page.find_all("details"):
        fold["open"] = ""  # paper cannot be unfolded
    return Markup(CLEANER.clean(str(page)))


def embedded(address: str, folder: Path, attachments: Attachments) -> str | None:
    """The picture as a data address, if it is in the notebook or in a file on this computer."""
    if address.startswith("data:image/"):
        return address
    name = unquote(address)
    if name.startswith("attachment:"):
        for kind, data in attachments.get(name.removeprefix("attachment:"), {}).items():
            if kind.startswith("image/"):
                return data_address(kind, data)
        return None
    kind = mimetypes.guess_type(name)[0] or ""
    # On Windows, a path that starts with two slashes would reach out to another computer.
    if not kind.startswith("image/") or re.match(r"[/\\]{2}|\w{2,}:", name):
        return None
    try:
        return f"data:{kind};base64,{b64encode((folder / name).read_bytes()).decode('ascii')}"
    except (OSError, ValueError):
        return None


def data_address(kind: str, data: str) -> str:
    """A notebook stores SVG as text, and every other picture in base64."""
    if data.lstrip().startswith("<"):
        data = b64encode(data.encode("utf-8", "replace")).decode("ascii")
    return f"data:{kind};base64,{''.join(data.split())}"
