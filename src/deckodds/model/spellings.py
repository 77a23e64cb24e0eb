"""Names that are written in more than one way: in double quotes, or with a card's number."""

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
POKEMON_PRINTING = re.compile(
    r"(?: (?:[A-Z][A-Z0-9-]{1,7}|[a-z]{3}|(?<=Energy )Energy) [A-Z]{0,4}[0-9]{1,4}[a-z]?"
    r"|(?<=Energy) [0-9]{1,3}| UFU? [A-Z!?])(?: PH)?$"
)
_POKEMON_CHARACTER = re.compile(r"^(Boss\W?s Orders|Professor\W?s Research) [(\[].*[)\]]$", re.I)
"""The two cards that are printed with a character who is no part of the name."""
_ONE_PIECE_NUMBER = re.compile(
    r"(?:(.+?) \(?)?((?:OP|ST|EB|PRB|P)[0-9]{0,2}-[0-9]{3})(?:_[a-z][0-9]+)?\)?", re.I
)
_STAR_WARS_ID = re.compile(r"([A-Z][A-Z0-9]{1,7})_([0-9]{1,5})F?", re.I)


def unquoted(name: str) -> str:
    match = IN_QUOTES.fullmatch(name)
    return match[1] if match else name


def energy_name(name: str) -> str:
    """`Fire Energy` for `Basic {R} Energy` and `Basic Fire Energy`; any other name as it is."""
    return _ENERGY_NAMES.get(key_of(name), name)


def basic_energy_type(name: str) -> str | None:
    plain = _ENERGY_NAMES.get(key_of(name))
    return plain and plain.removesuffix(" Energy")


def split_printing(line: str) -> tuple[str, str]:
    """A Pokémon card's plain name, and its set and number if it has them."""
    printing = POKEMON_PRINTING.search(line)
    name = _POKEMON_CHARACTER.sub(r"\1", line[: printing.start()] if printing else line)
    return energy_name(name), printing[0].strip().removesuffix(" PH") if printing else ""


def split_one_piece(line: str) -> tuple[str, str]:
    """A One Piece card's name and number; either may be empty."""
    match = _ONE_PIECE_NUMBER.fullmatch(line)
    return (match[1] or "", match[2].upper()) if match else (line, "")


def starwars_id(name: str) -> str | None:
    """`JTL_009` for `jtl_9` and for the foil `JTL_009F`."""
    match = _STAR_WARS_ID.fullmatch(name)
    return f"{match[1].upper()}_{int(match[2]):03}" if match else None


def other_spellings(key: Key) -> list[Key]:
    """What else a query may call the card with this name."""
    if key[0] == key[-1] == '"' and key.count('"') == 2:
        return [key[1:-1]]
    return _ENERGY_SPELLINGS.get(_ENERGY_NAMES.get(key, ""), [])
