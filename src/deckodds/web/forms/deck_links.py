"""A deck in an address: its names, counts and tags alone, compressed."""

import base64
import csv
import io
import re
import zlib

from deckodds.model.deck import Deck
from deckodds.model.errors import InputError

EXAMPLES = {
    "example:tron": "Green Tron",
    "example:cantrips": "Blue-red Twin",
    "example:commander": "Tatyova Commander",
}
MOST_BYTES = 200_000

_PARTS_TAGS = re.compile("[,;#]")


def list_of(deck: Deck) -> str:
    """As CSV, the one format in which no name can be taken for a heading or a comment."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["Count", "Name", "Section", "Tags"])
    zones = {"Commander": deck.commanders, "": deck.cards, "Sideboard": deck.sideboard}
    zones["Outside"] = deck.outside
    for zone, cards in zones.items():
        for card in cards:
            headings = () if zone else card.headings[:1]
            tags = [_PARTS_TAGS.sub(" ", tag) for tag in card.all_tags[len(headings) :]]
            writer.writerow([card.copies, card.line, zone or "".join(headings), ";".join(tags)])
    return text.getvalue()


def pack(text: str) -> str:
    data = text.encode()
    if len(data) > MOST_BYTES:
        raise InputError("The list's names and tags are too long for a link. Shorten them.", "deck")
    return base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def unpack(packed: str) -> str:
    """What to give a question as its `deck`."""
    if packed in EXAMPLES:
        return packed
    inflater = zlib.decompressobj()
    try:
        # `urlsafe_b64decode` warns of a damaged link's "/" from Python 3.15 on.
        zipped = base64.b64decode(packed.replace("-", "+").replace("_", "/") + "===")
        data = inflater.decompress(zipped, MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise InputError("The deck in this link is too large. Paste the list instead.", "deck")
        if inflater.eof:
            return data.decode()
    except (ValueError, zlib.error):
        pass
    raise InputError(
        "The deck in this link is damaged; the link may have been cut short. Copy the whole link "
        "again, or paste the list.",
        "deck",
    )
