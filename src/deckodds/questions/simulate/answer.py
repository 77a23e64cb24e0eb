"""The answer of `simulate`."""

from dataclasses import dataclass

from deckodds.model.messages import Message
from deckodds.model.terms import capitalised, terms_of
from deckodds.model.words import counted, shortened
from deckodds.questions.answer import Answer, ForPrinting
from deckodds.questions.played.answer import Gap, TracedTurn, gaps_table
from deckodds.show.numbers import between, percent, points, signed_between
from deckodds.show.report import Cell, Share, Table

_MOST_FAILURES = 8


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
    """`missing card`, `too little mana`, `wrong colours`, `too many` or `lost the game`. Other
    games have their own words for the second."""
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
    no_verdict: str | None
    """Why the numbers above mean nothing, if a card that changes was not played in full."""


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
    not_played_in_full: list[Gap]
    shows_cards: ForPrinting = False

    def _body(self) -> tuple[list[str], list[Table]]:
        verb = "has effects" if self.cards_with_effects == 1 else "have effects"
        listing = Message("; {cards} lists them") * (
            bool(self.cards_with_effects) and not self.shows_cards
        )
        lines = [
            f"An estimate from {counted(self.games, 'game')}, with seed {self.seed}.",
            Message(
                "{} of the deck {} the simulation uses{}.",
                counted(self.cards_with_effects, "card"),
                verb,
                listing,
            ),
        ]
        if (compare := self.compare) and compare.no_verdict:
            lines.append(f"With {compare.changes}: no verdict.")
        elif compare:
            lines.append(
                f"With {compare.changes}: {percent(compare.probability)}, "
                f"{points(compare.difference)} (95% interval "
                f"{signed_between(compare.difference_interval)})"
            )
        tables = [
            self.parts_table(),
            self.turns_table(),
            self.failures_table(),
            self.mulligans_table(),
        ]
        tables.append(gaps_table(self.not_played_in_full, is_whole=self.shows_cards))
        tables += [self.cards_table()] if self.shows_cards else []
        return lines, [table for table in (*tables, *map(story_table, self.traces)) if table.rows]

    def parts_table(self) -> Table:
        rows: list[list[Cell]] = [
            [shortened(part.query, 120), Share(part.probability), between(part.interval)]
            for part in self.parts
        ]
        return Table("Each goal alone", ["Goal", "Chance", "95% interval"], rows * (len(rows) > 1))

    def turns_table(self) -> Table:
        rows: list[list[Cell]] = [
            [row.turn, Share(row.probability), between(row.interval), row.lands, row.mana]
            for row in self.by_turn
        ]
        terms = terms_of(self.game)
        width = 5 if any(row.lands or row.mana for row in self.by_turn) else 3
        columns = ["Turn", "Chance", "95% interval", terms.lands, capitalised(terms.mana)]
        turns = [row.turn for row in self.by_turn]
        marked = turns.index(self.turn) if self.turn in turns else None
        return Table("By turn", columns[:width], [row[:width] for row in rows], marked)

    def failures_table(self) -> Table:
        rows: list[list[Cell]] = [
            [each.reason, shortened(each.query), Share(each.share)]
            for each in self.failures[:_MOST_FAILURES]
        ]
        if rest := self.failures[_MOST_FAILURES:]:
            rows.append(["other", "", Share(sum(each.share for each in rest))])
        return Table("Why games failed", ["Reason", "Goal", "Of all games"], rows)

    def mulligans_table(self) -> Table:
        rows: list[list[Cell]] = [[row.mulligans, Share(row.share)] for row in self.mulligans]
        return Table("Mulligans taken", ["Mulligans", "Games"], rows * (len(rows) > 1))

    def cards_table(self, name_width: int = 26) -> Table:
        rows: list[list[Cell]] = [
            [
                card.copies,
                shortened(card.name, name_width),
                "\n".join([*card.effects, *[f"unread: {line}" for line in card.unread]]),
            ]
            for card in sorted(self.cards, key=lambda card: not card.effects)
            if card.effects or card.unread
        ]
        return Table("The cards", ["", "Card", "What it does here"], rows)


def story_table(trace: Trace) -> Table:
    rows: list[list[Cell]] = [[str(each.turn or "Hand"), each.text] for each in trace.turns]
    return Table(f"Game {trace.game}: {trace.result}", ["Turn", "What happened"], rows)
