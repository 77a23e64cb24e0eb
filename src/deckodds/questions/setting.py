"""The deck with its facts and tags, and the rules at this table."""

from dataclasses import replace

from deckodds.cards.built_in import BASIC_LANDS, PIECES
from deckodds.cards.custom import read_custom
from deckodds.decklists.files import text_of
from deckodds.model.deck import Card, Deck, Facts
from deckodds.model.errors import InputError
from deckodds.model.games import Game, Mulligan
from deckodds.model.names import did_you_mean, faces_of, key_of, tag_key
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed, quoted
from deckodds.query.finder import Finder
from deckodds.query.parser import parse_cards
from deckodds.questions.library import build_library
from deckodds.questions.options import CardOptions, DeckOptions, TableOptions


def library_of(options: DeckOptions, notes: Notes) -> tuple[Deck, Game]:
    deck, game = build_library(options.deck, options.copies, options, notes)
    if not deck.cards and options.deck is None and options.copies is None:
        raise InputError(
            "There is no deck. Give a list with --deck FILE, or the cards that matter, as in "
            '--copies "4 A, 4 B".',
            "deck",
        )
    return deck, rules_of(game, options, options.free_mulligan, notes)


def rules_of(game: Game, table: TableOptions, free_mulligan: bool | None, notes: Notes) -> Game:
    if table.players is not None and not game.is_magic:
        notes.warn(f"--players changes nothing in {game.title}.")
    if free_mulligan is not None and game.mulligan is not Mulligan.LONDON:
        notes.warn(f"No mulligan costs a card in {game.title}, so a free one changes nothing.")
    return game.with_table_rules(table.hand_size, table.players, free_mulligan)


def describe_turns(game: Game) -> str:
    match game.first_draws, game.second_draws:
        case True, _:
            first = "everyone draws on turn 1"
        case False, True:
            first = "the first player does not draw on turn 1"
        case _:
            first = "nobody draws on turn 1"
    hand = f"{game.hand}" + (f" ({game.hand_size(True)} going second)" * game.second_hand_bonus)
    players = f"with {game.players} players " if game.is_magic and game.players != 2 else ""
    return (
        f"An opening hand of {hand}, then {counted(game.draws_a_turn, 'card')} a turn; "
        f"{players}{first}."
    )


def finder_for(
    deck: Deck, game: Game, options: CardOptions, notes: Notes, *, is_whole: bool
) -> Finder:
    """Looks cards up in the deck, which gains what is known of them and the user's groups."""
    deck = _with_facts(deck, game, options, notes)
    blanks = options.allow_unknown or not is_whole
    for group in options.group:
        deck = _with_group(deck, group, notes, unknown_is_blank=blanks)
    return Finder(deck, notes, unknown_is_blank=blanks)


def _with_facts(deck: Deck, game: Game, options: CardOptions, notes: Notes) -> Deck:
    known = PIECES | BASIC_LANDS if game.is_magic else dict(PIECES)
    if options.custom is not None:
        custom = read_custom(text_of(options.custom, "custom"))
        known |= {key_of(name): facts for name, facts in custom.items()}
        _warn_of_unused(list(custom), deck, notes)

    def facts_of(card: Card) -> Facts | None:
        key = key_of(card.name)
        return known.get(key) or next(filter(None, map(known.get, faces_of(key)[:1])), None)

    cards = [
        replace(card, facts=facts) if (facts := facts_of(card)) else card for card in deck.cards
    ]
    return replace(deck, cards=tuple(cards))


def _warn_of_unused(custom_names: list[str], deck: Deck, notes: Notes) -> None:
    names = [card.name for card in (*deck.cards, *deck.commanders, *deck.sideboard)]
    keys = {key for name in names for key in (key_of(name), *faces_of(key_of(name))[:1])}
    unused = [name for name in custom_names if key_of(name) not in keys]
    if unused:
        notes.warn(
            f"Custom cards that are not in the deck: {listed(list(map(quoted, unused)))}."
            + did_you_mean(unused[0], names)
        )


def _with_group(deck: Deck, group: str, notes: Notes, *, unknown_is_blank: bool) -> Deck:
    tag, equals, members = group.partition("=")
    tag = tag.strip().lstrip("#").strip('"')
    if not equals or not tag_key(key_of(tag)) or "[" in tag:
        raise InputError(
            f'{quoted(group)} is no group. Write one as in "ramp=[Sol Ring, Cultivate]".', "group"
        )
    finder = Finder(deck, notes, unknown_is_blank=unknown_is_blank)
    chosen = parse_cards(members.strip(), finder, "group").members
    cards = [
        replace(card, tags=(*card.tags, tag)) if place in chosen and tag not in card.tags else card
        for place, card in enumerate(deck.cards)
    ]
    return replace(deck, cards=tuple(cards))
