"""The cards that need no card data: basic lands, and those of the example decks."""

import csv
from dataclasses import replace
from functools import cache
from pathlib import Path

from deckodds.cards.printed import face_facts, identity_in, mana_value
from deckodds.cards.record import store_key
from deckodds.model.deck import Facts
from deckodds.model.names import Key

_PLAIN_LAND = Facts(frozenset({"land"}), 0, frozenset("C"))
PIECES: dict[Key, Facts] = {("land",): _PLAIN_LAND, ("lands",): _PLAIN_LAND}
"""Stand-ins, in any game."""


@cache
def _rows() -> dict[str, dict[str, str]]:
    with Path(__file__).with_name("built_in.csv").open(encoding="utf-8", newline="") as table:
        return {store_key(row["name"]): row for row in csv.DictReader(table, delimiter=";")}


def printed(key: str) -> dict[str, str] | None:
    """The card's `name`, `cost`, `type` and the colours that it `produces`."""
    return _rows().get(key)


def built_in(key: str) -> Facts | None:
    row = printed(key)
    if row is None:
        return None
    by_identity = row["produces"] == "identity"
    return replace(
        face_facts(row["type"], "", mana_value(row["cost"])),
        name=row["name"],
        produces=frozenset("" if by_identity else row["produces"]),
        produces_identity=by_identity,
        identity=identity_in(row["cost"]),
    )
