"""The options of `report`."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from deckodds.model import limits
from deckodds.questions.options import File, Number
from deckodds.questions.played.options import PlayOptions
from deckodds.questions.question import Help
from deckodds.questions.simulate.request import Games


@dataclass(frozen=True, kw_only=True)
class ReportRequest(PlayOptions):
    compare: Annotated[
        str | None, Help('Beside the deck with these changes, as in "+2 A, -2 B".', "CHANGES")
    ] = None
    against: Annotated[File | None, Help("Beside this other version of the list.", "FILE")] = None
    max_mulligans: Annotated[
        Number | None, Help("The most mulligans. Default: as many as the game allows.")
    ] = None
    games: Annotated[
        Games | None, Help("How many games to play. Default: what a few seconds allow.")
    ] = None
    trace: Annotated[int, Field(ge=0, le=limits.TRACES), Help("Print N sample games.")] = 1
