"""Which cards an effect speaks of, how many, and on what condition."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from typing import Literal


@dataclass(frozen=True, slots=True)
class Is:
    """A folded word of the type line, or one of `QUALITIES`."""

    word: str
    negated: bool = False


COLOUR_WORDS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
QUALITIES = frozenset(
    {*COLOUR_WORDS, "colorless", "multicolored", "monocolored", "permanent", "historic", "token"}
    | {"commander", "chosen", "manasource"}
)
"""`chosen` is the creature type that the player names: the one that suits the goals best.
A `manasource` has a mana ability."""


@dataclass(frozen=True, slots=True)
class Tagged:
    tag: str
    """Without the `#`."""


Naming = Literal["exactly", "except", "name", "nonname", "text"]


@dataclass(frozen=True, slots=True)
class Named:
    name: str
    how: Naming = "exactly"
    """With `name` it is a part of the card's name, capitals included, and with `nonname` it is
    not. With `text` the card's text quotes it."""


Stat = Literal["mv", "power", "toughness", "cost", "level", "atk", "def", "hp", "retreat"]


@dataclass(frozen=True, slots=True)
class Within:
    """A printed number from `least` to `most`. A card without that number, or with `*`, fails."""

    stat: Stat
    """`cost` is a mana cost that is one generic number."""
    least: int = 0
    most: int | None = None


Test = Is | Tagged | Named | Within
Filter = tuple[tuple[Test, ...], ...]
"""A card fits if it passes every test of one of the groups."""
ANY: Filter = ((),)


def of_type(*words: str) -> Filter:
    """The cards that are all of these."""
    return (tuple(map(Is, words)),)


def both(*filters: Filter | None) -> Filter:
    """The cards that fit them all."""
    groups = product(*[each for each in filters if each is not None])
    return tuple(tuple(dict.fromkeys(test for each in group for test in each)) for group in groups)


class Measure(Enum):
    CONTROLLED = auto()
    """Your permanents that fit."""
    OTHERS = auto()
    """Your permanents that fit, without this one."""
    NAMES_CONTROLLED = auto()
    """The different cards among your permanents that fit."""
    IN_HAND = auto()
    IN_GRAVEYARD = auto()
    DEVOTION = auto()
    """Your devotion to the colour that the filter names."""
    COLOURS = auto()
    """The number of colours among your permanents that fit."""
    GREATEST_POWER = auto()
    """The greatest printed power among your permanents that fit."""
    COUNTERS = auto()
    """The counters on this permanent. A card has one kind of counter, loyalty included."""
    OPPONENTS = auto()
    MOVED = auto()
    """The cards that the latest `Move` of this ability, or of its cost, moved: "that many"."""
    MOVED_POWER = auto()
    """The total printed power of the cards that `MOVED` counts."""
    MOVED_VALUE = auto()
    """The total mana value of the cards that `MOVED` counts."""
    CAUSE = auto()
    """1 if it fits: the card that triggered this ability, else this card; in a `Way`, the spell.
    In a trigger on hitting, its power is the damage."""
    CAUSE_POWER = auto()
    CAUSE_TOUGHNESS = auto()
    CAUSE_VALUE = auto()
    GREATEST_TOUGHNESS = auto()
    GREATEST_VALUE = auto()
    TOTAL_POWER = auto()
    TOTAL_VALUE = auto()
    LAND_TYPES = auto()
    """The number of basic land types. It and the four above are among your permanents that fit."""
    CARD_TYPES = auto()
    """The number of card types in your graveyard."""
    IN_LIBRARY = auto()
    NAMES_IN_LIBRARY = auto()
    """The different cards that fit. Both count the prizes too, unless they are of any card or a
    search has shown them."""
    WITH_THIS = auto()
    """1 if a card is exiled with this permanent."""
    UNTAPPED = auto()
    """1 if this permanent is untapped."""
    X = auto()
    """The X paid for this ability or spell. A permanent knows it, `OTHER_COST` and `WAS_CAST` while
    it enters, and in the triggers on its entering or being cast."""
    OTHER_COST = auto()
    """1 if it was cast in a `Way` that is noted."""
    WAS_CAST = auto()
    CAST_THIS_TURN = auto()
    """The spells that fit. A trigger on casting counts its own spell; a cost does not."""
    PLAYED_THIS_TURN = auto()
    """The lands that fit and were played this turn."""
    ENTERED_THIS_TURN = auto()
    DIED_THIS_TURN = auto()
    DRAWN_THIS_TURN = auto()
    """All the cards drawn this turn. A trigger on drawing counts as far as its own card."""
    DRAWN_BY_EFFECTS = auto()
    """The cards that effects have drawn this turn."""
    HAS_ACTED = auto()
    """1 if you have made a move this turn."""
    ACTIVE = auto()
    """1 if this Pokémon is in the Active Spot."""
    BENCHED = auto()
    PRIZES = auto()
    OPPONENT_PRIZES = auto()
    KNOCKED_OUT = auto()
    """Your Pokémon Knocked Out last turn. Nobody attacks, so this and the prizes never change."""
    TURN = auto()
    ON_THE_DRAW = auto()
    LIFE = auto()
    OPPONENT_LANDS = auto()
    """The lands of the opponent who has the most."""
    OPPONENT_LEAD = auto()
    """How many more lands that is than yours."""
    LIFE_GAINED = auto()
    """The life that you have gained this turn."""
    LIFE_AHEAD = auto()
    """Above your starting life."""
    ENERGY = auto()
    EXPERIENCE = auto()
    COMMANDERS = auto()
    IDENTITY = auto()
    """The colours of your commanders."""
    COMMANDER_CASTS = auto()
    """From the command zone, in this game."""
    ATTACKING = auto()
    TAPPED = auto()
    POWERS = auto()
    """The number of different powers among your permanents that fit."""
    NAMESAKES = auto()
    """The most that have one name. These four are among your permanents that fit."""
    AT_HAND = auto()
    """The cards that fit, in your hand and on the battlefield together."""
    EVENT_SIZE = auto()
    """In a trigger on gaining life, that life; in a batched one, its cards' total power."""
    COLOURS_SPENT = auto()
    """To cast this card, if it has no X. It is known as X is."""
    MANA_SPENT = auto()
    FROM_HAND = auto()
    """1 if it was cast from there. Both are of the spell in a trigger on casting, else as X is."""
    SPENT_BEFORE = auto()
    SPENT_SO_FAR = auto()
    """In a trigger on casting: the mana spent on spells this turn, without that one and with it."""


@dataclass(frozen=True, slots=True)
class Each:
    """An amount that is settled in the game: `times` the measure, and `plus` more; at least 0."""

    measure: Measure
    cards: Filter = ANY
    plus: int = 0
    times: int = 1
    is_halved: bool = False
    """At the end, and rounded down."""


Amount = int | Each


@dataclass(frozen=True, slots=True)
class Condition:
    """The measure is from `least` to `most`."""

    measure: Measure
    cards: Filter = ANY
    least: int = 1
    most: int | None = None


Conditions = tuple[Condition, ...]
"""Conditions that all have to hold."""
