"""Hearthstone's deck code, alone or with the `# 2x (1) Name` lines that the game copies."""

import base64
import re
from collections.abc import Iterator

from deckodds.decklists.headings import Zone
from deckodds.decklists.listing import Listing
from deckodds.model.deck import Card
from deckodds.model.errors import InputError
from deckodds.model.notes import Notes

_CARD = re.compile(r"^[ \t]*(#?)([ \t]{0,9})([0-9]{1,3})x\s\([0-9]{1,3}\)\s(.*\w.*)$", re.I | re.M)
_CODE = re.compile(r"AAE[A-Za-z0-9+/]{9,}=*", re.I)
_COMMENT = re.compile(r"#(?!\s*[0-9]+x\s)")
_LONGEST_NUMBER = 5
"""The most bytes that one number of a deck code may take."""


def read_hearthstone(text: str, _notes: Notes) -> Listing | None:
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), start=1) if line.strip()]
    codes = [line for _, line in lines if _CODE.fullmatch(line)]
    indents = [len(match[2]) for match in _CARD.finditer(text)]
    if not indents:
        # A chat may have wrapped the code over several lines.
        code = "".join(line for _, line in lines if not line.startswith("#")).strip('"')
        return _code_alone(code, len(codes)) if _CODE.fullmatch(code) or codes[1:] else None
    listing = Listing("hearthstone", advice='Write a card as in "# 2x (1) Arcane Shot".')
    usual_indent = min(indents)
    for number, line in lines:
        if card := _CARD.fullmatch(line):
            # The cards inside a band or a module are indented under it.
            zone = Zone.SIDEBOARD if len(card[2]) > usual_indent + 1 else Zone.LIBRARY
            listing.add(zone, Card(" ".join(card[4].split()), int(card[3])))
        elif not (_CODE.fullmatch(line) or _COMMENT.match(line)):
            listing.unread.append((number, line))
    if len(codes) == 1 and (decoded := _decoded(codes[0])):
        listing.coded = [card for zone, card in decoded if zone is Zone.LIBRARY]
    return listing


def _code_alone(code: str, codes: int) -> Listing:
    if codes > 1:
        raise InputError("The list has several Hearthstone deck codes. Give one deck's.", "deck")
    decoded = _decoded(code)
    if not decoded:
        raise InputError(
            "This Hearthstone deck code is damaged or cut short. Copy it again.", "deck"
        )
    listing = Listing("hearthstone")
    for zone, card in decoded:
        listing.add(zone, card)
    return listing


def _decoded(code: str) -> list[tuple[Zone, Card]] | None:
    """The cards of a deck code, named by their ids. None if the code is damaged or cut short."""
    try:
        numbers = _numbers(base64.b64decode(code.rstrip("=") + "==="))
        if (next(numbers), next(numbers)) != (0, 1):
            return None
        next(numbers)  # the format
        for _hero in range(next(numbers)):
            next(numbers)
        cards = _cards(numbers, Zone.LIBRARY)
        return cards + _cards(numbers, Zone.SIDEBOARD) if next(numbers, 0) == 1 else cards
    except (ValueError, StopIteration):
        return None


def _cards(numbers: Iterator[int], zone: Zone) -> list[tuple[Zone, Card]]:
    """Read one zone of a code: cards with one copy, with two, then with a stated count."""
    cards = []
    for copies in (1, 2, None):
        for _ in range(next(numbers)):
            cards.append((zone, Card(str(next(numbers)), copies or next(numbers))))
            if zone is Zone.SIDEBOARD:
                next(numbers)  # the id of the card that it belongs to
    return cards


def _numbers(data: bytes) -> Iterator[int]:
    """Yield the varints in `data`: seven bits a byte, the low ones first."""
    number = length = 0
    for byte in data:
        number |= (byte & 0x7F) << 7 * length
        length += 1
        if length > _LONGEST_NUMBER:
            raise ValueError
        if byte < 0x80:
            yield number
            number = length = 0
