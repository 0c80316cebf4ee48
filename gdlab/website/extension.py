"""A Sphinx extension: formulas that need no script, and a search that reads Chinese."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

from gdlab.formulas import formula

MATH_RENDERER = "mathml"
SEARCH_LANGUAGE = "bilingual"
HANZI = r"\u3400-\u9fff"


class BilingualSearch(SearchEnglish):
    """Chinese has no spaces, so every run of one, two or three characters is indexed as a word.

    A query is cut into the longest such runs that the index knows, so it needs no dictionary.
    """

    lang = SEARCH_LANGUAGE
    js_splitter_code = (Path(__file__).parent / "split_query.js").read_text(encoding="utf-8")

    def split(self, input: str) -> list[str]:
        runs = [run for n in (1, 2, 3) for run in re.findall(f"(?=([{HANZI}]{{{n}}}))", input)]
        return re.findall(rf"[^\W{HANZI}]+", input) + runs


def write_formula(writer: Any, node: nodes.Element) -> None:
    writer.body.append(formula(node.astext(), display=isinstance(node, nodes.math_block)))
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer(MATH_RENDERER, (write_formula, None), (write_formula, None))
    app.add_search_language(BilingualSearch)
