"""What the pages that play games share."""

from deckodds.model import limits
from deckodds.questions.simulate.request import seed_or_new
from deckodds.web.pages.decks import OpenDeck
from deckodds.web.pages.form import Form
from deckodds.web.pages.options import Options

SEED = 1
TEMPO = (
    "Tempo adds up the mana of the spells that you cast, and counts it again on each later turn. "
    "More is better. It compares hands or versions of one deck, not one deck with another."
)
RULE_NOTE = (
    "The rule sums up what the simulator's player does. “Kept” is the share of hands that it "
    "keeps, and “As the player” is how often the two agree."
)


def game_options(form: Form, games: int | None) -> Options:
    """The seed is never left to chance, so that a link gives the same estimate."""
    seed = form.number("seed", 0, limits.SEED)
    return {
        "games": form.number("games", 1, limits.GAMES_OVER_HTTP) or games,
        "seed": SEED if seed is None else seed,
        "opponents_pay": form.number("opponents_pay", 0, 100),
    }


def new_seed() -> str:
    return str(seed_or_new(None))


def reshuffle(form: Form, deck: OpenDeck | None, action: str) -> None:
    if action == "shuffle":
        form.values["seed"] = new_seed()
