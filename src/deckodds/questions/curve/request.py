"""The options of `curve`."""

from dataclasses import dataclass
from typing import Annotated

from deckodds.questions.chance.request import Taken
from deckodds.questions.options import DeckOptions, Number
from deckodds.questions.question import Help
from deckodds.questions.simulate.request import (
    USUALLY_PAID,
    Careful,
    Games,
    OpponentsPay,
    Seed,
    ShowCards,
    Threads,
)


@dataclass(frozen=True, kw_only=True)
class CurveRequest(DeckOptions):
    mulligans: Taken = 0
    keep: Annotated[
        str | None,
        Help('Mulligan until the hand meets this rule; "best" is as in a whole game.', "QUERY"),
    ] = None
    max_mulligans: Annotated[
        Number | None, Help('With --keep, the most mulligans. Default: 2; for "best", any number.')
    ] = None
    compare: Annotated[
        str | None, Help('The deck with changes too, as in "+2 Island, -2 Forest".', "CHANGES")
    ] = None
    games: Annotated[
        Games | None,
        Help("How many games to play for each mana cost. Default: 5,000, or fewer for many costs."),
    ] = None
    seed: Seed = None
    opponents_pay: OpponentsPay = USUALLY_PAID
    cards: ShowCards = False
    careful: Careful = False
    threads: Threads = None
