"""Tells the effects that help the player from those that only cost something."""

from deckodds.cards.notation.parts import parts_of
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Effect, Keyword, Move, Step, Zone
from deckodds.model.filters import Amount

_GAINS = (Zone.HAND, Zone.BATTLEFIELD, Zone.TAPPED, Zone.PLAYABLE, Zone.PLAYABLE_NEXT_TURN)


def helps(step: Step) -> bool:
    match step:
        case fx.If(_, then, otherwise):
            return any(map(helps, then + otherwise))
        case fx.Later(steps):
            return any(map(helps, steps))
        case Move(Zone.LOOKED_AT):
            chooses = step.optional or step.amount is not None or step.to is Zone.TOP
            return step.amount != 0 and (step.to in _GAINS or chooses)
        case Move():
            to_play = step.origin is Zone.HAND and step.to in _GAINS
            return step.amount != 0 and (step.origin is Zone.LIBRARY or to_play)
        case fx.Counters(number):
            return number > 0
        case fx.Add():
            return step.times != 0
        case fx.Look() | fx.Shuffle():
            return False
        case fx.ExtraLands():
            return True
    return step.amount != 0


def any_help(steps: tuple[Step, ...]) -> bool:
    """With X at 0, there is nothing to choose from the top X cards."""
    if fx.Look(0) in steps:
        steps = tuple(s for s in steps if not isinstance(s, Move) or s.origin is not Zone.LOOKED_AT)
    return any(map(helps, steps))


def is_worth_reading(steps: tuple[Step, ...], x: Amount | None) -> bool:
    """Steps that would help, but that X is 0, are understood all the same."""
    return any_help(steps) or (x == 0 and any(map(_comes_to_nothing, steps)))


def _comes_to_nothing(step: Step) -> bool:
    match step:
        case fx.Draw() | fx.Scry() | fx.Surveil() | fx.Look() | fx.Create() | Move(Zone.LIBRARY):
            return step.amount == 0
    return isinstance(step, fx.Add) and step.times == 0


def is_benefit(effect: Effect) -> bool:
    if isinstance(effect, Ability):
        return any_help(effect.steps)
    gains = fx.Bonus | fx.Grant | fx.ExtraLands | fx.Discount
    return isinstance(effect, gains) or effect is Keyword.LANDS_FROM_TOP


def adds_mana(steps: tuple[Step, ...]) -> bool:
    return any(isinstance(part, fx.Add) for part in parts_of(steps))
