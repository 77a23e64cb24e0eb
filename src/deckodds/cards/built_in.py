"""The cards that need no card data: basic lands, and those of the example decks.

The table repeats what a card `produces`, so that counting never parses its `effects`. Its `size`
is power/toughness or loyalty, and `left out` notes in our own words what the effects do not cover.
"""

import csv
from dataclasses import replace
from pathlib import Path

from deckodds.cards.data.record import store_key
from deckodds.cards.printed import face_facts, identity_in
from deckodds.model.deck import Facts
from deckodds.model.faces import Printed
from deckodds.model.mana import ManaCost
from deckodds.model.names import Key

OTHER_COST = "Another cost:"
"""Starts a note on something that changes what casting the card takes."""

_PLAIN_LAND = Facts(
    frozenset({"land"}),
    produces=frozenset("C"),
    printed=(Printed("land", "", "Land", notation="tap: add {C}"),),
)
PIECES: dict[Key, Facts] = {("land",): _PLAIN_LAND, ("lands",): _PLAIN_LAND}
"""The stand-in cards "land" and "lands", which every game knows."""


with Path(__file__).with_name("built_in.csv").open(encoding="utf-8", newline="") as _table:
    _ROWS = {store_key(row["name"]): row for row in csv.DictReader(_table, delimiter=";")}

BUILT_IN_NAMES = {key: row["name"] for key, row in _ROWS.items()}


def built_in(key: str) -> Facts | None:
    row = _ROWS.get(key)
    if row is None:
        return None
    by_identity = row["produces"] == "identity"
    return replace(
        face_facts(row["type"], "", ManaCost.read(row["cost"]).value),
        name=row["name"],
        produces=frozenset("" if by_identity else row["produces"]),
        produces_identity=by_identity,
        identity=identity_in(row["cost"]),
        printed=(_printed(row),),
    )


def _printed(row: dict[str, str]) -> Printed:
    notes = row["left out"].replace(" | ", "\n")
    printed = Printed(row["name"], row["cost"], row["type"], notes, row["effects"])
    power, is_creature, toughness = row["size"].partition("/")
    if is_creature:
        return replace(printed, power=power, toughness=toughness)
    return replace(printed, loyalty=row["size"])
