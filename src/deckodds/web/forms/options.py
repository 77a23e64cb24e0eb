"""The fields that most pages have, as a question's options."""

from typing import Any

from deckodds.model import limits
from deckodds.model.games import Game
from deckodds.model.terms import WITH_RESOURCES
from deckodds.questions.played.options import seed_or_new
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form

Options = dict[str, Any]

SEED = 1
TEMPO = (
    "Tempo adds up the mana of the spells that you cast, and counts it again on each later turn. "
    "More is better. It compares hands or versions of one deck, not one deck with another."
)
RULE_NOTE = (
    "The rule sums up what the simulator's player does. “Kept” is the share of hands that it "
    "keeps, and “Player agrees” is how often the two do the same."
)


def table_options(form: Form, deck: OpenDeck | None) -> Options:
    """The game, the deck's size and who starts. The blanks show what they stand for."""
    game = deck.game if deck else form.game
    form.filled["size"] = str(deck.finder.deck.size if deck else game.deck)
    form.filled["hand_size"] = str(game.hand_size(form.on_the_draw))
    form.filled["players"] = str(game.players)
    return {
        "game": game.name,
        "size": form.option("size"),
        "on_the_draw": (form.on_the_draw and game.has_turns) or None,
        "hand_size": form.option("hand_size"),
        "players": form.option("players"),
    }


def has_tempo(game: Game) -> bool:
    """Whether its cards have costs, so that whole games can be scored."""
    return game.is_magic or game.name in WITH_RESOURCES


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


def game_options(form: Form, games: int | None) -> Options:
    """The seed is never left to chance, so that a link gives the same estimate."""
    seed = form.option("seed")
    return {
        "games": form.option("games") or games,
        "seed": SEED if seed is None else seed,
        "opponents_pay": form.option("opponents_pay"),
    }


def new_seed() -> str:
    return str(seed_or_new(None))


def reshuffle(form: Form, deck: OpenDeck | None, action: str) -> None:
    if action == "shuffle":
        form.values["seed"] = new_seed()
