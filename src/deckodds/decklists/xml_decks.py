"""MTGO's `.dek` and Cockatrice's `.cod`."""

import re
from typing import TYPE_CHECKING

from deckodds.decklists.headings import Zone, zone_named
from deckodds.decklists.listing import Listing, count_in
from deckodds.model.deck import Card
from deckodds.model.errors import InputError
from deckodds.model.notes import Notes
from deckodds.model.words import quoted

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_START = re.compile(r"\s*<[?!A-Za-z]")
_WAY_OUT = "Export the deck again, or as plain text."


def read_xml(text: str, _notes: Notes) -> Listing | None:
    if not _START.match(text):
        return None
    if re.search(r"<(?:!doctype )?html", text[:1000], re.I):
        raise InputError("That is a web page. On the deck's site, export it as text.", "deck")
    root = _parse(text.strip())
    listing = Listing(advice=_WAY_OUT)
    if _tag(root) == "deck":
        for card in _all(root, "cards"):
            is_side = _attributes(card).get("sideboard", "").strip().lower() in ("true", "1")
            listing.add(Zone.SIDEBOARD if is_side else Zone.LIBRARY, _card(card, "quantity"))
    elif _tag(root) == "cockatrice_deck":
        for zone in (child for child in root if _tag(child) == "zone"):
            place = zone_named(_attributes(zone).get("name", "")) or Zone.OUTSIDE
            for card in _all(zone, "card"):
                listing.add(place, _card(card, "number"))
    else:
        raise InputError(
            "The only XML that can be read is MTGO's .dek and Cockatrice's .cod. "
            "Export this deck as plain text.",
            "deck",
        )
    return listing


def _parse(text: str) -> "Element":
    from defusedxml import DefusedXmlException, ElementTree  # most lists are not XML

    try:
        return ElementTree.fromstring(text)
    except DefusedXmlException:
        message = f"The list declares XML entities, which are never expanded. {_WAY_OUT}"
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        message = f"The list is not valid XML: {error}. {_WAY_OUT}"
    raise InputError(message, "deck")


def _tag(element: "Element") -> str:
    return element.tag.rpartition("}")[2].lower()


def _all(parent: "Element", tag: str) -> list["Element"]:
    return [element for element in parent.iter() if _tag(element) == tag]


def _attributes(element: "Element") -> dict[str, str]:
    return {key.rpartition("}")[2].lower(): value for key, value in element.attrib.items()}


def _card(element: "Element", count: str) -> Card:
    attributes = _attributes(element)
    name = " ".join(attributes.get("name", "").split())
    copies = count_in(attributes.get(count, ""))
    if copies is None:
        raise InputError(f"The card {quoted(name)} has no whole {count}. {_WAY_OUT}", "deck")
    return Card(name, copies)
