"""What the text of a cell can be: a gap, a number, a date or words."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

# Marks that mean "no value" even among words. NA is not one of them: it is also North America.
NEVER_TEXT = frozenset(
    {"", "?", "N/A", "n/a", "NaN", "NULL", "<NA>", "\\N"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
MISSING = NEVER_TEXT | {
    *("NA", "na", "N.A.", "n.a.", "nan", "NAN", "null", "None", "none", "missing"),
    *(".", "..", "...", "-", "--", "–", "—", "无", "暂无", "缺失"),
}

CURRENCY = r"[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫฿]|USD|EUR|GBP|CNY|RMB|JPY|CHF|INR|Rs\.?|kr\.?|zł|元"
UNIT = (
    r"%|[kmμ]?g|[kcmμn]?m[239]?|lbs?|oz|ft[29]?|sq ?ft|mi|mph|km/h|m/s|m?[lL]|m?s|sec|min|h|hrs?|hp"
    r"|[kM]?Wh?|°[CF]?|years?|months?|days?|万元|平米|平方米|米|厘米|公斤|千克|岁"
)
NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])? ?(?:(?P<currency>{CURRENCY}) ?(?P<late_sign>[-+(])?)?"
    r"(?P<digits>\d(?:[\d.,' ]*\d)?\.?|[.,]\d+)(?P<exponent>[eE][-+]?\d+)?(?P<minus>-)?"
    rf"(?: ?(?P<unit>{CURRENCY}|{UNIT}))?(?P<close>\))?"
)
DIGITS = {
    mark: re.compile(
        rf"(?:\d*|9\d{{0,2}}(?P<gap>[{other}' ])(?:\d\d(?P=gap))*\d{{3}}(?:(?P=gap)\d{{3}})*)"
        rf"(?:[{mark}]\d*)?"
    )
    for mark, other in (".,", ",.")
}
MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = re.compile(
    r"(?:\d{4}([-/.])\d\d?\1\d\d?|\d{4}年\d\d?月\d\d?日|\d\d?([-/.])\d\d?\2\d{4}"
    rf"|\d\d?[- ]{MONTH}[- ]\d{{4}}|{MONTH} \d\d?, \d{{4}})(?P<time>[ T]\d\d?:\d\d.*)?"
)
LEADING_ZERO = re.compile(r"0(?<![\d.,']0)(?<!\d 0)")
NINES = str.maketrans("012345678\0", "9999999990")


@dataclass(frozen=True)
class Form:
    """How a number is written."""

    marks: frozenset[str]  # the decimal marks with which it makes sense
    has_mark: bool  # whether it holds a point or a comma at all
    is_negative: bool
    unit: str
    is_code: bool  # zeros in front, or more digits than a number can keep
    is_plain: bool  # nothing but a sign, digits, at most one mark and an exponent


def normalise(text: str) -> str:
    """Full-width digits, no-break spaces and typographic signs in their plain forms."""
    return unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-").replace("’", "'")


def shape(text: str) -> str:
    """Normalised text with every digit but a leading zero as 9. A million numbers
    have only a few dozen shapes, so each shape is examined once."""
    return LEADING_ZERO.sub("\0", text).translate(NINES)


@lru_cache(maxsize=4096)
def form_of(outline: str) -> Form | None:
    """The form of the numbers with this shape; None if they are not numbers."""
    if outline.lower().lstrip("+-") in ("inf", "infinity"):
        return Form(frozenset(".,"), False, outline[0] == "-", "", False, True)
    found = NUMBER.fullmatch(outline)
    if not found:
        return None
    digits, unit = found["digits"], (found["currency"] or "") + (found["unit"] or "")
    marks = frozenset(mark for mark, pattern in DIGITS.items() if pattern.fullmatch(digits))
    signs = "".join(found[part] or "" for part in ("open", "sign", "late_sign", "minus"))
    if not marks or len(signs) > 1 or (signs == "(") != bool(found["close"]):
        return None
    return Form(
        marks,
        has_mark="." in digits or "," in digits,
        is_negative=signs in ("-", "("),
        unit=unit,
        is_code=bool(re.fullmatch(r"09+|9{20,}", outline)),
        is_plain=bool(re.fullmatch(r"[-+]?[09]*[.,]?9*([eE].*)?", outline)) and not unit,
    )


def number_form(cell: str) -> Form | None:
    return form_of(shape(normalise(cell))) if len(cell) < 400 else None


@lru_cache(maxsize=4096)
def is_value(cell: str) -> bool:
    """Whether a cell is a number or a date: something that a column's name seldom is."""
    return bool(number_form(cell) or DATE.fullmatch(cell))


def is_word(cell: str) -> bool:
    return cell not in MISSING and not is_value(cell)
