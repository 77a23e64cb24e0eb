"""Where a plain list's headings and blank lines put each card."""

from dataclasses import dataclass, replace

from deckodds.decklists.headings import Zone, zone_named
from deckodds.decklists.lines import Heading
from deckodds.decklists.listing import COMMANDER_DECK, LARGEST_SIDEBOARD, USUAL_DECK, Listing
from deckodds.model.deck import Card
from deckodds.model.notes import Notes
from deckodds.model.words import counted, quoted

_SMALLEST_DECK = 40


@dataclass(slots=True)
class _Entry:
    card: Card
    zone: Zone | None
    """The card's zone; None until something says where it belongs."""
    block: int
    """Which run of lines between blank ones it is in."""
    section: str
    """The last heading above it."""


class Layout:
    """Takes a list's lines from top to bottom, and works out each card's zone."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._entries: list[_Entry] = []
        self._block = 0
        self._zone: Zone | None = None
        self._section = ""
        self._has_subheadings = False
        self._doubt = ""
        """A warning that holds if another card follows under the same heading."""
        self._in_library = self._commanders = 0
        self._heading: Heading | None = None
        self._under: list[int] = []
        """The copies on each line since the last heading."""
        self._tallies: list[tuple[Heading, list[int]]] = []

    def heading(self, heading: Heading, number: int) -> None:
        """Start a section, unless line `number` is only a comment in the middle of one."""
        zone = zone_named(heading.label)
        if heading.is_comment and not heading.is_usual and self._is_aside(heading):
            self.comment(heading.label, number)
            return
        if zone:
            self._zone, self._has_subheadings = zone, zone is self._zone and not self._under
        elif self._zone in (Zone.SIDEBOARD, Zone.OUTSIDE):
            # These may have headings of their own, or be one category among the deck's.
            self._has_subheadings |= not self._under and bool(self._in_library)
            if not (self._has_subheadings or self._is_complete()):
                self._zone = None
        elif self._zone is not Zone.LIBRARY:
            self._zone = None
        self._under = []
        self._section = heading.label
        self._heading = None if zone else heading
        if not zone:
            self._tallies.append((heading, self._under))

    def _is_aside(self, comment: Heading) -> bool:
        """Whether a short comment is a remark within the section, and not the next heading."""
        is_lower = comment.label[0].islower()
        if self._heading:
            return not self._heading.is_comment or (is_lower and bool(self._under))
        if self._zone in (Zone.COMMANDER, Zone.COMPANION):
            return not self._under
        return is_lower and self._zone in (Zone.SIDEBOARD, Zone.OUTSIDE)

    def comment(self, text: str, number: int) -> None:
        if self._heading and self._under and self._heading.stated is None:
            self._doubt = (
                f"Line {number}, {quoted(text)}, is taken as a comment, so the cards after it are "
                f"still under {quoted(self._heading.label)}. If they are not, put a blank line "
                "before it."
            )

    def end_heading(self) -> None:
        if self._heading and sum(self._under) >= (self._heading.stated or 0):
            self._heading, self._under = None, []

    def _is_complete(self) -> bool:
        """Whether the cards so far make a whole deck."""
        if self._commanders:
            whole = self._in_library + self._commanders
            return whole == USUAL_DECK or whole >= COMMANDER_DECK
        is_yugioh = self._section.lower().startswith(("extra", "side deck"))
        return (
            self._in_library >= (_SMALLEST_DECK if is_yugioh else USUAL_DECK)
            or self._in_library == _SMALLEST_DECK
        )

    def blank_line(self) -> None:
        self._block += 1
        if not self._under:
            return
        if self._zone in (Zone.COMMANDER, Zone.COMPANION, Zone.LIBRARY):
            self._zone = None
        elif self._zone is Zone.OUTSIDE and not self._in_library:
            self._zone = None  # a leader
        self.end_heading()

    def card(self, card: Card, marked: Zone | None) -> None:
        zone = marked or self._zone
        self._commanders += zone is Zone.COMMANDER
        if self._doubt and self._heading and self._under:
            self._notes.warn(self._doubt)
        self._doubt = ""
        if zone in (None, Zone.LIBRARY):
            self._in_library += card.copies
            if self._heading:
                card, zone = replace(card, headings=(self._heading.label,)), Zone.LIBRARY
        self._under.append(card.copies)
        self._entries.append(_Entry(card, zone, self._block, "" if marked else self._section))

    def fill(self, listing: Listing, *, lacks_counts: bool) -> None:
        """Add every card to the listing. With `lacks_counts`, some may have gone uncounted."""
        for heading, lines in self._tallies:
            if lines and heading.stated not in (None, sum(lines), len(lines)):
                self._notes.warn(
                    f"The heading {quoted(heading.label)} announces {heading.stated} cards, but "
                    f"{sum(lines)} stand under it. Check that none is missing."
                )
        blocks: dict[int, list[_Entry]] = {}
        for entry in self._entries:
            blocks.setdefault(entry.block, []).append(entry)
        if len(blocks) > 1:
            first, *_, last = blocks.values()
            self._find_sideboard(last, is_unsure=lacks_counts and len(blocks) == 2)
            listing.set_apart = [
                [entry.card for entry in block]
                for block in (last, first)
                if all(entry.zone in (None, Zone.SIDEBOARD) for entry in block)
            ]
        self._find_token_makers()
        self._find_mana_base()
        self._forget_title()
        for entry in self._entries:
            listing.add(entry.zone or Zone.LIBRARY, entry.card)

    def _copies_in(self, *zones: Zone | None) -> int:
        return sum(entry.card.copies for entry in self._entries if entry.zone in zones)

    def _find_sideboard(self, last: list[_Entry], *, is_unsure: bool) -> None:
        """Move the last block to the sideboard, if the sizes show that it is one."""
        size, tail = self._copies_in(None, Zone.LIBRARY), sum(entry.card.copies for entry in last)
        if self._copies_in(Zone.SIDEBOARD) or any(entry.zone for entry in last):
            return
        whole = size + self._copies_in(Zone.COMMANDER)
        if whole in (USUAL_DECK, COMMANDER_DECK - 1, COMMANDER_DECK):
            return
        follows_a_deck = whole - tail in (_SMALLEST_DECK, USUAL_DECK, COMMANDER_DECK)
        if tail > LARGEST_SIDEBOARD:
            is_sideboard = follows_a_deck and whole != 80
        else:
            is_sideboard = follows_a_deck or (size > USUAL_DECK and size - tail >= USUAL_DECK - 3)
            is_sideboard |= is_unsure and USUAL_DECK // 2 <= size - tail < USUAL_DECK
        if is_sideboard:
            self._notes.assume(
                f"After the last blank line comes the sideboard: {counted(tail, 'card')}, from "
                f"{last[0].card.name} on."
            )
            for entry in last:
                entry.zone = Zone.SIDEBOARD

    def _forget_title(self) -> None:
        """Drop a heading over the whole deck, such as `// Goblins`: it is a title and no tag."""
        library = [entry for entry in self._entries if entry.zone in (None, Zone.LIBRARY)]
        headings = {entry.card.headings for entry in library}
        if (
            len(headings) == 1
            and len(library) > 1
            and self._copies_in(None, Zone.LIBRARY) >= _SMALLEST_DECK
        ):
            for entry in library:
                entry.card = replace(entry.card, headings=())

    def _find_mana_base(self) -> None:
        """Put the cards under `Base` in the library if there are several; Star Wars has one."""
        under = [entry for entry in self._entries if entry.section.lower() in ("base", "bases")]
        if sum(entry.card.copies for entry in under) > 1:
            for entry in under:
                entry.card, entry.zone = replace(entry.card, headings=(entry.section,)), None

    def _find_token_makers(self) -> None:
        """Put the cards under `Tokens` in the library if the deck is short of just those."""
        under = [entry for entry in self._entries if entry.section.lower() in ("token", "tokens")]
        size = self._copies_in(None, Zone.LIBRARY, Zone.COMMANDER) + sum(
            e.card.copies for e in under
        )
        is_short = self._commanders and size == COMMANDER_DECK
        if under and (is_short or not self._in_library):
            self._notes.assume("The cards under Tokens complete the deck, so they are part of it.")
            for entry in under:
                entry.card, entry.zone = replace(entry.card, headings=(entry.section,)), None
