"""Permanents that leave play by themselves. One that stayed could be tapped or counted."""

import re
from dataclasses import replace

from deckodds.cards.notation.parts import parts_of
from deckodds.cards.oracle.parts import Part
from deckodds.model.effects import Ability, Counters, Effect, ExtraCost, If, Move, Trigger, Zone
from deckodds.model.faces import Printed
from deckodds.model.filters import ANY, Condition, Measure
from deckodds.model.mana import ManaCost

_DIES = Move(Zone.THIS, Zone.GRAVEYARD)
_UNLESS = r"(?:sacrifice|exile|destroy) (?:~|it) unless"
_MOMENTS = {
    Trigger.ENTERS: re.compile(rf"when ~ enters, {_UNLESS}|champion an?\b"),
    Trigger.UPKEEP: re.compile(
        rf"echo\b|cumulative upkeep|at the beginning of (?:your|each) upkeep, {_UNLESS}"
    ),
    Trigger.END_STEP: re.compile(rf"at the beginning of (?:your|each|the) end step, {_UNLESS}"),
}
_TIMED = re.compile(r"(fading|vanishing) ([0-9]{1,2})")
_SIZED_BY_X = re.compile(r"~ enters with (?:x|twice x) (?:\+1/\+1 counters|tally) on it")
_X_IS_ZERO = (Condition(Measure.X, ANY, 0, 0),)


def with_leaving(parts: list[Part], printed: Printed) -> list[Part]:
    """The way to keep it is never taken, so these lines stay listed as unread."""
    counts = any(isinstance(each, Counters) for part in parts for each in parts_of(part.effects))
    return [_with_leaving(part, printed, counts=counts) for part in parts]


def _with_leaving(part: Part, printed: Printed, *, counts: bool) -> Part:
    more: tuple[Effect, ...] = ()
    if printed.toughness == "0" and _SIZED_BY_X.fullmatch(part.words):
        more = (Ability(Trigger.ENTERS, (If(_X_IS_ZERO, (_DIES,)),)),)
    elif printed.toughness == "0" and " enter as a copy" in part.words:
        more = (Ability(Trigger.ENTERS, (_DIES,)),)  # a copy has other abilities
    elif part.unread and not part.effects:
        more = _leaving(part.words, counts=counts)
    return replace(part, effects=part.effects + more)


def _leaving(words: str, *, counts: bool) -> tuple[Effect, ...]:
    if words.startswith("if ~ would enter"):  # so nothing puts it onto the battlefield
        return (ExtraCost((ManaCost(("0",)),), to_enter=True),)
    if (timed := _TIMED.fullmatch(words)) and not counts:
        upkeeps = int(timed[2]) + (timed[1] == "fading")
        last = If((Condition(Measure.COUNTERS, ANY, 0, 0),), (_DIES,))
        return Counters(upkeeps), Ability(Trigger.UPKEEP, (Counters(-1), last))
    return tuple(Ability(when, (_DIES,)) for when, said in _MOMENTS.items() if said.match(words))
