"""Magic's formats, and which of them allow a card."""

from collections.abc import Mapping

from deckodds.model.errors import InputError
from deckodds.model.names import did_you_mean, letters_of
from deckodds.model.words import quoted

_LETTERS = {
    "standard": "S",
    "pioneer": "I",
    "modern": "M",
    "legacy": "L",
    "vintage": "V",
    "pauper": "P",
    "premodern": "R",
    "alchemy": "A",
    "historic": "H",
    "timeless": "T",
    "commander": "C",
    "duel": "D",
    "paupercommander": "U",
    "oathbreaker": "O",
    "brawl": "B",
    "standardbrawl": "W",
}
"""Each format's letter, by Scryfall's name. They are in the card store, so none may change."""
FORMATS = tuple(_LETTERS)
MAIN_FORMATS = FORMATS[:6]
SINGLETON_FORMATS = FORMATS[10:]
_TITLES = {
    "duel": "Duel Commander",
    "paupercommander": "Pauper Commander",
    "standardbrawl": "Standard Brawl",
}


def title_of(name: str) -> str:
    return _TITLES.get(name, name.title())


def format_named(name: str) -> str:
    """The format with this name, however it is spelt: `Duel Commander` is `duel`."""
    for known in FORMATS:
        if letters_of(name) in (known, letters_of(title_of(known))):
            return known
    raise InputError(
        f"There is no format {quoted(name)}.{did_you_mean(name, FORMATS)} "
        f"The formats are {', '.join(FORMATS)}.",
        "format",
    )


def packed(legalities: Mapping[str, object]) -> str:
    """A letter for each format that allows the card, in lower case where it is restricted."""
    return "".join(
        [
            letter if status == "legal" else letter.lower()
            for name, letter in _LETTERS.items()
            if (status := legalities.get(name)) in ("legal", "restricted")
        ]
    )


def copies_allowed(legal: str, name: str) -> int | None:
    """The copies a format allows, 0 or 1; None for no limit of its own. `legal` is `packed`."""
    letter = _LETTERS[name]
    return None if letter in legal else int(letter.lower() in legal)
