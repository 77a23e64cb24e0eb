"""The options that set a question's scene, and the form in which any request hands them over."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator, Field

from deckodds.model import limits
from deckodds.questions.options import DeckOptions, Number, Percent
from deckodds.questions.question import Help

Turn = Annotated[int, Field(ge=0, le=limits.TURN)]
MainTurn = Annotated[
    Turn | None,
    Help(
        "The deadline of terms that have none. Default: the query's latest, else 0, the "
        "opening hand.",
        "T",
        label="By turn",
    ),
]
ExtraDraws = Annotated[Number, Help("More cards drawn by turn T.", label="Extra cards drawn")]
Looks = Annotated[
    Number, Help("More cards looked at by turn T, counted as drawn.", label="Cards looked at")
]
Taken = Annotated[Number, Help("Mulligans that you have taken.", label="Mulligans taken")]
Gone = Annotated[str | None, Help("Cards out of the library that do not count.", "CARDS")]


USUALLY_PAID = 50


def _as_turns(value: object) -> object:
    """One turn, several, or text such as "2, 4"."""
    given = value if isinstance(value, list | tuple) else [] if value is None else [value]
    return [
        turn for each in given for turn in (each.split(",") if isinstance(each, str) else [each])
    ]


_Turns = Annotated[
    Sequence[Annotated[int, Field(ge=1, le=limits.TURN)]],
    Field(max_length=limits.LIBRARY),
    BeforeValidator(_as_turns),
]


@dataclass(frozen=True, kw_only=True)
class GoalOptions(DeckOptions):
    """For questions about a goal: its deadline, the mulligans, and the cards that are known."""

    turn: MainTurn = None
    draws: Annotated[Number | None, Help("Instead of a hand and turns: N cards off the top.")] = (
        None
    )
    extra_draws: ExtraDraws = 0
    looks: Looks = 0
    mulligans: Taken = 0
    keep: Annotated[
        str | None,
        Help("Mulligan until the hand meets this rule.", "QUERY", label="Keep a hand with"),
    ] = None
    max_mulligans: Annotated[
        Number | None,
        Help(
            "With --keep, the most mulligans. Default: 2, if the game allows so many.",
            label="Most mulligans",
        ),
    ] = None
    holding: Annotated[
        str | None,
        Help('Cards you hold, as in "1 A, 2 B". Without --draws, the opening hand.', "CARDS"),
    ] = None
    gone: Gone = None
    given: Annotated[str | None, Help("The chance on condition that this holds.", "QUERY")] = None


@dataclass(frozen=True, kw_only=True)
class TargetOptions:
    """For questions that give one deck's chance: what to hold it against."""

    target: Annotated[
        Percent,
        Help("The percent that the copies needed should reach.", "P", label="Target chance, %"),
    ] = 90
    compare: Annotated[
        str | None,
        Help(
            'The same question with changes, as in "+2 A, -1 B".', "CHANGES", label="Compare with"
        ),
    ] = None


@dataclass(frozen=True, kw_only=True)
class OpponentOptions:
    """What the opponent does to you in a game that is played."""

    destroy_land_on: Annotated[
        _Turns,
        Help(
            "The opponent destroys the land that you need most on this turn.",
            "T",
            label="Destroys a land on turn",
        ),
    ] = ()
    discard_on: Annotated[
        _Turns,
        Help(
            "You discard the nonland card that you need most on this turn.",
            "T",
            label="Makes you discard on turn",
        ),
    ] = ()


@dataclass(frozen=True, kw_only=True)
class ScenarioRequest(OpponentOptions, GoalOptions):
    """All that `situation_of` reads. Each question fills in the part that it has options for."""

    query: str = ""
    compare: str | None = None
    opponents_pay: float = USUALLY_PAID
