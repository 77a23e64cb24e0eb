"""The deck that the pages share: what they show of it, and how a new list is read."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import deckodds
from deckodds.cards.data.lookup import Lookup
from deckodds.cards.deck_data import real_facts
from deckodds.decklists.writer import Export, export
from deckodds.model.card_data import Reach
from deckodds.model.deck import CARD_TYPES, Card, Deck, Facts, total
from deckodds.model.errors import InputError
from deckodds.model.filters import COLOUR_WORDS
from deckodds.model.games import GAMES, Game
from deckodds.model.notes import Notes
from deckodds.model.spellings import split_one_piece
from deckodds.model.words import listed, quoted
from deckodds.query.finder import Finder
from deckodds.query.poker_hands import POKER_HANDS
from deckodds.questions.options import CardOptions, ListOptions
from deckodds.questions.scenario.card_finder import data_for, finder_for
from deckodds.questions.scenario.library import build_library
from deckodds.web.forms import kept_marks
from deckodds.web.forms.deck_links import EXAMPLES, list_of, pack, unpack

Printed = Mapping[str, Facts | None]
"""Each card's facts by its name."""


class Side(NamedTuple):
    """One side of a card, as it shows when the card is pointed at."""

    name: str
    cost: str
    kind: str
    text: str


@dataclass(frozen=True)
class CardRow:
    name: str
    copies: int
    zone: str
    """The part of the `Deck` that it is in."""
    place: str
    """That part in a word; empty for the library."""
    tags: list[str]
    sides: list[Side]


@dataclass(frozen=True)
class DeckView:
    """What a page shows of the deck."""

    title: str
    deck: Deck
    sideboard_size: int
    has_card_data: bool
    unknown: list[str]
    choices: list[str]
    """For completion: names, tags, types and colours."""
    warnings: list[str]
    rows: list[CardRow]
    export: Export


@dataclass(frozen=True)
class OpenDeck:
    source: str | None
    """A question's `deck`; None for poker's, which is built in."""
    finder: Finder
    view: DeckView
    game: Game
    """With what the deck's own cards change, such as a base that deals a smaller hand."""

    def favourites(self) -> list[str]:
        """Names for a worked example: the spells with the most copies."""
        if self.finder.is_poker:
            return ["#ace", "#king", "#queen"]
        cards = zip(self.finder.deck.cards, self.finder.facts(Reach.STORED), strict=True)
        spells = [card for card, facts in cards if not (facts and "land" in facts.types)]
        ranked = sorted(spells or self.finder.deck.cards, key=lambda card: -min(card.copies, 4))
        return [card.name for card in ranked]

    @property
    def knows_lands(self) -> bool:
        return "type:land" in self.view.choices and not self.view.unknown


def land_term(deck: OpenDeck | None) -> str:
    """How a query names the lands. With no card data it must find a card or a tag."""
    return "type:land" if deck and deck.knows_lands else "land"


def library_in(
    source: str | None, game: str | None, notes: Notes, commanders: Sequence[str] = ()
) -> tuple[Deck, Game]:
    options = ListOptions(game=game, commander=commanders)
    return build_library(source, None, options, Lookup(notes), notes)


def open_deck(packed: str, game: Game, *, allow_unknown: bool = False) -> OpenDeck | None:
    if not packed and game.has_turns:
        return None
    if packed and not game.has_turns:
        raise InputError("Poker has its own deck. Put your list away, or change the game.", "game")
    notes, options = Notes(), CardOptions(allow_unknown=allow_unknown)
    source = unpack(packed) if packed else None
    deck, game = library_in(source, game.name, notes)
    data = data_for(deck, game, options, Lookup(notes), notes)
    finder = finder_for(deck, data, options, notes, is_whole=True)
    facts = finder.facts(Reach.STORED)
    types = frozenset[str]().union(*[each.types for each in facts if each])
    types = types & CARD_TYPES if game.is_magic else types
    made = frozenset[str]().union(*[each.produces for each in facts if each])
    properties = [f"type:{word}" for word in sorted(types)]
    properties += [f"source:{word}" for word, colour in COLOUR_WORDS.items() if colour in made]
    tags = dict.fromkeys(tag for card in deck.cards for tag in _groups_of(card))
    tags |= dict.fromkeys(tag for each in facts if each for tag in each.tags)
    apart = [card.name for card in (*deck.commanders, *deck.outside, *deck.sideboard)]
    printed = dict(zip(apart, data.of(apart, Reach.STORED), strict=True))
    printed |= {card.name: each for card, each in zip(deck.cards, facts, strict=True)}
    names = [card.name for card in (*deck.commanders, *deck.cards)]
    unknown = [card.name for card, known in zip(deck.cards, facts, strict=True) if not known]
    view = DeckView(
        EXAMPLES.get(packed) or listed(_leaders_of(deck, printed)),
        deck,
        total(deck.sideboard),
        any(facts),
        unknown if game.is_magic or any(facts) else [],
        [
            *(POKER_HANDS if finder.is_poker else ()),
            *sorted(names),
            *(f"#{tag}" for tag in tags),
            *properties,
        ],
        list(notes.warnings),
        _rows_of(deck, game, printed),
        export(deck, {name: each.types for name, each in printed.items() if each}),
    )
    return OpenDeck(source, finder, view, game)


def _leaders_of(deck: Deck, printed: Printed) -> list[str]:
    leaders = [c for c in deck.outside if (each := printed[c.name]) and "leader" in each.types]
    return [card.name for card in (*deck.commanders, *leaders)]


def _groups_of(card: Card) -> list[str]:
    """A One Piece card has its name and its number as tags too."""
    is_numbered = split_one_piece(card.name)[1]
    return [tag for tag in card.all_tags if not (is_numbered and tag in card.name)]


def _rows_of(deck: Deck, game: Game, printed: Printed) -> list[CardRow]:
    outside = "Extra Deck" if game.name == "yugioh" else "starts in play"
    places = {"commanders": "commander", "cards": "", "outside": outside, "sideboard": "sideboard"}
    return [
        CardRow(card.name, card.copies, zone, place, _groups_of(card), _sides(printed[card.name]))
        for zone, place in places.items()
        for card in getattr(deck, zone)
    ]


def _sides(facts: Facts | None) -> list[Side]:
    if facts is None:
        return []
    sides = []
    for side in facts.printed:
        cost = side.cost if facts.game == "magic" else side.cost and f"Cost {facts.mana_value}"
        size = [f"{side.power}/{side.toughness}"] if side.power else []
        size += [f"loyalty {side.loyalty}"] if side.loyalty else []
        size += [f"{key.upper() if len(key) <= 3 else key} {n}" for key, n in facts.numbers]
        sides.append(Side(side.name, cost, " · ".join([side.type_line, *size]), side.text))
    return sides


def read_list(text: str, chosen: Game, earlier: str) -> tuple[str, Game, list[str]]:
    """The packed deck, its game, and what the reader has to say.

    `chosen` settles a plain list. `earlier` is the packed deck that this one replaces.
    """
    deck, game = library_in(text, None, Notes())
    if text in EXAMPLES:
        return text, game, []
    old = _marked(earlier, chosen)
    commanders = kept_marks.kept_commanders(old, deck) if game.is_magic else []
    if commanders:
        name = chosen.name if chosen.has_commander else None
    else:
        name = chosen.name if game is GAMES["magic"] and _may_be_for(chosen, deck) else None
    plain, game = library_in(text, name, Notes(), commanders)
    deck = kept_marks.with_groups(old, kept_marks.with_numbers(old, plain))
    read = deckodds.deck(text, game=name, commander=commanders)
    # The first assumption is the deck's size, which the page shows anyway.
    remarks = [each for each in read.assumptions[1:] if not each.startswith("Unread text")]
    remarks += kept_marks.remarks_on(old, plain, deck, commanders)
    # Warnings that every answer repeats are left to it, since they change with the game.
    packed, again = checked_pack(deck, game), Notes()
    library_in(unpack(packed), game.name, again)
    return packed, game, [each for each in read.warnings if each not in again.warnings] + remarks


def _marked(packed: str, game: Game) -> Deck:
    """The visitor's own deck. An example, or one that a link has damaged, has nothing to keep."""
    if packed and packed not in EXAMPLES:
        with suppress(InputError):
            return library_in(unpack(packed), game.name if game.has_turns else None, Notes())[0]
    return Deck(())


def _may_be_for(game: Game, deck: Deck) -> bool:
    """A plain list shows no game, so only its size or Magic's cards overrule the one chosen."""
    if game.is_magic or not game.has_turns:
        return game.has_turns and deck.size in game.usual_sizes(0)
    names = [card.name for card in deck.cards]
    facts = real_facts(names, Lookup(Notes()), Reach.STORED, Notes())
    known = [each for each in facts if each]
    return 2 * len(known) <= len(names) and not any("basic" in each.types for each in known)


def checked_pack(deck: Deck, game: Game) -> str:
    """Checked, since a link that opened another deck would give a wrong number."""
    text = list_of(deck)
    again, _ = library_in(text, game.name, Notes())
    before, after = ({(c.name, c.copies) for c in d.cards if c.copies} for d in (deck, again))
    if changed := before - after or after - before:
        name = min(changed)[0]
        raise InputError(f"{quoted(name)} cannot be kept in a link. Write it more plainly.", "deck")
    return pack(text)
