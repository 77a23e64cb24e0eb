"""A card's faces: as printed, and as read for playing."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from deckodds.model.mana import ManaCost

if TYPE_CHECKING:  # its many classes are slow to load, and counting needs none
    from deckodds.model.effects import Effect


@dataclass(frozen=True, slots=True)
class Printed:
    """One side or half of a card, in Scryfall's terms."""

    name: str
    cost: str
    type_line: str
    text: str = ""
    notation: str | None = None
    """Effects in our own notation, which stand in for the text."""
    colours: frozenset[str] | None = None
    """The face's colours; None means those of its cost."""
    power: str = ""
    toughness: str = ""
    loyalty: str = ""


@dataclass(frozen=True, slots=True)
class Face:
    """One way to play a card from the hand."""

    name: str
    cost: ManaCost | None
    """The mana cost; None if it cannot be cast for mana: a land, or a spell with no cost."""
    types: frozenset[str]
    colours: frozenset[str] = frozenset()
    power: int | None = None
    toughness: int | None = None
    effects: tuple["Effect", ...] = ()
    """What it does, including the mana of its basic land types and its loyalty as `Counters`."""
    back: "Face | None" = None
    """What it transforms into."""
    numbers: tuple[tuple[str, int], ...] = ()
    """Other games' figures by name, as in `Facts.numbers`."""
    known_as: tuple[str, ...] = ()
    """If set, the names that other cards' text finds it by."""
    quotes: tuple[str, ...] = ()
    """The names that its text quotes."""


@dataclass(frozen=True, slots=True)
class Reading:
    """What a card's text was understood to say."""

    faces: tuple[Face, ...]
    """The playable faces, the front first. One that cannot be played from the hand is left out."""
    unread: tuple[str, ...] = ()
    """Every line or sentence, of any side, that the effects do not stand for."""
    unread_costs: tuple[str, ...] = ()
    """The unread lines that change what casting it takes, for better or worse."""
    unread_drawbacks: tuple[str, ...] = ()
    """The unread lines that could take your cards, lands, mana or untapping, and so void benefits.
    """
    game: str = "magic"
    """The game that the unread text is written for."""
