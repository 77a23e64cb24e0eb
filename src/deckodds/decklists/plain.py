"""Reads a plain text list: one card a line, with headings, comments and blank lines.

This covers Arena, MTGO, Moxfield, Archidekt, ManaBox, Deckstats, TappedOut, XMage, Apprentice, MWS,
and the text of Pokémon, Lorcana and One Piece.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from deckodds.decklists.dialects import apply_dialect
from deckodds.decklists.headings import Zone, is_category
from deckodds.decklists.layout import Layout
from deckodds.decklists.lines import CardLine, Heading, Line, Remark, read_line
from deckodds.decklists.listing import COMMANDER_DECK, Listing, check_entries
from deckodds.model.card_data import IsCard
from deckodds.model.deck import Card
from deckodds.model.errors import InputError
from deckodds.model.notes import Notes
from deckodds.model.words import quoted

_BARE_COUNT_LAST = re.compile(r"(.*[^ ,;:(-])[ ,;:-]+\(?([0-9]{1,2})\)?")
_NEGATIVE = re.compile("[-\u2212][0-9]+x? ")
_MOST_PLAUSIBLE_COPIES = 250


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


def read_plain(text: str, notes: Notes, is_card: IsCard) -> Listing:
    """Each line is read alone, then corrected by what the whole list shows, then laid out."""
    rows = _rows(text)
    _undo_double_spacing(rows)
    _take_counts_after_names(rows, is_card)
    _take_counted_headings(rows)
    _count_lone_commander(rows, is_card)
    cards = [row for row in rows if isinstance(row.line, CardLine)]
    bare = sum(row.lacks_count for row in cards)
    has_title = _has_title(rows, is_card, few_counts=bare > len(cards) // 2)
    # A few lines without a count are cards only if the deck is short of just those.
    bare_are_cards = bare - has_title > (len(cards) - has_title) // 2 or (
        bare > has_title and _fits(rows, has_title, True) and not _fits(rows, has_title, False)
    )
    return _listing(rows, notes, has_title, bare_are_cards)


def _size(rows: Sequence[_Row]) -> int:
    return sum(row.line.copies or 1 for row in rows if isinstance(row.line, CardLine))


def _rows(text: str) -> list[_Row]:
    rows: list[_Row] = []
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
        rows.append(_Row(number, words, line, gap))
        entries += not words.startswith(("#", "//", ";"))
        check_entries(entries)
        gap = 0
    return rows


def _undo_double_spacing(rows: Sequence[_Row]) -> None:
    """Where nearly every card is followed by a blank line, one blank line means nothing."""
    gaps = [
        row.gap
        for before, row in pairwise(rows)
        if isinstance(before.line, CardLine) and isinstance(row.line, CardLine)
    ]
    if len(gaps) > 2 and gaps.count(0) <= len(gaps) // 5:
        usual = min(filter(None, gaps))
        has_counts = sum(row.lacks_count for row in rows) <= len(gaps) // 2
        # A title stays set off, since its lack of a count marks it out.
        for row in rows[2 if has_counts and rows[0].lacks_count else 0 :]:
            row.gap = max(0, row.gap - usual)


def _take_counts_after_names(rows: Sequence[_Row], is_card: IsCard) -> None:
    """`Opt 4` and `Opt (4)` are counts in a list that is written that way throughout."""
    cards = [row for row in rows if isinstance(row.line, CardLine)]
    found = []
    for row, after in zip_longest(rows, rows[1:]):
        line = row.line
        is_odd_heading = isinstance(line, Heading) and not (line.is_usual or line.is_comment)
        if (row.lacks_count or is_odd_heading) and (match := _BARE_COUNT_LAST.fullmatch(row.text)):
            found.append((row, CardLine(match[1], int(match[2])), is_odd_heading))
        if is_odd_heading and not (after and after.line):  # it heads nothing
            row.line = None
    is_the_style = len(found) > len(cards) // 2 and all(row.lacks_count for row in cards[1:])
    few_counts = sum(row.lacks_count for row in cards) > len(cards) // 2
    for row, card, was_heading in found:
        # Among single cards, so is "Forest (15)".
        if is_the_style or (few_counts and was_heading and is_card(card.name)):
            row.line = card


def _take_counted_headings(rows: Sequence[_Row]) -> None:
    """`20 LANDS` and `12 CREATURES` are headings if just so many cards follow each."""
    runs: list[tuple[_Row, Heading, list[int]]] = []
    under: list[int] = []
    for row in rows:
        line = row.line
        if isinstance(line, CardLine) and line.copies and is_category(line.name):
            runs.append((row, Heading(line.name, line.copies), under := []))
        elif isinstance(line, CardLine):
            under.append(line.copies or 1)
        elif isinstance(line, Heading):
            under = []
    if len(runs) > 1 and all(heading.stated == sum(under) for _, heading, under in runs):
        for row, heading, _ in runs:
            row.line = heading


def _count_lone_commander(rows: Sequence[_Row], is_card: IsCard) -> None:
    """A known card without a count, above 99 others, is no title."""
    first = rows[0].line if rows and rows[0].lacks_count else None
    if isinstance(first, CardLine) and _size(rows) == COMMANDER_DECK and is_card(first.name):
        rows[0].line = replace(first, copies=1)


def _has_title(rows: Sequence[_Row], is_card: IsCard, *, few_counts: bool) -> bool:
    """Whether the first line is set off, and is no card: `My deck`, or `4 Colour Control`."""
    if len(rows) < 2 or not rows[1].gap or not isinstance(first := rows[0].line, CardLine):
        return False
    if first.zone:
        return False
    if first.copies is None:
        is_commander = few_counts and _size(rows) == COMMANDER_DECK
        return not is_commander or is_card(first.name) is False
    if first.copies > _MOST_PLAUSIBLE_COPIES:
        return True
    if _fits(rows, False, few_counts):
        return False
    known = is_card(first.name)
    return _fits(rows, True, few_counts) if known is None else not known


def _fits(rows: Sequence[_Row], has_title: bool, bare_are_cards: bool) -> bool:
    """Whether the list, read this way, makes a deck of a usual size."""
    return _listing(rows, Notes(), has_title, bare_are_cards).has_usual_size


def _listing(rows: Sequence[_Row], notes: Notes, has_title: bool, bare_are_cards: bool) -> Listing:
    if has_title:
        notes.assume(f"The first line, {quoted(rows[0].text)}, is the list's title.")
        rows = rows[1:]
    listing, layout, headings = Listing(), Layout(notes), []
    for at, row in enumerate(rows):
        line = row.line
        if isinstance(line, CardLine) and line.copies is None:
            if bare_are_cards:
                notes.assume("A line without a count is one card.")
                line = replace(line, copies=1)
            else:
                line = _heading_or_nothing(row, rows[at + 1 : at + 2], notes, is_first=not at)
        if row.gap:
            layout.blank_line()
        if isinstance(line, Heading):
            layout.heading(line, row.number)
            headings.append(line.label)
        elif isinstance(line, CardLine):
            for name in line.name.split(" + ") if line.zone is Zone.COMMANDER else [line.name]:
                layout.card(Card(name, line.copies or 0, line.tags), line.zone)
        elif isinstance(line, Remark):
            if line.may_be_heading:
                layout.comment(row.text, row.number)
        else:
            layout.end_heading()  # it may have been the next one
            listing.unread.append((row.number, row.text))
    layout.fill(listing)
    apply_dialect(listing, headings, notes)
    return listing


def _heading_or_nothing(
    row: _Row, after: Sequence[_Row], notes: Notes, *, is_first: bool
) -> Heading | None:
    """A few words that open a run of cards, as `Card Draw` may."""
    leads_cards = any(isinstance(r.line, CardLine) and not r.lacks_count for r in after)
    if not row.gap or is_first or not leads_cards or after[0].gap or len(row.text.split()) > 3:
        return None
    notes.assume(f"Line {row.number}, {quoted(row.text)}, is a heading, not a card.")
    return Heading(row.text)
