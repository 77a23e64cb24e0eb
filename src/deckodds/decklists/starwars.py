"""Star Wars Unlimited's JSON: lists of `{"id": "SOR_014", "count": 3}`."""

import json
import re
from typing import Any

from deckodds.decklists.headings import Zone
from deckodds.decklists.listing import Listing, count_in
from deckodds.model.deck import Card
from deckodds.model.errors import InputError
from deckodds.model.notes import Notes
from deckodds.model.words import quoted, shortened

_PARTS = {"deck": Zone.LIBRARY, "sideboard": Zone.SIDEBOARD} | dict.fromkeys(
    ("leader", "secondleader", "base"), Zone.OUTSIDE
)
_COMMENT_LINE = re.compile(r"^[ \t]*(?://|#).*", re.M)
_WAY_OUT = "Export the deck again, or as plain text."


def read_starwars(text: str, _notes: Notes) -> Listing | None:
    text = _COMMENT_LINE.sub("", text)
    start = "".join(text.lstrip()[:200].split())
    if not start.startswith(("{", "[{", '["')):
        return None
    try:
        whole = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The list is not valid JSON: {error}. {_WAY_OUT}", "deck") from None
    if not isinstance(whole, dict) or not isinstance(whole.get("deck"), list):
        raise InputError(
            'The only JSON that can be read is Star Wars Unlimited\'s, which has a "deck" list. '
            "Export this deck as plain text.",
            "deck",
        )
    listing = Listing("starwars")
    for part, zone in _PARTS.items():
        entries = whole.get(part) or []
        for entry in entries if isinstance(entries, list) else [entries]:
            listing.add(zone, _card(entry, part, 1 if zone is Zone.OUTSIDE else None))
    return listing


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for key, value in pairs:
        if keys.setdefault(key.strip().lower(), value) is not value:
            raise ValueError(f"the key {shortened(key)!r} has two values")
    return keys


def _card(entry: Any, part: str, usual_count: int | None) -> Card:
    if isinstance(entry, dict) and isinstance(entry.get("id"), str | int):
        name = " ".join(str(entry["id"]).split())
        copies = count_in(str(entry.get("count", usual_count)))
        # JSON's escapes can spell what no text file holds, such as half a surrogate pair.
        if copies is not None and name.isprintable():
            return Card(name, copies)
    raise InputError(
        f'In "{part}", {quoted(str(entry))} needs an "id" and a whole "count". {_WAY_OUT}', "deck"
    )
