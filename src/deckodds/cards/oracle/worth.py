"""Tells the effects that help the player from those that only cost something."""

from deckodds.cards.notation.parts import own_parts
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Deed, Effect, Keyword, Move, Step, Zone
from deckodds.model.filters import Amount

_LOSSES = (Zone.GRAVEYARD, Zone.EXILE, Zone.LIBRARY, Zone.BOTTOM, Zone.COMMAND)
_GOOD_DEEDS = (Deed.HASTE, Deed.TRANSFORM, Deed.RETURN_TRANSFORMED)
_GOOD_TRAITS = (
    (fx.Bonus | fx.Grant | fx.Multiply | fx.ExtraLands | fx.ExtraDraw | fx.Discount)
    | (fx.EnterUntapped | fx.LifeForMana | fx.ChooseLandType | fx.Become | fx.Way)
    | (fx.Suspend | fx.Dredge | fx.Assist | fx.TokenSet)
)


def helps(step: Step) -> bool:
    match step:
        case fx.If(_, then, otherwise):
            return any_help(then + otherwise)
        case fx.Either(options):
            return any(map(any_help, options)) or () in options
        case fx.Later(steps) | fx.Taxed(steps) | fx.Once(steps):
            return any_help(steps)
        case fx.Lasting(effects):
            return any(map(is_benefit, effects))
        case Move():
            return step.amount != 0 and _move_helps(step)
        case fx.Counters(number) | fx.PlayerCounters(_, number):
            return not spends(number)
        case fx.LifeChange():
            return step.is_gain
        case Deed():
            return step in _GOOD_DEEDS
        case fx.Look() | fx.Shuffle() | fx.Pay() | fx.NameCard():
            return False
    return 0 not in (getattr(step, "amount", 1), getattr(step, "times", 1))


def _move_helps(move: Move) -> bool:
    match move.origin:
        case Zone.LOOKED_AT:
            return move.to is not Zone.EXILE or move.optional or move.amount is not None
        case Zone.LIBRARY:
            return True
        case Zone.HAND if move.to is Zone.GRAVEYARD:
            return move.optional
        case Zone.BATTLEFIELD | Zone.THAT:
            return False
        case Zone.THIS | Zone.HAND:
            return move.to in (
                Zone.BATTLEFIELD,
                Zone.TAPPED,
                Zone.CAST,
                Zone.WITH_THIS,
                Zone.PLOTTED,
            )
    is_chosen = move.amount is not None or move.optional
    return move.to not in _LOSSES or (move.to is not Zone.EXILE and is_chosen)


def spends(counters: Amount) -> bool:
    return (counters if isinstance(counters, int) else counters.times) < 0


def any_help(steps: tuple[Step, ...]) -> bool:
    return any(map(helps, steps))


def is_benefit(effect: Effect) -> bool:
    if isinstance(effect, Ability):
        is_gone = effect.in_graveyard or effect.trigger in (fx.Trigger.DIES, fx.Trigger.BURIED)
        comes_back = is_gone and any(
            isinstance(part, Move) and part.to in (Zone.HAND, Zone.TOP)
            for part in own_parts(effect.steps)
        )
        return comes_back or any_help(effect.steps)
    if isinstance(effect, fx.Gain):
        return effect.effects != (Keyword.DEFENDER,)
    return isinstance(effect, _GOOD_TRAITS) or effect in (
        Keyword.LANDS_FROM_TOP,
        Keyword.TWICE_THE_TOKENS,
    )


def adds_mana(steps: tuple[Step, ...]) -> bool:
    return any(isinstance(part, fx.Add) for part in own_parts(steps))
