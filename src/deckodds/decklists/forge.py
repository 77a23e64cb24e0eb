"""Forge's `.dck`: sections in square brackets, and `4 Name|SET|number`."""

import re

from deckodds.decklists.headings import Zone, zone_named
from deckodds.decklists.listing import Listing
from deckodds.model.deck import Card
from deckodds.model.notes import Notes

_METADATA = re.compile(r"^[ \t]*\[metadata\][ \t]*$", re.I | re.M)
_CARD = re.compile(r"(?:([0-9]{1,9})x? )?([^|]*\w[^|]*?)\+?(?: ?\|.*)?")


def read_forge(text: str, _notes: Notes) -> Listing | None:
    if not _METADATA.search(text):
        return None
    listing = Listing()
    section = ""
    for number, raw in enumerate(text.split("\n"), start=1):
        line = " ".join(raw.split())
        if line.startswith("[") and line.endswith("]"):
            section = line[1:-1].strip()
        elif (
            not line
            or line.startswith(("#", ";", "//"))
            or (section.lower() in ("metadata", "general") and "=" in line)
        ):
            continue
        elif section.lower() not in ("", "metadata") and (card := _CARD.fullmatch(line[:400])):
            listing.add(zone_named(section) or Zone.OUTSIDE, Card(card[2], int(card[1] or 1)))
        else:
            listing.unread.append((number, line))
    return listing
