"""LaTeX as MathML, which browsers draw with no script and no network."""

import re
from html import escape, unescape

from latex2mathml.converter import convert

# Where browsers would set the converter's output differently from TeX.
TOUCH_UPS = {
    # A font's primes are small and raised already.
    r"<msup>(<mi>[^<]*</mi>)<mi>([′″‴])</mi></msup>": r"<mrow>\1<mtext>\2</mtext></mrow>",
    r'<mo(?: stretchy="false")?>([|‖/.∂∇…])</mo>': r'<mi mathvariant="normal">\1</mi>',
    r"<mi>([±∓])</mi>": r"<mo>\1</mo>",
    r"<mi>(ln|log|exp|sin|cos|tan)</mi>(?=<m[^o])": r'<mo lspace=".2em" rspace=".2em">\1</mo>',
    r"(<mo[^>]*>[=(≈←,]</mo>)<mo>−</mo>": r'\1<mo form="prefix">−</mo>',
}
CHARACTER_CODE = re.compile(r"&#x[0-9A-F]+;")


def formula(latex: str, *, display: bool) -> str:
    """LaTeX that cannot be read is shown as it was typed."""
    try:
        mathml = convert(latex, display="block" if display else "inline")
    except Exception:  # the converter's errors have no common base
        return f"<code>{escape(latex)}</code>"
    mathml = CHARACTER_CODE.sub(lambda code: escape(unescape(code[0])), mathml)
    for pattern, replacement in TOUCH_UPS.items():
        mathml = re.sub(pattern, replacement, mathml)
    return f'<span class="formula">{mathml}</span>' if display else mathml
