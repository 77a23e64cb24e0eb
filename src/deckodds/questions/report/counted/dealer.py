"""One deck's exact chances, under its game's own deal."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from deckodds.cards.data.lookup import Lookup
from deckodds.exact.budget import Budget
from deckodds.exact.odds import Deal, chances
from deckodds.model.card_data import Reach
from deckodds.model.deck import Card, Facts
from deckodds.model.errors import InputError
from deckodds.model.games import Mulligan
from deckodds.model.goal import Cards, Count, Goal, Place, When
from deckodds.model.names import key_of, tag_key
from deckodds.model.notes import Notes
from deckodds.model.words import counted
from deckodds.questions.options import DeckOptions
from deckodds.questions.report.counted.answer import Row
from deckodds.questions.scenario.card_finder import data_for, finder_for
from deckodds.questions.scenario.library import library_of
from deckodds.questions.scenario.mulligan_rules import (
    basic_in_hand,
    cards_dealt_first,
    no_basic_error,
)
from deckodds.show.numbers import as_float

Members = frozenset[int]


class Group(NamedTuple):
    name: str
    members: Members


class Dealer:
    def __init__(self, request: DeckOptions, notes: Notes) -> None:
        lookup = Lookup(notes)
        deck, self.game = library_of(request, lookup, notes)
        data = data_for(deck, self.game, request, lookup, notes)
        self.finder = finder_for(deck, data, request, notes, is_whole=request.deck is not None)
        self.finder.learn(Reach.NETWORK)
        self.deck, self.facts, self.notes = self.finder.deck, data.facts(Reach.NETWORK), notes
        if (needed := self.game.seen_by(1, True) + self.game.set_aside) > deck.size:
            raise InputError(
                f"Turn 1 takes {counted(needed, 'card')}, but the deck has only {deck.size}.",
                "deck",
            )
        self.redraw = basic_in_hand(self.game, self.finder, notes)
        self._deal = Deal(
            tuple(card.copies for card in self.deck.cards),
            deck.size,
            bottoms=(self.game.bottoms,),
            given=self.redraw,
            first=cards_dealt_first(self.game, self.finder, notes),
        )

    @property
    def unknown(self) -> list[str]:
        pairs = zip(self.deck.cards, self.facts, strict=True)
        return [card.name for card, facts in pairs if not (facts or card.is_filler)]

    @property
    def sure(self) -> Members:
        """The cards that always start in hand."""
        return self._deal.first

    def where(self, test: Callable[[Facts], object]) -> Members:
        cards = enumerate(zip(self.deck.cards, self.facts, strict=True))
        return frozenset(at for at, (card, facts) in cards if card.copies and facts and test(facts))

    def of_type(self, *words: str) -> Members:
        return self.where(lambda facts: facts.types >= {*words})

    def costing(self, least: int, most: int) -> Members:
        return self.where(lambda facts: least <= facts.mana_value <= most)

    def copies(self, members: Iterable[int]) -> int:
        return sum(self.deck.cards[at].copies for at in members)

    def names(self, members: Iterable[int]) -> list[str]:
        return [self.deck.cards[at].name for at in sorted(members)]

    def own_groups(self) -> list[Group]:
        """The user's tags. Headings are left out, since they repeat the types."""
        is_described = any(self.facts)
        groups: dict[object, Group] = {}
        for at, card in enumerate(self.deck.cards):
            for tag in _own_tags(card, with_headings=not is_described) if card.copies else ():
                name, members = groups.get(tag_key(key_of(tag)), Group(f"#{tag}", frozenset()))
                groups[tag_key(key_of(tag))] = Group(name, members | {at})
        return list(groups.values())

    def alike(self) -> list[Members]:
        """The cards by their number of copies, most first; a Basic is unlike other cards."""
        special = self.sure | (self.redraw.cards.members if self.redraw else frozenset())
        found: dict[tuple[int, bool], set[int]] = {}
        for at, card in enumerate(self.deck.cards):
            if card.copies and not card.is_filler:
                found.setdefault((card.copies, at in special), set()).add(at)
        return [frozenset(found[key]) for key in sorted(found, reverse=True)]

    def chance(self, goal: Goal, turn: int = 0, *, second: bool = False) -> float | None:
        """The goal's chance by that turn, or None if the deck does not last so long."""
        return self._chance(goal, self._deal, turn, second)

    def with_mulligan(self, members: Members, turn: int, *, second: bool) -> float | None:
        """The chance of one of these cards by that turn, if a hand with none takes its mulligan."""
        deal = replace(
            self._deal,
            bottoms=(0, 0),
            keep=having(members, when=Place.OPENING_HAND),
            swaps=self.game.mulligan is Mulligan.SWAP,
        )
        return self._chance(having(members), deal, turn, second)

    def row(self, group: Group, found: Iterable[float | None]) -> Row:
        return Row(group.name, self.copies(group.members), list(found), self.names(group.members))

    def _chance(self, goal: Goal, deal: Deal, turn: int, second: bool) -> float | None:
        game = self.game
        schedule: dict[When, int] = {
            None: game.seen_by(turn, second),
            Place.OPENING_HAND: game.hand_size(second),
            Place.PRIZES: game.set_aside,
        }
        if schedule[None] + game.set_aside > deal.size:
            return None
        (chance,) = chances(goal, deal, [schedule], Budget())
        if chance is None:
            raise no_basic_error()
        return as_float(chance)


def having(
    members: Iterable[int], least: int = 1, most: int | None = None, when: When = None
) -> Count:
    return Count(Cards(frozenset(members)), least, most, when)


def _own_tags(card: Card, *, with_headings: bool) -> list[str]:
    """The user's tags of a card, without those that only repeat its name or number."""
    tags = card.all_tags if with_headings else card.tags
    return [tag for tag in tags if tag != "basic" and not _is_part_of_name(tag, card.name)]


def _is_part_of_name(tag: str, name: str) -> bool:
    return name.startswith(f"{tag} (") or name.endswith(f" ({tag})")
