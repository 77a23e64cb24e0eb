"""A Magic card as Scryfall describes it, cut down to what the rules need.

Two keys are ours, to save room: `legal` is `formats.packed`, and `usd` is the price.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from deckodds.cards.data.source import Record
from deckodds.cards.printed import face_facts
from deckodds.model.deck import Facts
from deckodds.model.faces import Printed
from deckodds.model.formats import packed
from deckodds.model.names import key_of

_NOT_CARDS = frozenset({"token", "double_faced_token", "emblem", "art_series", "front_card"})
_NOT_IN_LIBRARIES = frozenset({"planar", "scheme", "vanguard"})
_TEXTS = (
    "name",
    "layout",
    "mana_cost",
    "type_line",
    "oracle_text",
    "power",
    "toughness",
    "loyalty",
)
_SHAPES: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(_TEXTS, str),
    **dict.fromkeys(("colors", "color_identity", "keywords", "produced_mana"), list),
    **dict.fromkeys(("cmc", "edhrec_rank"), (int, float)),
}
_OWN_SHAPES = {"legal": str, "usd": float}
_PRICE = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,2})?")


def store_key(name: str) -> str:
    return " ".join(key_of(name))


def is_card_object(value: object) -> bool:
    return (
        isinstance(value, dict)
        and value.get("object", "card") == "card"
        and isinstance(value.get("name"), str)
        and isinstance(value.get("layout", ""), str)
        and not isinstance(value.get("cmc"), str)
        and (isinstance(value.get("type_line"), str) or isinstance(value.get("card_faces"), list))
    )


def is_record(value: object) -> bool:
    """Whether a stored card, or one of its faces, still has the shape that it was given."""
    if not isinstance(value, dict) or "name" not in value:
        return False
    faces = value.get("card_faces", [])
    return (
        value.keys() - {"card_faces", *_OWN_SHAPES} == _kept(value).keys()
        and all(isinstance(value[key], _OWN_SHAPES[key]) for key in value.keys() & _OWN_SHAPES)
        and isinstance(faces, list)
        and all(map(is_record, faces))
    )


def record_of(card: dict[str, Any]) -> Record | None:
    """The record to store; None for tokens and art cards, which take real cards' names."""
    if card.get("layout") in _NOT_CARDS or str(card.get("type_line")).startswith("Token"):
        return None
    record = _kept(card) | _market(card)
    faces = card.get("card_faces")
    if isinstance(faces, list):
        faces = [_kept(face) for face in faces if isinstance(face, dict)]
        if faces and all("name" in face for face in faces):
            record["card_faces"] = faces
    if record.get("layout") == "reversible_card" and "card_faces" in record:
        # The same card is printed on both sides.
        record |= record.pop("card_faces")[0] | {"layout": "reversible_card"}
    return record


def _kept(card: dict[str, Any]) -> Record:
    return {key: card[key] for key, shape in _SHAPES.items() if isinstance(card.get(key), shape)}


def _market(card: dict[str, Any]) -> Record:
    """The card's legalities and price. A foil's price stands in if there is no other."""
    found: Record = {}
    if isinstance(legalities := card.get("legalities"), dict):
        found["legal"] = packed(legalities)
    if isinstance(prices := card.get("prices"), dict):
        price = prices.get("usd") or prices.get("usd_foil") or prices.get("usd_etched")
        if _PRICE.fullmatch(str(price)):
            found["usd"] = float(str(price))
    return found


def _is_playtest(card: dict[str, Any]) -> bool:
    legalities = card.get("legalities")
    return isinstance(legalities, dict) and "legal" not in legalities.values()


def keys_of(card: dict[str, Any], record: Record) -> Iterator[tuple[str, int]]:
    """Each name that finds the card, with its rank. Where cards share a name, the lowest wins."""
    layout = record.get("layout")
    # Best first: its own name (0), a front face's (2), a back face's (4), the same of a card that
    # is in no library or is a second printing (6 on), and a translated or flavour name (12 on).
    rank = (
        6 * (layout in _NOT_IN_LIBRARIES) + 6 * (layout == "reversible_card") + _is_playtest(card)
    )
    yield store_key(record["name"]), rank
    for side, face in enumerate(record.get("card_faces", ())):
        yield store_key(face["name"]), rank + (4 if side else 2)
    for other in ("flavor_name", "printed_name"):
        if isinstance(card.get(other), str):
            yield store_key(card[other]), rank + 12


def facts_of(record: Record) -> Facts:
    """The card as it is in hand: both halves if either can be played as it, else its front."""
    faces = record.get("card_faces") or [record]
    playable = faces if record.get("layout") in ("split", "modal_dfc") else faces[:1]
    value = record.get("cmc", faces[0].get("cmc", 0))
    value = int(value) if 0 <= value < 1e9 else 0
    each = [
        face_facts(face.get("type_line", ""), face.get("oracle_text", ""), value)
        for face in playable
    ]
    return replace(
        each[0],
        types=frozenset[str]().union(*[face.types for face in each]),
        produces=frozenset[str]().union(*[face.produces for face in each]),
        may_produce_more=any(face.may_produce_more for face in each),
        name=record["name"],
        identity=frozenset(map(str, record.get("color_identity", ()))),
        is_spell_or_land=len({"land" in face.types for face in each}) > 1,
        printed=tuple(map(_printed, faces)),
        layout=record.get("layout", "normal"),
    )


def _printed(face: Record) -> Printed:
    return Printed(
        name=face["name"],
        cost=face.get("mana_cost", ""),
        type_line=face.get("type_line", ""),
        text=face.get("oracle_text", ""),
        colours=frozenset(map(str, face["colors"])) if "colors" in face else None,
        power=face.get("power", ""),
        toughness=face.get("toughness", ""),
        loyalty=face.get("loyalty", ""),
    )
