"""The lines of a plain list, each read alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from deckodds.decklists.lines import CardLine, Line, Remark, read_line
from deckodds.decklists.listing import check_entries
from deckodds.model.errors import InputError
from deckodds.model.words import quoted

_NEGATIVE = re.compile("[-\u2212][0-9]+x? ")


@dataclass(slots=True)
class Row:
    number: int
    text: str
    line: Line | None
    """What the line says; None if it is not understood."""
    gap: int
    """Blank lines before it."""

    @property
    def card(self) -> CardLine | None:
        return self.line if isinstance(self.line, CardLine) else None

    @property
    def lacks_count(self) -> bool:
        return isinstance(self.line, CardLine) and self.line.copies is None

    @property
    def has_count(self) -> bool:
        return isinstance(self.line, CardLine) and self.line.copies is not None


def rows_of(text: str) -> list[Row]:
    rows: list[Row] = []
    gap = entries = 0
    hash_is_comment = "deckstats.net" in text[:500].lower()
    for number, raw in enumerate(text.split("\n"), start=1):
        words = " ".join(raw.split())
        if not words:
            gap += 1
            continue
        if _NEGATIVE.match(words):
            raise InputError(
                f"Line {number} of the list, {quoted(words)}, has a negative count. "
                "A deck holds 0 or more copies of a card.",
                "deck",
            )
        is_arena_name = rows and rows[-1].text.lower() == "about" and words[:5].lower() == "name "
        line = Remark() if is_arena_name else read_line(words, hash_is_comment=hash_is_comment)
        rows.append(Row(number, words, line, gap))
        entries += not words.startswith(("#", "//", ";"))
        check_entries(entries)
        gap = 0
    return rows


def paragraphs(rows: Sequence[Row]) -> list[list[Row]]:
    """The runs of possible cards that blank lines, headings and comments set apart."""
    runs: list[list[Row]] = [[]]
    for row in rows:
        if row.gap or not row.card:
            runs.append([])
        if row.card:
            runs[-1].append(row)
    return list(filter(None, runs))
