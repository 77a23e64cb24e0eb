"""How much a question plays: the player's effort, and the limit on games."""

from deckodds.model import limits
from deckodds.model.errors import InputError
from deckodds.model.messages import CommandOnly, Message, QuestionName
from deckodds.model.supervision import SUPERVISOR
from deckodds.questions.played.options import PlayOptions
from deckodds.sim.practice import CAREFUL, USUAL, Effort


def effort_of(options: PlayOptions) -> Effort:
    return CAREFUL if options.careful else USUAL


def admit_games(games: int, opening: str, advice: str, command: str) -> None:
    """Refuses so many games in all if they pass a limit.

    The refusal starts with `opening`, such as "This search", and ends with `advice`.
    """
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
