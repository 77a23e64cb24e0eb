"""`lands`: land drops, screw and flood for a number of lands."""

from dataclasses import dataclass
from typing import Annotated

from deckodds.exact.hypergeometric import at_least, every_land_drop
from deckodds.model.errors import InputError
from deckodds.model.games import GAMES
from deckodds.model.messages import CommandOnly, Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted
from deckodds.questions.answer import Answer
from deckodds.questions.options import GameOptions, Number
from deckodds.questions.question import Help, question
from deckodds.questions.scenario.plain_draws import land_count, plain_draws
from deckodds.show.numbers import as_float, percent
from deckodds.show.report import Cell, Share, Table

_LAST_TURN = 10
_ENOUGH = 4
_SURPLUS = 4


@dataclass(frozen=True)
class LandsRequest(GameOptions):
    lands: Annotated[
        Number | None, Help("The lands in the deck. Default: those of --deck.", label="Lands")
    ] = None


@dataclass(frozen=True)
class LandsRow:
    turn: int
    play: float
    draw: float
    too_few: float
    too_many: float


@dataclass(frozen=True, kw_only=True, repr=False)
class LandsAnswer(Answer):
    game: str
    deck_size: int
    lands: int
    rows: list[LandsRow]

    def _body(self) -> tuple[list[str], list[Table]]:
        seats = [GAMES[self.game].seat(second).capitalize() for second in (False, True)]
        columns = ["Turn", *seats, "Too few", "Too many"]
        rows: list[list[Cell]] = [
            [
                row.turn,
                Share(row.play),
                *(Share(share, bar=False) for share in (row.draw, row.too_few, row.too_many)),
            ]
            for row in self.rows
        ]
        if all(row.play == row.draw for row in self.rows):
            columns, rows = ["Turn", "Chance", *columns[3:]], [row[:2] + row[3:] for row in rows]
        return [], [Table("A land drop on every turn so far", columns, rows)]


@question(LandsRequest)
def lands(request: LandsRequest) -> LandsAnswer:
    """The chance of every land drop, and of too few or too many lands."""
    notes = Notes()
    if request.lands is None and request.deck is None:
        message = Message(
            "LANDS is missing. Give a number{}, or a list with {deck}.",
            CommandOnly(", as in `deckodds lands 24`"),
        )
        raise InputError(message, "lands")
    game, deck, turns = plain_draws(request, _LAST_TURN, notes)
    count, size, second = request.lands, deck.size, request.on_the_draw
    if count is None:
        count = land_count(
            deck,
            game,
            Message("Give their number{}", CommandOnly(", as in `deckodds lands 24`")),
            notes,
        )
    if count > size:
        raise InputError(f"There are {count} lands, but the deck has only {size} cards.", "lands")
    room = size - game.set_aside
    seen = [[min(room, game.seen_by(turn, seat)) for turn in turns] for seat in (False, True)]
    play, draw = (every_land_drop(count, size, by_turn) for by_turn in seen)
    rows = [
        LandsRow(
            turn,
            as_float(play[turn - 1]),
            as_float(draw[turn - 1]),
            too_few=as_float(1 - at_least(min(turn, _ENOUGH), count, size, cards)),
            too_many=as_float(at_least(turn + _SURPLUS, count, size, cards)),
        )
        for turn, cards in zip(turns, seen[second], strict=True)
    ]
    notes.assume(
        f"Too few is fewer lands than the turn's number, or than {_ENOUGH} from turn {_ENOUGH} on. "
        f"Too many is {_SURPLUS} or more above the turn's number. Both are {game.seat(second)}."
    )
    row = rows[:_ENOUGH][-1]
    caption = (
        f"for every land drop to turn {row.turn} {game.seat(second)}, with "
        f"{counted(count, 'land')} in {size} cards"
    )
    return LandsAnswer(
        headline=f"{percent(row.draw if second else row.play)} {caption}",
        caption=caption,
        game=game.name,
        deck_size=size,
        lands=count,
        rows=rows,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )
