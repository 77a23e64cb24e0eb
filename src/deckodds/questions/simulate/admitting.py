"""The limit on games, for a question that plays many runs."""

from deckodds.model import limits
from deckodds.model.errors import InputError
from deckodds.model.supervision import SUPERVISOR


def admit_games(games: int, opening: str, advice: str, command: str) -> None:
    """The refusal starts with `opening`, such as "This search"."""
    sentence = f"{opening} may play {games:,} games in all"
    try:
        SUPERVISOR.get().admit({"games": games}, ["games"])
    except InputError:
        raise InputError(
            f"{sentence}, and a server plays at most {limits.GAMES_OVER_HTTP:,}. {advice}, or "
            f"use the command `deckodds {command}`.",
            "games",
        ) from None
    if games > limits.GAMES:
        raise InputError(f"{sentence}; the limit is {limits.GAMES:,}. {advice}.", "games")
