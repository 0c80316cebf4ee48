"""What the report and the site share: templates, formulas, and writing in a given language."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml.converter import convert

from labhelpers.language import _, current_language, set_language


@contextmanager
def in_language(language: str) -> Iterator[None]:
    previous = current_language()
    set_language(language)
    try:
        yield
    finally:
        set_language(previous)


def render(package: str, template: str, **content: Any) -> str:
    """Fill a file in the package's `templates` folder. Every value is escaped unless it is Markup."""
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template(template).render(_=_, language=current_language(), **content)


def formula(latex: str, *, display: bool) -> str:
    """MathML, which browsers draw with no script. LaTeX that cannot be read is shown as typed."""
    try:
        mathml = convert(latex, display="block" if display else "inline")
    except Exception:  # the converter's errors have no common base
        return f"<code>{escape(latex)}</code>"
    return f'<span class="formula">{mathml}</span>' if display else mathml
