"""Names that are written in more than one way: in double quotes, and Pokémon's basic Energy."""

import re

from deckodds.model.names import Key, key_of

_QUOTE = '"\u201c\u201d\u201e'
_PAIR = rf"(?<![^\s(\-{_QUOTE}])[{_QUOTE}](?=[^\s,])[^{_QUOTE}\n]++[{_QUOTE}]"
IN_QUOTES = re.compile(rf"[{_QUOTE}]((?:[^{_QUOTE}\n]|{_PAIR})+?)[{_QUOTE}](?=\s*(?:#|,|\n|$))")
"""Quotes around a whole name, which may have pairs of its own: `"Maxx "C""`, not `"A" and "B"`."""

_ENERGIES = {"g": "Grass", "r": "Fire", "w": "Water", "l": "Lightning", "p": "Psychic"}
_ENERGIES |= {"f": "Fighting", "d": "Darkness", "m": "Metal", "y": "Fairy"}
_ENERGY_SPELLINGS = {
    f"{kind} Energy": [
        key_of(f"{basic}{word} Energy")
        for basic in ("", "Basic ")
        for word in (kind, f"{{{letter}}}", f"[{letter}]")
    ]
    for letter, kind in _ENERGIES.items()
}
_ENERGY_NAMES = {key: name for name, keys in _ENERGY_SPELLINGS.items() for key in keys}


def unquoted(name: str) -> str:
    match = IN_QUOTES.fullmatch(name)
    return match[1] if match else name


def energy_name(name: str) -> str:
    """`Fire Energy` for `Basic {R} Energy` and `Basic Fire Energy`; any other name as it is."""
    return _ENERGY_NAMES.get(key_of(name), name)


def other_spellings(key: Key) -> list[Key]:
    """What else a query may call the card with this name."""
    if key[0] == key[-1] == '"' and key.count('"') == 2:
        return [key[1:-1]]
    return _ENERGY_SPELLINGS.get(_ENERGY_NAMES.get(key, ""), [])
