"""Find the words in a lesson's cells, as the pieces that are translated one by one."""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator

WORD = re.compile(r"[A-Za-z]{2,}")
FIELD = re.compile(r"\{[^{}]*\}")
MARKERS = ("BEGIN SOLUTION", "END SOLUTION")
SHOWING = ("print", "lab.show")
LABEL_KEYWORDS = {"label", "xlabel", "ylabel", "title", "unit", "name"}


def paragraphs(markdown: str) -> list[str]:
    return re.split(r"\n{2,}", markdown.strip())


def is_prose(paragraph: str) -> bool:
    """A formula that stands alone is the same in every language, unless it holds words."""
    return "\\text{" in paragraph or not re.fullmatch(r"\$\$[^$]*\$\$", paragraph)


def translate_markdown(markdown: str, translate: Callable[[str], str]) -> str:
    return "\n\n".join(translate(p) if is_prose(p) else p for p in paragraphs(markdown))


def translate_code(code: str, translate: Callable[[str], str]) -> str:
    """Translate comments, printed text and labels, and leave the rest as it is."""
    lines = code.splitlines(keepends=True)
    for row, start, end in sorted([*comments(code), *sentences(code)], reverse=True):
        line = lines[row]
        lines[row] = line[:start] + translate(line[start:end]) + line[end:]
    return "".join(lines)


def comments(code: str) -> Iterator[tuple[int, int, int]]:
    """The line, first column and end column of each comment's words."""
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.COMMENT and token.string[2:] not in MARKERS:
            yield token.start[0] - 1, token.start[1] + 2, token.end[1]


def sentences(code: str) -> Iterator[tuple[int, int, int]]:
    """The same for the inside of each string that is shown, or that has a word and a space."""
    tree, lines = ast.parse(code), code.splitlines()
    shown = {node for name in SHOWING for call in calls(tree, name) for node in call.args}
    shown |= keyword_values(tree, LABEL_KEYWORDS)
    settings = keyword_values(tree, {"loc"})
    for node in strings(tree):
        line = lines[node.lineno - 1]
        if node in settings or node.lineno != node.end_lineno:
            continue
        # ast counts columns in bytes.
        start = len(line.encode()[: node.col_offset].decode())
        start += 2 if isinstance(node, ast.JoinedStr) else 1
        end = len(line.encode()[: node.end_col_offset].decode()) - 1
        words = FIELD.sub("", line[start:end])
        if WORD.search(words) and (" " in words or node in shown):
            yield node.lineno - 1, start, end


def keyword_values(tree: ast.AST, names: set[str]) -> set[ast.expr]:
    return {n.value for n in ast.walk(tree) if isinstance(n, ast.keyword) and n.arg in names}


def calls(tree: ast.AST, name: str) -> list[ast.Call]:
    return [n for n in ast.walk(tree) if isinstance(n, ast.Call) and ast.unparse(n.func) == name]


def strings(node: ast.AST) -> Iterator[ast.expr]:
    """String literals, counting an f-string as one."""
    if isinstance(node, ast.JoinedStr) or (
        isinstance(node, ast.Constant) and isinstance(node.value, str)
    ):
        yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from strings(child)
