"""The options of `chance`."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from pydantic import Field

from deckodds.model import limits
from deckodds.questions.options import DeckOptions, Number, Percent
from deckodds.questions.question import Help

Turn = Annotated[int, Field(ge=0, le=limits.TURN)]
Query = Annotated[str, Help('What you want to have, as in "A and 2 land by turn 3".')]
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


@dataclass(frozen=True)
class ChanceRequest(DeckOptions):
    query: Query
    _: KW_ONLY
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
