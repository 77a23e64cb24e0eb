"""The deck that the pages share: opening it, reading a new one, and marking its cards."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import deckodds
from deckodds.cards.data.lookup import Lookup
from deckodds.cards.deck_data import real_facts
from deckodds.model.card_data import Reach
from deckodds.model.deck import CARD_TYPES, Card, Deck, merged, total
from deckodds.model.errors import InputError
from deckodds.model.filters import COLOUR_WORDS
from deckodds.model.games import GAMES, Game
from deckodds.model.names import key_of, tag_key
from deckodds.model.notes import Notes
from deckodds.model.words import listed, quoted
from deckodds.query.finder import Finder
from deckodds.questions.library import build_library
from deckodds.questions.options import CardOptions, ListOptions
from deckodds.questions.setting import data_for, finder_for
from deckodds.web.forms import kept_marks
from deckodds.web.forms.deck_links import EXAMPLES, list_of, pack, unpack

_LONGEST_TAG = 60


@dataclass(frozen=True)
class DeckView:
    """What a page shows of the deck."""

    title: str
    deck: Deck
    sideboard_size: int
    unknown: list[str]
    choices: list[str]
    """For completion: names, tags, types and colours."""
    warnings: list[str]


@dataclass(frozen=True)
class OpenDeck:
    source: str | None
    """A question's `deck`; None for poker's, which is built in."""
    finder: Finder
    view: DeckView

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


def _library(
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
    deck, _ = _library(source, game.name, notes)
    data = data_for(deck, game, options, Lookup(notes), notes)
    finder = finder_for(deck, data, options, notes, is_whole=True)
    facts = finder.facts(Reach.STORED)
    types = CARD_TYPES & frozenset[str]().union(*[each.types for each in facts if each])
    made = frozenset[str]().union(*[each.produces for each in facts if each])
    properties = [f"type:{word}" for word in sorted(types)]
    properties += [f"source:{word}" for word, colour in COLOUR_WORDS.items() if colour in made]
    tags = dict.fromkeys(tag for card in deck.cards for tag in card.all_tags)
    names = [card.name for card in (*deck.commanders, *deck.cards)]
    unknown = [card.name for card, known in zip(deck.cards, facts, strict=True) if not known]
    view = DeckView(
        EXAMPLES.get(packed) or listed([card.name for card in deck.commanders]),
        deck,
        total(deck.sideboard),
        unknown if game.is_magic else [],
        [*sorted(names), *(f"#{tag}" for tag in tags), *properties],
        list(notes.warnings),
    )
    return OpenDeck(source, finder, view)


def read_list(text: str, chosen: Game, earlier: str) -> tuple[str, Game, list[str]]:
    """The packed deck, its game, and what the reader has to say.

    `chosen` settles a plain list. `earlier` is the packed deck that this one replaces.
    """
    deck, game = _library(text, None, Notes())
    if text in EXAMPLES:
        return text, game, []
    old = _marked(earlier, chosen)
    commanders = kept_marks.kept_commanders(old, deck) if game.is_magic else []
    if commanders:
        name = chosen.name if chosen.has_commander else None
    else:
        name = chosen.name if game is GAMES["magic"] and _may_be_for(chosen, deck) else None
    plain, game = _library(text, name, Notes(), commanders)
    deck = kept_marks.with_groups(old, plain)
    read = deckodds.deck(text, game=name, commander=commanders)
    # The first assumption is the deck's size, which the page shows anyway.
    remarks = [each for each in read.assumptions[1:] if not each.startswith("Unread text")]
    remarks += kept_marks.remarks_on(old, plain, deck, commanders)
    # Warnings that every answer repeats are left to it, since they change with the game.
    packed, again = _packed(deck, game), Notes()
    _library(unpack(packed), game.name, again)
    return packed, game, [each for each in read.warnings if each not in again.warnings] + remarks


def _marked(packed: str, game: Game) -> Deck:
    """The visitor's own deck. An example, or one that a link has damaged, has nothing to keep."""
    if packed and packed not in EXAMPLES:
        with suppress(InputError):
            return _library(unpack(packed), game.name if game.has_turns else None, Notes())[0]
    return Deck(())


def _may_be_for(game: Game, deck: Deck) -> bool:
    """A plain list shows no game, so only its size or Magic's cards overrule the one chosen."""
    if game.is_magic or not game.has_turns:
        return game.has_turns and deck.size in game.usual_sizes(0)
    names = [card.name for card in deck.cards]
    facts = real_facts(names, Lookup(Notes()), Reach.STORED, Notes())
    known = [each for each in facts if each]
    return 2 * len(known) <= len(names) and not any("basic" in each.types for each in known)


def _packed(deck: Deck, game: Game) -> str:
    """Checked, since a link that opened another deck would give a wrong number."""
    text = list_of(deck)
    again, _ = _library(text, game.name, Notes())
    before, after = ({(c.name, c.copies) for c in d.cards if c.copies} for d in (deck, again))
    if changed := before - after or after - before:
        name = min(changed)[0]
        raise InputError(f"{quoted(name)} cannot be kept in a link. Write it more plainly.", "deck")
    return pack(text)


def mark(packed: str, game: Game, action: str, names: Sequence[str], tag: str) -> tuple[str, Game]:
    """The deck with these cards grouped, ungrouped, or made its Basics or its commanders."""
    source = unpack(packed)
    deck, _ = _library(source, game.name, Notes())
    if action == "uncommander":
        deck = replace(deck, cards=merged((*deck.commanders, *deck.cards)), commanders=())
    elif not names:
        raise InputError("Tick some cards in the list first.", "tag")
    elif action == "commander":
        deck, game = _library(source, game.name if game.has_commander else None, Notes(), names)
    else:
        tag = "basic" if action == "basic" else _checked(tag)
        if not any(card.name in names for card in deck.cards):
            raise InputError("Only cards in the library can be in a group.", "tag")
        is_added = action != "ungroup"
        cards = [_tagged(c, tag, is_added) if c.name in names else c for c in deck.cards]
        deck = replace(deck, cards=tuple(cards))
    return _packed(deck, game), game


def _checked(tag: str) -> str:
    tag = " ".join(tag.strip().lstrip("#").split())
    is_plain = all(char.isalnum() or char in " -_'" for char in tag)
    if not (is_plain and tag[:1].isalnum() and len(tag) <= _LONGEST_TAG):
        raise InputError("Name the group with a word or two, such as ramp.", "tag")
    return tag


def _tagged(card: Card, tag: str, is_added: bool) -> Card:
    def others(tags: Sequence[str]) -> tuple[str, ...]:
        return tuple(each for each in tags if tag_key(key_of(each)) != tag_key(key_of(tag)))

    if is_added:
        is_new = others(card.all_tags) == card.all_tags
        return replace(card, tags=(*card.tags, tag)) if is_new else card
    return replace(card, tags=others(card.tags), headings=others(card.headings))
