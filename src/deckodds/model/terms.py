"""Each game's words for what pays for cards."""

from typing import NamedTuple


class Terms(NamedTuple):
    lands: str = "Lands"
    mana: str = "mana"
    shortage: str = "too little mana"
    spell: str = "card"
    value: str = "cost"


MAGIC = Terms(spell="spell", value="mana value")
WITH_RESOURCES = {
    "lorcana": Terms("Inkwell", "ink", "too little ink"),
    "hearthstone": Terms("Crystals"),
    "starwars": Terms("In play", "resources", "too few resources"),
    "onepiece": Terms("In play", "DON!!", "too few DON!!"),
}
"""The games whose cards have costs, beside Magic."""
_FREE = dict.fromkeys(("pokemon", "yugioh"), Terms(shortage="could not be played"))


def terms_of(game: str) -> Terms:
    return WITH_RESOURCES.get(game) or _FREE.get(game, MAGIC)


def capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]
