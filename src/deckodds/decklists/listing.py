"""A list as its reader found it, and the deck that it makes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import accumulate, pairwise

from deckodds.decklists.headings import Zone
from deckodds.model import limits
from deckodds.model.deck import Card, Deck, Hunch, merged, total
from deckodds.model.errors import InputError
from deckodds.model.games import Game
from deckodds.model.names import faces_of, key_of, letters_of
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed, quoted

USUAL_DECK = 60
COMMANDER_DECK = 100
LARGEST_SIDEBOARD = 15
_MOST_COMMANDERS = 4
"""The most commanders in a list: two partner Oathbreakers, each with a spell."""
_MOST_REPORTED = 10


def check_entries(number: int) -> None:
    if number > limits.LIST_ENTRIES:
        raise InputError(
            f"The list has more than {limits.LIST_ENTRIES:,} lines of cards, and the limit for a "
            f"library is {limits.LIBRARY:,} cards. Give one deck, not a collection.",
            "deck",
        )


@dataclass
class Listing:
    """A list as it was read. A reader calls `add` for each card, and fills `unread`."""

    game: str | None = None
    """A key of `GAMES`, if the format or the list shows the game."""
    zones: dict[Zone, list[Card]] = field(default_factory=lambda: {zone: [] for zone in Zone})
    set_apart: list[list[Card]] = field(default_factory=list)
    """Runs of cards that blank lines set off at the list's start or end."""
    unread: list[tuple[int, str]] = field(default_factory=list)
    """The number and text of each line that was not understood."""
    coded: list[Card] = field(default_factory=list)
    """The library as card ids, from a deck code that stands beside the names."""
    has_doubts: bool = False
    """Whether card data would tell if some of its lines are cards."""
    advice: str = 'Write a card as a count and a name, as in "4 Opt".'
    """How to write a card in this format; it ends the warning about an unread line."""

    def add(self, zone: Zone, card: Card) -> None:
        if not key_of(card.name) or len(card.name) > limits.NAME_LENGTH:
            raise InputError(
                f"The list has a card called {quoted(card.name)}, but a name has 1 to "
                f"{limits.NAME_LENGTH} characters. Correct it, or export the list again.",
                "deck",
            )
        self.zones[zone].append(card)
        check_entries(len(self.zones[zone]))

    @property
    def has_usual_size(self) -> bool:
        library, commanders = total(self.zones[Zone.LIBRARY]), len(self.zones[Zone.COMMANDER])
        if commanders:
            return library + commanders in (USUAL_DECK, COMMANDER_DECK)
        return library in (30, 40, 50, USUAL_DECK, 80, COMMANDER_DECK - 1, COMMANDER_DECK)

    def deck(self, notes: Notes, game: Game | None) -> Deck:
        self._report_unread(notes)
        self._split_off_sideboard(notes)
        # In the order of Zone's members.
        add_up = _added_up if game is None or game.is_magic else merged
        library, sideboard, commanders, companions, outside = (add_up(self.zones[z]) for z in Zone)
        if game and game.name == "pokemon":  # only card data tells which printings are one card
            library = tuple(self.zones[Zone.LIBRARY])
        if (names := max(len(library), len(sideboard))) > limits.LIBRARY:
            raise InputError(
                f"The list has {names:,} different cards in its library or sideboard; the limit is "
                f"{limits.LIBRARY:,}. Give one deck, not a collection.",
                "deck",
            )
        if len(commanders) > _MOST_COMMANDERS:
            raise InputError(
                f"The list has {len(commanders)} commanders. Put a blank line or the heading "
                '"Deck" between the commander and the other cards.',
                "deck",
            )
        if outside and not (game and game.outside):
            notes.assume(f"Listed, but no part of the deck: {listed([c.name for c in outside])}.")
            outside = ()
        # Arena lists a companion under its own heading and again in the sideboard.
        in_sideboard = {key_of(card.name) for card in sideboard}
        sideboard += tuple(card for card in companions if key_of(card.name) not in in_sideboard)
        commanders = tuple(replace(card, copies=1) for card in commanders)
        hunch = None if commanders or self.game else self._hunch()
        return Deck(library, 0, commanders, sideboard, self.game, hunch, outside, tuple(self.coded))

    def _report_unread(self, notes: Notes) -> None:
        if not any(self.zones.values()):
            first = "".join(f" Line {n} reads {quoted(text)}." for n, text in self.unread[:1])
            raise InputError(f"The list holds no cards.{first} {self.advice}", "deck")
        for number, text in self.unread[:_MOST_REPORTED]:
            notes.warn(
                f"Line {number} of the list, {quoted(text)}, was not understood and is left out. "
                + self.advice
            )
        if rest := self.unread[_MOST_REPORTED:]:
            numbers = listed([str(number) for number, _ in rest], most=100)
            notes.warn(f"So with {counted(len(rest), 'more line')}: {numbers}.")

    def _split_off_sideboard(self, notes: Notes) -> None:
        """Split off a sideboard that is marked only by the alphabet restarting after 60 cards."""
        cards = self.zones[Zone.LIBRARY]
        sums = list(accumulate(card.copies for card in cards))
        restarts = _restarts(cards)
        if len(restarts) == 2 and sums[-1] == USUAL_DECK + LARGEST_SIDEBOARD:
            # One name may be out of its place.
            restarts = [at for at in restarts if sums[at - 1] == USUAL_DECK]
        if self.game or self.zones[Zone.SIDEBOARD] or len(restarts) != 1:
            return
        (cut,) = restarts
        before, after = sums[cut - 1], sums[-1] - sums[cut - 1]
        # A line that was not understood may hold the cards that are missing.
        is_whole = before == USUAL_DECK or (self.unread and USUAL_DECK // 2 <= before < USUAL_DECK)
        if is_whole and after <= LARGEST_SIDEBOARD:
            self.zones[Zone.LIBRARY], self.zones[Zone.SIDEBOARD] = cards[:cut], cards[cut:]
            notes.warn(
                f"The alphabet starts again after {before} cards, at {cards[cut].name}, so the "
                "rest are taken as the sideboard. If they are not, list them among the others."
            )

    def _hunch(self) -> Hunch | None:
        """The likely commanders, judged by the layout of a Commander-sized list."""
        library, sideboard = self.zones[Zone.LIBRARY], self.zones[Zone.SIDEBOARD]
        size = total(library)

        def names(cards: Sequence[Card]) -> tuple[str, ...]:
            return tuple(card.name for card in cards) if total(cards) == len(cards) else ()

        for block in self.set_apart:
            whole = size + (len(block) if block[-1:] == sideboard[-1:] else 0)
            if whole == COMMANDER_DECK and len(block) <= 2 and names(block):
                return Hunch(names(block), "set off by a blank line")
        if 0 < COMMANDER_DECK - size <= min(2, len(sideboard)) and len(sideboard) <= 3:
            return Hunch(names(sideboard), "alone in the sideboard") if names(sideboard) else None
        if size == COMMANDER_DECK:
            # Sites differ on commas and articles, so a few names may seem out of order.
            restarts = _restarts(library)
            first = max([at for at in restarts if at <= 2], default=0)
            if first and len(restarts) <= len(library) // 8 and names(library[:first]):
                return Hunch(names(library[:first]), "first and out of order", needs_data=True)
        return None


def _restarts(cards: Sequence[Card]) -> list[int]:
    """The places of the cards that come alphabetically before the card above them."""
    keys = [letters_of(card.name) for card in cards]
    return [at for at, (before, key) in enumerate(pairwise(keys), start=1) if key < before]


def _added_up(cards: Sequence[Card]) -> tuple[Card, ...]:
    """The cards merged by name, where a two-faced Magic card may be named by its front alone."""
    cards = merged(cards)
    full = {faces[0]: card.name for card in cards if (faces := faces_of(key_of(card.name)))}
    if not full:
        return cards
    return merged(replace(card, name=full.get(key_of(card.name), card.name)) for card in cards)


_COUNT = re.compile(r"[x+]?([0-9]{1,9}(?:[.,]0{1,2}|(?:[.,][0-9]{1,9})?e\+0[0-3])?) ?x?", re.I)


def count_in(text: str) -> int | None:
    """Reads `4`, `4x`, and a spreadsheet's `4.0` and `2.4E+01`."""
    match = _COUNT.fullmatch(text.strip())
    number = Decimal(match[1].replace(",", ".")) if match else None
    return int(number) if number is not None and number == int(number) else None
