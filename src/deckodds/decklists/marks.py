"""What sites write after a card's name, in any order: printings, finishes and categories."""

import re
from dataclasses import dataclass, field

from deckodds.decklists.headings import Zone, read_categories

_NUMBER = r"[\w\u2605\u2020*-]{1,12}"
_FINISH = r"(?i:(?:non-?|etched |surge )?foil(?: etched)?|etched|showcase|borderless|promo)"
_ANYWHERE = re.compile(r" \*([A-Za-z:-]+)\*| \^[^^]*\^| ?<[^<>=]*=[^<>]*>")
_FINISH_LAST = re.compile(
    rf" ?(?:\((?:{_FINISH}|[FfE])\)|\[{_FINISH}\]|\{{{_FINISH}\}}|(?<![*])\*)$"
)
_COUNT_LAST = re.compile(r" (?:[x\u00d7*] ?([0-9]{1,9})|([0-9]{1,9})x|\(x([0-9]{1,9})\))$", re.I)
PRINTING_LAST = re.compile(
    rf" (?:\((?:[A-Z0-9_]{{2,7}}|[a-z0-9]{{3,5}}|)\)(?: {_NUMBER})?"  # (M21) 12, (m21)
    rf"|\([A-Za-z0-9]{{3,5}}\) {_NUMBER}"  # (Eld) 12; with no number it may be part of a name
    r"|\([A-Z0-9]{2,5}[: ][0-9]{1,4}\)"  # (M21:12)
    rf"|\[[A-Za-z0-9_]{{2,6}}[:#](?=[^\]]*[0-9]){_NUMBER}\]"  # [M21:12]
    rf"|\[[A-Z0-9_-]{{2,9}}\] (?=\S*[0-9]){_NUMBER})$"  # [M21] 12
)
_VARIANT_LAST = re.compile(r" <[^<>]*>$")  # <251>, <showcase>
_CATEGORIES_LAST = re.compile(r" \[([^\[\]]{2,})\]$")
_POKEMON_BRACKET = re.compile(r"(?:Unown|Technical Machine)$", re.I)
"""The only cards whose names end in square brackets."""
_MOST_MARKS = 12


@dataclass(slots=True)
class Marked:
    name: str
    copies: int | None = None
    zone: Zone | None = None
    tags: list[str] = field(default_factory=list)


def read_marks(text: str, *, has_count: bool) -> Marked:
    """The card's name, and what the marks after it say."""
    is_commander = "cmdr" in map(str.lower, _ANYWHERE.findall(text))
    card = Marked(_ANYWHERE.sub("", text))
    has_printing = False  # only one is taken off, since a name's own brackets may look like another
    for _ in range(_MOST_MARKS):
        text = card.name
        if not has_count and card.copies is None and (mark := _COUNT_LAST.search(text)):
            card.copies = int(mark[mark.lastindex or 1])
        elif mark := _FINISH_LAST.search(text) or _VARIANT_LAST.search(text):
            pass
        elif not has_printing and (mark := PRINTING_LAST.search(text)):
            has_printing = True
        elif (mark := _CATEGORIES_LAST.search(text)) and not _POKEMON_BRACKET.search(
            text[: mark.start()]
        ):
            # [ETB] may be a set or a category. As a tag, it does no harm if it is a set.
            zone, names = read_categories(mark[1])
            card.zone, card.tags = zone or card.zone, [*names, *card.tags]
        else:
            break
        card.name = text[: mark.start()].rstrip()
    if is_commander:
        card.zone = Zone.COMMANDER
    return card
