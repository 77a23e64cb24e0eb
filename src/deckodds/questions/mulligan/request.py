"""The options of `mulligan`."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from deckodds.questions.chance.request import ExtraDraws, Gone, Looks, MainTurn, Taken
from deckodds.questions.options import Number
from deckodds.questions.played.options import PlayOptions
from deckodds.questions.question import Help
from deckodds.questions.simulate.request import Games


@dataclass(frozen=True)
class MulliganRequest(PlayOptions):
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
