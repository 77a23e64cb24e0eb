"""Reads the abilities that a Class, a leveler or a Spacecraft has only with enough counters."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from deckodds.cards.notation.parts import own_parts
from deckodds.cards.oracle.abilities import starting
from deckodds.cards.oracle.clauses import costs_of
from deckodds.cards.oracle.parser import Setting
from deckodds.cards.oracle.parts import Part, Read, effects_of, part_of, unread_part
from deckodds.cards.oracle.phrases import ITSELF, UnreadError
from deckodds.cards.oracle.text import Line
from deckodds.cards.oracle.traits import only_while
from deckodds.cards.oracle.worth import is_benefit
from deckodds.model.effects import (
    Ability,
    Counters,
    Effect,
    ExtraLands,
    Gain,
    If,
    Tap,
    Trigger,
    Way,
)
from deckodds.model.filters import ANY, Condition, Is, Measure, Within

LEVELLING = re.compile(r"level (?:up|[0-9])|.*: level [0-9]+$|station\b")

_NEXT_LEVEL = re.compile(r"(.*): level ([23])")
_LEVEL_UP = re.compile(r"level up (\S+)")
_FROM_LEVEL = re.compile(r"level ([0-9]{1,2})(?:-([0-9]{1,2})|\+)")
_FROM_CHARGE = re.compile(r"([0-9]{1,2})\+ \| (.*)")
_ON_REACHING = re.compile(r"when ~ becomes level [23], (.*)")
_POWERS = (1, 2, 3, 4, 6)
"""A cost cannot pass on the power of what it taps, so stationing is one ability for each."""


def levelled(lines: list[Line], setting: Setting, read: Callable[[Line], Part]) -> list[Part]:
    """The parts for the lines from the first that matches `LEVELLING`."""
    with suppress(UnreadError):
        parts = _levelled(lines, setting, read)
        gated = [e for e in effects_of(parts) if not _only_counts(e)]
        if any(map(is_benefit, gated)) and not any(part.harm for part in parts):
            return parts
    return [unread_part(line) for line in lines]


def _only_counts(effect: object) -> bool:
    return isinstance(effect, Ability) and [type(step) for step in effect.steps] == [Counters]


def _levelled(lines: list[Line], setting: Setting, read: Callable[[Line], Part]) -> list[Part]:
    parts: list[Part] = []
    reached: Condition | None = None
    for line in lines:
        if found := _FROM_CHARGE.fullmatch(line.sentences[0].words):
            reached = Condition(Measure.COUNTERS, ANY, int(found[1]))
            parts.append(_gated(read(Line(tuple(starting(line, found[2])))), reached))
        elif found := _FROM_LEVEL.fullmatch(line.words):
            reached = Condition(Measure.COUNTERS, ANY, int(found[1]), int(found[2] or 0) or None)
        elif found := _NEXT_LEVEL.fullmatch(line.words):
            reached = Condition(Measure.COUNTERS, ANY, int(found[2]) - 1)
            below = (replace(reached, least=reached.least - 1, most=reached.least - 1),)
            step = Ability(Trigger.ACTIVATED, (Counters(1),), costs_of(found[1], setting), below)
            parts.append(part_of(line, Read((step,))))
        elif found := _LEVEL_UP.fullmatch(line.words):
            step = Ability(Trigger.ACTIVATED, (Counters(1),), costs_of(found[1], setting))
            parts.append(part_of(line, Read((step,))))
        elif line.words == "station":
            parts.append(part_of(line, Read(tuple(map(_station, _POWERS)))))
        elif parts and (found := _ON_REACHING.fullmatch(line.sentences[0].words)):
            entering = Line(tuple(starting(line, f"when ~ enters, {found[1]}")))
            parts[-1:] = _on_reaching(parts[-1], read(entering))
        elif reached:
            parts.append(_gated(read(line), reached))
        else:
            raise UnreadError
    return parts


def _station(power: int) -> Ability:
    crew = Tap(((Is("creature"), Within("power", power)),))
    return Ability(Trigger.ACTIVATED, (Counters(power),), (crew,))


def _on_reaching(level: Part, trigger: Part) -> list[Part]:
    match level.effects, trigger.effects:
        case (Ability(Trigger.ACTIVATED) as up,), (Ability(costs=(), conditions=needed) as then,):
            steps = (If(needed, then.steps),) if needed else then.steps
            both = replace(up, steps=up.steps + steps)
            return [replace(level, effects=(both,)), replace(trigger, effects=())]
    return [level, replace(trigger, effects=(), unread=trigger.shown)]


def _at_level(effect: Effect, reached: Condition) -> tuple[Effect, ...]:
    """The effects that hold this one back until the card has the counters."""
    own = Gain(ANY, conditions=(reached,), is_own=True)
    match effect:
        case Gain(cards=tuple(), conditions=needed):
            # A gift cannot give in turn, so a type that the card gains tells its level.
            level = f"level{reached.least}"
            there = Condition(Measure.CONTROLLED, ((ITSELF, Is(level)),))
            return replace(own, types=(level,)), replace(effect, conditions=(*needed, there))
        case ExtraLands() | Way(cards=tuple()):
            return (replace(own, effects=(effect,)),)
    return (only_while(effect, (reached,)),)


def _gated(part: Part, reached: Condition) -> Part:
    if any(
        isinstance(each, Counters) or each is Measure.COUNTERS for each in own_parts(part.effects)
    ):
        return replace(part, effects=(), unread=part.shown)
    try:
        return replace(
            part, effects=tuple(e for each in part.effects for e in _at_level(each, reached))
        )
    except UnreadError:
        return replace(part, effects=(), unread=part.shown)
