"""The cards that need no card data."""

from deckodds.cards.printed import BASIC_TYPES
from deckodds.model.deck import Facts
from deckodds.model.names import Key, key_of

_PLAIN_LAND = Facts(frozenset({"land"}), 0, frozenset("C"))
PIECES: dict[Key, Facts] = {("land",): _PLAIN_LAND, ("lands",): _PLAIN_LAND}
"""Stand-ins, in any game."""

BASIC_LANDS: dict[Key, Facts] = {
    key_of(prefix + name): Facts(
        frozenset({"basic", "land", *extra, *({name} & BASIC_TYPES.keys())}), 0, frozenset(colour)
    )
    for name, colour in (BASIC_TYPES | {"wastes": "C"}).items()
    for prefix, extra in (("", ()), ("snow-covered ", ("snow",)))
}
