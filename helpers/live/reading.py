"""What a figure says in words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Reading:
    """One line that says what the picture shows now, and a few live numbers. All of it is plain text."""

    verdict: str
    numbers: Sequence[str] = ()

    def __str__(self) -> str:
        return "\n".join([self.verdict, *self.numbers])


def number(value: float, digits: int = 3) -> str:
    """A number as a textbook prints it: 0.256, −1,250, 2.5×10⁻⁶."""
    if not math.isfinite(value):
        return {math.inf: "∞", -math.inf: "−∞"}.get(value, "–")
    mantissa, exponent = f"{value + 0.0:.{digits - 1}e}".split("e")  # adding 0.0 turns −0 into 0
    if -4 <= int(exponent) <= 5:
        text = f"{float(mantissa + 'e' + exponent):,.12g}"
    else:
        text = f"{float(mantissa):g}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}".removeprefix("1×")
    return text.replace("-", "−")


def count(value: float) -> str:
    """A number of things, exact while that is readable."""
    return f"{value:,.0f}" if value < 1e6 else number(value, 2)


def decimals(value: float, places: int = 2) -> str:
    """A number on a fixed scale, such as r."""
    return f"{value:z.{places}f}".replace("-", "−")
