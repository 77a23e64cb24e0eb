"""What `sources` and `lands` share: a library of unnamed cards, drawn with no mulligans."""

from deckodds.cards.data.lookup import Lookup
from deckodds.model.deck import Deck
from deckodds.model.errors import CardDataError, InputError
from deckodds.model.games import Game
from deckodds.model.messages import CommandOnly, Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted
from deckodds.questions.options import CardOptions, GameOptions
from deckodds.questions.scenario.card_finder import data_for, finder_for
from deckodds.questions.scenario.library import build_library, rules_of
from deckodds.questions.scenario.notes import describe_library, describe_turns


def plain_draws(options: GameOptions, last_turn: int, notes: Notes) -> tuple[Game, Deck, range]:
    """The rules, the library, and the turns up to `last_turn` that it lasts."""
    deck, game = build_library(options.deck, None, options, Lookup(notes), notes)
    game = rules_of(game, options, None, notes)
    if not game.has_turns:
        raise InputError(Message("{} has no turns. Try {deckodds outs}.", game.title), "game")
    room = deck.size - game.set_aside
    turns = [t for t in range(1, last_turn + 1) if game.seen_by(t, options.on_the_draw) <= room]
    if not turns:
        needed = game.seen_by(1, options.on_the_draw) + game.set_aside
        raise InputError(
            f"Turn 1 takes {counted(needed, 'card')}, but the deck has only {deck.size}.", "size"
        )
    describe_library(deck, game, notes)
    notes.assume(describe_turns(game))
    notes.assume("No mulligans, and no card draws or searches for another.")
    return game, deck, range(1, len(turns) + 1)


def land_count(deck: Deck, game: Game, way_out: str, notes: Notes) -> int:
    """The lands in a list. A refusal ends with `way_out`, another way to give the number."""
    data = data_for(deck, game, CardOptions(), Lookup(notes), notes)
    try:
        places = finder_for(deck, data, CardOptions(), notes, is_whole=True).lands().members
    except CardDataError:
        raise CardDataError(
            Message(
                "The list's lands cannot be counted, since some of its cards have no card data. "
                "{}{}.",
                way_out,
                CommandOnly(", or see which they are with {deckodds deck}"),
            ),
            "lands",
        ) from None
    lands = sum(deck.cards[place].copies for place in places)
    if not lands:
        raise InputError(Message("No card in the list is a land. {}.", way_out), "lands")
    return lands
