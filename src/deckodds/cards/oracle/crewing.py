"""Plays a Vehicle's triggers on attacking. The model has no way to make it a creature."""

import re
from dataclasses import replace

from deckodds.cards.notation.parts import measures_in, own_parts
from deckodds.cards.oracle.parts import Part, effects_of
from deckodds.model.effects import Ability, Effect, Either, Keyword, Pay, Tap, Trigger, Zone
from deckodds.model.filters import Condition, Is, Measure, Named, Within

_CREW = re.compile(r"crew ([1-9])")
_OF_THE_BODY = {Measure.CAUSE, Measure.CAUSE_POWER, Measure.CAUSE_TOUGHNESS, Measure.CAUSE_VALUE}


def with_crew(parts: list[Part], name: str) -> list[Part]:
    """As combat begins, you may tap a crew for what the attack would give.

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
