"""The options of `simulate`."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from deckodds.questions.options import values_of
from deckodds.questions.played.options import (
    USUAL_GAMES,
    Games,
    PlayedGoalOptions,
    PlayOptions,
    Traces,
)
from deckodds.questions.question import Help
from deckodds.questions.scenario.request import ScenarioRequest, TargetOptions


@dataclass(frozen=True)
class SimulateRequest(PlayOptions, TargetOptions, PlayedGoalOptions):
    query: Annotated[str, Help('What you want to do, as in "cast Karn Liberated by turn 3".')]
    _: KW_ONLY
    games: Annotated[Games, Help("How many games to play.", label="Games to play")] = USUAL_GAMES
    trace: Annotated[Traces, Help("Print N games turn by turn.")] = 0

    def scenario(self) -> ScenarioRequest:
        return ScenarioRequest(
            **values_of(self, PlayedGoalOptions),
            query=self.query,
            compare=self.compare,
            opponents_pay=self.opponents_pay,
        )
