"""Facts from a card's cost, type line and text."""

import re
from dataclasses import dataclass, replace

from deckodds.model.deck import CARD_TYPES, COLOURS, Facts
from deckodds.model.faces import Printed
from deckodds.model.names import key_of

BASIC_TYPES = {"plains": "W", "island": "U", "swamp": "B", "mountain": "R", "forest": "G"}
PERMANENT_TYPES = CARD_TYPES - {"instant", "kindred", "sorcery"}

_ASIDE = re.compile(r'\([^()]*\)|"[^"]*"|\u201c[^\u201d\u201c]*\u201d')
# A land's reminder text, or an ability that the card gives itself.
_OWN_ABILITY = re.compile(
    r'^\((\{T\}: Add [^()]*)\)$|\bthis \w+ (?:gains|has) "([^"]*)"', re.M | re.I
)
_EVERY_LAND = re.compile(r"^Each land is an? (\w+) in addition", re.M)
_LEADERS = frozenset({"creature", "background", "vehicle", "spacecraft"})
_ADD = re.compile(r"\badd ([^.]*)", re.I)
_MANA = re.compile(rf"\{{([{COLOURS}])\}}", re.I)
_ANY_COLOUR = re.compile(
    r"\b(?:of any(?: one)? colou?r|in any combination of colou?rs|of different colou?rs)"
    r"(?:$|, where| for each| and | instead)|of the chosen colou?r",
    re.I,
)
_IDENTITY = re.compile(r"commander.s colou?r identity", re.I)
_NOT_A_MANA_ABILITY = re.compile(r"^\[?[-+\u2212]?[0-9X]+\]?$|this card from your")


@dataclass(frozen=True, slots=True)
class Typed(Printed):
    """A custom card, whose text may be in any words."""


def words_in(type_line: str) -> list[str]:
    return [word for word in key_of(type_line) if word[0].isalnum()]


def played_as(types: frozenset[str]) -> frozenset[str]:
    """The types, with "sorcery" added unless they make a Magic permanent or instant."""
    return types if types & PERMANENT_TYPES or "instant" in types else types | {"sorcery"}


def face_facts(type_line: str, text: str, value: int) -> Facts:
    """The facts of a card with one face."""
    types = frozenset(words_in(type_line))
    leads = "legendary" in types and bool(types & _LEADERS)
    facts = Facts(
        types,
        value,
        can_be_commander=leads or "can be your commander" in text,
        is_companion=bool(re.search("^Companion\\b", text, re.M)),
    )
    return facts if types & {"instant", "sorcery"} else _with_mana_abilities(facts, text)


def _with_mana_abilities(facts: Facts, text: str) -> Facts:
    land_types = facts.types | {word.lower() for word in _EVERY_LAND.findall(text)}
    is_land = "land" in facts.types
    colours = {BASIC_TYPES[word] for word in land_types & BASIC_TYPES.keys() if is_land}
    text = _OWN_ABILITY.sub(lambda own: f"\n{own[1] or own[2]}\n", text)
    for line in _ASIDE.sub("", text.replace(" to your mana pool", "")).splitlines():
        cost, colon, effect = line.partition(":")
        for added in _ADD.findall(effect) if colon and not _NOT_A_MANA_ABILITY.search(cost) else ():
            symbols = _MANA.findall(added)
            colours.update(symbol.upper() for symbol in symbols)
            if _IDENTITY.search(added):
                facts = replace(facts, produces_identity=True)
            elif _ANY_COLOUR.search(added):
                colours.update("WUBRG")
            elif not symbols and "mana" in added:
                facts = replace(facts, may_produce_more=True)
    return replace(facts, produces=frozenset(colours))


def identity_in(cost: str, text: str = "") -> frozenset[str]:
    """The colours of the mana symbols in a cost and a text."""
    symbols = cost + "".join(re.findall(r"\{[^{}]*\}", text))
    return frozenset(symbols.upper()) & frozenset("WUBRG")
