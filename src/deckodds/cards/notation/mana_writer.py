"""Writes the mana that is added."""

from deckodds.cards.notation.phrases import amount, cards, clause
from deckodds.cards.notation.vocabulary import PALETTES, PALETTES_AMONG
from deckodds.model.effects import Add, Palette


def add_of(add: Add) -> str:
    spelt = [mana for mana in add.mana if isinstance(mana, str) and mana != "WUBRG"]
    if len(spelt) == len(add.mana) > 1:
        made = "".join(map(_symbol, spelt))
    else:
        made = " and ".join(_mana(mana, add) for mana in add.mana)
    return (
        f"add {made}"
        + clause("times", amount(add.times) if add.times != 1 else "")
        + " all one colour" * add.one_colour
        + clause("only for", cards(add.only_for or (), "spell"))
    )


def _mana(mana: str | Palette, add: Add) -> str:
    if isinstance(mana, Palette):
        among = f" {cards(add.among)}" if mana in PALETTES_AMONG else ""
        return PALETTES[mana] + among
    if mana == "WUBRG":
        return "any colour"
    return any_of(mana) if len(add.mana) == 1 else _symbol(mana)


def _symbol(colours: str) -> str:
    return "{" + "/".join(colours) + "}"


def any_of(colours: str) -> str:
    return " or ".join(map(_symbol, colours))
