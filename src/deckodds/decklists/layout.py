"""Where a plain list's headings and blank lines put each card."""

from dataclasses import dataclass, replace

from deckodds.decklists.headings import Zone, zone_named
from deckodds.decklists.lines import Heading
from deckodds.model.deck import Card
from deckodds.model.errors import InputError
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed, quoted

_SMALLEST_DECK = 40
_USUAL_DECK = 60
_COMMANDER_DECK = 100
_LARGEST_SIDEBOARD = 15


@dataclass(slots=True)
class Entry:
    card: Card
    zone: Zone | None
    """None until something says where it belongs."""
    block: int
    """Which run of lines between blank ones it is in."""


class Sections:
    """Follows a list from top to bottom."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._entries: list[Entry] = []
        self._block = 0
        self._zone: Zone | None = None
        self._in_library = 0
        self._heading: Heading | None = None
        self._under: list[int] = []
        """The copies on each line since the last heading."""
        self._tallies: list[tuple[Heading, list[int]]] = []

    def heading(self, heading: Heading) -> None:
        zone = zone_named(heading.label)
        among_plain = self._heading and not self._heading.is_comment
        if heading.is_comment and not heading.is_usual and among_plain:
            return  # only a comment
        self._under = []
        self._heading = None if zone else heading
        if zone:
            self._zone = zone
        elif self._zone in (Zone.COMMANDER, Zone.COMPANION):
            self._zone = None
        elif heading.is_usual and self._in_library < _SMALLEST_DECK:
            self._zone = None  # a sideboard may have its own headings, but it follows the deck
        if not zone:
            self._tallies.append((heading, self._under))

    def blank_line(self) -> None:
        self._block += 1
        if not self._under:
            return
        if self._zone in (Zone.COMMANDER, Zone.COMPANION, Zone.LIBRARY):
            self._zone = None
        if self._heading and sum(self._under) >= (self._heading.stated or 0):
            self._heading, self._under = None, []

    def card(self, card: Card, marked: Zone | None) -> None:
        zone = marked or self._zone
        if zone in (None, Zone.LIBRARY):
            self._in_library += card.copies
            if self._heading:
                card, zone = replace(card, headings=(self._heading.label,)), Zone.LIBRARY
        if not marked or marked is self._zone:
            self._under.append(card.copies)
        self._entries.append(Entry(card, zone, self._block))

    def finish(self, *, check_counts: bool) -> list[Entry]:
        for heading, lines in self._tallies if check_counts else ():
            if lines and heading.stated not in (None, sum(lines), len(lines)):
                self._notes.warn(
                    f"The heading {quoted(heading.label)} announces {heading.stated} cards, but "
                    f"{sum(lines)} stand under it. Check that none is missing."
                )
        commanders = [entry for entry in self._entries if entry.zone is Zone.COMMANDER]
        if len(commanders) > 3:
            raise InputError(
                f"The list has {len(commanders)} commanders. Put a blank line or the heading "
                '"Deck" between the commander and the other cards.',
                "deck",
            )
        return self._entries


def read_blank_lines(entries: list[Entry], notes: Notes) -> None:
    """A blank line may set off a sideboard or a commander, or mean nothing. Sizes tell which."""
    blocks: dict[int, list[Entry]] = {}
    for entry in entries:
        if entry.zone in (None, Zone.LIBRARY):
            blocks.setdefault(entry.block, []).append(entry)
    if len(blocks) < 2:
        return
    first, *_, last = blocks.values()
    zones = {entry.zone for entry in entries}
    size = sum(entry.card.copies for block in blocks.values() for entry in block)
    if size == _COMMANDER_DECK and Zone.COMMANDER not in zones:
        for block in (last, first):
            if len(block) <= 2 and all(e.card.copies == 1 and e.zone is None for e in block):
                names = listed([entry.card.name for entry in block])
                notes.assume(f"Set off by a blank line, and so taken as commander: {names}.")
                _move(block, Zone.COMMANDER)
                return
    tail = sum(entry.card.copies for entry in last)
    if Zone.SIDEBOARD in zones or any(entry.zone for entry in last) or tail > _LARGEST_SIDEBOARD:
        return
    is_whole = size + sum(entry.zone is Zone.COMMANDER for entry in entries) in (
        _USUAL_DECK,
        _COMMANDER_DECK - 1,
        _COMMANDER_DECK,
    )
    if not is_whole and (size > _USUAL_DECK or size - tail == _SMALLEST_DECK):
        notes.assume(
            f"After the last blank line comes the sideboard: {counted(tail, 'card')}, from "
            f"{last[0].card.name} on."
        )
        _move(last, Zone.SIDEBOARD)


def _move(entries: list[Entry], zone: Zone) -> None:
    for entry in entries:
        entry.zone = zone
