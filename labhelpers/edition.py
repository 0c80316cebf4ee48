"""Switch a notebook to another language."""

from labhelpers.language import _, set_language
from labhelpers.plots.fonts import INSTALL_A_FONT, chinese_fonts


def use_language(language: str) -> None:
    """Give figures, sliders, summaries and verdicts in "en" or "zh" from here on."""
    set_language(language)
    if language == "zh" and not chinese_fonts():
        print(_(INSTALL_A_FONT))
