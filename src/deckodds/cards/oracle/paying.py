"""Turns a spell's choice of additional costs into modes, which can each have a cost."""

from dataclasses import replace

from deckodds.cards.notation.parts import OF_MOVED, measures_in, own_parts
from deckodds.cards.oracle.parts import Part, effects_of
from deckodds.model.effects import Ability, Effect, Move, Trigger, Zone


def with_cost_modes(parts: list[Part]) -> list[Part]:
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
    """The spell was read, and its targets were checked, with the first way to pay in mind."""
    digs = any(isinstance(part, Move) and part.origin is Zone.GRAVEYARD for part in own_parts(mode))
    return digs or bool(measures_in(mode) & OF_MOVED)


def _without(part: Part, effects: list[Effect]) -> Part:
    return replace(part, effects=tuple(each for each in part.effects if each not in effects))
