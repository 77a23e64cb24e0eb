"""The library that a question is about, and the game that it is for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from deckodds.cards.data.lookup import Lookup
from deckodds.model import limits
from deckodds.model.card_data import Reach
from deckodds.model.deck import Card, Deck, merged, total
from deckodds.model.errors import InputError
from deckodds.model.games import GAMES, Game, Mulligan, game_named
from deckodds.model.messages import CommandOnly, Hint, Message, OptionValue
from deckodds.model.names import key_of
from deckodds.model.notes import Notes
from deckodds.model.poker import PLAYING_CARDS
from deckodds.model.words import counted, listed
from deckodds.query.copies import parse_copies
from deckodds.questions.options import DeckOptions, ListOptions, TableOptions
from deckodds.questions.scenario.commanders import (
    follow_hunch,
    is_basic_land,
    is_commander_sized,
    with_commander,
)

_BRAWL_SIZES = range(50, 70)


def build_library(
    decklist: Path | str | None,
    copies: str | None,
    options: ListOptions,
    lookup: Lookup,
    notes: Notes,
) -> tuple[Deck, Game]:
    """The deck and its game. With neither a list nor copies, every card is unnamed."""
    game = None if options.game is None else game_named(options.game)
    if game is GAMES["poker"]:
        if decklist is not None or copies is not None or options.commander:
            raise InputError(
                Message(
                    "Poker's deck is built in, so leave out {deck}, {copies} and {commander}. Its "
                    "cards are Ah, Td, 2c and so on, with tags such as ace and hearts."
                ),
                "game",
            )
        deck = Deck(PLAYING_CARDS)
    elif decklist is not None and copies is not None:
        raise InputError(
            Message(
                "Give {deck} or {copies}, not both: a decklist is the whole deck. To try other "
                "counts use {compare}{}; to tag cards use {group}.",
                CommandOnly(' "+2 A"'),
            ),
            "copies",
        )
    elif decklist is not None:
        deck = _read(decklist, game, lookup, notes)
    else:
        deck = Deck(() if copies is None else _pieces(copies, notes))
    is_whole = decklist is not None
    if deck.size > limits.LIBRARY + len(options.commander):
        raise _past_the_limit(deck.size, "deck" if is_whole else "copies")
    for name in options.commander:
        deck = with_commander(deck, name, notes, is_whole=is_whole)
    if deck.hunch and not deck.commanders and (game is None or game.has_commander):
        deck = follow_hunch(deck, deck.hunch, lookup, notes)
    if (
        game is None
        and is_whole
        and not (deck.game or deck.commanders)
        and is_commander_sized(deck)
    ):
        game = GAMES["commander"]
        notes.warn(
            Message(
                "{} single cards look like a Commander deck, and are taken as one, but no "
                "commander is marked. Name it with {commander}, or give another {game}.",
                deck.size,
            )
        )
    if game is None and is_whole and options.size is None and _is_limited(deck, lookup):
        game = GAMES["limited"]
    game = game or _game_shown(deck, is_whole=is_whole)
    if game.has_own_cards and deck.cards:
        deck, game = _with_card_data(deck, game, lookup.for_game(game), notes, is_whole=is_whole)
    unnamed = _unnamed(deck, game, options.size, notes, is_whole=is_whole)
    return replace(deck, unnamed=unnamed, game=game.name), game


def _read(decklist: Path | str, game: Game | None, lookup: Lookup, notes: Notes) -> Deck:
    from deckodds.decklists.read import read_deck  # only a list pays for its readers

    if game and not game.is_magic:
        return read_deck(decklist, notes, lambda _name: None, game.name)
    anywhere = partial(lookup.is_card, reach=Reach.NETWORK)
    return read_deck(decklist, notes, lookup.is_card, game.name if game else None, anywhere)


def _with_card_data(
    deck: Deck, game: Game, lookup: Lookup, notes: Notes, *, is_whole: bool
) -> tuple[Deck, Game]:
    from deckodds.cards.deal_rules import rules_for  # Magic needs neither
    from deckodds.cards.identities import identified

    deck = identified(deck, game, lookup, notes, is_whole=is_whole)
    return deck, rules_for(deck, game, lookup, notes)


def _is_limited(deck: Deck, lookup: Lookup) -> bool:
    """Yu-Gi-Oh has forty cards too, so a basic land or most of the names must be Magic's."""
    if deck.game or deck.commanders or deck.size != GAMES["limited"].deck:
        return False
    known = [card for card in deck.cards if lookup.is_card(card.name)]
    return 2 * len(known) > len(deck.cards) or any(map(is_basic_land, known))


def _pieces(copies: str, notes: Notes) -> tuple[Card, ...]:
    entries = parse_copies(copies, "copies", notes)
    cards = merged(entries)
    if len(cards) < len(entries):
        tags = {key_of(card.name): set(card.tags) for card in cards}
        for entry in entries:
            if set(entry.tags) != tags[key_of(entry.name)]:
                notes.warn(
                    f"{entry.name} is listed with different tags; all its copies have them all. "
                    "To tag only some, give those another name."
                )
    return cards


def _game_shown(deck: Deck, *, is_whole: bool) -> Game:
    if deck.game:
        return GAMES[deck.game]
    if deck.commanders:
        return GAMES["brawl" if is_whole and deck.size in _BRAWL_SIZES else "commander"]
    return GAMES["magic"]


def _unnamed(deck: Deck, game: Game, size: int | None, notes: Notes, *, is_whole: bool) -> int:
    """How many unnamed cards fill the library to its size."""
    named = total(deck.cards)
    usual = game.usual_sizes(len(deck.commanders))
    if named > limits.LIBRARY:
        raise _past_the_limit(named, "deck" if is_whole else "copies")
    if size is None and is_whole:
        if not named:
            raise InputError("The list's library is empty. Check its headings.", "deck")
        if named not in usual:
            notes.warn(_wrong_size(deck, game, usual))
        return deck.unnamed
    wanted = size or (named if named in usual and game.has_commander else usual[0])
    if named > wanted:
        raise InputError(
            Message(
                "There are {:,} named cards, but the library holds only {:,}{}. Name fewer, or {}.",
                named,
                wanted,
                "" if size else f" in {game.title}",
                OptionValue("size", named),
            ),
            "size" if size else "copies",
        )
    return wanted - named


def _wrong_size(deck: Deck, game: Game, usual: Sequence[int]) -> str:
    sizes = f"{usual[0]} to {usual[-1]}" if len(usual) > 2 else listed(list(map(str, usual)), "or")
    if game.is_magic and not deck.commanders and deck.size >= 98:
        advice = Message("If one of them is your commander, name it with {commander}.")
    elif game.name == "magic" and deck.size == GAMES["limited"].deck:
        advice = Message(
            "If it is for another game, say which{}.", CommandOnly(", as in {game} limited")
        )
    else:
        advice = Message(
            "Check what was read{}, or change {game} or {size}.",
            CommandOnly(" with {deckodds deck}"),
        )
    return Message(
        "The library has {}, where {} has {}. {}",
        counted(deck.size, "card"),
        game.title,
        sizes,
        advice,
    )


def _past_the_limit(size: int, field: str) -> InputError:
    return InputError(f"The library has {size:,} cards; the limit is {limits.LIBRARY:,}.", field)


def library_of(options: DeckOptions, lookup: Lookup, notes: Notes) -> tuple[Deck, Game]:
    deck, game = build_library(options.deck, options.copies, options, lookup, notes)
    if not deck.cards and options.deck is None and options.copies is None:
        raise InputError(
            Message(
                "There is no deck. {}, or name the cards that matter{}.",
                Hint("give_list"),
                CommandOnly(', as in {copies} "4 A, 4 B"'),
            ),
            "deck",
        )
    if game.name == "onepiece":
        from deckodds.cards.deal_rules import with_starting_stage

        deck = with_starting_stage(deck, lookup.for_game(game), notes)
    return deck, rules_of(game, options, options.free_mulligan, notes)


def rules_of(game: Game, table: TableOptions, free_mulligan: bool | None, notes: Notes) -> Game:
    if table.players is not None and not game.is_magic:
        notes.warn(Message("{players} changes nothing in {}.", game.title))
    if free_mulligan is not None and game.mulligan is not Mulligan.LONDON:
        notes.warn(f"No mulligan costs a card in {game.title}, so a free one changes nothing.")
    return game.with_table_rules(table.hand_size, table.players, free_mulligan)
