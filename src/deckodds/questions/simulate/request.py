"""The options of `simulate`."""

import secrets
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from pydantic import BeforeValidator, Field

from deckodds.model import limits
from deckodds.questions.chance.request import ChanceRequest
from deckodds.questions.options import PercentOrZero
from deckodds.questions.question import Help

USUALLY_PAID = 50


def _as_turns(value: object) -> object:
    """One turn, several, or text such as "2, 4"."""
    given = value if isinstance(value, list | tuple) else [] if value is None else [value]
    return [
        turn for each in given for turn in (each.split(",") if isinstance(each, str) else [each])
    ]


def _as_digits(value: object) -> object:
    """The answer prints 20,000, so people type it so."""
    groups = value.split(",") if isinstance(value, str) else []
    return "".join(groups) if groups[1:] and all(len(g) == 3 for g in groups[1:]) else value


Turns = Annotated[
    Sequence[Annotated[int, Field(ge=1, le=limits.TURN)]],
    Field(max_length=limits.LIBRARY),
    BeforeValidator(_as_turns),
]
Games = Annotated[int, Field(ge=1, le=limits.GAMES), BeforeValidator(_as_digits)]
Seed = Annotated[
    Annotated[int, Field(ge=0, le=limits.SEED)] | None,
    Help(
        "The same seed gives the same games. Default: a new one, which the answer gives.",
        label="Seed",
    ),
]
Careful = Annotated[
    bool,
    Help("Practise the deck for longer, and search more widely. Slower.", label="Practise longer"),
]
OpponentsPay = Annotated[
    PercentOrZero,
    Help(
        "The percent of taxes, such as Rhystic Study's, that opponents pay.",
        "P",
        label="Opponents pay taxes, %",
    ),
]
ShowCards = Annotated[bool, Help("Print the whole table of cards. The JSON always has it.")]
Threads = Annotated[
    Annotated[int, Field(ge=1, le=limits.THREADS)] | None,
    Help("Threads to play on; the answer is the same. Default: one for each core."),
]


def seed_or_new(seed: int | None) -> int:
    """A new one is short enough to type again."""
    return secrets.randbelow(1_000_000) if seed is None else seed


@dataclass(frozen=True)
class SimulateRequest(ChanceRequest):
    query: Annotated[str, Help('What you want to do, as in "cast Karn Liberated by turn 3".')]
    _: KW_ONLY
    keep: Annotated[
        str | None,
        Help('Mulligan until the hand meets this rule; "best" leaves it to the player.', "QUERY"),
    ] = None
    games: Annotated[Games, Help("How many games to play.", label="Games to play")] = 20_000
    seed: Seed = None
    destroy_land_on: Annotated[
        Turns,
        Help(
            "The opponent destroys the land that you need most on this turn.",
            "T",
            label="Destroys a land on turn",
        ),
    ] = ()
    discard_on: Annotated[
        Turns,
        Help(
            "You discard the nonland card that you need most on this turn.",
            "T",
            label="Makes you discard on turn",
        ),
    ] = ()
    opponents_pay: OpponentsPay = USUALLY_PAID
    trace: Annotated[int, Field(ge=0, le=limits.TRACES), Help("Print N games turn by turn.")] = 0
    cards: ShowCards = False
    careful: Careful = False
    threads: Threads = None
