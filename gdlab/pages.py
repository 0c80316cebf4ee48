"""What the grader, the report and the site share: templates, and writing in a given language."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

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
    """Fill a file in the package's `templates` folder. Values are escaped, except Markup."""
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template(template).render(_=_, language=current_language(), **content)
