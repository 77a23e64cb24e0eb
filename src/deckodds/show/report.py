"""An answer laid out for reading, but for no screen in particular."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckodds.model.messages import Message
from deckodds.show.numbers import percent

_FEW_ROWS, _MANY_ROWS = 8, 16


@dataclass(frozen=True, slots=True)
class Share:
    """A chance in a table."""

    chance: float
    bar: bool = True
    full: float = 1
    """The chance that fills the bar."""

    def __str__(self) -> str:
        return percent(self.chance)


Cell = str | float | Share | None


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    marked: int | None = None
    """The row that was asked about."""

    def with_columns(self, *wanted: int) -> "Table":
        """The table with only these columns, in this order."""
        rows = [[row[at] for at in wanted] for row in self.rows]
        return replace(self, columns=[self.columns[at] for at in wanted], rows=rows)

    def with_cells(self, column: int, cells: Sequence[Cell]) -> "Table":
        """The table with one column's cells replaced, as by a form's words for a query's parts."""
        pairs = zip(self.rows, cells, strict=True)
        return replace(
            self, rows=[[*row[:column], cell, *row[column + 1 :]] for row, cell in pairs]
        )

    def without_bars(self) -> "Table":
        """The table with no bars, for where it stands under its chart."""
        rows = [
            [replace(c, bar=False) if isinstance(c, Share) else c for c in row] for row in self.rows
        ]
        return replace(self, rows=rows)

    def is_text(self, column: int) -> bool:
        return any(isinstance(row[column], str) for row in self.rows)

    def has_bars(self, column: int) -> bool:
        return any(isinstance(cell := row[column], Share) and cell.bar for row in self.rows)


@dataclass(frozen=True, slots=True)
class Report:
    headline: str
    details: Sequence[str] = ()
    tables: Sequence[Table] = ()
    assumptions: Sequence[str] = ()
    warnings: Sequence[str] = ()
    listing: tuple[str, str] | None = None
    """A title, and text to be copied, whose lines are never folded."""


def first_rows(table: Table) -> Table:
    """A table with a row for each card, cut short if it is long."""
    if len(table.rows) <= _MANY_ROWS:
        return table
    title = Message("{} ({} of {}; all with {cards})", table.title, _FEW_ROWS, len(table.rows))
    return replace(table, title=title, rows=table.rows[:_FEW_ROWS])


def cell_text(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.2f}"
    return "-" if cell is None else str(cell)


def printable(text: str) -> str:
    """The text with no character that could steer a terminal."""
    return "".join(
        char if char.isprintable() or char == "\n" else " " if char.isspace() else "\ufffd"
        for char in text
    )
