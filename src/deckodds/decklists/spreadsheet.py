"""CSV exports and saved spreadsheets, with any usual separator, with or without a header."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from deckodds.decklists.columns import COUNTS, MOST_COLUMNS, Columns
from deckodds.decklists.headings import Zone, zone_named
from deckodds.decklists.listing import Listing, check_entries, count_in
from deckodds.model.errors import InputError
from deckodds.model.names import letters_of
from deckodds.model.notes import Notes
from deckodds.model.words import quoted

_SEPARATORS = ",;\t|"
_LINES_TO_JUDGE = 30
_LINES_ABOVE_A_HEADER = 12
_NO_CARD = re.compile(r"sep=.?|#.*|//.*|[-:= ]*|(?:grand )?totals?:?|sum", re.I)


def read_spreadsheet(text: str, notes: Notes) -> Listing | None:
    sample = [line[:2000] for line in text.split("\n", 300)[:300] if line.strip()][:_LINES_TO_JUDGE]
    tables = {
        mark: [
            _clean(next(csv.reader([line], delimiter=mark, skipinitialspace=True)))
            for line in sample
        ]
        for mark in _SEPARATORS
    }
    for mark, table in tables.items():
        if columns := _by_header(table):
            return _listing(list(_rows(text, mark)), mark, columns, notes)
    for table in tables.values():
        _refuse_nameless(table)
    for mark, table in tables.items():
        if columns := _by_contents(table):
            if mark == "\t" and columns.width == 2:
                return None  # a plain list, which may have headings and blank lines
            if mark == "," and not re.search('"|[0-9], ', "".join(sample)):
                # Where no space follows the count's comma, ", " is inside a name.
                columns.narrow(min(len(re.split(",(?! )", line)) for line in sample))
            return _listing(list(_rows(text, mark)), mark, columns, notes)
    return None


def _refuse_nameless(table: Sequence[list[str]]) -> None:
    if table and len(table[0]) > 1 and any(letters_of(cell) in COUNTS for cell in table[0]):
        raise InputError(
            f"No column holds the cards' names: the header is {quoted(', '.join(table[0]))}. "
            'Call that column "Name".',
            "deck",
        )


def _clean(cells: Sequence[str]) -> list[str]:
    # A spreadsheet writes ="text" to keep it from becoming a number or a date.
    cells = [cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell for cell in cells]
    return [" ".join(cell.split()) for cell in cells]


def _rows(text: str, mark: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
    number, entries = 1, 0
    try:
        for cells in reader:
            if any(cells):
                check_entries(entries := entries + 1)
                yield number, _clean(cells)
            number = reader.line_num + 1
    except csv.Error as error:
        message = f"Line {number} of the list is not valid CSV: {error}. Is a quote left open?"
        raise InputError(message, "deck") from None


def _by_header(table: Sequence[list[str]]) -> Columns | None:
    """The columns, by the first header with cells below it. One with a count column wins."""
    found = [
        columns
        for at, cells in enumerate(table[:_LINES_ABOVE_A_HEADER])
        if (columns := Columns.from_header(cells))
        and 2 * sum(len(row) > 1 for row in table[at + 1 :])
        >= len(table[at + 1 :]) + (columns.count is None)
    ]
    return min(found, key=lambda columns: columns.count is None, default=None)


def _by_contents(table: Sequence[list[str]]) -> Columns | None:
    """The columns of a table with no header, if nearly every row is `4,Opt` or `Opt,4`."""
    for count, name in ((0, 1), (1, 0)):
        fitting = [
            cells
            for cells in table
            if len(cells) > 1
            and count_in(cells[count]) is not None
            and cells[name]
            and not re.match("[0-9]+x?(?: |$)", cells[name])
        ]
        empty = sum(len(cells) > 1 and not cells[count] for cells in table)
        if len(fitting) > empty and len(fitting) + empty >= len(table) * 0.9:
            width = min(MOST_COLUMNS, *map(len, fitting))
            return Columns(name, count, width, sections=list(range(2, width)))
    return None


def _listing(
    rows: Sequence[tuple[int, list[str]]], mark: str, columns: Columns, notes: Notes
) -> Listing:
    listing = Listing(advice="A row needs a card's name and a whole count.")
    headers = (at for at, (_, cells) in enumerate(rows) if Columns.from_header(cells) == columns)
    start = next(headers, -1) if columns.titles else -1
    for number, cells in rows[: max(0, start)]:
        if not _NO_CARD.fullmatch(text := " ".join(cells).strip()):
            notes.assume(f"Line {number}, {quoted(text)}, is a title above the table.")
    if columns.count is None:
        notes.assume("No column holds counts, so each row is one card.")
    if not columns.titles and columns.width > 2:
        notes.assume("With no header, the first two columns are the count and the name.")
    _refuse_short_header([cells for _, cells in rows[start + 1 :]], columns)
    fitted = [(number, cells, _fit(cells, mark, columns)) for number, cells in rows[start + 1 :]]
    columns.learn_from([row for *_, row in fitted if row and not columns.is_header(row)])
    below = Zone.LIBRARY
    for number, cells, row in fitted:
        words = [cell for cell in cells if cell and count_in(cell) is None]
        if not any(cells) or (len(words) == 1 and _NO_CARD.fullmatch(words[0])):
            continue
        if sum(map(bool, cells)) == 1 and words and (heading := zone_named(words[0].rstrip(":"))):
            below = heading
        elif not (row and columns.is_header(row)):
            cards = columns.cards(row) if row else None
            if cards is None:
                listing.unread.append((number, mark.join(cells)))
            for zone, card in cards or ():
                listing.add(below if zone is Zone.LIBRARY else zone, card)
    return listing


def _refuse_short_header(rows: Sequence[list[str]], columns: Columns) -> None:
    """Refuse a table whose every row is wider than its header, since a title is missing."""
    widths = [max(at + 1 for at, cell in enumerate(cells) if cell) for cells in rows if any(cells)]
    if len(columns.titles) > 3 and len(widths) > 2 and min(widths) > columns.width:
        raise InputError(
            f"The header has {columns.width} titles, but every row has {min(widths)} cells or "
            "more. Give each column a title, and put names with commas in quotes.",
            "deck",
        )


def _fit(cells: list[str], mark: str, columns: Columns) -> list[str] | None:
    """One cell for each column; None if there are more, and they cannot be placed."""
    cells = list(cells)
    while len(cells) > columns.width and not cells[-1]:
        cells.pop()
    spare = len(cells) - columns.width
    if spare <= 0:
        return cells + [""] * -spare
    if mark != ",":
        return None
    # Typed by hand, a name's own commas have no quotes around them.
    end = columns.name + spare + 1
    return [*cells[: columns.name], ", ".join(cells[columns.name : end]), *cells[end:]]
