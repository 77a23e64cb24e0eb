"""The options of `mulligan`."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from deckodds.questions.options import DeckOptions, Number, values_of
from deckodds.questions.played.options import USUAL_TURNS, Games, PlayOptions, TempoOptions
from deckodds.questions.question import Help
from deckodds.questions.scenario.request import (
    ExtraDraws,
    Gone,
    Looks,
    MainTurn,
    ScenarioRequest,
    Taken,
)


@dataclass(frozen=True)
class MulliganRequest(PlayOptions, TempoOptions, DeckOptions):
    query: Annotated[
        str | None,
        Help('What you want, as in "A and 2 land by turn 3". With none, the best tempo.'),
    ] = None
    _: KW_ONLY
    turn: MainTurn = None
    extra_draws: ExtraDraws = 0
    looks: Looks = 0
    mulligans: Taken = 0
    max_mulligans: Annotated[
        Number | None, Help("The most mulligans, with those taken. Default: the game's most.")
    ] = None
    holding: Annotated[
        str | None, Help('A hand to advise on, as dealt, as in "2 land, A, 4 other".', "CARDS")
    ] = None
    put_back: Annotated[
        str | None, Help("With --holding: your own choice of cards to bottom or swap.", "CARDS")
    ] = None
    gone: Gone = None
    count_only: Annotated[bool, Help("Count the cards exactly, and play none of them.")] = False
    games: Annotated[
        Games | None,
        Help("If the cards are played, the games for each choice. Default: some thousands."),
    ] = None

    def scenario(self) -> ScenarioRequest:
        """That of keeping the hand at once."""
        for_tempo = self.query is None
        return ScenarioRequest(
            **values_of(self, DeckOptions),
            query=self.query or "",
            turn=(self.turns or self.turn or USUAL_TURNS) if for_tempo else self.turn,
            extra_draws=self.extra_draws,
            looks=self.looks,
            mulligans=self.mulligans,
            max_mulligans=self.max_mulligans,
            holding=self.holding,
            gone=self.gone,
            opponents_pay=self.opponents_pay,
        )
