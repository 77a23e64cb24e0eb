"""The notation's words, which the reader and the writer share."""

import re
from pathlib import Path
from typing import Literal

from deckodds.cards.printed import BASIC_TYPES
from deckodds.model.deck import CARD_TYPES
from deckodds.model.effects import Keyword, Palette, Trigger, Zone
from deckodds.model.filters import QUALITIES, Is, Measure
from deckodds.model.names import inflections

GRAMMAR = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
PHRASES = frozenset(re.findall(r'"([^"\n]+)"', GRAMMAR))
SYNONYMS = {
    **{"color": "colour", "colors": "colours", "cards": "card", "counter": "counters"},
    **{"opponent": "opponents", "deck": "library", "put": "move", "return": "move"},
    **{"banish": "exile", "into": "to", "onto": "to"},
}
ARTICLES = frozenset({"a", "an"})
RESERVED = frozenset({phrase.split()[0] for phrase in PHRASES} | SYNONYMS.keys() | ARTICLES)
"""A type of one of these names is written `type:name`."""

COMMON_TYPES = CARD_TYPES | QUALITIES | {"basic", "legendary", "snow"}
"""Written in lower case."""
KNOWN_TYPES = frozenset(
    {*COMMON_TYPES, *BASIC_TYPES, "aura", "equipment", "vehicle"}
    | {"monster", "spell", "trap", "pokemon", "trainer", "supporter", "item", "energy"}
)
_SPELLINGS = {form: word for word in KNOWN_TYPES for (form,) in inflections((word,))} | {
    word.replace("color", "colour"): word for word in KNOWN_TYPES
}

ZONES = {
    Zone.HAND: "hand",
    Zone.BATTLEFIELD: "battlefield",
    Zone.TAPPED: "battlefield tapped",
    Zone.LIBRARY: "library",
    Zone.TOP: "top",
    Zone.BOTTOM: "bottom",
    Zone.GRAVEYARD: "graveyard",
    Zone.EXILE: "exile",
    Zone.PLAYABLE: "exile playable this turn",
    Zone.PLAYABLE_NEXT_TURN: "exile playable through next turn",
}
MOMENTS = {
    Trigger.SPELL: "mode",
    Trigger.CAST: "when cast",
    Trigger.ENTERS: "enters",
    Trigger.DIES: "dies",
    Trigger.UPKEEP: "upkeep",
    Trigger.DRAW_STEP: "draw step",
    Trigger.END_STEP: "end step",
    Trigger.FROM_HAND: "from hand",
    Trigger.ACTIVATED: "free",
}
WATCHING = {
    Trigger.YOU_CAST: "you cast {}",
    Trigger.YOU_DISCARD: "you discard {}",
    Trigger.ANOTHER_ENTERS: "another {} enters",
    Trigger.ANOTHER_DIES: "another {} dies",
}
BOUNDS = {True: "with mana value", False: "with mana value at most"}
"""By whether the value is exact."""
KEYWORDS = {
    Keyword.HASTE: "haste",
    Keyword.DELVE: "delve",
    Keyword.STAYS_TAPPED: "stays tapped",
    Keyword.SKIP_DRAW: "skip your draw",
    Keyword.LANDS_FROM_TOP: "play lands from the top",
}
PALETTES = {
    Palette.IDENTITY: "any commander colour",
    Palette.CHOSEN: "the chosen colour",
    Palette.SAME: "the same mana",
    Palette.COLOURS_OF: "any colour of",
    Palette.EACH_COLOUR_OF: "each colour of",
    Palette.MADE_BY: "any mana made by",
}
PALETTES_AMONG = frozenset({Palette.COLOURS_OF, Palette.EACH_COLOUR_OF, Palette.MADE_BY})
CONTROLLING = frozenset({Measure.CONTROLLED, Measure.OTHERS})
MEASURES = {
    Measure.IN_HAND: "in hand",
    Measure.IN_GRAVEYARD: "in graveyard",
    Measure.MOVED: "moved",
    Measure.DEVOTION: "devotion to",
    Measure.COLOURS: "colours among",
    Measure.GREATEST_POWER: "greatest power among",
    Measure.MOVED_POWER: "total power of moved",
    Measure.MOVED_VALUE: "total mana value of moved",
    Measure.COUNTERS: "counters",
    Measure.OPPONENTS: "opponents",
}
NAMES: dict[Literal["same", "different"], str] = {
    "same": "with the same name",
    "different": "with different names",
}


def type_test(word: str) -> Is:
    """What a folded word means in a filter: `lands` is `land`, and `nonland` its opposite."""
    plain = re.sub(r"^non-?(?=.)", "", word)
    return Is(_SPELLINGS.get(plain, plain), negated=plain != word)
