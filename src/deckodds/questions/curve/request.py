"""The options of `curve`."""

from dataclasses import dataclass
from typing import Annotated

from deckodds.questions.options import DeckOptions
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
    games: Annotated[Games, Help("How many games to play for each mana cost.")] = 5_000
    seed: Seed = None
    opponents_pay: OpponentsPay = USUALLY_PAID
    cards: ShowCards = False
    careful: Careful = False
    threads: Threads = None
