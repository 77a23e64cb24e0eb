"""The answer of `simulate`."""

import textwrap
from dataclasses import dataclass

from deckodds.model.words import counted, listed, shortened
from deckodds.questions.answer import Answer
from deckodds.show.numbers import between, percent, points, signed_between
from deckodds.show.report import Cell, Share, Table

_MOST_FAILURES = 8
_MOST_CARDS = 25


@dataclass(frozen=True)
class Estimate:
    probability: float
    interval: list[float]
    """95%: the low end and the high."""
    games: int


@dataclass(frozen=True)
class Part(Estimate):
    query: str


@dataclass(frozen=True)
class TurnRow(Estimate):
    turn: int
    lands: float
    mana: float
    """Averages: the lands in play, and the most mana that could be spent at one moment."""


@dataclass(frozen=True)
class MulliganRow:
    mulligans: int
    share: float


@dataclass(frozen=True)
class Failure:
    reason: str
    """`missing card`, `too little mana`, `wrong colours` or `too many`."""
    query: str
    share: float
    """Of all games."""


@dataclass(frozen=True)
class CardRow:
    name: str
    copies: int
    effects: list[str]
    unread: list[str]


@dataclass(frozen=True)
class Comparison(Estimate):
    changes: str
    difference: float
    difference_interval: list[float]


@dataclass(frozen=True)
class TracedTurn:
    turn: int
    """0 is the opening hand."""
    text: str


@dataclass(frozen=True)
class Trace:
    game: int
    won: bool
    result: str
    turns: list[TracedTurn]


@dataclass(frozen=True, kw_only=True, repr=False)
class SimulateAnswer(Answer):
    probability: float
    interval: list[float]
    games: int
    """Those counted, which with --given are fewer than were played."""
    seed: int
    player: str
    """`quick`, or with --careful `careful`."""
    practice: int
    """The games that it played first, to learn the deck."""
    game: str
    deck_size: int
    turn: int | None
    parts: list[Part]
    by_turn: list[TurnRow]
    mulligans: list[MulliganRow]
    failures: list[Failure]
    cards: list[CardRow]
    cards_with_effects: int
    compare: Comparison | None
    traces: list[Trace]

    def _body(self) -> tuple[list[str], list[Table]]:
        verb = "has effects" if self.cards_with_effects == 1 else "have effects"
        lines = [
            f"An estimate from {counted(self.games, 'game')}, with seed {self.seed}.",
            f"{counted(self.cards_with_effects, 'card')} of the deck {verb} the simulation uses.",
        ]
        if compare := self.compare:
            lines.append(
                f"With {compare.changes}: {percent(compare.probability)}, "
                f"{points(compare.difference)} (95% interval "
                f"{signed_between(compare.difference_interval)})"
            )
        tables = [self._parts(), self._turns(), self._failures(), self._mulligans(), self._cards()]
        return lines, [table for table in (*tables, *map(_story, self.traces)) if table.rows]

    def _parts(self) -> Table:
        rows: list[list[Cell]] = [
            [shortened(part.query, 120), Share(part.probability), between(part.interval)]
            for part in self.parts
        ]
        return Table("Each goal alone", ["Goal", "Chance", "95% interval"], rows * (len(rows) > 1))

    def _turns(self) -> Table:
        rows: list[list[Cell]] = [
            [row.turn, Share(row.probability), between(row.interval), row.lands, row.mana]
            for row in self.by_turn
        ]
        width = 5 if any(row.lands or row.mana for row in self.by_turn) else 3
        columns = ["Turn", "Chance", "95% interval", "Lands", "Mana"]
        turns = [row.turn for row in self.by_turn]
        marked = turns.index(self.turn) if self.turn in turns else None
        return Table("By turn", columns[:width], [row[:width] for row in rows], marked)

    def _failures(self) -> Table:
        rows: list[list[Cell]] = [
            [each.reason, shortened(each.query), Share(each.share)]
            for each in self.failures[:_MOST_FAILURES]
        ]
        if rest := self.failures[_MOST_FAILURES:]:
            rows.append(["other", "", Share(sum(each.share for each in rest))])
        return Table("Why games failed", ["Reason", "Goal", "Of all games"], rows)

    def _mulligans(self) -> Table:
        rows: list[list[Cell]] = [[row.mulligans, Share(row.share)] for row in self.mulligans]
        return Table("Mulligans taken", ["Mulligans", "Games"], rows * (len(rows) > 1))

    def _cards(self) -> Table:
        cards = [card for card in self.cards if card.effects or card.unread]
        is_long = len(cards) > _MOST_CARDS
        rows: list[list[Cell]] = [
            [card.copies, shortened(card.name, 26), _effects_cell(card, 36 if is_long else 80)]
            for card in sorted(cards, key=lambda card: not card.effects)
            if card.effects or not is_long
        ]
        if is_long and (idle := [card for card in cards if not card.effects]):
            names = listed([card.name for card in idle], most=len(idle))
            rows.append([sum(card.copies for card in idle), "Others", f"all unread: {names}"])
        title = "The cards (`deckodds cards show NAME` has the whole text)"
        return Table(title, ["", "Card", "What it does here"], rows)


def _effects_cell(card: CardRow, width: int) -> str:
    """Its effects, then the start of its unread text."""
    rest = textwrap.shorten(" / ".join(card.unread), width, placeholder=" ...")
    return "\n".join([*card.effects, *[f"unread: {rest}"] * bool(card.unread)])


def _story(trace: Trace) -> Table:
    rows: list[list[Cell]] = [[str(each.turn or "Hand"), each.text] for each in trace.turns]
    return Table(f"Game {trace.game}: {trace.result}", ["Turn", "What happened"], rows)
