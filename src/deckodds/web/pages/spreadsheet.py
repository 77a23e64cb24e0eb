"""A table as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re

from deckodds.show.report import Cell, Share, Table, printable

# Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
_FORMULA = re.compile(r"(^|[;\n])(?=[\s\"]*[-=+@\uff0b\uff0d\uff1d\uff20])")


def as_csv(table: Table) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows([_cell(cell) for cell in row] for row in (table.columns, *table.rows))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _cell(cell: Cell) -> str | float | None:
    if isinstance(cell, Share):
        return f"{100 * cell.chance:.12g}%"
    return _FORMULA.sub(r"\1'", printable(cell)) if isinstance(cell, str) else cell
