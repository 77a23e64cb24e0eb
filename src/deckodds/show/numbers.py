"""Numbers in words and digits. Nothing rounds to 0% or 100% unless it is."""

import math
import sys
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple


def as_float(chance: Fraction) -> float:
    """The nearest float that is not 0 or 1, unless the chance is."""
    if chance.denominator == 1:
        return float(chance)
    return min(max(float(chance), math.ulp(0)), math.nextafter(1, 0))


def one_in(chance: Fraction) -> float | None:
    return float(min(1 / chance, Fraction(sys.float_info.max))) if chance else None


def fraction_text(chance: Fraction) -> str:
    """The chance as `n/d`, even if whole. It goes through Decimal, since `str` limits digits."""
    return f"{Decimal(chance.numerator):f}/{Decimal(chance.denominator):f}"


def percent(chance: float) -> str:
    """The chance as a percent, with one decimal, or up to four near 0% and 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    gap = min(chance, 1 - chance) * 100
    if gap < 0.0001:
        return "<0.0001%" if chance < 0.5 else ">99.9999%"
    decimals = 1 if gap >= 1 else min(4, 1 - math.floor(math.log10(gap)))
    return f"{chance:.{decimals}%}"


def points(difference: float) -> str:
    """A difference of chances in words: `up 2.5 points`."""
    if not difference:
        return "no change"
    size = percent(min(abs(difference), 1)).rstrip("%")
    if size[0] in "<>":
        size = "under 0.0001" if size[0] == "<" else "nearly 100"
    return f"{'up' if difference > 0 else 'down'} {size} points"


def between(interval: Sequence[float]) -> str:
    """`12.1% to 13.0%`, with a second decimal where one would hide the width."""
    low, high = interval
    if high - low < 0.002 and 0.01 <= low <= 0.99:
        return f"{low:.2%} to {high:.2%}"
    return f"{percent(low)} to {percent(high)}"


def signed_between(interval: Sequence[float]) -> str:
    """The interval of a difference, in points: `+1.2 to +3.4`."""
    low, high = interval
    decimals = 1 if high - low >= 0.005 else 2 if high - low >= 0.0005 else 3
    return f"{100 * low:+.{decimals}f} to {100 * high:+.{decimals}f}"


def tempo_between(interval: Sequence[float]) -> str:
    return f"{interval[0]:.1f} to {interval[1]:.1f}"


def tempo_gain(gain: float, interval: Sequence[float]) -> str:
    """`+0.42 (95% interval +0.31 to +0.53)`."""
    return f"{gain:+.2f} (95% interval {interval[0]:+.2f} to {interval[1]:+.2f})"


class Unit(NamedTuple):
    """Words for what a question measures: a chance, or a tempo."""

    is_tempo: bool

    def figure(self, value: float) -> str:
        return f"{value:.1f}" if self.is_tempo else percent(value)

    def between(self, interval: Sequence[float]) -> str:
        return tempo_between(interval) if self.is_tempo else between(interval)

    def change(self, difference: float) -> str:
        if not (self.is_tempo and difference):
            return points(difference)
        return f"{'up' if difference > 0 else 'down'} {abs(difference):.1f}"


def odds(inverse: float | None) -> str:
    """`1 in 2.5`, in brackets after a space; nothing where it would not help."""
    if inverse is None or inverse < 1.05:
        return ""
    if inverse >= 1e12:
        return f" (1 in {inverse:.1e})"
    return f" (1 in {inverse:,.{1 if inverse < 99.95 else 0}f})"
