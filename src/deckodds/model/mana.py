"""Mana costs."""

import re
from dataclasses import dataclass

from deckodds.model.errors import InputError
from deckodds.model.words import quoted

_BRACED = re.compile(r"(?:\{[^{}]{1,7}\})*")
_SYMBOL = re.compile(r"[0-9]{1,7}|[XYZ]|[WUBRGCS]|[WUBRGC2]/[WUBRGP](?:/P)?")


@dataclass(frozen=True, slots=True)
class ManaCost:
    symbols: tuple[str, ...] = ()
    """As printed, without the braces: `2`, `G`, `G/U`, `B/P`, `2/W`, `X`."""

    @classmethod
    def read(cls, cost: str) -> "ManaCost":
        """The cost written as `{2}{G}` or `2G`."""
        plain = "".join(cost.upper().split())
        symbols = re.findall(r"[^{}]+" if _BRACED.fullmatch(plain) else r"[0-9]+|.", plain)
        if not all(map(_SYMBOL.fullmatch, symbols)):
            raise InputError(f"{quoted(cost)} is no mana cost. Write it as in {{2}}{{G}}{{G/U}}.")
        return cls(tuple(symbols))

    @property
    def value(self) -> int:
        """The mana value, with X as 0."""
        halves = [symbol.partition("/")[0] for symbol in self.symbols]
        return sum(int(half) if half.isdigit() else half not in "XYZ" for half in halves)

    @property
    def colours(self) -> frozenset[str]:
        return frozenset("".join(self.symbols)) & frozenset("WUBRG")

    def __str__(self) -> str:
        return "".join(f"{{{symbol}}}" for symbol in self.symbols) or "{0}"
