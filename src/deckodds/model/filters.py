"""Which cards an effect speaks of, how many, and on what condition."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal


@dataclass(frozen=True, slots=True)
class Is:
    """A folded word of the type line, or one of `QUALITIES`."""

    word: str
    negated: bool = False


COLOUR_WORDS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
QUALITIES = frozenset(
    {*COLOUR_WORDS, "colorless", "multicolored", "monocolored", "permanent", "historic", "token"}
    | {"commander", "chosen"}
)
"""`chosen` is the creature type that the player names: the one that suits the goals best."""


@dataclass(frozen=True, slots=True)
class Tagged:
    tag: str
    """Without the `#`."""


@dataclass(frozen=True, slots=True)
class Named:
    name: str


@dataclass(frozen=True, slots=True)
class Within:
    """A printed number from `least` to `most`. A card without that number, or with `*`, fails."""

    stat: Literal["mv", "power", "toughness"]
    least: int = 0
    most: int | None = None


Test = Is | Tagged | Named | Within
Filter = tuple[tuple[Test, ...], ...]
"""A card fits if it passes every test of one of the groups."""
ANY: Filter = ((),)


def of_type(*words: str) -> Filter:
    """The cards that are all of these."""
    return (tuple(map(Is, words)),)


class Measure(Enum):
    CONTROLLED = auto()
    """Your permanents that fit."""
    OTHERS = auto()
    """The same, without this one."""
    IN_HAND = auto()
    IN_GRAVEYARD = auto()
    DEVOTION = auto()
    """To the colour that the filter names."""
    COLOURS = auto()
    """Among your permanents that fit."""
    GREATEST_POWER = auto()
    """Printed, among your permanents that fit."""
    COUNTERS = auto()
    """On this permanent. A card has one kind of counter, loyalty included."""
    OPPONENTS = auto()
    MOVED = auto()
    """The cards that the latest `Move` of this ability, or of its cost, moved: "that many"."""
    MOVED_POWER = auto()
    """Their printed power."""
    MOVED_VALUE = auto()
    """Their mana value."""


@dataclass(frozen=True, slots=True)
class Each:
    """An amount that is settled in the game: the measure, and `plus` more; never below 0."""

    measure: Measure
    cards: Filter = ANY
    plus: int = 0


Amount = int | Each


@dataclass(frozen=True, slots=True)
class Condition:
    """The measure is from `least` to `most`."""

    measure: Measure
    cards: Filter = ANY
    least: int = 1
    most: int | None = None


Conditions = tuple[Condition, ...]
"""All of them have to hold."""
