"""The counted sections of a report, and the report of a game that has only those."""

from dataclasses import dataclass

from deckodds.model.words import listed
from deckodds.questions.answer import Answer, ForPrinting
from deckodds.show.report import Cell, Share, Table

_MOST_NAMES = 60


@dataclass(frozen=True)
class Row:
    name: str
    copies: int | None
    chances: list[float | None]
    """One for each of the section's columns. None where it does not apply."""
    cards: list[str]


@dataclass(frozen=True)
class Section:
    """Every chance in it is exact."""

    topic: str
    title: str
    columns: list[str]
    rows: list[Row]
    names_cards: ForPrinting = False

    def table(self) -> Table:
        has_copies = any(row.copies is not None for row in self.rows)
        rows: list[list[Cell]] = [
            [
                row.name,
                *[row.copies] * has_copies,
                *(None if chance is None else Share(chance, bar=False) for chance in row.chances),
                *[listed(row.cards, most=_MOST_NAMES)] * self.names_cards,
            ]
            for row in self.rows
        ]
        columns = ["", *["Cards"] * has_copies, *self.columns, *["Which"] * self.names_cards]
        return Table(self.title, columns, rows)


@dataclass(frozen=True)
class Finding:
    topic: str
    text: str


@dataclass(frozen=True, kw_only=True, repr=False)
class CountedReportAnswer(Answer):
    """For a deck that is not played for tempo."""

    advice: list[Finding]
    counts: list[Section]
    game: str
    deck_size: int

    def _body(self) -> tuple[list[str], list[Table]]:
        findings: list[list[Cell]] = [[at, each.text] for at, each in enumerate(self.advice, 1)]
        tables = [section.table() for section in self.counts]
        tables.insert(0, Table("What stands out", ["", ""], findings))
        return [], [table for table in tables if table.rows]
