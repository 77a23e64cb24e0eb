"""The answer of `chance`."""

from dataclasses import dataclass

from deckodds.model.games import GAMES
from deckodds.model.words import copies_of, shortened
from deckodds.questions.answer import Answer, Exact
from deckodds.show.numbers import percent, points
from deckodds.show.report import Cell, Share, Table

_RARE = 0.0001
_MOST_COUNTS = 4


@dataclass(frozen=True)
class TurnRow:
    turn: int
    play: float
    draw: float
    seen_play: int
    seen_draw: int


@dataclass(frozen=True)
class Part:
    query: str
    probability: float
    copies_for_target: int | None


@dataclass(frozen=True)
class CountRow:
    count: int
    exactly: float
    at_least: float
    at_most: float


@dataclass(frozen=True)
class Counts:
    cards: str
    copies: int
    mean: float
    among: str
    """Which cards were counted, as in `10 cards seen` or `6 prizes`."""
    rows: list[CountRow]


@dataclass(frozen=True)
class Comparison:
    changes: str
    probability: float
    exact: Exact
    difference: float


@dataclass(frozen=True, kw_only=True, repr=False)
class ChanceAnswer(Answer):
    probability: float
    exact: Exact
    one_in: float | None
    game: str
    deck_size: int
    cards_seen: int
    turn: int | None
    """The query's latest deadline; None if no turn comes into it."""
    target: float
    by_turn: list[TurnRow]
    parts: list[Part]
    overlap: float | None
    counts: list[Counts]
    compare: Comparison | None

    def _body(self) -> tuple[list[str], list[Table]]:
        lines = []
        if compare := self.compare:
            lines.append(
                f"With {compare.changes}: {percent(compare.probability)} "
                f"({points(compare.difference)})"
            )
        if len(self.parts) == 1 and (needed := self.parts[0].copies_for_target) is not None:
            lines.append(f"Reaching {self.target:g}% takes {copies_of(needed)}.")
        if self.overlap is not None:
            lines.append(f"Two or more of the parts hold together: {percent(self.overlap)}")
        tables = [
            self.parts_table() if self.parts[1:] else None,
            self.turn_table(),
            self._counts_table(),
        ]
        return lines, [table for table in tables if table and table.rows]

    def parts_table(self) -> Table:
        width = 3 if any(part.copies_for_target is not None for part in self.parts) else 2
        rows: list[list[Cell]] = [
            [shortened(part.query, 120), Share(part.probability), part.copies_for_target]
            for part in self.parts
        ]
        columns = ["Part", "Chance", f"Copies for {self.target:g}%"]
        return Table("Each part alone", columns[:width], [row[:width] for row in rows])

    def turn_table(self) -> Table | None:
        if len({(row.play, row.draw) for row in self.by_turn}) == 1 and self.turn is None:
            return None
        game = GAMES[self.game]
        columns = [
            "Turn",
            game.seat(False).capitalize(),
            "Seen",
            game.seat(True).capitalize(),
            "Seen",
        ]
        rows: list[list[Cell]] = [
            [row.turn, Share(row.play), row.seen_play, Share(row.draw), row.seen_draw]
            for row in self.by_turn
        ]
        if all(row[1:3] == row[3:] for row in rows):
            columns, rows = ["Turn", "Chance", "Seen"], [row[:3] for row in rows]
        turns = [row.turn for row in self.by_turn]
        return Table(
            "By turn", columns, rows, turns.index(self.turn) if self.turn in turns else None
        )

    def _counts_table(self) -> Table | None:
        if len(self.counts) == 1:
            return counts_table(self.counts[0])
        return _side_by_side(self.counts) if self.counts else None


def counts_table(counts: Counts) -> Table:
    rows: list[list[Cell]] = [
        [row.count, Share(row.exactly), Share(row.at_least, False), Share(row.at_most, False)]
        for row in counts.rows
        if min(row.at_least, row.at_most) >= _RARE or len(counts.rows) <= _MOST_COUNTS + 1
    ]
    title = f"How many {shortened(counts.cards, 30)} in {counts.among} (mean {counts.mean:.2f})"
    return Table(title, ["Count", "Exactly", "At least", "At most"], rows)


def _side_by_side(sets: list[Counts]) -> Table:
    places = dict.fromkeys(counts.among.partition(",")[0] for counts in sets)
    caveat = "".join(sets[0].among.partition(",")[1:])
    highest = max(len(counts.rows) for counts in sets) - 1
    last = min(_MOST_COUNTS, highest)
    rows: list[list[Cell]] = []
    for counts in sets:
        shares = [row.exactly for row in counts.rows[:last]]
        shares += [row.at_least for row in counts.rows[last : last + 1]]
        name = shortened(counts.cards, 40)
        name += f" in {counts.among.removesuffix(caveat)}" if len(places) > 1 else ""
        blanks = [None] * (last + 1 - len(shares))
        rows.append([name, counts.copies, counts.mean, *(Share(s, False) for s in shares), *blanks])
    titles = [*map(str, range(last)), f"{last}{'+' * (highest > last)}"]
    return Table(
        f"How many in {' or '.join(places)}{caveat}", ["Cards", "Copies", "Mean", *titles], rows
    )
