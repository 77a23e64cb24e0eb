"""A deck as text: our own plain list, and the list that each game's usual sites import."""

import base64
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from deckodds.model.deck import Card, Deck, total
from deckodds.model.spellings import split_one_piece, split_printing, starwars_id

Types = Mapping[str, frozenset[str]]
"""Each card's types by its name, where card data has them."""

_OUTSIDE = {"yugioh": "Extra Deck", "onepiece": "Leader", "starwars": "Leader and base"}
_DIGITS = re.compile("[0-9]{1,9}")
_HEROES = {"warrior": 7, "hunter": 31, "druid": 274, "mage": 637, "paladin": 671, "priest": 813}
_HEROES |= {"warlock": 893, "rogue": 930, "shaman": 1066, "demonhunter": 56550}
_HEROES |= {"deathknight": 78065}
_WILD = 1
"""The Hearthstone format that allows every card."""


class Export(NamedTuple):
    text: str
    readers: str
    """The sites and apps that import it. Empty for a plain list that stands in for their format."""
    file: str = "deck.txt"


def list_text(deck: Deck) -> str:
    """The deck as a list for `read_deck`. Headings become tags, and unnamed cards "Other"."""
    library = (*deck.cards, *[Card("Other", deck.unnamed)] * bool(deck.unnamed))
    parts = {"Commander": deck.commanders, "Deck": library, "Sideboard": deck.sideboard}
    return _under_headings(parts, _with_tags)


def names_text(deck: Deck) -> str:
    """Counts and names with no tags. A Pokémon card keeps its set, which tells namesakes apart."""
    parts = {"Commander": deck.commanders, "Deck": deck.cards}
    parts |= {_OUTSIDE.get(deck.game or "", "Outside"): deck.outside, "Sideboard": deck.sideboard}
    return _under_headings(parts, _with_printing if deck.game == "pokemon" else _with_name)


def export(deck: Deck, types: Types) -> Export:
    """The list in its game's usual format, or by names if a card lacks the number for that."""
    writer = _WRITERS.get(deck.game or "", _magic)
    return writer(deck, types) or Export(names_text(deck), "")


def _under_headings(parts: Mapping[str, Sequence[Card]], line: Callable[[Card], str]) -> str:
    blocks = ["\n".join([title, *map(line, cards)]) for title, cards in parts.items() if cards]
    return "\n\n".join(blocks) + "\n"


def _with_name(card: Card) -> str:
    return f"{card.copies} {card.name}"


def _with_printing(card: Card) -> str:
    return f"{card.copies} {card.line}"


def _with_tags(card: Card) -> str:
    # A number straight after a name would be read as part of it; a tag loses its "!".
    tags = [f"#{'!' * tag[:1].isdigit()}{tag}" for tag in dict.fromkeys(card.all_tags)]
    return " ".join([_with_name(card), *tags])


def _numbers(deck: Deck, number_in: Callable[[str], str | None]) -> dict[str, str]:
    """Each card's number by its name; nothing at all unless every card has one."""
    found = {
        card.name: next(filter(None, map(number_in, (card.line, *card.aliases))), "")
        for card in (*deck.cards, *deck.outside, *deck.sideboard)
    }
    return found if all(found.values()) else {}


def _digits(text: str) -> str | None:
    return text if _DIGITS.fullmatch(text) else None


def _magic(deck: Deck, _types: Types) -> Export:
    return Export(names_text(deck), "Moxfield, Archidekt and Arena")


def _lorcana(deck: Deck, _types: Types) -> Export | None:
    text = "".join(f"{_with_name(card)}\n" for card in deck.cards)
    return None if deck.sideboard else Export(text, "Dreamborn and Inktable")


def _yugioh(deck: Deck, _types: Types) -> Export | None:
    if not (passcodes := _numbers(deck, _digits)):
        return None
    lines = []
    for heading, cards in (
        ("#main", deck.cards),
        ("#extra", deck.outside),
        ("!side", deck.sideboard),
    ):
        lines += [heading, *(passcodes[card.name] for card in cards for _ in range(card.copies))]
    return Export("\n".join(lines) + "\n", "YGOPRODeck, EDOPro and Dueling Book", "deck.ydk")


def _pokemon(deck: Deck, types: Types) -> Export | None:
    kinds = {"pokemon": "Pokémon", "trainer": "Trainer", "energy": "Energy"}
    parts: dict[str, list[Card]] = {title: [] for title in kinds.values()}
    for card in deck.cards:
        titles = [kinds[kind] for kind in kinds if kind in types.get(card.name, ())]
        titles = [title for title in card.headings if title in parts] or titles
        if not titles or deck.sideboard:
            return None
        parts[titles[-1]].append(card)  # a Pokémon Tool is a Trainer
    text = _under_headings(
        {f"{t}: {total(cards)}": cards for t, cards in parts.items()}, _with_printing
    )
    has_sets = all(split_printing(card.line)[1] for card in deck.cards)
    return Export(text, "Pokémon TCG Live and Limitless" * has_sets)


def _onepiece(deck: Deck, _types: Types) -> Export | None:
    numbers = _numbers(deck, lambda name: split_one_piece(name)[1])
    if not numbers or deck.sideboard:
        return None
    lines = [f"{card.copies}x{numbers[card.name]}\n" for card in (*deck.outside, *deck.cards)]
    return Export("".join(lines), "OPTCGSim and Limitless")


def _starwars(deck: Deck, types: Types) -> Export | None:
    if not (ids := _numbers(deck, starwars_id)):
        return None

    def entries(cards: Iterable[Card]) -> list[dict[str, object]]:
        return [{"id": ids[card.name], "count": card.copies} for card in cards]

    leaders, bases = (
        entries(card for card in deck.outside if kind in types.get(card.name, ()))
        for kind in ("leader", "base")
    )
    whole: dict[str, object] = dict(zip(("leader", "secondleader"), leaders, strict=False))
    whole |= dict(zip(["base"], bases, strict=False))
    if len(whole) != len(deck.outside):
        return None
    whole |= {"deck": entries(deck.cards), "sideboard": entries(deck.sideboard)}
    return Export(json.dumps(whole, indent=1) + "\n", "SWUDB and Karabast", "deck.json")


def _hearthstone(deck: Deck, types: Types) -> Export | None:
    """The deck's code, with the hero of its commonest class. None if no code can be made."""
    ids = _numbers(deck, _digits)
    classes = Counter(
        kind for card in deck.cards for kind in sorted(types.get(card.name, ())) if kind in _HEROES
    )
    if not (ids and classes) or deck.sideboard:  # a sideboard needs its owner, which is not kept
        return None
    cards = sorted((int(ids[card.name]), card.copies) for card in deck.cards if card.copies)
    numbers = [0, 1, _WILD, 1, _HEROES[classes.most_common(1)[0][0]]]
    for wanted in (1, 2):
        found = [number for number, copies in cards if copies == wanted]
        numbers += [len(found), *found]
    more = [card for card in cards if card[1] > 2]
    numbers += [len(more), *(number for card in more for number in card), 0]
    code = base64.b64encode(b"".join(map(_varint, numbers))).decode()
    return Export(f"{code}\n", "Hearthstone, as a Wild deck, and HSReplay")


def _varint(number: int) -> bytes:
    """The number as a varint: seven bits a byte, the low ones first."""
    low, rest = number & 0x7F, number >> 7
    return bytes([low | 0x80]) + _varint(rest) if rest else bytes([low])


_WRITERS: dict[str, Callable[[Deck, Types], Export | None]] = {
    "yugioh": _yugioh,
    "pokemon": _pokemon,
    "lorcana": _lorcana,
    "hearthstone": _hearthstone,
    "onepiece": _onepiece,
    "starwars": _starwars,
}
