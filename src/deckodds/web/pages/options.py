"""The fields that most pages have, as a question's options."""

from typing import Any

from deckodds.model import limits
from deckodds.web.pages.decks import OpenDeck
from deckodds.web.pages.form import Form

Options = dict[str, Any]


def table_options(form: Form, deck: OpenDeck | None) -> Options:
    """The game, the deck's size and who starts. The blanks show what they stand for."""
    game = form.game
    form.filled["size"] = str(deck.finder.deck.size if deck else game.deck)
    form.filled["hand_size"] = str(game.hand_size(form.on_the_draw))
    form.filled["players"] = str(game.players)
    return {
        "game": game.name,
        "size": form.number("size", 1),
        "on_the_draw": (form.on_the_draw and game.has_turns) or None,
        "hand_size": form.number("hand_size"),
        "players": form.number("players", 1),
    }


def turn_in(form: Form, field: str) -> int | None:
    """Poker's form shows no turns."""
    return form.number(field, 0, limits.TURN) if form.game.has_turns else None


def deadline(turn: int | None) -> str:
    return "" if turn is None else f" by turn {turn}" if turn else " in opening hand"


def blanks_option(form: Form) -> Options:
    """Whether a list's cards with no card data count as blanks."""
    return given({"allow_unknown": form.ticked("unknown") or None})


def given(options: Options) -> Options:
    """Without those left blank, which the command shown should not have."""
    return {name: value for name, value in options.items() if value not in (None, "")}
