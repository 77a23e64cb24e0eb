"""The options of `curve`."""

from dataclasses import dataclass
from typing import Annotated

from deckodds.questions.options import DeckOptions, Number, values_of
from deckodds.questions.played.options import Games, PlayOptions
from deckodds.questions.question import Help
from deckodds.questions.scenario.request import ScenarioRequest, Taken


@dataclass(frozen=True, kw_only=True)
class CurveRequest(PlayOptions, DeckOptions):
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

    def scenario(self) -> ScenarioRequest:
        """With a stand-in for the goal, since each spell gets its own."""
        return ScenarioRequest(
            **values_of(self, DeckOptions),
            query="1 mana by turn 1",
            mulligans=self.mulligans,
            keep=self.keep,
            max_mulligans=self.max_mulligans,
            compare=self.compare,
            opponents_pay=self.opponents_pay,
        )
