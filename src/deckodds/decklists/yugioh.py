"""Yu-Gi-Oh's `.ydk` files and `ydke://` links. Both hold passcodes."""

import base64
import re
import struct

from deckodds.decklists.headings import Zone
from deckodds.decklists.listing import Listing
from deckodds.model.deck import Card
from deckodds.model.errors import InputError
from deckodds.model.notes import Notes
from deckodds.model.words import quoted

_SECTIONS = {"#main": Zone.LIBRARY, "#extra": Zone.OUTSIDE, "!side": Zone.SIDEBOARD}
_PASSCODE = re.compile(r"([0-9]{1,10})(?:\s*(?:#|--).*)?")
_SCHEME = re.compile("ydke://", re.I)
_CARD_LINE = re.compile(r"^[ \t]*[0-9]+(?:x? \w.*)?$", re.M)


def read_ydk(text: str, _notes: Notes) -> Listing | None:
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), start=1) if line.strip()]
    shortest = 3 if any(line.lower() == "#main" for _, line in lines) else 5
    passcodes = sum(len(line) >= shortest and bool(_PASSCODE.fullmatch(line)) for _, line in lines)
    if passcodes <= len(lines) // 2:
        return None
    listing = Listing("yugioh", advice="A .ydk file has one passcode a line.")
    zone = Zone.LIBRARY
    for number, line in lines:
        if section := _SECTIONS.get("".join(line.lower().split()).replace("#side", "!side")):
            zone = section
        elif passcode := _PASSCODE.fullmatch(line):
            listing.add(zone, Card(str(int(passcode[1])), 1))
        elif not line.startswith(("#", "//")):
            listing.unread.append((number, line))
    return listing


def read_ydke(text: str, notes: Notes) -> Listing | None:
    before, *links = _SCHEME.split(text)
    if not links or len(_CARD_LINE.findall(text)) > 1:  # a list may give its link too
        return None
    if links[1:]:
        raise InputError("The list has several ydke links. Give one deck's.", "deck")
    listing = Listing("yugioh")
    pieces = links[0].split("!", len(_SECTIONS))
    # A mail or a chat may have wrapped the link over several lines.
    parts = ["".join(part.split()) for part in pieces[: len(_SECTIONS)]]
    for words in filter(str.strip, (before, *pieces[len(_SECTIONS) :])):
        notes.assume(f"{quoted(words)} is the ydke link's title.")
    try:
        for zone, part in zip(_SECTIONS.values(), parts, strict=True):
            for (passcode,) in struct.iter_unpack("<I", base64.b64decode(part, validate=True)):
                listing.add(zone, Card(str(passcode), 1))
    except (ValueError, struct.error):
        raise InputError(
            'This ydke link is damaged or cut short: it needs three parts, each ending in "!". '
            "Copy it again, or export a .ydk file.",
            "deck",
        ) from None
    return listing
