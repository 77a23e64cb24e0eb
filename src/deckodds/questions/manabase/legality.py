"""Which lands a deck may play, and how many of each: its format, its colours, its copies."""

from collections import Counter
from typing import NamedTuple

from deckodds.cards.data.lookup import Lookup
from deckodds.cards.data.record import store_key
from deckodds.cards.printed import BASIC_TYPES
from deckodds.model.card_data import CardData, Reach
from deckodds.model.deck import Facts
from deckodds.model.errors import InputError
from deckodds.model.formats import (
    MAIN_FORMATS,
    SINGLETON_FORMATS,
    copies_allowed,
    format_named,
    title_of,
)
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.words import listed
from deckodds.questions.scenario.situation import Situation

_LARGEST_STANDARD_BRAWL = 70
_BY_SIZE = ("pauper", "standard", "pioneer", "modern", "legacy", "vintage")
_NEARLY = 12
"""A list is nearly legal with one card in so many that is not."""


class Land(NamedTuple):
    """A land that might come in."""

    name: str
    facts: Facts
    legal: str | None
    """`formats.packed`, if the card data says."""
    price: float | None = None
    rank: float | None = None
    """The most played has the lowest."""

    @property
    def is_basic(self) -> bool:
        return "basic" in self.facts.types


class Legality:
    def __init__(
        self, situation: Situation, named: str | None, data: CardData, lookup: Lookup
    ) -> None:
        deck, self._game = situation.deck, situation.game
        self.is_inferred = named is None and self._game.name == "magic"
        self._copies = Counter[str]()
        self._legal: dict[str, str] = {}
        cards = (*deck.cards, *deck.commanders, *deck.sideboard)
        records = lookup.find([card.name for card in cards], Reach.STORED)
        for card, record in zip(cards, records, strict=True):
            name = record["name"] if record else card.name
            self._copies[store_key(name)] += card.copies
            self._legal |= {name: record["legal"]} if record and "legal" in record else {}
        self.formats = self._formats(named, deck.size)
        facts = data.facts(Reach.NETWORK)
        leaders = facts[len(facts) - len(deck.commanders) :]
        self._knows_leaders = bool(leaders) and None not in leaders
        givers = [each for each in (leaders if self._knows_leaders else facts) if each]
        self._identity = frozenset[str]().union(*map(_identity_of, givers))

    def _formats(self, named: str | None, size: int) -> list[str]:
        game = self._game
        if named is None and self.is_inferred:
            faults = {name: len(self._illegal_in(name)) for name in MAIN_FORMATS}
            return [name for name in MAIN_FORMATS if faults[name] == min(faults.values())]
        if named is None:
            brawl = "standardbrawl" if size <= _LARGEST_STANDARD_BRAWL else "brawl"
            return {"commander": ["commander"], "brawl": [brawl]}.get(game.name, [])
        name = format_named(named)
        if game.most_copies is None or (name in SINGLETON_FORMATS) != game.has_commander:
            raise InputError(
                Message(
                    "{} is no format for this deck, whose game is {}. Leave out {format}, or "
                    "correct the game with {game} or {commander}.",
                    title_of(name),
                    game.title,
                ),
                "format",
            )
        return [name]

    def _illegal_in(self, name: str) -> list[str]:
        return [
            card
            for card, legal in self._legal.items()
            if (most := copies_allowed(legal, name)) is not None
            and self._copies[store_key(card)] > most
        ]

    def _limits(self, land: Land, *, is_own: bool) -> dict[str, int]:
        """The most copies in each format that bans or restricts the land.

        A format that was only guessed does not bind the user's pool.
        """
        if land.legal is None or (is_own and self.is_inferred):
            return {}
        found = {name: copies_allowed(land.legal, name) for name in self.formats}
        return {name: most for name, most in found.items() if most is not None}

    def room(self, land: Land, *, is_own: bool) -> int | None:
        """How many more copies the deck may have; None for any number."""
        limits = [*self._limits(land, is_own=is_own).values()]
        if self._game.most_copies is not None and not land.is_basic:
            limits.append(self._game.most_copies)
        there = self._copies[store_key(land.facts.name or land.name)]
        return max(0, min(limits) - there) if limits else None

    def objection(self, land: Land, *, is_own: bool) -> str | None:
        """Why the land may not come in, as in "not legal in Modern"; None if it may."""
        if self._game.has_commander and not _identity_of(land.facts) <= self._identity:
            return "outside the commander's colours"
        if banned := [name for name, most in self._limits(land, is_own=is_own).items() if not most]:
            return f"not legal in {title_of(banned[0])}"
        if self.room(land, is_own=is_own) == 0:
            return "already in the list, sideboard included, as often as it may be"
        return None

    def add_notes(self, notes: Notes, *, has_pool: bool) -> None:
        if self._game.has_commander and not self._knows_leaders:
            notes.warn(
                Message(
                    "The commander's colours are not known, so new lands keep to those of the "
                    "list's cards. Name it with {commander}."
                )
            )
        if not self._legal or not self.formats:
            return
        titles, illegal = listed([*map(title_of, self.formats)]), self._illegal_in(self.formats[0])
        if not self.is_inferred:
            notes.assume(f"New lands have to be legal in {titles}.")
            if illegal:
                notes.warn(f"The list itself is not legal in {titles}, for {listed(illegal)}.")
        elif has_pool:
            notes.assume(Message("The pool's lands are taken to be legal; {format} checks them."))
        elif illegal:
            notes.warn(
                Message(
                    "The list is legal in no main format, for cards such as {}. New lands are "
                    "legal in {}, where it comes nearest. Choose with {format}.",
                    listed(illegal),
                    titles,
                )
            )
        else:
            notes.assume(
                Message(
                    "The list's cards are legal in {}, so new lands have to be too. Choose one "
                    "format with {format}.",
                    titles,
                )
            )
            self._warn_of_near_miss(notes)

    def _warn_of_near_miss(self, notes: Notes) -> None:
        """Warns if a few cards keep the list out of a narrower format.

        One banned card would otherwise let a Modern deck be offered Legacy's lands.
        """
        narrowest = min(map(_BY_SIZE.index, self.formats))
        for name in _BY_SIZE[:narrowest]:
            if len(illegal := self._illegal_in(name)) <= len(self._legal) // _NEARLY:
                notes.warn(
                    Message(
                        "But for {}, the list would be legal in {}. If that is its format, give "
                        "{format} {}, or new lands may not be legal.",
                        listed(illegal),
                        title_of(name),
                        name,
                    )
                )
                return


def _identity_of(facts: Facts) -> frozenset[str]:
    """The card's colour identity. A built-in land has none on record, so its mana stands in."""
    colours = {BASIC_TYPES[word] for word in facts.types & BASIC_TYPES.keys()}
    is_bare = not facts.identity and any(side.notation for side in facts.printed)
    if is_bare and "land" in facts.types and len(facts.produces) < len(BASIC_TYPES):
        colours |= facts.produces - {"C"} if not facts.produces_identity else set()
    return facts.identity | colours
