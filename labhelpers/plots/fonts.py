"""Chinese in figures: use whichever font the system has, and never draw empty boxes."""

import re
from functools import cache

from matplotlib import font_manager

from labhelpers.language import N_, _, in_english

CHINESE_FONTS = (
    *("Microsoft YaHei", "SimHei", "DengXian", "SimSun"),  # Windows
    *("PingFang SC", "Hiragino Sans GB", "Heiti SC", "Heiti TC", "Arial Unicode MS"),  # macOS
    # Older matplotlib sees only the first face of Noto's collection, which it calls JP.
    *("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Noto Sans CJK JP"),
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei"),
)
CHINESE_TEXT = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]+")
INSTALL_A_FONT = N_(
    "No Chinese font was found, so figures are labelled in English. Install Noto Sans CJK "
    "(on Debian or Ubuntu: sudo apt install fonts-noto-cjk), then restart the kernel."
)


@cache
def chinese_fonts() -> list[str]:
    """The installed Chinese fonts, best first."""
    manager = font_manager.fontManager
    if not set(CHINESE_FONTS) & set(manager.get_font_names()):
        # matplotlib never refreshes its saved list, so it would miss a font installed since.
        known = {font.fname for font in manager.ttflist}
        for path in set(font_manager.findSystemFonts()) - known:
            if re.search("cjk|han|hei|wqy|sc[-.]", path, re.IGNORECASE):
                manager.addfont(path)
    installed = set(manager.get_font_names())
    return [name for name in CHINESE_FONTS if name in installed]


def label(text: str) -> str:
    """`text` in the current language if it can be drawn, and otherwise in English."""
    return _(text) if chinese_fonts() else in_english(text)


def can_draw(text: str) -> bool:
    return bool(chinese_fonts()) or not CHINESE_TEXT.search(text)
