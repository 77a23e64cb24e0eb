"""The deck with its facts and tags, and the rules at this table."""

from dataclasses import replace

from deckodds.cards.data.lookup import Lookup
from deckodds.cards.deck_data import DeckData
from deckodds.decklists.files import text_of
from deckodds.model.card_data import CardData, Reach
from deckodds.model.deck import Deck
from deckodds.model.errors import InputError
from deckodds.model.games import Game, Mulligan
from deckodds.model.messages import CommandOnly, Hint, Message
from deckodds.model.names import did_you_mean, faces_of, key_of, tag_key
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed, quoted
from deckodds.query.finder import Finder, Unknown
from deckodds.query.parser import parse_cards
from deckodds.questions.library import build_library
from deckodds.questions.options import CardOptions, DeckOptions, TableOptions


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


def describe_set_aside(game: Game, notes: Notes) -> None:
    if game.prizes:
        notes.assume(f"{game.prizes} prizes are set aside unseen, and none is taken.")
    if game.life:
        notes.assume(
            f"The leader's {game.life} Life cards leave the deck unseen after the mulligan, and "
            "none is taken."
        )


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
    """Finds cards in the deck, which gains the user's groups."""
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
