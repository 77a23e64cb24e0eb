"""Effects that several lines of a card make up together: a crew, a choice of costs, suspend."""

import re
from contextlib import suppress
from dataclasses import replace

from deckodds.cards.notation.parts import OF_MOVED, measures_in, own_parts, swapped
from deckodds.cards.oracle.clauses import costs_of
from deckodds.cards.oracle.parser import Setting
from deckodds.cards.oracle.parts import Part, effects_of
from deckodds.cards.oracle.phrases import UnreadError
from deckodds.model.effects import (
    Ability,
    Effect,
    Either,
    Keyword,
    Move,
    Pay,
    Suspend,
    Tap,
    Trigger,
    Zone,
)
from deckodds.model.filters import Condition, Is, Measure, Named, Within

_CREW = re.compile(r"crew ([1-9])")
_OF_THE_BODY = {Measure.CAUSE, Measure.CAUSE_POWER, Measure.CAUSE_TOUGHNESS, Measure.CAUSE_VALUE}
_SOONER = re.compile(r"([^:]*): remove a time counter from ~\. activate only if ~ is suspended")


def with_crew(parts: list[Part], name: str) -> list[Part]:
    """The parts, with a Vehicle's attack trigger as an offer to tap a crew as combat begins.

    The keyword stays unread, since a crew of unequal powers may be overlooked.
    """
    crew = next(filter(None, (_CREW.fullmatch(part.words) for part in parts)), None)
    effects = effects_of(parts)
    attacks = [effect for effect in effects if _is_attack(effect)]
    if not crew or len(attacks) != 1 or Keyword.DEFENDER in effects or Tap() in own_parts(effects):
        return parts
    (attack,) = attacks
    assert isinstance(attack, Ability)
    if attack.costs or measures_in(attack) & _OF_THE_BODY or Zone.THIS in own_parts(attack):
        return parts
    ready = [Condition(Measure.UNTAPPED)]
    if Keyword.HASTE not in effects:
        ready.append(Condition(Measure.ENTERED_THIS_TURN, ((Named(name),),), 0, 0))
    options = ((Pay((each,)), *attack.steps) for each in _crews(int(crew[1])))
    crewed = replace(
        attack,
        trigger=Trigger.COMBAT,
        steps=(Either((*options, ())),),
        conditions=(*ready, *attack.conditions),
    )
    return [
        replace(part, effects=tuple(crewed if each is attack else each for each in part.effects))
        for part in parts
    ]


def _is_attack(effect: Effect) -> bool:
    return isinstance(effect, Ability) and effect.trigger in (Trigger.ATTACKS, Trigger.HITS)


def _crews(power: int) -> list[Tap]:
    """For each power that its weakest member may have, the fewest creatures that are enough."""
    sizes = {-(-power // size): size for size in range(power, 0, -1)}
    return [Tap(((Is("creature"), Within("power", least)),), size) for least, size in sizes.items()]


def with_cost_modes(parts: list[Part]) -> list[Part]:
    """The parts, with a spell's choice of additional costs as one mode for each choice."""
    choosing = next((part for part in parts if len(part.choices) > 1), None)
    modes = [e for e in effects_of(parts) if isinstance(e, Ability) and e.trigger is Trigger.SPELL]
    if not choosing or any(map(_minds_payment, modes)):
        return parts
    paid = tuple(
        replace(mode, costs=choice.costs + mode.costs)
        for choice in choosing.choices
        for mode in modes or [Ability(Trigger.SPELL, ())]
    )
    return [
        replace(part, effects=paid, unread=()) if part is choosing else _without(part, [*modes])
        for part in parts
    ]


def _minds_payment(mode: Ability) -> bool:
    """Whether the mode depends on what was paid; it was read with the first cost in mind."""
    digs = any(isinstance(part, Move) and part.origin is Zone.GRAVEYARD for part in own_parts(mode))
    return digs or bool(measures_in(mode) & OF_MOVED)


def _without(part: Part, effects: list[Effect]) -> Part:
    return replace(part, effects=tuple(each for each in part.effects if each not in effects))


def with_sooner_suspend(parts: list[Part]) -> list[Part]:
    """The parts, with an ability that removes time counters written into the card's `Suspend`."""
    suspend = next((each for each in effects_of(parts) if isinstance(each, Suspend)), None)
    for part in parts if suspend else ():
        with suppress(UnreadError):
            found = _SOONER.fullmatch(part.words)
            costs = costs_of(found[1], Setting()) if found else ()
            if suspend and costs and not {Zone.THIS, Tap()} & set(own_parts(costs)):
                sooner = {suspend: replace(suspend, sooner=costs)}
                return [
                    replace(each, unread=())
                    if each is part
                    else replace(each, effects=swapped(each.effects, sooner))
                    for each in parts
                ]
    return parts
