"""Refuses effects that are well spelt but could not work as they read."""

from typing import NamedTuple

from deckodds.cards.notation.parts import own_parts, parts_of
from deckodds.cards.notation.step_sense import (
    SoFar,
    check_costs,
    check_references,
    check_steps,
    paid,
)
from deckodds.cards.notation.vocabulary import WATCHING
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Deed, Effect, Keyword, Move, Palette, Trigger, Zone
from deckodds.model.errors import InputError
from deckodds.model.faces import Face
from deckodds.model.filters import Conditions, Measure

_NEEDS_PERMANENT = (
    "Only a permanent can do that, and this card is played like a sorcery. Give it a `type` such "
    'as "Creature", "Artifact" or "Land", or write its steps alone, as in `draw 2`.'
)
_HOLDERS = (Face, fx.Lasting, fx.Gain, fx.Animate)
"""Their effects belong to something else."""
_OFF_BATTLEFIELD = frozenset(
    {Trigger.FROM_HAND, Trigger.DISCARDED, Trigger.MILLED, Trigger.BURIED, Trigger.OPENING_HAND}
    | {Trigger.DRAWN_FIRST}
)
_ON_CASTING = frozenset({Trigger.SPELL, Trigger.CAST, Trigger.ENTERS})
_OF_HOST = frozenset({Trigger.HOST_ATTACKS, Trigger.HOST_HITS})
_OF_PERMANENT = frozenset(
    {Trigger.ENTERS, Trigger.DIES, Trigger.LEAVES, Trigger.ATTACKS, Trigger.HITS, *_OF_HOST}
)
_WITH_THAT = _OF_HOST.union(
    (Trigger.ENTERS, Trigger.ANOTHER_ENTERS, Trigger.ANOTHER_ENTERS_TAPPED),
    (Trigger.ATTACKS, Trigger.HITS, Trigger.ONE_ATTACKS, Trigger.ONE_HITS),
)
"""A permanent sets them off, and is still there."""
_NEVER_IN_GRAVEYARD = _ON_CASTING.union(
    _OF_HOST, (Trigger.ATTACKS, Trigger.HITS, Trigger.FROM_HAND, Trigger.OPENING_HAND)
)
_ON_SPELLS = (
    Keyword.DELVE,
    Keyword.CONVOKE,
    Keyword.IMPROVISE,
    Keyword.NO_MANA,
    Keyword.STORM,
    Keyword.FIRST_TURN,
)
_OF_BODY = (
    Keyword.HASTE,
    Keyword.VIGILANCE,
    Keyword.DEFENDER,
    Keyword.STAYS_TAPPED,
    Keyword.LIFELINK,
    Keyword.STUNNED,
    Keyword.FRAIL,
)
_ON_ENTERING = (
    fx.EntersTapped,
    fx.ChooseColour,
    fx.ChooseLandType,
    fx.Enchant,
    fx.Become,
    fx.Evolves,
)
_ITSELF = (
    *(Zone.THIS, Zone.WITH_THIS, Measure.COUNTERS, Measure.WITH_THIS, Measure.UNTAPPED, fx.Tap()),
    *(Deed.EXERT, Deed.TRANSFORM, Deed.RETURN_TRANSFORMED, Measure.ACTIVE),
)


class Card(NamedTuple):
    effects: tuple[Effect, ...]
    is_permanent: bool = True
    costs_x: bool = False


def needs_permanent(effect: Effect) -> bool:
    match effect:
        case Ability(in_graveyard=True):
            return False
        case Ability(Trigger.SPELL | Trigger.CAST as trigger, steps, costs, conditions):
            if trigger is Trigger.SPELL:
                steps = tuple(step for step in steps if not _sends_spell(step))
            return _is_about_itself((steps, costs, conditions))
        case Ability(trigger):
            return trigger not in _OFF_BATTLEFIELD
        case fx.ExtraCost(_, False) | fx.Discount(_, None) | fx.Way(cards=None):
            return False
        case fx.Suspend() | fx.Dredge() | fx.Requires(_, False) | fx.Gain(in_graveyard=True):
            return False
        case fx.Limit():
            return False
    return effect not in _ON_SPELLS


def _sends_spell(step: fx.Step) -> bool:
    return isinstance(step, Move) and step.origin is Zone.THIS


def _is_about_itself(whole: object) -> bool:
    return any(
        part in _ITSELF
        or isinstance(part, fx.Counters | fx.Become | fx.Attach | fx.Animate | fx.Once)
        for part in own_parts(whole)
    )


def check(effect: Effect, card: Card) -> None:
    if not card.is_permanent:
        _check_spell(effect)
    elif effect is Keyword.STORM:
        raise InputError("Only an instant or a sorcery is copied by storm. Give it that `type`.")
    _check_partners(effect, card)
    if isinstance(effect, Ability):
        _check_ability(effect, card)
    else:
        _check_trait(effect, card)
    for holder in parts_of(effect, _HOLDERS):
        if isinstance(holder, _HOLDERS):
            _check_held(holder, card)


def _check_spell(effect: Effect) -> None:
    if isinstance(effect, Ability) and not effect.in_graveyard:
        if effect.once_a_turn:
            raise InputError("For this card's limit, put `once_a_turn = true` in its table.")
        if effect.trigger is Trigger.ACTIVATED:
            hint = "A cost gets its own line: `extra cost: discard 1`."
            raise InputError(f"{_NEEDS_PERMANENT} {hint}")
    if needs_permanent(effect):
        raise InputError(_NEEDS_PERMANENT)


def _has_host(card: Card) -> bool:
    return any(isinstance(part, fx.Enchant | fx.Attach) for part in parts_of(card.effects))


def _needs_host(effect: Effect) -> bool:
    if isinstance(effect, Ability):
        return effect.trigger in _OF_HOST
    return isinstance(effect, fx.Bonus | fx.Grant | fx.Gain) and effect.cards is None


def _check_partners(effect: Effect, card: Card) -> None:
    parts, kinds = list(parts_of(effect, _HOLDERS)), set(map(type, card.effects))
    if Palette.SAME in parts and not isinstance(effect, fx.Bonus):
        raise InputError(
            "`the same mana` only follows `when you tap ... for mana:`. Name the mana."
        )
    if Palette.CHOSEN in parts and fx.ChooseColour not in kinds:
        raise InputError("No colour has been chosen. Add the line `choose a colour`.")
    if _needs_host(effect) and not _has_host(card):
        raise InputError(
            "This is attached to nothing. Add a line such as `enchant land` or `equip {2}`."
        )


def _as_cast(card: Card) -> SoFar:
    """What the card's casting costs leave for its steps to refer to."""
    so_far = SoFar(has_x=card.costs_x)
    for each in card.effects:
        if isinstance(each, fx.ExtraCost) or (isinstance(each, fx.Way) and each.cards is None):
            so_far = paid(each.costs, so_far)
    return so_far


def _check_ability(ability: Ability, card: Card) -> None:
    trigger = ability.trigger
    if card.is_permanent and trigger is Trigger.SPELL:
        raise InputError("Only an instant or a sorcery has modes. Write `enters:` for a permanent.")
    if trigger is Trigger.NEXT_UPKEEP:
        raise InputError(
            "`next upkeep` puts off the steps in its brackets. For each turn, write `upkeep:`."
        )
    if ability.in_graveyard and trigger in _NEVER_IN_GRAVEYARD:
        raise InputError("That never happens to a card in the graveyard. Drop `in graveyard`.")
    if ability.casts and (trigger is not Trigger.ACTIVATED or ability.in_graveyard):
        raise InputError(
            "Only a permanent's ability with costs is used `as a sorcery` or an instant."
        )
    so_far = _as_cast(card) if trigger in _ON_CASTING else SoFar()
    so_far = so_far._replace(
        has_that=trigger in _WITH_THAT or _has_host(card),
        has_cause=trigger in WATCHING or trigger in _OF_PERMANENT,
    )
    check_costs(ability.costs, so_far)
    if trigger is Trigger.FROM_HAND and Zone.THIS not in parts_of(ability, _HOLDERS):
        raise InputError("The card has to leave the hand. Add `discard this` or `exile this`.")
    if (trigger in _OFF_BATTLEFIELD or ability.in_graveyard) and any(
        cost == fx.Tap() or isinstance(cost, fx.Counters) for cost in ability.costs
    ):
        raise InputError(
            "A card that is not in play cannot be tapped, and has no counters. Drop that cost."
        )
    so_far = paid(ability.costs, so_far)
    check_references((ability.conditions, ability.most_x), so_far)
    check_steps(ability.steps, so_far)


def _check_trait(trait: fx.Trait, card: Card) -> None:
    match trait:
        case fx.ExtraCost(costs) | fx.Way(costs=costs):
            check_costs(costs, SoFar())
            if _is_about_itself(costs):
                raise InputError("The card is not in play yet. Pay with other cards, mana or life.")
            if isinstance(trait, fx.Way):
                _check_conditions(trait.conditions, is_in_play=trait.cards is not None)
                has_that = card.is_permanent or trait.cards is not None
                check_steps(
                    trait.afterwards, paid(costs, _as_cast(card)._replace(has_that=has_that))
                )
        case fx.Gain(conditions=conditions, is_own=True):
            check_references(conditions, SoFar())
        case fx.Gain(conditions=conditions) | fx.Requires(conditions):
            _check_conditions(conditions, is_in_play=isinstance(trait, fx.Gain))
        case _:
            is_entering = isinstance(trait, (*_ON_ENTERING, fx.Counters))
            check_references(trait, SoFar(has_x=is_entering and _as_cast(card).has_x))


def _check_conditions(conditions: Conditions, *, is_in_play: bool) -> None:
    if is_in_play and any(each.measure is Measure.OTHERS for each in conditions):
        raise InputError("`other` cannot stand in this condition. Count this permanent too.")
    check_references(conditions, SoFar())
    of_casting = (Measure.WAS_CAST, Measure.OTHER_COST)
    if _is_about_itself(conditions) or any(each.measure in of_casting for each in conditions):
        raise InputError(
            "This condition cannot be about the card itself. Count other things, as in `if you "
            "control 3 land`."
        )


def _check_held(holder: Face | fx.Lasting | fx.Gain | fx.Animate, card: Card) -> None:
    choices = [each for each in card.effects if isinstance(each, fx.ChooseColour)]
    held = Card(holder.effects if isinstance(holder, Face) else (*holder.effects, *choices))
    hosts = holder.hosts if isinstance(holder, fx.Lasting) else None
    if hosts:
        held = held._replace(effects=(*held.effects, fx.Enchant(hosts)))
    for effect in holder.effects:
        if isinstance(holder, fx.Gain) and isinstance(effect, fx.Gain):
            raise InputError("What is given cannot give in turn. Give each gift its own line.")
        if not needs_permanent(effect) and not isinstance(effect, Ability):
            raise InputError(
                "That line is about casting its own card, so it does nothing in brackets. For "
                "other cards, write `you may cast ...` or `each ... costs 1 less`."
            )
        if (
            isinstance(holder, fx.Lasting)
            and _needs_body(effect)
            and not (hosts and _needs_host(effect))
        ):
            raise InputError(
                "What lasts for a while is no permanent. To give this to permanents, write "
                "`until end of turn (each creature has (haste))`."
            )
        check(effect, held)


def _needs_body(effect: Effect) -> bool:
    match effect:
        case Ability(trigger) if trigger in _OF_PERMANENT | _OFF_BATTLEFIELD | _ON_CASTING:
            return True
        case fx.Gain() | fx.Grant() | fx.Bonus():
            return effect.cards is None
    return effect in _OF_BODY or isinstance(effect, _ON_ENTERING) or _is_about_itself(effect)
