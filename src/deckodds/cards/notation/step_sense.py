"""Refuses steps and costs that lean on something that is not there."""

from collections.abc import Sequence
from typing import NamedTuple

from deckodds.cards.notation.parts import OF_MOVED, asks_for_name, parts_of
from deckodds.model import effects as fx
from deckodds.model.effects import Cost, Deed, Move, Step, Trigger, Zone
from deckodds.model.errors import InputError
from deckodds.model.filters import Each, Measure
from deckodds.model.mana import ManaCost

_PHASES = frozenset(
    {Trigger.NEXT_UPKEEP, Trigger.UPKEEP, Trigger.DRAW_STEP}
    | {Trigger.COMBAT, Trigger.SECOND_MAIN, Trigger.END_STEP}
)
_ON_THAT = (Zone.THAT, Deed.HASTE, Deed.FINALITY, Deed.TAP, fx.Untap(that=True))
_NOT_GRAVEYARD = (Zone.HAND, Zone.BATTLEFIELD, Zone.LIBRARY, Zone.COMMAND, Zone.WITH_THIS)


class SoFar(NamedTuple):
    """What the trigger, the costs and the steps before have left for those after."""

    has_looked: bool = False
    has_moved: bool = False
    has_that: bool = False
    has_cause: bool = False
    """A card that set off the trigger, which can be copied even if it has left."""
    has_x: bool = False
    may_repeat: bool = False
    has_name: bool = False


def paid(costs: Sequence[Cost], so_far: SoFar) -> SoFar:
    parts = list(parts_of(costs))
    has_x = Measure.X in parts or any(isinstance(c, ManaCost) and "X" in c.symbols for c in costs)
    return so_far._replace(
        has_moved=so_far.has_moved or any(isinstance(cost, Move) for cost in costs),
        has_x=so_far.has_x or has_x,
    )


def check_costs(costs: Sequence[Cost], so_far: SoFar) -> None:
    check_references(tuple(costs), paid(costs, so_far))
    for move in (cost for cost in costs if isinstance(cost, Move)):
        if move.origin in (Zone.LIBRARY, Zone.LOOKED_AT):
            raise InputError("`search` and `take` are no costs. Put them after the colon.")
        if isinstance(move.amount, Each):
            raise InputError("A cost takes a plain number or `all`, as in `discard 2`.")
        if move.value:
            raise InputError("A cost takes a plain mana value, as in `discard 1 mv<=2`.")
        if move.kinship or move.to in (Zone.LOOKED_AT, Zone.CAST, Zone.FLASHBACK):
            raise InputError("That move is no cost. Put it after the colon.")


def check_steps(steps: Sequence[Step], so_far: SoFar) -> SoFar:
    for step in steps:
        match step:
            case fx.If(conditions, then, otherwise):
                check_references(conditions, so_far)
                so_far = _after_any((then, otherwise), so_far)
            case fx.Either(options):
                if all(option and isinstance(option[0], fx.Pay) for option in options):
                    raise InputError(
                        "Every option has a cost, so none may be possible. Add `or (nothing)`."
                    )
                so_far = _after_any(options, so_far)
            case fx.Flip(heads, tails):
                so_far = _after_any((heads, tails), so_far)
            case fx.Taxed(taxed) | fx.Once(taxed):
                so_far = check_steps(taxed, so_far)
            case fx.Later(later, when):
                if when not in _PHASES:
                    raise InputError(
                        "Steps wait for your next `upkeep`, `draw step`, `combat`, `second main "
                        "phase` or `end step`."
                    )
                check_steps(later, SoFar(has_that=so_far.has_that, has_x=so_far.has_x))
            case fx.Pay():
                raise InputError("A cost comes first in an option, as in `may (pay {2}: draw 1)`.")
            case Deed.REPEAT if not so_far.may_repeat:
                raise InputError("This would never end. Write `may (repeat)` or `repeat if ...`.")
            case fx.Lasting(number=number):
                check_references(Zone.THAT if number is None else number, so_far)
            case fx.Animate():
                pass
            case fx.NameCard():
                so_far = so_far._replace(has_name=True)
            case fx.Copy(Zone.THAT) if so_far.has_cause:
                so_far = _after(step, so_far)
            case _:
                check_references(step, so_far)
                so_far = _after(step, so_far)
    return so_far


def _after_any(options: Sequence[Sequence[Step]], so_far: SoFar) -> SoFar:
    ends = []
    for option in options:
        start, steps = so_far._replace(may_repeat=len(options) > 1), option
        if option and isinstance(option[0], fx.Pay):
            check_references(option[0].x, start)
            check_costs(option[0].costs, start)
            start = paid(option[0].costs, start)._replace(has_x=start.has_x)  # none is chosen here
            steps = option[1:]
        ends.append(check_steps(steps, start))
    return SoFar(*map(any, zip(*ends, strict=True)))._replace(may_repeat=so_far.may_repeat)


def _after(step: Step, so_far: SoFar) -> SoFar:
    if isinstance(step, fx.Look):
        return so_far._replace(has_looked=True)
    if isinstance(step, fx.Create | fx.Copy) or step is Deed.RETURN_TRANSFORMED:
        return so_far._replace(has_that=True)
    if not isinstance(step, Move):
        return so_far
    if step.origin is Zone.LOOKED_AT and not so_far.has_looked:
        raise InputError(
            "No cards are being looked at here. Start with `look`, as in "
            "`look 3; take 1; rest to graveyard`."
        )
    if step.origin is step.to is Zone.LOOKED_AT:
        raise InputError("Those cards are in the pile already. Name another place.")
    if step.to is Zone.FLASHBACK and step.origin in _NOT_GRAVEYARD:
        raise InputError("Flashback is given in the graveyard: `give flashback to 1 instant`.")
    takes_all = step == Move(Zone.LOOKED_AT, step.to, None)
    return so_far._replace(
        has_looked=step.to is Zone.LOOKED_AT or (so_far.has_looked and not takes_all),
        has_moved=True,
        has_that=so_far.has_that or step.to in (Zone.BATTLEFIELD, Zone.TAPPED),
    )


def check_references(whole: object, so_far: SoFar) -> None:
    parts = list(parts_of(whole))
    if not so_far.has_moved and any(each in parts for each in (*OF_MOVED, *fx.Kinship)):
        raise InputError(
            "No cards have been moved yet, so there are none to count. Move some first, as in "
            "`discard all; draw (that many)`."
        )
    if not so_far.has_x and Measure.X in parts:
        raise InputError(
            "No X is paid for this. Put {X} in its cost, or in the card's for what happens as it "
            "is cast or enters."
        )
    if not so_far.has_name and any(map(asks_for_name, parts)):
        raise InputError("No card has been named yet. Start with `name a card`.")
    attaches = any(isinstance(part, fx.Attach) and part.that for part in parts)
    if not so_far.has_that and (attaches or any(each in parts for each in _ON_THAT)):
        raise InputError(
            "`that` stands for nothing here. First put a permanent onto the battlefield, or "
            "create one. For this card, write `this`."
        )
