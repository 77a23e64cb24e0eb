"""The options of `tune`."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated

from pydantic import BeforeValidator

from deckodds.questions.options import Number, Several, values_of
from deckodds.questions.played.options import (
    USUAL_TURNS,
    Games,
    PlayedGoalOptions,
    PlayOptions,
    TempoOptions,
)
from deckodds.questions.question import Help
from deckodds.questions.scenario.mulligan_rules import BEST
from deckodds.questions.scenario.request import ScenarioRequest


@dataclass(frozen=True)
class TuneRequest(TempoOptions, PlayOptions, PlayedGoalOptions):
    query: Annotated[
        str,
        BeforeValidator(lambda query: "" if query is None else query),
        Help('What to make likelier, as in "A and 2 land by turn 3". With none, the tempo.'),
    ] = ""
    _: KW_ONLY
    vary: Annotated[
        Several,
        Help(
            'A card, a tag or the deck\'s "size", and the counts to try, as in "A=0..4". With '
            "none, it ranks one more and one fewer of each card; for tempo, it varies the lands.",
            "CARD=RANGE",
        ),
    ] = ()
    slots: Annotated[
        Number | None, Help("At most N of the varied cards together.", label="Slots")
    ] = None
    simulate: Annotated[
        bool | None,
        Help("Play the games out, instead of counting exactly. Default: if the question needs it."),
    ] = None
    games: Annotated[
        Games | None,
        Help("The games for each finalist. Default: 20,000; for tempo, fewer if they are long."),
    ] = None

    @property
    def is_for_tempo(self) -> bool:
        return not self.query.strip()

    def scenario(self) -> ScenarioRequest:
        asked = ScenarioRequest(
            **values_of(self, PlayedGoalOptions), query=self.query, opponents_pay=self.opponents_pay
        )
        if not self.is_for_tempo:
            return asked
        keep = BEST if self.keep is None else self.keep
        return replace(asked, keep=keep, turn=self.turns or USUAL_TURNS)
