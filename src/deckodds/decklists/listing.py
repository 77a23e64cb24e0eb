"""A list as its reader found it, and the deck that it makes."""

from dataclasses import dataclass, field, replace

from deckodds.decklists.headings import Zone
from deckodds.model.deck import Card, Deck, merged, total
from deckodds.model.names import key_of
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed


@dataclass
class Listing:
    zones: dict[Zone, list[Card]] = field(default_factory=lambda: {zone: [] for zone in Zone})
    game: str | None = None

    def add(self, zone: Zone, card: Card) -> None:
        self.zones[zone].append(card)

    def deck(self, notes: Notes) -> Deck:
        library, sideboard, commanders, companions, outside = (
            merged(self.zones[zone]) for zone in Zone
        )
        if outside:
            names = listed([card.name for card in outside])
            notes.assume(f"{counted(total(outside), 'card')} listed beside the deck: {names}.")
        # Arena lists a companion under its own heading and again in the sideboard.
        in_sideboard = {key_of(card.name) for card in sideboard}
        sideboard += tuple(card for card in companions if key_of(card.name) not in in_sideboard)
        commanders = tuple(replace(card, copies=1) for card in commanders)
        return Deck(library, 0, commanders, sideboard, self.game)
