"""Facts from a card's cost, type line and text."""

import re

from deckodds.model.deck import COLOURS
from deckodds.model.errors import InputError
from deckodds.model.names import key_of
from deckodds.model.words import quoted

BASIC_TYPES = {"plains": "W", "island": "U", "swamp": "B", "mountain": "R", "forest": "G"}

_BRACED = re.compile(r"(?:\{[^{}]{1,7}\})*")
_SYMBOL = re.compile(r"[0-9]{1,7}|[XYZ]|[WUBRGCS]|[WUBRGC2]/[WUBRGP](?:/P)?")
_ASIDE = re.compile(r'\([^()]*\)|"[^"]*"|\u201c[^\u201d]*\u201d')
_ADD = re.compile(r"\badd ([^.]*)", re.I)
_MANA = re.compile(rf"\{{([{COLOURS}])\}}", re.I)
_ANY_COLOUR = re.compile(r"mana (?:of any(?: one)? colou?r|in any combination of colou?rs)$", re.I)


def mana_value(cost: str) -> int:
    """Of `{2}{G}` or `2G`. X counts as 0."""
    plain = "".join(cost.upper().split())
    braced = _BRACED.fullmatch(plain)
    symbols = re.findall(r"[^{}]+" if braced else r"[0-9]+|.", plain)
    if not all(map(_SYMBOL.fullmatch, symbols)):
        raise InputError(f"{quoted(cost)} is no mana cost. Write it as in {{2}}{{G}}{{G/U}}.")
    halves = [symbol.partition("/")[0] for symbol in symbols]
    return sum(int(half) if half.isdigit() else half not in "XYZ" for half in halves)


def types_of(type_line: str) -> frozenset[str]:
    return frozenset(word for word in key_of(type_line) if word[0].isalnum())


def colours_produced(types: frozenset[str], text: str) -> frozenset[str] | None:
    """The colours of a permanent's own mana abilities; None if they depend on other cards."""
    if types & {"instant", "sorcery"}:
        return frozenset()
    colours = {BASIC_TYPES[word] for word in types & BASIC_TYPES.keys() if "land" in types}
    for line in _ASIDE.sub("", text).splitlines():
        _, colon, effect = line.partition(":")
        for added in _ADD.findall(effect) if colon else ():
            if symbols := _MANA.findall(added):
                colours.update(symbol.upper() for symbol in symbols)
            elif _ANY_COLOUR.search(added):
                colours.update("WUBRG")
            else:
                return None
    return frozenset(colours)
