"""What Magic's keywords stand for in the model."""

from collections.abc import Callable
from dataclasses import replace

from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Cost, Deed, Effect, Move, Step, Trigger, Way, Zone
from deckodds.model.filters import Amount, Each, Is, Measure, Within, of_type
from deckodds.model.mana import ManaCost

Costs = tuple[Cost, ...]
Effects = tuple[Effect, ...]

_SET_ASIDE = Move(Zone.THIS, Zone.PLOTTED)


def _at_end_step(to: Zone) -> Step:
    return fx.Later((Move(Zone.THAT, to),), Trigger.END_STEP)


def flashback(costs: Costs) -> Effects:
    return (Way(Zone.GRAVEYARD, costs, to=Zone.EXILE),)


def escape(costs: Costs) -> Effects:
    return (Way(Zone.GRAVEYARD, costs, is_noted=True),)


def kicker(costs: Costs) -> Effects:
    return (Way(costs=costs, keeps_cost=True, is_noted=True),)


def evoke(costs: Costs) -> Effects:
    return (Way(costs=costs, afterwards=(Move(Zone.THAT, Zone.GRAVEYARD),)),)


def dash(costs: Costs) -> Effects:
    return (Way(costs=costs, afterwards=(Deed.HASTE, _at_end_step(Zone.HAND))),)


def warp(costs: Costs) -> Effects:
    return (Way(costs=costs, afterwards=(_at_end_step(Zone.PLAYABLE_ALWAYS),)),)


def plot(costs: Costs) -> Effects:
    return Ability(Trigger.FROM_HAND, (), (*costs, _SET_ASIDE)), Way(Zone.PLOTTED)


def foretell(costs: Costs) -> Effects:
    hide = Ability(Trigger.FROM_HAND, (), (ManaCost(("2",)), _SET_ASIDE))
    return hide, Way(Zone.PLOTTED, costs)


def madness(costs: Costs) -> Effects:
    return (Ability(Trigger.DISCARDED, (Move(Zone.THIS, Zone.CAST),), costs),)


def unearth(costs: Costs) -> Effects:
    steps = Move(Zone.THIS, Zone.BATTLEFIELD), Deed.HASTE, Deed.FINALITY, _at_end_step(Zone.EXILE)
    return (Ability(Trigger.ACTIVATED, steps, costs, in_graveyard=True),)


def equip(costs: Costs) -> Effects:
    return (Ability(Trigger.ACTIVATED, (fx.Attach(of_type("creature")),), costs),)


WITH_COSTS: dict[str, Callable[[Costs], Effects]] = {
    build.__name__: build
    for build in (
        flashback,
        escape,
        kicker,
        evoke,
        dash,
        warp,
        plot,
        foretell,
        madness,
        unearth,
        equip,
    )
}


def discover(most: Amount, declined: Zone | None = Zone.HAND) -> tuple[Step, ...]:
    nonland = Is("land", negated=True)
    value = most if isinstance(most, Each) else None
    fitting = ((nonland, Within("mv", 0, most)) if isinstance(most, int) else (nonland,),)
    return (
        fx.Look(1, fitting, value),
        Move(Zone.LOOKED_AT, Zone.CAST, 1, fitting, value=value, declined=declined),
        Move(Zone.LOOKED_AT, Zone.BOTTOM, None),
    )


def cascade(below: Amount) -> tuple[Step, ...]:
    return discover(shifted(below, -1), declined=None)


def shifted(amount: Amount, by: int) -> Amount:
    return amount + by if isinstance(amount, int) else replace(amount, plus=amount.plus + by)


CASCADE = Ability(Trigger.CAST, cascade(Each(Measure.CAUSE_VALUE)))
