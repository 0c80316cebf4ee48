"""The language of everything that the course says while it runs."""

from functools import cache

from labhelpers.resources import PACKAGE

LANGUAGES = ("en", "zh")
CATALOGUES = PACKAGE / "locale"

_current = "en"


def set_language(language: str) -> None:
    global _current
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, not {language!r}")
    _current = language


def current_language() -> str:
    return _current


@cache
def translations(language: str) -> dict[str, str]:
    """English text → its translation, leaving out entries that are empty or marked outdated."""
    if language == "en":
        return {}
    from babel.messages.pofile import read_po  # English readers never pay for this import

    with (CATALOGUES / f"{language}.po").open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id]  # the header has no id
    return {str(e.id): str(e.string) for e in entries if e.string and not e.fuzzy}


def _(text: str) -> str:
    """`text` in the current language."""
    return translations(_current).get(text, text)


def in_english(text: str) -> str:
    """The English for a text that may already have been translated."""
    return next((en for en, other in translations(_current).items() if other == text), text)


def N_(text: str) -> str:
    """Mark `text` for the catalogue; `_` translates it later, when it is shown."""
    return text
