"""Find the words in a lesson's cells, as the pieces that are translated one by one."""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator

WORD = re.compile(r"[A-Za-z]{2,}")
FIELD = re.compile(r"\{[^{}]*\}")
MARKERS = ("BEGIN SOLUTION", "END SOLUTION")
LABEL_KEYWORDS = {"label", "xlabel", "ylabel", "title", "unit"}


def paragraphs(markdown: str) -> list[str]:
    return re.split(r"\n{2,}", markdown.strip())


def is_prose(paragraph: str) -> bool:
    """A formula that stands alone is the same in every language."""
    return not re.fullmatch(r"\$\$[^$]*\$\$", paragraph)


def translate_markdown(markdown: str, translate: Callable[[str], str]) -> str:
    return "\n\n".join(translate(p) if is_prose(p) else p for p in paragraphs(markdown))


def translate_code(code: str, translate: Callable[[str], str]) -> str:
    """Translate comments and printed text. Figure labels stay: `lab.show` translates those."""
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
    """The same for the inside of each string that is printed, or that has a space and a word."""
    tree, lines = ast.parse(code), code.splitlines()
    labels = set(label_nodes(tree))
    printed = {argument for call in calls(tree, "print") for argument in call.args}
    for node in strings(tree):
        row = node.lineno - 1
        # ast counts columns in bytes.
        start, end = (
            len(lines[row].encode()[:n].decode()) for n in (node.col_offset, node.end_col_offset)
        )
        start, end = start + (2 if isinstance(node, ast.JoinedStr) else 1), end - 1
        words = FIELD.sub("", lines[row][start:end])
        wanted = node not in labels and node.lineno == node.end_lineno
        if wanted and WORD.search(words) and (" " in words or node in printed):
            yield row, start, end


def figure_labels(code: str) -> list[str]:
    """The titles, descriptions and labels in a cell, which are translated when it runs."""
    texts = [node.value for node in label_nodes(ast.parse(code)) if isinstance(node, ast.Constant)]
    return [text for text in texts if isinstance(text, str) and WORD.search(text)]


def label_nodes(tree: ast.AST) -> Iterator[ast.expr]:
    for call in calls(tree, "lab.show"):
        yield from call.args[1:]
    for node in ast.walk(tree):
        if isinstance(node, ast.keyword) and node.arg in LABEL_KEYWORDS:
            yield node.value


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
