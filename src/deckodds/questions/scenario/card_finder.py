"""The card data and the finder for a deck, with the user's own cards and groups."""

from dataclasses import replace

from deckodds.cards.data.lookup import Lookup
from deckodds.cards.deck_data import DeckData
from deckodds.decklists.files import text_of
from deckodds.model.card_data import CardData, Reach
from deckodds.model.deck import Deck
from deckodds.model.errors import InputError
from deckodds.model.games import Game
from deckodds.model.names import did_you_mean, faces_of, key_of, tag_key
from deckodds.model.notes import Notes
from deckodds.model.words import listed, quoted
from deckodds.query.finder import Finder, Unknown
from deckodds.query.parser import parse_cards
from deckodds.questions.options import CardOptions


def data_for(
    deck: Deck, game: Game, options: CardOptions, lookup: Lookup, notes: Notes
) -> DeckData:
    custom = {}
    if options.custom is not None:
        from deckodds.cards.custom import OtherGame, read_custom  # few questions need TOML

        magic = lookup if game.is_magic else None
        other = None
        if game.has_own_cards:
            real = DeckData(deck, game, {}, lookup, notes)
            types = [facts.types for facts in real.facts(Reach.STORED) if facts]
            other = OtherGame(game.name, real.real_card, frozenset[str]().union(*types))
        custom = read_custom(text_of(options.custom, "custom"), notes, magic, other)
    if custom:
        _warn_of_unused(list(custom), deck, notes)
    return DeckData(deck, game, custom, lookup, notes)


def finder_for(
    deck: Deck, data: CardData, options: CardOptions, notes: Notes, *, is_whole: bool
) -> Finder:
    """A finder of the deck's cards. Its deck has the tags of the user's groups."""
    unknown = Unknown.REFUSED if is_whole else Unknown.LABEL
    unknown = Unknown.BLANK if options.allow_unknown else unknown
    finder = Finder(deck, data, notes, unknown)
    for group in options.group:
        finder = Finder(_with_group(finder, group), data, notes, unknown)
    return finder


def _warn_of_unused(custom_names: list[str], deck: Deck, notes: Notes) -> None:
    cards = (*deck.cards, *deck.commanders, *deck.sideboard, *deck.outside)
    names = [name for card in cards for name in (card.name, *card.aliases)]
    keys = {key for name in names for key in (key_of(name), *faces_of(key_of(name))[:1])}
    unused = [name for name in custom_names if key_of(name) not in keys]
    if unused:
        notes.warn(
            f"Custom cards that are not in the deck: {listed(list(map(quoted, unused)))}."
            + did_you_mean(unused[0], names)
        )


def _with_group(finder: Finder, group: str) -> Deck:
    deck = finder.deck
    tag, equals, members = group.partition("=")
    tag = tag.strip().lstrip("#").strip('"')
    if not equals or not tag_key(key_of(tag)) or "[" in tag:
        raise InputError(
            f'{quoted(group)} is no group. Write one as in "ramp=[Sol Ring, Cultivate]".', "group"
        )
    chosen = parse_cards(members.strip(), finder, "group").members
    cards = [
        replace(card, tags=(*card.tags, tag)) if place in chosen and tag not in card.tags else card
        for place, card in enumerate(deck.cards)
    ]
    return replace(deck, cards=tuple(cards))
