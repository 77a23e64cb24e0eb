"""Reads an ability that takes time counters off its own suspended card."""

import re
from contextlib import suppress
from dataclasses import replace

from deckodds.cards.notation.parts import own_parts
from deckodds.cards.oracle.clauses import costs_of
from deckodds.cards.oracle.parser import Setting
from deckodds.cards.oracle.parts import Part
from deckodds.cards.oracle.phrases import UnreadError
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Cost, Move, Trigger, Zone
from deckodds.model.filters import ANY, Condition, Measure, Named

_SOONER = re.compile(r"([^:]*): remove a time counter from ~\. activate only if ~ is suspended")


def with_hurrying(parts: list[Part], name: str) -> list[Part]:
    for at, part in enumerate(parts):
        with suppress(UnreadError):
            if found := _SOONER.fullmatch(part.words):
                costs = costs_of(found[1], Setting())
                hurried = [_hurried(each, costs, name) for each in parts]
                if hurried != parts and not {Zone.THIS, fx.Tap()} & set(own_parts(costs)):
                    hurried[at] = replace(part, unread=())
                    return hurried
    return parts


def _hurried(part: Part, costs: tuple[Cost, ...], name: str) -> Part:
    """`Suspend` has no room for an ability, so it is spelled out: an emblem counts the time."""
    match part.effects:
        case (fx.Suspend(turns, cost),):
            cast = Move(Zone.EXILE, Zone.CAST, 1, ((Named(name),),), declined=Zone.EXILE)
            leave = Move(Zone.THIS, Zone.EXILE)
            tick = fx.Counters(-1), fx.If((Condition(Measure.COUNTERS, ANY, 0, 0),), (leave, cast))
            ticking = Ability(Trigger.UPKEEP, tick), Ability(Trigger.ACTIVATED, tick, costs)
            timer = fx.Lasting((fx.Counters(turns), *ticking), None)
            return replace(part, effects=(Ability(Trigger.FROM_HAND, (timer,), (cost, leave)),))
    return part
