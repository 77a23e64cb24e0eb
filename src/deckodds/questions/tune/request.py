"""The options of `tune`."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated

from pydantic import BeforeValidator

from deckodds.questions.options import Number, Several
from deckodds.questions.question import Help
from deckodds.questions.simulate.request import Games, SimulateRequest
from deckodds.questions.whole_games import Turns


@dataclass(frozen=True)
class TuneRequest(SimulateRequest):
    """What plays games takes `as_simulation` of it, which fills in `games`."""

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
    turns: Turns = None
    simulate: Annotated[
        bool | None,
        Help("Play the games out, instead of counting exactly. Default: if the question needs it."),
    ] = None
    games: Annotated[
        Games | None,
        Help("The games for each finalist. Default: 20,000; for tempo, fewer if they are long."),
    ] = None  # type: ignore[assignment]
    # Options of `simulate` that `tune` does not take.
    compare: str | None = field(default=None, init=False)
    target: float = field(default=90, init=False)
    trace: int = field(default=0, init=False)

    @property
    def is_for_tempo(self) -> bool:
        return not self.query.strip()
