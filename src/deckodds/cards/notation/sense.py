"""Refuses effects that are well spelt but could not work as they read."""

from collections.abc import Sequence
from typing import NamedTuple

from deckodds.cards.notation.parts import OF_MOVED, own_parts, parts_of
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Cost, Effect, Move, Palette, Step, Trigger, Zone
from deckodds.model.errors import InputError
from deckodds.model.filters import Each, Measure

_NEEDS_PERMANENT = (
    "Only a permanent can do that, and this card is played like a sorcery. Give it a `type` such "
    'as "Creature", "Artifact" or "Land", or write its steps alone, as in `draw 2`.'
)
_OFF_BATTLEFIELD = frozenset(
    {Trigger.FROM_HAND, Trigger.DISCARDED, Trigger.MILLED, Trigger.BURIED, Trigger.OPENING_HAND}
)
_ON_SPELLS = (
    *(fx.Keyword.DELVE, fx.Keyword.CONVOKE, fx.Keyword.IMPROVISE),
    *(fx.Keyword.NO_MANA, fx.Keyword.STORM),
)
_ITSELF = (
    *(Zone.THIS, Zone.WITH_THIS, Measure.COUNTERS, Measure.WITH_THIS, Measure.UNTAPPED, fx.Tap()),
    *(fx.Deed.EXERT, fx.Deed.TRANSFORM, fx.Deed.RETURN_TRANSFORMED),
)


class _SoFar(NamedTuple):
    """What the steps before have left for those after."""

    has_looked: bool = False
    has_moved: bool = False


def check(effect: Effect, card: Sequence[Effect], is_permanent: bool) -> None:
    """`card` is all the card's effects."""
    if not is_permanent:
        _check_spell(effect)
    _check_partners(effect, card)
    if isinstance(effect, Ability):
        paid = [each for each in card if isinstance(each, fx.ExtraCost)]
        _check_ability(effect, paid, is_permanent)
    elif isinstance(effect, fx.ExtraCost):
        _check_costs(effect.costs)
        if any(map(_is_about_itself, parts_of(effect))):
            raise InputError("The card is not in play yet. Pay with other cards, mana or life.")
    else:
        _check_moved(effect, _SoFar())


def _is_about_itself(part: object) -> bool:
    return part in _ITSELF or isinstance(part, fx.Counters | fx.Become | fx.Attach)


def needs_permanent(effect: Effect) -> bool:
    match effect:
        case Ability(in_graveyard=True):
            return False
        case Ability(Trigger.SPELL | Trigger.CAST as trigger, steps, costs, conditions):
            if trigger is Trigger.SPELL:  # these say where the spell goes
                steps = tuple(
                    s for s in steps if not (isinstance(s, Move) and s.origin is Zone.THIS)
                )
            return any(map(_is_about_itself, own_parts((steps, costs, conditions))))
        case Ability(trigger):
            return trigger not in _OFF_BATTLEFIELD
        case fx.ExtraCost(_, False) | fx.Discount(_, None) | fx.Way(cards=None):
            return False
        case fx.Suspend() | fx.Dredge() | fx.Requires() | fx.Gain(in_graveyard=True):
            return False
    return effect not in _ON_SPELLS


def _check_spell(effect: Effect) -> None:
    if isinstance(effect, Ability) and effect.once_a_turn:
        raise InputError("For this card's limit, put `once_a_turn = true` in its table.")
    if isinstance(effect, Ability) and effect.trigger is Trigger.ACTIVATED:
        raise InputError(f"{_NEEDS_PERMANENT} A cost gets its own line: `extra cost: discard 1`.")
    if needs_permanent(effect):
        raise InputError(_NEEDS_PERMANENT)


def _check_partners(effect: Effect, card: Sequence[Effect]) -> None:
    parts, kinds = list(parts_of(effect)), set(map(type, card))
    if Palette.SAME in parts and not isinstance(effect, fx.Bonus):
        raise InputError(
            "`the same mana` only follows `when you tap ... for mana:`. Name the mana."
        )
    if Palette.CHOSEN in parts and fx.ChooseColour not in kinds:
        raise InputError("No colour has been chosen. Add the line `choose a colour`.")
    if isinstance(effect, fx.Bonus) and effect.cards is None and fx.Enchant not in kinds:
        raise InputError("No land is enchanted. Add the line `enchant land`.")


def _check_ability(ability: Ability, paid: Sequence[fx.ExtraCost], is_permanent: bool) -> None:
    if is_permanent and ability.trigger is Trigger.SPELL:
        raise InputError("Only an instant or a sorcery has modes. Write `enters:` for a permanent.")
    _check_costs(ability.costs)
    if ability.trigger is Trigger.FROM_HAND:
        if Zone.THIS not in parts_of(ability.costs):
            raise InputError("The card has to leave the hand. Add `discard this` or `exile this`.")
        if fx.Tap() in ability.costs or any(isinstance(c, fx.Counters) for c in ability.costs):
            raise InputError(
                "A card in hand cannot be tapped, and has no counters. Drop that cost."
            )
    on_casting = ability.trigger in (Trigger.SPELL, Trigger.CAST, Trigger.ENTERS)
    costs = (ability.costs, *paid) if on_casting else ability.costs
    so_far = _SoFar(has_moved=any(isinstance(part, Move) for part in parts_of(costs)))
    _check_moved(ability.conditions, so_far)
    _check_steps(ability.steps, so_far)


def _check_costs(costs: Sequence[Cost]) -> None:
    for move in (cost for cost in costs if isinstance(cost, Move)):
        if move.origin in (Zone.LIBRARY, Zone.LOOKED_AT):
            raise InputError("`search` and `take` are no costs. Put them after the colon.")
        if isinstance(move.amount, Each):
            raise InputError("A cost takes a plain number or `all`, as in `discard 2`.")
        if move.value:
            raise InputError("A cost takes a plain mana value, as in `discard 1 mv<=2`.")


def _check_steps(steps: Sequence[Step], so_far: _SoFar) -> _SoFar:
    for step in steps:
        if isinstance(step, fx.If):
            _check_moved(step.conditions, so_far)
            ends = [_check_steps(branch, so_far) for branch in (step.then, step.otherwise)]
            so_far = _SoFar(*map(any, zip(*ends, strict=True)))
        elif isinstance(step, fx.Later):
            _check_steps(step.steps, _SoFar())
        else:
            _check_moved(step, so_far)
            so_far = _after(step, so_far)
    return so_far


def _after(step: Step, so_far: _SoFar) -> _SoFar:
    if isinstance(step, fx.Look):
        return so_far._replace(has_looked=True)
    if not isinstance(step, Move):
        return so_far
    if step.origin is Zone.LOOKED_AT and not so_far.has_looked:
        raise InputError(
            "No cards are being looked at here. Start with `look`, as in "
            "`look 3; take 1; rest to graveyard`."
        )
    takes_all = step == Move(Zone.LOOKED_AT, step.to, None)
    return _SoFar(so_far.has_looked and not takes_all, has_moved=True)


def _check_moved(whole: object, so_far: _SoFar) -> None:
    counts_moved = any(part in OF_MOVED for part in parts_of(whole))
    if counts_moved and not so_far.has_moved:
        raise InputError(
            "No cards have been moved yet, so there are none to count. Move some first, as in "
            "`discard all; draw (that many)`."
        )
