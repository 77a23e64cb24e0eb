"""The options of `report`."""

from dataclasses import dataclass
from typing import Annotated

from deckodds.questions.options import DeckOptions, File, Number, values_of
from deckodds.questions.played.options import USUAL_TURNS, Games, PlayOptions, TempoOptions, Traces
from deckodds.questions.question import Help
from deckodds.questions.scenario.mulligan_rules import BEST
from deckodds.questions.scenario.request import ScenarioRequest


@dataclass(frozen=True, kw_only=True)
class ReportRequest(PlayOptions, TempoOptions, DeckOptions):
    compare: Annotated[
        str | None, Help('Beside the deck with these changes, as in "+2 A, -2 B".', "CHANGES")
    ] = None
    against: Annotated[File | None, Help("Beside this other version of the list.", "FILE")] = None
    max_mulligans: Annotated[
        Number | None, Help("The most mulligans. Default: as many as the game allows.")
    ] = None
    games: Annotated[
        Games | None, Help("How many games to play. Default: fewer for a slow deck.")
    ] = None
    trace: Annotated[Traces, Help("Print N sample games.")] = 1

    def scenario(self) -> ScenarioRequest:
        """Whole games, with the player's own mulligans."""
        return ScenarioRequest(
            **values_of(self, DeckOptions),
            turn=self.turns or USUAL_TURNS,
            keep=BEST,
            max_mulligans=self.max_mulligans,
            compare=self.compare,
            opponents_pay=self.opponents_pay,
        )
