"""The words that name a part of a decklist."""

from enum import Enum

from deckodds.model.deck import CARD_TYPES
from deckodds.model.names import inflections, key_of


class Zone(Enum):
    LIBRARY = "library"
    SIDEBOARD = "sideboard"
    COMMANDER = "commander"
    COMPANION = "companion"
    OUTSIDE = "outside"
    """Listed, but no part of the deck: maybeboards, tokens, an extra deck, a leader."""


_ZONE_WORDS = {
    Zone.LIBRARY: "deck, main, mainboard, main board, maindeck, main deck, library, md, decklist",
    Zone.SIDEBOARD: "sideboard, side board, side, side deck, sidedeck, sb",
    Zone.COMMANDER: "commander, cmdr, cm, general, command zone, partner",
    Zone.COMPANION: "companion",
    Zone.OUTSIDE: "maybeboard, maybe board, maybe, considering, token, extra, extra deck, leader",
}
_ZONES = {key_of(word): zone for zone, words in _ZONE_WORDS.items() for word in words.split(", ")}
_CATEGORIES = CARD_TYPES | {"spell", "other", "noncreature", "nonland", "permanent", "basic"}
_CATEGORIES |= {"monster", "trap", "pokemon", "trainer", "energy", "supporter", "item", "stadium"}
_CATEGORIES |= {"character", "event", "stage", "action", "song", "location", "unit", "upgrade"}


def zone_named(label: str) -> Zone | None:
    key = key_of(label)
    return next(filter(None, map(_ZONES.get, (key, *inflections(key)))), None)


def is_category(label: str) -> bool:
    """Whether a label is made of the usual words for kinds of card: `Instants and Sorceries`."""
    words = [word for word in key_of(label) if word.isalpha() and word not in ("and", "cards")]
    return bool(words) and all(
        word in _CATEGORIES or any(form in _CATEGORIES for (form,) in inflections((word,)))
        for word in words
    )
