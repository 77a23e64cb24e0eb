"""What the questions that play for tempo share: their options, their setting and their words."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Annotated, Any

from pydantic import Field

from deckodds.model import limits
from deckodds.model.deck import Card
from deckodds.model.notes import Notes
from deckodds.model.terms import WITH_RESOURCES
from deckodds.questions.chance.situation import Situation, situation_of
from deckodds.questions.mulligan_rules import BEST
from deckodds.questions.options import DeckOptions
from deckodds.questions.question import Help
from deckodds.questions.simulate.request import (
    USUALLY_PAID,
    Careful,
    OpponentsPay,
    Seed,
    ShowCards,
    SimulateRequest,
    Threads,
)

USUAL_TURNS = 8
Turns = Annotated[
    Annotated[int, Field(ge=1, le=limits.TEMPO_TURNS)] | None,
    Help(f"With no goal, the turns of a whole game. Default: {USUAL_TURNS}.", label="Turns"),
]


@dataclass(frozen=True, kw_only=True)
class PlayOptions(DeckOptions):
    """For questions that play games."""

    turns: Turns = None
    seed: Seed = None
    opponents_pay: OpponentsPay = USUALLY_PAID
    cards: ShowCards = False
    careful: Careful = False
    threads: Threads = None


def as_simulation(request: object, **changes: Any) -> SimulateRequest:
    """With those of its options that `simulate` has too, where they are set."""
    names = [each.name for each in fields(SimulateRequest)]
    given = {name: value for name in names if (value := getattr(request, name, None)) is not None}
    options: dict[str, Any] = {"query": ""} | given | changes
    return SimulateRequest(**options)


def whole_games(
    request: object, turns: int | None, notes: Notes, more: Sequence[Card] = (), **changes: Any
) -> tuple[SimulateRequest, Situation]:
    """For tempo, with the player's own mulligans unless `changes` gives another `keep`."""
    asked = as_simulation(request, **{"keep": BEST, "turn": turns or USUAL_TURNS} | changes)
    return asked, situation_of(asked, notes, is_played=True, for_tempo=True, more=more)


def describe_tempo(turns: int, game: str = "magic") -> str:
    if terms := WITH_RESOURCES.get(game):
        return (
            f"Tempo is Frank Karsten's measure: at the end of each turn up to turn {turns}, add up "
            f"the costs of all the cards played so far. It says how well a deck uses its "
            f"{terms.mana}, not how strong its cards are."
        )
    return (
        f"Tempo is Frank Karsten's measure: at the end of each turn up to turn {turns}, add up the "
        "mana values of all the spells cast so far. A spell that only makes mana, finds lands or "
        "draws scores nothing, unless it is a commander or has power 2 or more. Tempo says how "
        "well a deck uses its mana, not how strong its cards are."
    )
