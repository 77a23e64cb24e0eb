"""The options of `manabase`."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from pydantic import BeforeValidator, Field

from deckodds.questions.options import DeckOptions, File, Several, values_of
from deckodds.questions.played.options import USUAL_TURNS, Games, PlayOptions, TempoOptions
from deckodds.questions.question import Help
from deckodds.questions.scenario.mulligan_rules import BEST
from deckodds.questions.scenario.request import ScenarioRequest, Turn

_MOST_SWAPS = 40


def _without_dollar(value: object) -> object:
    return value.strip().strip("$") if isinstance(value, str) else value


Price = Annotated[float, Field(ge=0, allow_inf_nan=False), BeforeValidator(_without_dollar)]


@dataclass(frozen=True)
class ManabaseRequest(PlayOptions, TempoOptions, DeckOptions):
    query: Annotated[
        str | None,
        Help('A goal, as in "cast commander by turn 4". Default: the tempo of whole games.'),
    ] = None
    _: KW_ONLY
    pool: Annotated[
        File | None,
        Help(
            "A list of the lands that may come in beside the basics; each count is the most to "
            "add. Default: all that the deck may play.",
            "FILE",
            label="Lands to choose from",
        ),
    ] = None
    swaps: Annotated[
        int, Field(ge=1, le=_MOST_SWAPS), Help("The most cards to change.", label="Most swaps")
    ] = 5
    max_price: Annotated[
        Price | None,
        Help(
            "The most that one new land may cost, in US dollars.", "P", label="Most for a land, $"
        ),
    ] = None
    format: Annotated[
        str | None,
        Help(
            "Where new lands must be legal, as in modern. Default: what the list shows.",
            "NAME",
            label="Legal in",
        ),
    ] = None
    may_cut: Annotated[
        Several,
        Help(
            'A land that may go, though it would be kept; "land" is all.',
            "NAME",
            label="Lands that may go too",
        ),
    ] = ()
    protect: Annotated[
        Several, Help("A land that has to stay.", "NAME", label="Lands that must stay")
    ] = ()
    turn: Annotated[
        Turn | None,
        Help("With a goal, the deadline of its terms that have none.", "T"),
    ] = None
    keep: Annotated[
        str | None,
        Help(
            'Mulligan until the hand meets this, as in "2-5 land", or "best". Default: best, but '
            "no mulligans with a goal.",
            "QUERY",
        ),
    ] = None
    games: Annotated[
        Games | None,
        Help(
            "The games that measure the advice; the search plays five times as many. Default: "
            "fewer for a deck that is slow to play."
        ),
    ] = None

    def scenario(self) -> ScenarioRequest:
        for_tempo = self.query is None
        return ScenarioRequest(
            **values_of(self, DeckOptions),
            query=self.query or "",
            turn=(self.turns or USUAL_TURNS) if for_tempo else self.turn,
            keep=(self.keep or BEST) if for_tempo else self.keep,
            opponents_pay=self.opponents_pay,
        )
