"""The options of `chance`."""

from dataclasses import dataclass
from typing import Annotated

from deckodds.questions.options import values_of
from deckodds.questions.question import Help
from deckodds.questions.scenario.request import GoalOptions, ScenarioRequest, TargetOptions


@dataclass(frozen=True)
class ChanceRequest(TargetOptions, GoalOptions):
    query: Annotated[str, Help('What you want to have, as in "A and 2 land by turn 3".')]

    def scenario(self) -> ScenarioRequest:
        return ScenarioRequest(
            **values_of(self, GoalOptions), query=self.query, compare=self.compare
        )
