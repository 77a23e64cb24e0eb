"""`sources`: how many sources of a colour a cost needs."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from deckodds.exact.hypergeometric import at_least
from deckodds.model.notes import Notes
from deckodds.questions.answer import Answer
from deckodds.questions.options import GameOptions, Percent
from deckodds.questions.plain_draws import plain_draws
from deckodds.questions.question import Help, question
from deckodds.show.report import Cell, Table

_COSTS = ("C", "CC", "CCC")
_LAST_TURN = 6


@dataclass(frozen=True, kw_only=True)
class SourcesRequest(GameOptions):
    target: Annotated[Percent, Help("The percent of games in which to have them.", "P")] = 90
    model: Annotated[Literal["plain"], Help("How sources are counted.", "MODEL")] = "plain"


@dataclass(frozen=True)
class SourcesRow:
    cost: str
    turn: int
    sources: int | None


@dataclass(frozen=True, kw_only=True, repr=False)
class SourcesAnswer(Answer):
    game: str
    deck_size: int
    rows: list[SourcesRow]

    def _body(self) -> tuple[list[str], list[Table]]:
        by_cost: dict[str, list[Cell]] = {}
        for row in self.rows:
            by_cost.setdefault(row.cost, [row.cost]).append(row.sources)
        turns = dict.fromkeys(f"Turn {row.turn}" for row in self.rows)
        return [], [Table("Fewest sources", ["Cost", *turns], list(by_cost.values()))]


@question(SourcesRequest)
def sources(request: SourcesRequest) -> SourcesAnswer:
    """The fewest sources of a colour for C, CC and CCC, by turn."""
    notes = Notes()
    game, size, turns = plain_draws(request, _LAST_TURN, notes)
    target = Fraction(str(request.target)) / 100

    def fewest(symbols: int, turn: int) -> int | None:
        seen = game.seen_by(turn, request.on_the_draw)
        if min(turn, seen) < symbols:
            return None
        return bisect_left(range(size), target, key=lambda n: at_least(symbols, n, size, seen))

    rows = [SourcesRow(cost, turn, fewest(len(cost), turn)) for cost in _COSTS for turn in turns]
    notes.assume(
        "C is one coloured symbol. A source counts once drawn, tapped or not, and one is played "
        "a turn. Mana for the rest of the cost is not counted."
    )
    return SourcesAnswer(
        headline=f"Sources of a colour to have it in {request.target:g}% of games "
        f"{game.seat(request.on_the_draw)}, in {size} cards",
        game=game.name,
        deck_size=size,
        rows=rows,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )
