"""Picks the one kind of counter that a card keeps count of. The grammar calls it "tally"."""

import re
from collections.abc import Callable
from dataclasses import replace

from deckodds.cards.notation.parts import measures_in, parts_of
from deckodds.cards.oracle.lines import Part, parts_of_card
from deckodds.cards.oracle.text import Line
from deckodds.cards.oracle.worth import is_benefit
from deckodds.model.effects import Counters, Effect
from deckodds.model.faces import Printed
from deckodds.model.filters import Measure

_COUNTED = re.compile(
    r"(?:remove \w+|for each|number of|there are no|or more) (\S+) counters? (?:from ~|on ~|on it)"
)
_ENERGY = re.compile(r"(you get|pay) ((?:\{e\})+)")


def with_counters(lines: list[Line], printed: Printed, types: frozenset[str]) -> list[Part]:
    """The reading that keeps count, if it both gets counters and uses them; else nothing."""
    rename = _renaming(" ".join(line.words for line in lines), printed.power)
    if not rename or types & {"planeswalker", "saga", "instant", "sorcery"}:
        return []
    renamed = [
        replace(line, sentences=tuple(replace(s, words=rename(s.words)) for s in line.sentences))
        for line in lines
    ]
    parts = parts_of_card(renamed, printed, types)
    effects = [effect for part in parts for effect in part.effects]
    gets = any(isinstance(part, Counters) and part.number > 0 for part in parts_of(effects))
    return parts if gets and any(is_benefit(e) and _uses_counters(e) for e in effects) else []


def _renaming(words: str, power: str) -> Callable[[str], str] | None:
    counted = _COUNTED.search(words)
    if not counted and "~'s power" in words and re.fullmatch("[0-9]{1,3}", power):
        grown = f"the number of tally on ~ plus {power}"
        return lambda text: re.sub(r"\+1/\+1 counters?", "tally", text).replace("~'s power", grown)
    if counted and not counted[1].startswith("-"):
        kind = re.compile(rf"(?<!\S){re.escape(counted[1])} counters?")
        return lambda sentence: kind.sub("tally", sentence)
    return (lambda sentence: _ENERGY.sub(_as_tally, sentence)) if "pay {e}" in words else None


def _as_tally(energy: re.Match[str]) -> str:
    """A card that spends only the energy it gave itself has no more than it would in a game."""
    number = energy[2].count("e")
    return f"remove {number} tally from ~" if energy[1] == "pay" else f"put {number} tally on ~"


def _uses_counters(effect: Effect) -> bool:
    spends = any(isinstance(part, Counters) and part.number < 0 for part in parts_of(effect))
    return spends or Measure.COUNTERS in measures_in(effect)
