"""The notation's words, which the reader and the writer share."""

import re
from pathlib import Path
from typing import Literal

from deckodds.cards.printed import BASIC_TYPES
from deckodds.model.deck import CARD_TYPES
from deckodds.model.effects import Deed, Keyword, Kinship, Palette, Trigger, Zone
from deckodds.model.filters import QUALITIES, Is, Measure
from deckodds.model.names import inflections

GRAMMAR = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
PHRASES = frozenset(re.findall(r'"([^"\n]+)"', GRAMMAR))
FIRST_PHRASES = frozenset(
    Path(__file__).with_name("first_phrases.txt").read_text(encoding="utf-8").splitlines()
)
"""Those that version 1 began with. Never add to them: stored files may use any other word."""
SYNONYMS = {
    **{"color": "colour", "colors": "colours", "cards": "card", "counter": "counters"},
    **{"opponent": "opponents", "deck": "library", "put": "move", "return": "move"},
    **{"banish": "exile", "into": "to", "onto": "to"},
}
ARTICLES = frozenset({"a", "an"})
RESERVED = frozenset({phrase.split()[0] for phrase in FIRST_PHRASES} | SYNONYMS.keys() | ARTICLES)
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
    Zone.PLAYABLE_ALWAYS: "exile playable from now on",
    Zone.PLOTTED: "exile plotted",
    Zone.WITH_THIS: "exile with this",
    Zone.COMMAND: "command zone",
    Zone.LOOKED_AT: "pile",
    Zone.CAST: "cast for free",
    Zone.FLASHBACK: "graveyard with flashback",
    Zone.EVOLVE: "evolve",
    Zone.EVOLVE_SKIPPING: "evolve skipping a stage",
    Zone.EVOLVE_AT_ONCE: "evolve at once",
    Zone.EVOLVE_THAT: "evolve that",
}
EVOLVING = frozenset(zone for zone, words in ZONES.items() if words.startswith("evolve"))
PRONOUNS = {Zone.THIS: "this", Zone.THAT: "that"}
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
    Trigger.LEAVES: "leaves",
    Trigger.BURIED: "goes to graveyard",
    Trigger.MILLED: "milled",
    Trigger.DISCARDED: "discarded",
    Trigger.DRAWN_FIRST: "first draw",
    Trigger.ATTACKS: "attacks",
    Trigger.HITS: "hits a player",
    Trigger.OPENING_HAND: "opening hand",
    Trigger.NEXT_UPKEEP: "next upkeep",
    Trigger.COMBAT: "combat",
    Trigger.SECOND_MAIN: "second main phase",
    Trigger.YOU_DRAW: "you draw a card",
    Trigger.YOU_GAIN_LIFE: "you gain life",
    Trigger.HOST_ATTACKS: "the host attacks",
    Trigger.HOST_HITS: "the host hits a player",
    Trigger.OPPONENT_DRAWS: "an opponent draws",
    Trigger.OPPONENT_PLAYS_LAND: "an opponent plays a land",
    Trigger.OPPONENT_CASTS: "an opponent casts a spell",
}
WATCHING = {
    Trigger.YOU_CAST: "you cast {}",
    Trigger.YOU_DISCARD: "you discard {}",
    Trigger.ANOTHER_ENTERS: "another {} enters",
    Trigger.ANOTHER_DIES: "another {} dies",
    Trigger.YOU_PLAY: "you play {}",
    Trigger.ANOTHER_ENTERS_TAPPED: "another {} enters tapped",
    Trigger.ANOTHER_BURIED: "another {} goes to graveyard",
    Trigger.ONE_ATTACKS: "your {} attacks",
    Trigger.ONE_HITS: "your {} hits a player",
}
DURATIONS: dict[Literal["end of turn", "next turn"] | None, str] = {
    "end of turn": "until end of turn",
    "next turn": "until your next turn",
    None: "for the rest of the game",
}
DEEDS = {
    Deed.HASTE: "that gains haste",
    Deed.FINALITY: "that is exiled if it would die",
    Deed.EXERT: "exert this",
    Deed.TRANSFORM: "transform this",
    Deed.RETURN_TRANSFORMED: "return this transformed",
    Deed.REPEAT: "repeat",
    Deed.LOSE: "lose the game",
    Deed.END_TURN: "end the turn",
    Deed.SWITCH: "switch",
    Deed.TAP: "tap that",
}
EXTRA_DRAWS = {False: "you always draw one more", True: "you always draw twice as many"}
"""By whether it doubles."""
BOUNDS = {True: "with mana value", False: "with mana value at most"}
"""By whether the value is exact."""
KEYWORDS = {
    Keyword.HASTE: "haste",
    Keyword.DELVE: "delve",
    Keyword.STAYS_TAPPED: "stays tapped",
    Keyword.SKIP_DRAW: "skip your draw",
    Keyword.LANDS_FROM_TOP: "play lands from the top",
    Keyword.VIGILANCE: "vigilance",
    Keyword.DEFENDER: "defender",
    Keyword.CONVOKE: "convoke",
    Keyword.IMPROVISE: "improvise",
    Keyword.STORM: "storm",
    Keyword.NO_MANA: "no mana can be spent on this",
    Keyword.NO_GRAVEYARD: "exile what would go to graveyard",
    Keyword.NO_DRAWS: "you cannot draw",
    Keyword.FIRST_TURN: "may be played on the first turn",
    Keyword.LIFELINK: "lifelink",
    Keyword.STUNNED: "stunned",
    Keyword.FRAIL: "dies when nothing is attached",
    Keyword.TWICE_THE_TOKENS: "you create twice as many tokens",
    Keyword.NO_FREE_SPELLS: "free spells are countered",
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
AFTER_CARDS = {
    Measure.IN_HAND: "in hand",
    Measure.IN_GRAVEYARD: "in graveyard",
    Measure.MOVED: "moved",
    Measure.CAST_THIS_TURN: "cast this turn",
    Measure.PLAYED_THIS_TURN: "played this turn",
    Measure.ENTERED_THIS_TURN: "entered this turn",
    Measure.DIED_THIS_TURN: "died this turn",
    Measure.IN_LIBRARY: "in library",
    Measure.NAMES_IN_LIBRARY: "in library by name",
    Measure.BENCHED: "on the bench",
    Measure.ATTACKING: "attacking",
    Measure.TAPPED: "that is tapped",
    Measure.AT_HAND: "in hand or in play",
}
BEFORE_CARDS = {
    Measure.DEVOTION: "devotion to",
    Measure.COLOURS: "colours among",
    Measure.NAMES_CONTROLLED: "different names among",
    Measure.POWERS: "different powers among",
    Measure.NAMESAKES: "most with one name among",
    Measure.GREATEST_POWER: "greatest power among",
    Measure.GREATEST_TOUGHNESS: "greatest toughness among",
    Measure.GREATEST_VALUE: "greatest mana value among",
    Measure.TOTAL_POWER: "total power among",
    Measure.TOTAL_VALUE: "total mana value among",
    Measure.LAND_TYPES: "basic land types among",
    Measure.MOVED_POWER: "total power of moved",
    Measure.MOVED_VALUE: "total mana value of moved",
    Measure.CAUSE: "one if it is",
}
COUNTS = {
    Measure.COUNTERS: "counters",
    Measure.OPPONENTS: "opponents",
    Measure.LIFE: "life",
    Measure.CARD_TYPES: "card types in your graveyard",
    Measure.WITH_THIS: "cards exiled with this",
    Measure.DRAWN_THIS_TURN: "cards drawn this turn",
    Measure.DRAWN_BY_EFFECTS: "cards drawn by effects this turn",
    Measure.PRIZES: "prizes",
    Measure.KNOCKED_OUT: "knock outs last turn",
    Measure.LIFE_GAINED: "life gained this turn",
    Measure.LIFE_AHEAD: "life above your starting life",
    Measure.ENERGY: "energy counters",
    Measure.EXPERIENCE: "experience counters",
    Measure.COMMANDERS: "commanders",
    Measure.IDENTITY: "commander colours",
    Measure.COMMANDER_CASTS: "commander casts",
}
"""What you have so many of."""
NUMBERS = {
    Measure.X: "X",
    Measure.TURN: "the turn",
    Measure.CAUSE_POWER: "its power",
    Measure.CAUSE_TOUGHNESS: "its toughness",
    Measure.CAUSE_VALUE: "its mana value",
    Measure.OPPONENT_LANDS: "the opponent's land count",
    Measure.OPPONENT_LEAD: "the opponent's lead in lands",
    Measure.OPPONENT_PRIZES: "the opponent's prize count",
    Measure.EVENT_SIZE: "the amount",
    Measure.COLOURS_SPENT: "the colours spent",
    Measure.MANA_SPENT: "the mana spent",
    Measure.SPENT_BEFORE: "the mana spent before it",
    Measure.SPENT_SO_FAR: "the mana spent this turn",
}
"""What is so much."""
FACTS = {
    Measure.UNTAPPED: "this is untapped",
    Measure.OTHER_COST: "the special cost was paid",
    Measure.WAS_CAST: "this was cast",
    Measure.ON_THE_DRAW: "you are on the draw",
    Measure.ACTIVE: "this is active",
    Measure.HAS_ACTED: "you have acted this turn",
    Measure.FROM_HAND: "it was cast from hand",
}
DENIALS = {
    Measure.UNTAPPED: "this is tapped",
    Measure.OTHER_COST: "the special cost was not paid",
    Measure.WAS_CAST: "this was not cast",
    Measure.ON_THE_DRAW: "you are on the play",
    Measure.ACTIVE: "this is benched",
    Measure.HAS_ACTED: "you have not acted this turn",
    Measure.FROM_HAND: "it was not cast from hand",
}
MEASURES = AFTER_CARDS | BEFORE_CARDS | COUNTS | NUMBERS
NAMES: dict[Literal["same", "different", "chosen"], str] = {
    "same": "with the same name",
    "different": "with different names",
    "chosen": "with the chosen name",
}
STOCKS: dict[Literal["energy", "experience"], str] = {
    "energy": "energy counters",
    "experience": "experience counters",
}
SHARED: dict[Literal["colour", "creature type"], str] = {
    "colour": "sharing a colour with",
    "creature type": "sharing a creature type with",
}
CASTS: dict[Literal["instant", "sorcery"], str] = {
    "instant": "as an instant",
    "sorcery": "as a sorcery",
}
KINSHIPS = {
    Kinship.SAME_NAME: "with that name",
    Kinship.OTHER_NAME: "with another name",
    Kinship.SAME_LEVEL: "with that level",
    Kinship.QUOTED: "with a name that it quotes",
}


def type_test(word: str) -> Is:
    """What a folded word means in a filter: `lands` is `land`, and `nonland` its opposite."""
    plain = re.sub(r"^non-?(?=.)", "", word)
    return Is(_SPELLINGS.get(plain, plain), negated=plain != word)
