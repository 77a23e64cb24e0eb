"""Hearthstone's copied deck: `# 2x (1) Name` lines around a deck code."""

import re

from deckodds.decklists.headings import Zone
from deckodds.decklists.listing import Listing
from deckodds.model.deck import Card
from deckodds.model.errors import InputError
from deckodds.model.notes import Notes

_CARD = re.compile(r"^[ \t]*(#?)([ \t]{0,9})([0-9]{1,3})x\s\([0-9]{1,3}\)\s(.*\w.*)$", re.I | re.M)
_CODE = re.compile(r"AAE[A-Za-z0-9+/]{20,}=*", re.I)


def read_hearthstone(text: str, _notes: Notes) -> Listing | None:
    indents = [len(match[2]) for match in _CARD.finditer(text)]
    if not indents:
        if _CODE.fullmatch(text.strip()):
            raise InputError(
                "That is a Hearthstone deck code alone, which has no card names. Export the deck "
                'from the game and paste all of it, with its "# 2x (1) Name" lines.',
                "deck",
            )
        return None
    listing = Listing("hearthstone", advice='Write a card as in "# 2x (1) Arcane Shot".')
    usual_indent = min(indents)
    for number, raw in enumerate(text.split("\n"), start=1):
        line = raw.strip()
        if card := _CARD.fullmatch(line):
            # The cards inside a band or a module are indented under it.
            zone = Zone.SIDEBOARD if len(card[2]) > usual_indent + 1 else Zone.LIBRARY
            listing.add(zone, Card(" ".join(card[4].split()), int(card[3])))
        elif line and not (_CODE.fullmatch(line) or re.match(r"#(?!\s*[0-9]+x\s)", line)):
            listing.unread.append((number, line))
    return listing
