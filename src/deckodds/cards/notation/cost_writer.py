"""Writes costs, moves, counters and the mana that is added."""

from collections.abc import Sequence
from dataclasses import replace

from deckodds.cards.notation.phrases import amount, cards, clause, counted
from deckodds.cards.notation.vocabulary import (
    BOUNDS,
    KINSHIPS,
    NAMES,
    PALETTES,
    PALETTES_AMONG,
    PRONOUNS,
    SHARED,
    ZONES,
)
from deckodds.model import effects as fx
from deckodds.model.effects import Add, Cost, Move, Palette, Zone
from deckodds.model.filters import ANY, Each
from deckodds.model.mana import ManaCost


def costs_of(costs: Sequence[Cost]) -> str:
    return ", ".join(map(cost_of, costs))


def cost_of(cost: Cost) -> str:
    match cost:
        case ManaCost():
            return str(cost)
        case fx.Tap(fitting, number):
            return "tap" if fitting is None else f"tap {number} {cards(fitting)}"
        case fx.Life(life):
            return f"pay {amount(life)} life"
        case fx.Counters() | fx.PlayerCounters():
            return counters_of(cost)
        case fx.Untap(number, fitting):
            return f"untap {amount(number)} {cards(fitting or ANY)}"
    return "sacrifice" if cost == Move(Zone.THIS, Zone.GRAVEYARD) else move_of(cost)


def counters_of(counters: fx.Counters | fx.PlayerCounters) -> str:
    change = counters.number
    noun = f"{counters.kind} counter" if isinstance(counters, fx.PlayerCounters) else "counter"
    if isinstance(change, int):
        return ("-" if change < 0 else "+") + counted(abs(change), noun)
    if change.times < 0:
        return "-" + counted(replace(change, times=-change.times, plus=-change.plus), noun)
    return "+" + counted(change, noun)


def place(zone: Zone) -> str:
    return ZONES.get(zone) or PRONOUNS[zone]


def value_of(value: Each | None, *, is_exact: bool) -> str:
    return clause(BOUNDS[is_exact], amount(value) if value else "")


def move_of(move: Move) -> str:
    to = f" to {place(move.to)}" + (f" or else to {place(move.declined)}" if move.declined else "")
    to += " then exiled" * move.then_exiled
    if move.origin in PRONOUNS:
        it = PRONOUNS[move.origin]
        short = {Zone.GRAVEYARD: f"sacrifice {it}", Zone.EXILE: f"exile {it}"}
        return "may " * move.optional + short.get(move.to, f"move {it}{to}")
    picked = _picked(move)
    origin = "top of " * move.topmost + place(move.origin)
    match move.origin, move.to:
        case Zone.LIBRARY | Zone.LOOKED_AT, _:
            verb = "search" if move.origin is Zone.LIBRARY else "take"
            return f"{verb} {picked}{to * (move.to is not Zone.HAND)}"
        case Zone.HAND, Zone.GRAVEYARD:
            return f"discard {picked}"
        case Zone.BATTLEFIELD, Zone.GRAVEYARD:
            return f"sacrifice {picked}"
        case Zone.GRAVEYARD, Zone.FLASHBACK if not move.topmost:
            return f"give flashback to {picked}"
        case _, Zone.EXILE:
            return f"exile {picked} from {origin}"
    return f"move {picked} from {origin}{to}"


def _picked(move: Move) -> str:
    if move.amount is None:
        number = "any number of" if move.optional else "all"
    else:
        number = "up to " * move.optional + amount(move.amount)
    needs_noun = move.other or move.untapped or move.tapped or number == "any number of"
    parts = (
        number,
        "other" * move.other,
        cards(move.cards, "cards") if move.cards != ANY or needs_noun else "",
        "that is untapped" * move.untapped,
        "that is tapped" * move.tapped,
        value_of(move.value, is_exact=move.exact_value).strip(),
        "" if move.names == "any" else NAMES[move.names],
        KINSHIPS[move.kinship] if move.kinship else "",
        "" if move.total_value is None else f"with total mana value at most {move.total_value}",
        f"{SHARED[move.sharing.what]} ({cards(move.sharing.among)})" if move.sharing else "",
        "including graveyard" * move.or_graveyard,
        "at random" * move.at_random,
    )
    return " ".join(filter(None, parts))


def add_of(add: Add) -> str:
    spelt = [mana for mana in add.mana if isinstance(mana, str) and mana != "WUBRG"]
    if len(spelt) == len(add.mana) > 1:
        made = "".join(map(_symbol, spelt))
    else:
        made = " and ".join(_mana(mana, add) for mana in add.mana)
    purpose = "only to pay for abilities of" if add.for_abilities else "only for"
    return (
        f"add {made}"
        + clause("times", amount(add.times) if add.times != 1 else "")
        + " all one colour" * add.one_colour
        + clause(purpose, cards(add.only_for or (), "spell"))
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
