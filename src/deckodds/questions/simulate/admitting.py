"""The limit on games, for a question that plays many runs."""

from deckodds.model import limits
from deckodds.model.errors import InputError
from deckodds.model.messages import CommandOnly, Message, QuestionName
from deckodds.model.supervision import SUPERVISOR


def admit_games(games: int, opening: str, advice: str, command: str) -> None:
    """The refusal starts with `opening`, such as "This search"."""
    sentence = f"{opening} may play {games:,} games in all"
    try:
        SUPERVISOR.get().admit({"games": games}, ["games"])
    except InputError:
        raise InputError(
            Message(
                "{}, and a server plays at most {:,}. {}{}.",
                sentence,
                limits.GAMES_OVER_HTTP,
                advice,
                CommandOnly(", or use the command {}", QuestionName(command)),
            ),
            "games",
        ) from None
    if games > limits.GAMES:
        raise InputError(
            Message("{}; the limit is {:,}. {}.", sentence, limits.GAMES, advice), "games"
        )
