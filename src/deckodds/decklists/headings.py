"""The words that name a part of a decklist."""

from enum import Enum

from deckodds.model.deck import CARD_TYPES
from deckodds.model.names import forms_of, key_of


class Zone(Enum):
    LIBRARY = "library"
    SIDEBOARD = "sideboard"
    COMMANDER = "commander"
    COMPANION = "companion"
    OUTSIDE = "outside"
    """Listed, but no part of the deck: maybeboards, tokens, an extra deck, a leader, planes."""


# English, then the words of Arena's other languages.
_ZONE_WORDS = {
    Zone.LIBRARY: "deck, main, mainboard, main board, maindeck, main deck, md, decklist, "
    "mazo, mazzo, baralho, колода, デッキ, 덱, 套牌",
    Zone.SIDEBOARD: "sideboard, side board, side, side deck, sidedeck, sb, "
    "réserve, banquillo, reserva, сайдборд, резерв, サイドボード, 사이드보드, 备牌",
    Zone.COMMANDER: "commander, commander(s), cmdr, cm, command zone, partner, general, "
    "oathbreaker, signature spell, oathbreaker and signature spell, oathbreaker and spell, "
    "commandant, comandante, kommandeur, командир, 統率者, 커맨더, 사령관, 指挥官",
    Zone.COMPANION: "companion, "
    "compagnon, compañero, compagno, companheiro, gefährte, спутник, 相棒, 단짝, 行侣",
    Zone.OUTSIDE: "maybeboard, maybe board, maybe, considering, scratchpad, acquireboard, outside, "
    "wishlist, fusion, synchro, xyz, link, "
    "token, tokens and extras, extra, extra deck, leader, base, leader and base, "
    "attraction, attraction deck, sticker, sticker sheet, sticker deck, contraption, "
    "contraption deck, plane, planar, planar deck, planechase, planechase deck, phenomena, "
    "planes and phenomena, scheme, scheme deck, archenemy, archenemy deck, display commander",
}
_ZONES = {key_of(word): zone for zone, words in _ZONE_WORDS.items() for word in words.split(", ")}
_ONLY_BEFORE_MONSTERS = [("fusion",), ("synchro",), ("xyz",), ("link",)]
_OWN_CATEGORIES = {"token", "tokens", "extra", "extras", "partner", "partners", "general"}
_OWN_CATEGORIES |= {"base", "bases"}
_CATEGORIES = CARD_TYPES | {"spell", "other", "noncreature", "nonland", "permanent", "basic"}
_CATEGORIES |= {"sorc"}  # MTGTop8's "INSTANTS and SORC."
_CATEGORIES |= {"monster", "trap", "pokemon", "trainer", "energy", "supporter", "item", "stadium"}
_CATEGORIES |= {"dresseur", "entrenador", "allenatore", "treinador", "energie", "energia"}
_CATEGORIES |= {"character", "event", "stage", "action", "song", "location", "unit", "upgrade"}
_CATEGORIES |= {"ground", "space"}


def zone_named(label: str) -> Zone | None:
    key = tuple("and" if word in ("&", "+", "/") else word for word in key_of(label))
    if len(key) > 1 and key[-1] in ("cards", "monsters"):
        key = key[:-1]
    elif key in _ONLY_BEFORE_MONSTERS:
        return None
    return next(filter(None, map(_ZONES.get, forms_of(key))), None)


def is_category(label: str) -> bool:
    """Whether a label is made of the usual words for kinds of card: `Instants and Sorceries`."""
    words = [word for word in key_of(label) if word[0].isalnum() and word not in ("and", "cards")]
    return bool(words) and all(
        any(form in _CATEGORIES for (form,) in forms_of((word,))) for word in words
    )


def read_categories(text: str) -> tuple[Zone | None, list[str]]:
    """The zone and tags in Archidekt's `Maybeboard{noDeck},Draw`. The first gives the zone."""
    names = [category.partition("{")[0].strip() for category in text.split(",")]
    zone = zone_named(names[0])
    if "{nodeck}" in text.partition(",")[0].lower() and zone is not Zone.SIDEBOARD:
        zone = Zone.COMPANION if zone is Zone.COMPANION else Zone.OUTSIDE
    elif names[0].lower() in _OWN_CATEGORIES:
        zone = None  # as a category it says what the card does, not where it is
    return zone, [name for name in names if name and (name != names[0] or not zone)]
