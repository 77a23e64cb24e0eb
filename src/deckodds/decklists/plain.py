"""Reads a plain text list: one card a line, with headings, comments and blank lines.

This covers Arena, MTGO, Moxfield, Archidekt, ManaBox, Deckstats, TappedOut, XMage, Apprentice, MWS,
and the text of Pokémon, Lorcana and One Piece.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from deckodds.decklists.dialects import apply_dialect
from deckodds.decklists.headings import Zone, is_category
from deckodds.decklists.layout import Layout
from deckodds.decklists.lines import CardLine, Heading, Remark, read_line
from deckodds.decklists.listing import COMMANDER_DECK, USUAL_DECK, Listing
from deckodds.decklists.prose import take_out_prose
from deckodds.decklists.rows import Row, paragraphs, rows_of
from deckodds.model.card_data import IsCard
from deckodds.model.deck import Card, total
from deckodds.model.names import key_of
from deckodds.model.notes import Notes
from deckodds.model.words import quoted

_BARE_COUNT_LAST = re.compile(r"(.*[^ ,;:(-])[ ,;:-]+\(?([0-9]{1,2})\)?")
_MOST_PLAUSIBLE_COPIES = 250
_LONGEST_HEADING = 3
"""The most words in a heading that has no mark."""


def read_plain(text: str, notes: Notes, is_card: IsCard, game: str | None) -> Listing:
    """Read each line alone, correct it by what the whole list shows, then assign the zones."""
    rows = rows_of(text)
    take_out_prose(rows, notes, is_card)
    _undo_double_spacing(rows)
    _take_counts_after_names(rows, notes, is_card)
    _take_counted_headings(rows)
    _count_lone_commander(rows, is_card)
    few_counts = sum(row.lacks_count for row in rows) > sum(bool(row.card) for row in rows) // 2
    if _has_title(rows, is_card, few_counts=few_counts):
        notes.assume(f"The first line, {quoted(rows[0].text)}, is the list's title.")
        rows = rows[1:]
    singles = _single_cards(rows, is_card)
    listing = _listing(rows, notes, singles, game)
    if not listing.has_usual_size:
        _warn_of_misspelt_openers(rows, singles, notes)
    listing.has_doubts = (
        listing.game is None
        and not listing.has_usual_size
        and any(row.card and row.lacks_count and is_card(row.card.name) is None for row in rows)
    )
    return listing


def _size(rows: Sequence[Row]) -> int:
    return sum(row.line.copies or 1 for row in rows if isinstance(row.line, CardLine))


def _undo_double_spacing(rows: Sequence[Row]) -> None:
    """Shrink the rows' gaps if nearly every card is followed by a blank line."""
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


def _take_counts_after_names(rows: Sequence[Row], notes: Notes, is_card: IsCard) -> None:
    """Settle whether `Opt 4`, `Opt (4)` and `Opt: 4` are cards, or headings with sizes."""
    cards = [row for row in rows if row.card]
    found = []
    for at, (row, after) in enumerate(zip_longest(rows, rows[1:])):
        line = row.line
        is_odd_heading = isinstance(line, Heading) and not (line.is_usual or line.is_comment)
        if (row.lacks_count or is_odd_heading) and (match := _BARE_COUNT_LAST.fullmatch(row.text)):
            card = read_line(f"{match[2]} {match[1]}")
            if isinstance(card, CardLine):
                found.append((at, card, is_odd_heading))
        if is_odd_heading and not (after and after.line):  # it heads nothing
            row.line = None
    is_the_style = len(found) > len(cards) // 2 and all(row.lacks_count for row in cards[1:])
    few_counts = sum(row.lacks_count for row in cards) > len(cards) // 2
    unsure: list[tuple[Row, CardLine]] = []
    ends = [at for at, *_ in found[1:]] + [len(rows)]
    for (at, card, was_heading), end in zip(found, ends, strict=False):
        row, known = rows[at], is_card(card.name)
        has_colon = ":" in row.text[-5:]
        if is_the_style or (known and (few_counts or not was_heading)):
            row.line = card
        elif not was_heading and _size(_run_of(rows[at + 1 : end])) == card.copies:
            notes.assume(f"Line {row.number}, {quoted(row.text)}, is a heading, not a card.")
            row.line = Heading(card.name, card.copies)
        elif has_colon and not was_heading:
            row.line = None
            unsure += [(row, card)] if known is None else []
    # They may as well be like "Wins: 12", so only a deck that is short takes them in.
    if unsure and not _fits(rows, few_counts):
        for row, card in unsure:
            row.line = card


def _run_of(rows: Sequence[Row]) -> list[Row]:
    """The cards that these rows start with."""
    return paragraphs(rows)[0] if rows and rows[0].card else []


def _take_counted_headings(rows: Sequence[Row]) -> None:
    """Turn `20 LANDS` and its like into headings, if just so many cards follow each."""
    runs: list[tuple[Row, Heading, list[int]]] = []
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


def _count_lone_commander(rows: Sequence[Row], is_card: IsCard) -> None:
    """Count a known card with no count above 99 others as one copy, so that it is no title."""
    first = rows[0].line if rows and rows[0].lacks_count else None
    if isinstance(first, CardLine) and _size(rows) == COMMANDER_DECK and is_card(first.name):
        rows[0].line = replace(first, copies=1)


def _has_title(rows: Sequence[Row], is_card: IsCard, *, few_counts: bool) -> bool:
    """Whether the first line is set off, and is no card: `My deck`, or `4 Colour Control`."""
    if len(rows) < 2 or not rows[1].gap or not isinstance(first := rows[0].line, CardLine):
        return False
    if first.zone:
        return False
    if first.copies is None:
        known = is_card(first.name)
        if few_counts and _size(rows) == COMMANDER_DECK:
            return known is False
        # A deck is often named for one of its cards.
        is_listed = any(
            row.card and key_of(row.card.name) == key_of(first.name) for row in rows[1:]
        )
        return not known or is_listed or _fits(rows[1:], few_counts)
    if first.copies > _MOST_PLAUSIBLE_COPIES:
        return True
    if _fits(rows, few_counts):
        return False
    known = is_card(first.name)
    return _fits(rows[1:], few_counts) if known is None else not known


def _single_cards(rows: Sequence[Row], is_card: IsCard) -> set[int]:
    """The numbers of the lines that have no count, and are cards."""
    bare = {row.number: is_card(row.card.name) for row in rows if row.card and row.lacks_count}
    if not bare:
        return set()
    known = {number for number, verdict in bare.items() if verdict}
    openers = {run[0].number for run in paragraphs(rows) if run[1:] and _is_short(run[0])}
    openers &= bare.keys() - known
    if len(bare) > sum(bool(row.card) for row in rows) // 2:
        # Among Magic's cards, a line that opens a run and is none of them is its heading.
        is_magic = 2 * len(known) > len(bare)
        otherwise = bare.keys() - {at for at in openers if is_magic and bare[at] is False}
        readings = [set(bare), bare.keys() - openers if len(openers) > 1 else otherwise]
        if _size([row for row in rows if row.has_count]) >= USUAL_DECK:
            readings.append(known)
    else:
        # A few unknown lines are cards only if the deck is short of just those.
        readings, otherwise = [known, set(), bare.keys() - openers], known
    for singles in readings:
        listing = _listing(rows, Notes(), singles, None)
        # Magic has no deck of 30 or 50, and so a list of that size is still short.
        is_short = known - singles and total(listing.zones[Zone.LIBRARY]) in (30, 50)
        if listing.has_usual_size and not is_short:
            return singles
    return otherwise


def _warn_of_misspelt_openers(rows: Sequence[Row], singles: set[int], notes: Notes) -> None:
    """Warn of an unknown line above cards with no counts: it may be a slip, not a heading."""
    for first, *rest in paragraphs(rows):
        if rest and first.lacks_count and first.number not in singles and rest[0].number in singles:
            notes.warn(
                f"Line {first.number}, {quoted(first.text)}, is no known card, and is not counted. "
                "If it is a card, correct its spelling or give it a count."
            )


def _is_short(row: Row) -> bool:
    return len(row.text.split()) <= _LONGEST_HEADING


def _fits(rows: Sequence[Row], bare_are_cards: bool) -> bool:
    """Whether the list, read this way, makes a deck of a usual size."""
    singles = {row.number for row in rows if bare_are_cards}
    return _listing(rows, Notes(), singles, None).has_usual_size


def _listing(rows: Sequence[Row], notes: Notes, singles: set[int], game: str | None) -> Listing:
    listing, layout, headings = Listing(), Layout(notes), []
    for at, row in enumerate(rows):
        line = row.line
        if isinstance(line, CardLine) and line.copies is None:
            if row.number in singles:
                notes.assume("A line without a count is one card.")
                line = replace(line, copies=1)
            else:
                line = _heading_or_nothing(
                    row, rows[max(0, at - 1) : at], rows[at + 1 : at + 2], notes
                )
        if row.gap:
            layout.blank_line()
        if isinstance(line, Heading):
            layout.heading(line, row.number)
            headings.append(line.label)
        elif isinstance(line, CardLine):
            for name in line.name.split(" + ") if line.zone is Zone.COMMANDER else [line.name]:
                copies = line.copies or 0
                in_full = ((f"{name} - {line.subtitle}", copies),) if line.subtitle else ()
                layout.card(Card(name, copies, line.tags, printings=in_full), line.zone)
        elif isinstance(line, Remark):
            if line.may_be_heading:
                layout.comment(row.text, row.number)
        else:
            layout.end_heading()  # it may have been the next one
            listing.unread.append((row.number, row.text))
    layout.fill(listing, lacks_counts=bool(listing.unread or singles))
    apply_dialect(listing, headings, notes, game)
    return listing


def _heading_or_nothing(
    row: Row, before: Sequence[Row], after: Sequence[Row], notes: Notes
) -> Heading | None:
    """The row as a heading, if it is a few words that open a run of cards, as `Card Draw`."""
    opens = row.gap or not any(other.card for other in before)
    if not (opens and _is_short(row) and any(other.card and not other.gap for other in after)):
        return None
    notes.assume(f"Line {row.number}, {quoted(row.text)}, is a heading, not a card.")
    return Heading(row.text)
