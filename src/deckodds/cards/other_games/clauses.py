"""What both readers share: sequences of steps, their costs, and the `Text` that results."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from deckodds.model.effects import Cost, Draw, Effect, Either, If, Look, Move, Step, Zone
from deckodds.model.filters import ANY, Amount, Condition, Conditions, Each, Measure

Steps = tuple[Step, ...]
_PAYABLE = (Zone.HAND, Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.THIS)
_GAINED = (Zone.HAND, Zone.BATTLEFIELD)


class Use(NamedTuple):
    """One way to use an effect."""

    steps: Steps
    conditions: Conditions = ()
    costs: tuple[Cost, ...] = ()


def one_of(options: Iterable[Steps]) -> Steps:
    first, *others = dict.fromkeys(options)
    return (Either((first, *others)),) if others else first


def may(steps: Steps) -> Steps:
    match steps:
        case (Move(Zone.LIBRARY) as search,) if search.cards != ANY:
            return (replace(search, optional=True),)
        case (Either(options),):
            return (Either((*options, ())),)
    return (Either((steps, ())),) if steps else ()


def when(conditions: Conditions, steps: Steps, otherwise: Steps = ()) -> Steps:
    return (If(conditions, steps, otherwise),) if conditions and (steps or otherwise) else steps


def draw_until(size: int) -> Steps:
    return (Draw(Each(Measure.IN_HAND, ANY, size, -1)),)


def rest_to(zone: Zone) -> Steps:
    return (Move(Zone.LOOKED_AT, zone, None),)


def from_top(amount: Amount, to: Zone) -> Steps:
    return Look(amount), *rest_to(to)


def _done(move: Move) -> Condition:
    if isinstance(move.amount, int) and not move.optional and move.to not in _GAINED:
        return Condition(Measure.MOVED, ANY, move.amount)
    return Condition(Measure.MOVED)


def if_done(steps: Steps, then: Steps) -> Steps:
    """The steps, followed by `then` only if the last of them was carried out."""
    if not (steps and then):
        return steps + then
    *before, last = steps
    match last:
        case Move() if last.origin is not Zone.THIS:
            return *steps, If((_done(last),), then)
        case If(conditions, first, second):
            return *before, If(conditions, if_done(first, then), second and if_done(second, then))
        case Either(options):
            return *before, Either(tuple(each and if_done(each, then) for each in options))
    return steps + then


def with_costs(use: Use) -> list[Use]:
    """The use with the cards that it first gives up made into costs; one use for each choice."""
    match use.steps:
        case (Move(origin) as move, If((done,), then, ()), *rest) if (
            origin in _PAYABLE and done == _done(move) and isinstance(move.amount, int)
        ) and not (move.optional or move.to in (*_GAINED, Zone.LOOKED_AT)):
            return with_costs(Use((*then, *rest), use.conditions, (*use.costs, move)))
        case (Move(Zone.THIS) as move, _, *_):
            return with_costs(Use(use.steps[1:], use.conditions, (*use.costs, move)))
        case (Either(options), *rest) if all(options):
            uses = [with_costs(use._replace(steps=(*each, *rest))) for each in options]
            if any(len(each.costs) > len(use.costs) for own in uses for each in own):
                return [each for own in uses for each in own]
    return [use]


def as_searched(part: object) -> object:
    """The part, with `optional` cleared on a search, since any search may find fewer."""
    is_search = isinstance(part, Move) and part.origin is Zone.LIBRARY
    return replace(part, optional=False) if isinstance(part, Move) and is_search else part


class Text(NamedTuple):
    effects: tuple[Effect, ...] = ()
    unread: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    """The unread text that playing the card would set off, or that could forbid playing it."""
    can_be_played: bool = True
    """Whether the card can be played from the hand by the game's usual rule."""
