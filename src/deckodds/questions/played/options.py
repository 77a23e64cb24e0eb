"""The options of the questions that play games."""

import secrets
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator, Field

from deckodds.model import limits
from deckodds.questions.options import PercentOrZero
from deckodds.questions.question import Help
from deckodds.questions.scenario.request import USUALLY_PAID, GoalOptions, OpponentOptions

USUAL_TURNS, USUAL_GAMES = 8, 20_000


def _as_digits(value: object) -> object:
    """The number without its commas, since answers print 20,000 and people type it so."""
    groups = value.split(",") if isinstance(value, str) else []
    return "".join(groups) if groups[1:] and all(len(g) == 3 for g in groups[1:]) else value


Games = Annotated[int, Field(ge=1, le=limits.GAMES), BeforeValidator(_as_digits)]

Traces = Annotated[int, Field(ge=0, le=limits.TRACES)]


@dataclass(frozen=True, kw_only=True)
class PlayOptions:
    """How the games are played. Each request words `games` again, to give its own default."""

    games: Games | None = None
    seed: Annotated[
        Annotated[int, Field(ge=0, le=limits.SEED)] | None,
        Help(
            "The same seed gives the same games. Default: a new one, which the answer gives.",
            label="Seed",
        ),
    ] = None
    opponents_pay: Annotated[
        PercentOrZero,
        Help(
            "The percent of taxes, such as Rhystic Study's, that opponents pay.",
            "P",
            label="Opponents pay taxes, %",
        ),
    ] = USUALLY_PAID
    cards: Annotated[bool, Help("Print the whole table of cards. The JSON always has it.")] = False
    careful: Annotated[
        bool,
        Help(
            "Practise the deck for longer, and search more widely. Slower.", label="Practise longer"
        ),
    ] = False
    threads: Annotated[
        Annotated[int, Field(ge=1, le=limits.THREADS)] | None,
        Help("Threads to play on; the answer is the same. Default: one for each core."),
    ] = None


@dataclass(frozen=True, kw_only=True)
class TempoOptions:
    """For questions that can play whole games for tempo, in place of a goal."""

    turns: Annotated[
        Annotated[int, Field(ge=1, le=limits.TEMPO_TURNS)] | None,
        Help(f"With no goal, the turns of a whole game. Default: {USUAL_TURNS}.", label="Turns"),
    ] = None


@dataclass(frozen=True, kw_only=True)
class PlayedGoalOptions(OpponentOptions, GoalOptions):
    """For questions about a goal that can be played for."""

    keep: Annotated[
        str | None,
        Help('Mulligan until the hand meets this rule; "best" leaves it to the player.', "QUERY"),
    ] = None


def seed_or_new(seed: int | None) -> int:
    """The seed given, or a new one that is short enough to type again."""
    return secrets.randbelow(1_000_000) if seed is None else seed
