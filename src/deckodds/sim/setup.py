"""What a simulation is asked to play."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckodds.model.faces import Face
from deckodds.model.goal import Goal
from deckodds.model.rulebooks import RULEBOOKS

UNNAMED = "an unnamed card"


@dataclass(frozen=True, slots=True)
class PlayedCard:
    name: str
    tags: tuple[str, ...] = ()
    faces: tuple[Face, ...] = ()
    """The faces that can be played; empty for a blank."""
    mana_value: int = 0
    once_a_turn: str | None = None
    is_commander: bool = False
    is_doubtful: bool = False
    """Whether its unread text could forbid casting it, or make that cost more."""
    is_spare: bool = False
    """Whether it is an extra copy, which is in no zone unless it is the setup's `spare`."""
    scoring: tuple[int, ...] = ()
    """The faces that add to the tempo."""

    @property
    def order(self) -> tuple[str, bool, bool, list[str]]:
        """A sort key, so that the order of a deck's list has no say."""
        return self.name, self.is_commander, self.is_spare, [face.name for face in self.faces]


@dataclass(frozen=True, slots=True)
class Setup:
    """A deck, its goals and its rules. Cards are numbered by their place in `cards`."""

    cards: Sequence[PlayedCard]
    library: Sequence[int]
    """A card's number for each copy. Decks that differ in a few places share their shuffles."""
    held: Sequence[int]
    goal: Goal
    """Every count in `goal`, `keep`, `given` and `redraw` has a deadline."""
    keep: Goal | None
    given: Goal | None
    redraw: Goal | None
    hand: int
    """The cards dealt, beside those held."""
    bottoms: Sequence[int]
    """For each hand in turn, the cards that keeping it costs."""
    draws: Sequence[int]
    """By turn from 0: the cards drawn since the opening hand, `extra` aside."""
    extra: int
    extra_turn: int
    latest: int
    """The deadline that the table by turn moves."""
    last_row: int
    prizes: int = 0
    opponents: int = 1
    on_the_draw: bool = False
    opponents_pay: float = 50
    """The percentage of taxes that they pay."""
    life: int = 20
    identity: frozenset[str] = frozenset()
    barred_on_turn_one: str | None = None
    destroy_land_on: Sequence[int] = ()
    discard_on: Sequence[int] = ()
    game: str = "magic"
    """The game whose rules are played. Every format of Magic is `magic`."""
    noted: Goal | None = None
    """The games in which this held are also added up apart."""
    spare: int | None = None
    chosen_type: str | None = None
    """The creature type that is named; by default, the one that suits the goals."""
    swaps: bool = False
    """Whether the last hand is not a new one, but the first after a swap."""
    chooses_hand: bool = False
    """Whether the player decides on its mulligans, in place of `keep`."""

    @property
    def is_magic(self) -> bool:
        return self.game == "magic"

    def turn_for(self, cost: int) -> int:
        """The turn on which a card of this cost is on curve."""
        rulebook = RULEBOOKS.get(self.game)
        return rulebook.turn_for(cost, self.on_the_draw) if rulebook else max(1, cost)

    @property
    def is_contested(self) -> bool:
        return bool(self.destroy_land_on or self.discard_on)

    @property
    def commanders(self) -> list[int]:
        """The cards that are always at hand."""
        return [
            at
            for at, card in enumerate(self.cards)
            if (card.is_commander and not card.is_spare) or at == self.spare
        ]


def copies_named(name: str, number: int) -> str:
    """`Opt`, `2 Opt`, `2 unnamed cards`."""
    if number == 1:
        return name
    return f"{number} unnamed cards" if name == UNNAMED else f"{number} {name}"
