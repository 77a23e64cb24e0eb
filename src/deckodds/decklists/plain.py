"""Reads a plain text list: one card a line, with headings, comments and blank lines."""

import re
from dataclasses import dataclass
from itertools import pairwise

from deckodds.decklists.headings import Zone
from deckodds.decklists.layout import Entry, Sections, read_blank_lines
from deckodds.decklists.lines import CardLine, Heading, Line, Remark, read_line
from deckodds.decklists.listing import Listing
from deckodds.model import limits
from deckodds.model.deck import Card
from deckodds.model.errors import InputError
from deckodds.model.names import key_of
from deckodds.model.notes import Notes
from deckodds.model.words import counted, quoted

_BARE_COUNT_LAST = re.compile(r"(.*[^ ,;:(-])[ ,;:-]+\(?([0-9]{1,2})\)?")
_POKEMON_PRINTING = re.compile(r" (?:[A-Z][A-Z0-9-]{1,6}|Energy) [A-Z]{0,4}[0-9]{1,4}(?: PH)?$")
_LONGEST_LINE = 1000
_MOST_COPIES_IN_A_TITLE = 250
_MOST_REPORTED = 10


@dataclass(slots=True)
class _Row:
    number: int
    text: str
    line: Line | None
    """None if the line is not understood."""
    gap: int
    """Blank lines before it."""

    @property
    def lacks_count(self) -> bool:
        return isinstance(self.line, CardLine) and self.line.copies is None


def read_plain(text: str, notes: Notes) -> Listing:
    rows = _rows(text)
    _undo_double_spacing(rows)
    _take_counts_after_names(rows)
    _take_title(rows, notes)
    _settle_lines_without_counts(rows, notes)
    is_pokemon = any(
        isinstance(row.line, Heading) and key_of(row.line.label) == ("pokemon",) for row in rows
    )
    sections = Sections(notes)
    for row in rows:
        if row.gap:
            sections.blank_line()
        if isinstance(row.line, Heading):
            sections.heading(row.line)
        elif isinstance(row.line, CardLine):
            name = _POKEMON_PRINTING.sub("", row.line.name) if is_pokemon else row.line.name
            copies = 1 if row.line.copies is None else row.line.copies
            sections.card(Card(name, copies, row.line.tags), row.line.zone)
    entries: list[Entry] = sections.finish(check_counts=not is_pokemon)
    _report([row for row in rows if row.line is None], notes, found_cards=bool(entries))
    read_blank_lines(entries, notes)
    listing = Listing(game="pokemon" if is_pokemon else None)
    for entry in entries:
        listing.add(entry.zone or Zone.LIBRARY, entry.card)
    return listing


def _rows(text: str) -> list[_Row]:
    rows, gap = [], 0
    for number, raw in enumerate(text.split("\n"), start=1):
        words = " ".join(raw.split())
        if not key_of(words[:20]):
            gap += 1
            continue
        if re.match("[-\u2212][0-9]+x? ", words):
            raise InputError(
                f"Line {number} of the list, {quoted(words)}, has a negative count. "
                "A deck holds 0 or more copies of a card.",
                "deck",
            )
        line = read_line(words) if len(words) <= _LONGEST_LINE else None
        if isinstance(line, CardLine) and not (
            any(map(str.isalnum, line.name.replace("_", "x")))
            and len(line.name) <= limits.NAME_LENGTH
        ):
            line = None
        rows.append(_Row(number, words, line, gap))
        gap = 0
    return rows


def _undo_double_spacing(rows: list[_Row]) -> None:
    """Where nearly every card is followed by a blank line, one blank line means nothing."""
    gaps = [
        row.gap
        for before, row in pairwise(rows)
        if isinstance(before.line, CardLine) and isinstance(row.line, CardLine)
    ]
    if len(gaps) > 2 and gaps.count(0) <= len(gaps) // 5:
        usual = min(filter(None, gaps))
        for row in rows:
            row.gap = max(0, row.gap - usual)


def _take_counts_after_names(rows: list[_Row]) -> None:
    """`Opt 4` and `Opt (4)` are counts only in a list that is written that way throughout."""
    found = []
    for row in rows:
        is_odd_heading = isinstance(row.line, Heading) and not (
            row.line.is_usual or row.line.is_comment
        )
        if (row.lacks_count or is_odd_heading) and (match := _BARE_COUNT_LAST.fullmatch(row.text)):
            found.append((row, CardLine(match[1], int(match[2]))))
    cards = sum(isinstance(row.line, CardLine) for row in rows)
    has_counts = any(isinstance(row.line, CardLine) and not row.lacks_count for row in rows[1:])
    if not has_counts and len(found) > cards // 2:
        for row, line in found:
            row.line = line


def _take_title(rows: list[_Row], notes: Notes) -> None:
    if len(rows) < 2 or not rows[1].gap or not isinstance(first := rows[0].line, CardLine):
        return
    cards = [row.line.copies or 1 for row in rows if isinstance(row.line, CardLine)]
    is_commander = sum(cards) == 100 and rows[1].lacks_count
    if (first.copies or 0) > _MOST_COPIES_IN_A_TITLE or (rows[0].lacks_count and not is_commander):
        rows[0].line = Remark()
        notes.assume(f"The first line, {quoted(rows[0].text)}, is the list's title.")


def _settle_lines_without_counts(rows: list[_Row], notes: Notes) -> None:
    """They are single cards if most lines are so; else a heading, or not understood."""
    cards = [row for row in rows if isinstance(row.line, CardLine)]
    bare = sum(row.lacks_count for row in cards)
    if bare > len(cards) // 2:
        notes.assume("A line without a count is one card.")
        return
    for row, after in zip(rows, [*rows[1:], None], strict=True):
        if row.lacks_count:
            leads_cards = after and isinstance(after.line, CardLine) and not after.lacks_count
            if row.gap and leads_cards and len(row.text.split()) <= 3:
                row.line = Heading(row.text)
                notes.assume(f"Line {row.number}, {quoted(row.text)}, is a heading, not a card.")
            else:
                row.line = None


def _report(unread: list[_Row], notes: Notes, *, found_cards: bool) -> None:
    advice = 'Write a card as a count and a name, as in "4 Opt".'
    if not found_cards:
        first = f" Line {unread[0].number} reads {quoted(unread[0].text)}." if unread else ""
        raise InputError(f"The list holds no cards.{first} {advice}", "deck")
    for row in unread[:_MOST_REPORTED]:
        notes.warn(
            f"Line {row.number} of the list, {quoted(row.text)}, was not understood and is left "
            f"out. {advice}"
        )
    if rest := unread[_MOST_REPORTED:]:
        numbers = ", ".join(str(row.number) for row in rest[:100]) + (", ..." * (len(rest) > 100))
        notes.warn(f"So with {counted(len(rest), 'more line')}: {numbers}.")
