"""What `sources` and `lands` share: a library of unnamed cards, drawn with no mulligans."""

from deckodds.cards.data.lookup import Lookup
from deckodds.model.deck import Deck
from deckodds.model.errors import InputError
from deckodds.model.games import Game
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted
from deckodds.questions.library import build_library, describe_library
from deckodds.questions.options import GameOptions
from deckodds.questions.setting import describe_turns, rules_of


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
