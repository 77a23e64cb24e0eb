"""Facts from a card's cost, type line and text."""

import re

from deckodds.model.deck import COLOURS, Facts
from deckodds.model.errors import InputError
from deckodds.model.names import key_of
from deckodds.model.words import quoted

BASIC_TYPES = {"plains": "W", "island": "U", "swamp": "B", "mountain": "R", "forest": "G"}

_BRACED = re.compile(r"(?:\{[^{}]{1,7}\})*")
_SYMBOL = re.compile(r"[0-9]{1,7}|[XYZ]|[WUBRGCS]|[WUBRGC2]/[WUBRGP](?:/P)?")
_ASIDE = re.compile(r'\([^()]*\)|"[^"]*"|\u201c[^\u201d\u201c]*\u201d')
_LAND_REMINDER = re.compile(r"^\((\{T\}: Add [^()]*)\)$", re.M)
_ADD = re.compile(r"\badd ([^.]*)", re.I)
_MANA = re.compile(rf"\{{([{COLOURS}])\}}", re.I)
_ANY_COLOUR = re.compile(
    r"\b(?:of any(?: one)? colou?r|in any combination of colou?rs|of different colou?rs)"
    r"(?:$|, where| for each| and | instead)|of the chosen colou?r",
    re.I,
)
_IDENTITY = re.compile(r"commander.s colou?r identity", re.I)
_NOT_A_MANA_ABILITY = re.compile(r"^\[?[-+\u2212]?[0-9X]+\]?$|this card from your")


def mana_value(cost: str) -> int:
    """Of `{2}{G}` or `2G`. X counts as 0."""
    plain = "".join(cost.upper().split())
    braced = _BRACED.fullmatch(plain)
    symbols = re.findall(r"[^{}]+" if braced else r"[0-9]+|.", plain)
    if not all(map(_SYMBOL.fullmatch, symbols)):
        raise InputError(f"{quoted(cost)} is no mana cost. Write it as in {{2}}{{G}}{{G/U}}.")
    halves = [symbol.partition("/")[0] for symbol in symbols]
    return sum(int(half) if half.isdigit() else half not in "XYZ" for half in halves)


def face_facts(type_line: str, text: str, value: int) -> Facts:
    """The facts of a card with one face."""
    types = frozenset(word for word in key_of(type_line) if word[0].isalnum())
    produces, by_identity = _mana_abilities(types, text)
    leads = "legendary" in types and bool(
        types & {"creature", "background", "vehicle", "spacecraft"}
    )
    return Facts(
        types,
        value,
        produces,
        unread=tuple(line.strip() for line in text.splitlines() if line.strip()),
        produces_identity=by_identity,
        can_be_commander=leads or "can be your commander" in text,
        is_companion=bool(re.search("^Companion\\b", text, re.M)),
    )


def _mana_abilities(types: frozenset[str], text: str) -> tuple[frozenset[str] | None, bool]:
    """A permanent's own colours, and whether it makes those of the commander too.

    The colours are None if they depend on other cards.
    """
    if types & {"instant", "sorcery"}:
        return frozenset(), False
    colours = {BASIC_TYPES[word] for word in types & BASIC_TYPES.keys() if "land" in types}
    by_identity = False
    text = _LAND_REMINDER.sub(r"\1", text).replace(" to your mana pool", "")
    for line in _ASIDE.sub("", text).splitlines():
        cost, colon, effect = line.partition(":")
        for added in _ADD.findall(effect) if colon and not _NOT_A_MANA_ABILITY.search(cost) else ():
            symbols = _MANA.findall(added)
            colours.update(symbol.upper() for symbol in symbols)
            if _IDENTITY.search(added):
                by_identity = True
            elif _ANY_COLOUR.search(added):
                colours.update("WUBRG")
            elif not symbols and "mana" in added:
                return None, False
    return frozenset(colours), by_identity


def identity_in(cost: str, text: str = "") -> frozenset[str]:
    """The colours of the mana symbols in a cost and a text."""
    symbols = cost + "".join(re.findall(r"\{[^{}]*\}", text))
    return frozenset(symbols.upper()) & frozenset("WUBRG")
