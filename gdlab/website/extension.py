"""A Sphinx extension: formulas that need no script, and a search that reads Chinese."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

from gdlab.formulas import formula

MATH_RENDERER = "mathml"
SEARCH_LANGUAGE = "bilingual"
HANZI = r"\u3400-\u9fff"


class BilingualSearch(SearchEnglish):
    """Chinese has no spaces, so each character and each pair of neighbours is indexed as a word.

    A query is cut into pairs as well, and so finds a phrase with no dictionary on either side.
    """

    lang = SEARCH_LANGUAGE
    js_splitter_code = rf"""
var splitQuery = (query) =>
  (query.match(/[{HANZI}]+|(?:(?![{HANZI}])[\p{{L}}\p{{N}}_])+/gu) ?? []).flatMap((word) =>
    /^[{HANZI}]{{2}}/.test(word) ? [...word.slice(1)].map((next, i) => word[i] + next) : [word]);
"""

    def split(self, input: str) -> list[str]:
        words = re.findall(rf"[{HANZI}]|[^\W{HANZI}]+", input)
        return words + re.findall(rf"(?=([{HANZI}]{{2}}))", input)


def write_formula(writer: Any, node: nodes.Element) -> None:
    writer.body.append(formula(node.astext(), display=isinstance(node, nodes.math_block)))
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer(MATH_RENDERER, (write_formula, None), (write_formula, None))
    app.add_search_language(BilingualSearch)
