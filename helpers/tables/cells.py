"""What the text of one cell says: nothing, a number with perhaps a unit, or something else."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

MISSING = frozenset(
    spelling
    for mark in ["", "NA", "N/A", "n.a.", "NaN", "<NA>", "NaT", "None", "null", "nil", "missing", "\\N", "?", "-", "--"]
    + ["–", "—", ".", "..", "...", "…", "/", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"]
    + ["无", "暂无", "暂无数据", "缺失", "未知"]
    for spelling in (mark, mark.lower(), mark.upper(), mark.title())
)
CURRENCY = r"(?:[A-Z]{0,2}[$¢£¥₠-₿￥￡฿]|USD|EUR|GBP|CNY|RMB|JPY|CHF|INR|CAD|AUD|SEK|NOK|DKK|PLN|Rs\.?|kr\.?|Fr\.)"

_LETTER = rf"(?:[^\W\d]|[%‰°℃℉㎀-㏟'\"]|{CURRENCY})"
_WORD = rf"{_LETTER}(?:{_LETTER}|[./·^]|(?<=[mt^])[23]|(?<=/)\d+)*"  # kg, m2, 元/月, l/100km
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{CURRENCY}?) ?(?P<open>\(?)(?P<late_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,]|[ '](?=\d))*)(?P<exponent>(?:[eE][-+]?\d+)?)(?P<close>\)?)(?P<last_sign>-?)"
    rf" ?(?P<after>(?:{_WORD}(?: {_WORD})?)?)"
)
_PLAIN_FORMS = str.maketrans("−–－＋．，（）％’\xa0\u202f\u2009\u3000", "---+.,()%'    ", "\u200b\u200e\u200f\ufeff")
_DIGITS = {
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:([{other} '])(?:\d{{2,3}}\1)*\d{{3}}))(?:[{mark}]\d*)?")
    for mark, other in (".,", ",.")
}


class Number(NamedTuple):
    """A cell's value if the decimal mark is a point, and if it is a comma; None where that reading is impossible."""

    with_point: float | None
    with_comma: float | None
    unit: str
    bracketed: bool  # (5) is how accountants write -5

    def value(self, decimal: str) -> float | None:
        return self.with_point if decimal == "." else self.with_comma

    @property
    def proves(self) -> str | None:
        """The decimal mark, if only one is possible."""
        return "." if self.with_comma is None else "," if self.with_point is None else None


def is_missing(cell: str) -> bool:
    return cell.strip() in MISSING


@lru_cache(maxsize=50_000)
def parse(cell: str) -> Number | None:
    text = cell.translate(_PLAIN_FORMS).strip().removeprefix("'")  # a spreadsheet's mark for "keep as text"
    wrapped = text.startswith("(") and text.endswith(")")
    found = _NUMBER.fullmatch(text[1:-1] if wrapped else text) if len(text) < 100 else None
    if not found:
        return None
    sign, before, opening, late_sign, digits, exponent, closing, last_sign, after = found.groups()
    minuses = wrapped + len(opening + late_sign + last_sign) + (sign == "-")
    if minuses > 1 or len(opening) != len(closing):
        return None
    point, comma = (_value("-" * minuses, digits, exponent, mark) for mark in ".,")
    if point is None and comma is None:
        return None
    return Number(point, comma, f"{before} {after}".strip(), wrapped or bool(opening))


def proven_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells prove: 1,5 proves the comma, but 1,234 proves nothing."""
    return {number.proves for cell in cells if (number := parse(cell)) and number.proves}


def folded(text: str) -> str:
    """One spelling for names that differ only in letter case, spacing or character width."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _value(sign: str, digits: str, exponent: str, mark: str) -> float | None:
    found = _DIGITS[mark].fullmatch(digits)
    if not found or (found[1] and exponent):
        return None
    return float(sign + digits.replace(found[1] or " ", "").replace(mark, ".") + exponent)
