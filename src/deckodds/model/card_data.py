"""How a query asks for the facts of a deck's cards."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Protocol

from deckodds.model.deck import Facts

IsCard = Callable[[str], bool | None]
"""Whether a name is a card's; None if that cannot be told."""
Fetches = dict[int, frozenset[int] | None]
"""For each card that searches for a land, those that it can find, all by their place in the deck.
None is for a search that is not understood, or cannot be relied on."""


class Reach(IntEnum):
    """How far to go for a card's facts."""

    BUILT_IN = 1
    STORED = 2
    NETWORK = 3


class CardData(Protocol):
    def facts(self, reach: Reach) -> Sequence[Facts | None]:
        """The facts of each card of the library in turn; None where they are unknown."""

    def explain(self, names: Sequence[str]) -> str:
        """Sentences on why these cards are unknown, with near names; each after a space."""

    def fetches(self, *, lands_only: bool) -> Fetches:
        """The lands that each card can fetch. `lands_only` leaves out the spells that fetch."""

    def misspelt(self, names: Sequence[str]) -> dict[str, str]:
        """For each of these unknown names that looks like a slip, the real card's name."""

    def real_card(self, name: str) -> Facts | None:
        """The real card's facts, ignoring any custom card of that name."""
