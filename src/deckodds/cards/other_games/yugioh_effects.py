"""One Yu-Gi-Oh effect: its moment and condition, then its cost, then what it does."""

from dataclasses import replace

from deckodds.cards.notation.parts import parts_of
from deckodds.cards.other_games.clauses import Steps, Use, if_done, may, when, with_costs
from deckodds.cards.other_games.yugioh_cards import GY, SELF, YUGIOH_WORDS, Choices, without
from deckodds.cards.other_games.yugioh_steps import followed
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Move, Trigger, Zone
from deckodds.model.filters import (
    ANY,
    Condition,
    Filter,
    Measure,
    Named,
    both,
)

Uses = list[Use]
_rule, _add, _words = YUGIOH_WORDS.rule, YUGIOH_WORDS.add, YUGIOH_WORDS.words
_MOST_LP = 2000
"""A cost in Life Points up to this can be paid on every turn of an opening."""

# Costs


def _revealed(pick: Move, detail: Filter | None, excepted: Filter | None) -> Use | None:
    """The cost of revealing cards, as a condition on the hand that leaves out this card's name."""
    cards = without(both(pick.cards, detail), excepted)
    if cards is None or not isinstance(pick.amount, int) or pick.names != "any":
        return None
    cards = tuple(each if _OTHER in each else (*each, _OTHER) for each in cards)
    return Use((), (Condition(Measure.IN_HAND, cards, pick.amount),))


_OTHER = Named(SELF, "except")
_add("cost", "reveal <pick> in your hand<detail?><exception?>", _revealed)
_add("cost", r"pay (\d+) (?:LP|Life Points)", lambda lp: Use(()) if int(lp) <= _MOST_LP else None)
_add("cost", "banish <pick> from your Extra Deck(?:, including an? [\\w ]+)?", lambda _: Use(()))
_words("cost", {"activate this effect": Use(())})
_add("cost", "<step>", lambda steps: Use(steps) if _gives_up(steps) else None)
_add(
    "costs",
    "<cost>(?:, then| and) <costs>",
    lambda one, other: Use(if_done(one.steps, other.steps), one.conditions + other.conditions),
)
_add("costs", "<cost>", lambda use: use)


def _gives_up(steps: Steps) -> bool:
    moves = [part for part in parts_of(steps) if isinstance(part, Move)]
    is_plain = all(isinstance(step, Move | fx.Either | fx.Look | fx.If) for step in steps)
    return bool(moves) and is_plain and all(move.to is not Zone.HAND for move in moves)


def _if_possible(use: Use) -> Use:
    """The use, on condition that the Deck or the GY has the cards that it has to take."""
    needs, rest = list(use.conditions), use.steps
    match rest:
        case (Move(Zone.LIBRARY, Zone.HAND) as search,) if search.amount == 1 or search.optional:
            return use  # a search that finds nothing does nothing
    taken = 0
    while rest:
        step, rest = rest[0], rest[1:]
        match step:
            case Move(Zone.LIBRARY, _, int(number), cards, optional) if not step.kinship:
                is_varied = step.names == "different"
                measure = Measure.NAMES_IN_LIBRARY if is_varied else Measure.IN_LIBRARY
                needs.append(Condition(measure, cards, 1 if optional else number))
            case Move(Zone.GRAVEYARD, _, int(number), cards, False) if step is use.steps[0]:
                needs += [Condition(Measure.IN_GRAVEYARD, cards, number)] * (not use.costs)
            case fx.Look(int(number)):
                taken += number
            case fx.If((Condition(Measure.MOVED),), then, ()):
                rest = then + rest
    needs += [Condition(Measure.IN_LIBRARY, ANY, taken)] * (taken > 3)
    return use._replace(conditions=tuple(dict.fromkeys(needs)))


def _paid(cost: Use, steps: Steps) -> Uses:
    uses = with_costs(Use(followed(cost.steps, steps), cost.conditions))
    return [_if_possible(use) for use in uses]


_add("action", "<clauses>", lambda steps: _paid(Use(()), steps))
_add("action", r"<costs>(?:;| to activate this card\.) <clauses>", _paid)
_add("action", "<costs>, and if you do, <clauses>", _paid)

# This card as a cost

_BURIED = "is in your GY: You can "
_words(
    "itself",
    {
        f"discard this card|send this card from your hand to the {GY}": (
            (Trigger.FROM_HAND, Zone.GRAVEYARD),
        ),
        "Tribute this card from your hand or (?:face-up )?field": (
            (Trigger.FROM_HAND, Zone.GRAVEYARD),
            (Trigger.ACTIVATED, Zone.GRAVEYARD),
        ),
        "Tribute this card|send this (?:face-up )?card (?:you control |from the field )"
        f"to the {GY}": ((Trigger.ACTIVATED, Zone.GRAVEYARD),),
        f"banish this card from (?:your|the) {GY}|(?<={_BURIED})banish it": (
            (Trigger.ACTIVATED, Zone.EXILE),
        ),
    },
)
_add("price", "<itself>(?:;|, then| and) ", lambda ways: ways)

# Moments

_IF = "(?:If|When) this card is "
_IGNITION = Ability(Trigger.ACTIVATED, ())
_words(
    "moment",
    {
        f"{_IF}(?:(?:Normal|Flip|Special)(?: Summoned)?(?:,? or|,) )*Normal"
        "(?:(?: Summoned)?(?:,? or|,) (?:Flip|Special|Pendulum))* Summoned(?: from the hand)?"
        "(?:,? or flipped face-up|,? or destroyed by (?:battle or )?card effect)?": Ability(
            Trigger.ENTERS, ()
        ),
        f"{_IF}(?:Summoned|activated)": Ability(Trigger.ENTERS, ()),
        f"{_IF}sent to the {GY}": Ability(Trigger.BURIED, ()),
        f"{_IF}sent from the field to the {GY}": Ability(Trigger.DIES, ()),
        f"{_IF}sent from the hand (?:or field )?to the {GY}": Ability(Trigger.DISCARDED, ()),
        f"If this card is in your {GY}": replace(_IGNITION, in_graveyard=True),
        "Once per turn(?:, during (?:your|the) Main Phase)?": replace(_IGNITION, once_a_turn=True),
        "During your Main Phase(?: 1)?": _IGNITION,
        "At the start of your Main Phase 1": replace(
            _IGNITION, conditions=(Condition(Measure.HAS_ACTED, ANY, 0, 0),)
        ),
    },
)
_add("head", "<moment>: ", lambda head: [head])
_add("head", "<moment>(?:, if|,? and) <condition>: ", lambda head, choices: _on(head, choices))
_add("head", "If <condition>: ", lambda choices: _on(_IGNITION, choices))
_add(
    "head",
    r"You can only activate this card if <condition>\. ",
    lambda choices: _on(_IGNITION, choices),
)


def _on(head: Ability, choices: Choices) -> list[Ability] | None:
    """The head once for each choice; None for a trigger with several, which would fire twice."""
    if len(choices) > 1 and head.trigger is not Trigger.ACTIVATED:
        return None
    return [replace(head, conditions=head.conditions + each) for each in choices]


_add("lock", r" <turn_lock>\.", lambda use: use)


@_rule("effect", r"<head?>((?:You|The turn player) can )?<price?><action>\.?<lock?>")
def _effect(
    heads: list[Ability] | None,
    can: str | None,
    price: tuple[tuple[Trigger, Zone], ...] | None,
    uses: Uses,
    lock: Use | None,
) -> list[Ability] | None:
    """An ability for each way to use it. With no moment of its own, it is activated."""
    if lock:
        uses = [Use(u.steps + lock.steps, u.conditions + lock.conditions, u.costs) for u in uses]
    heads = heads or [_IGNITION]
    if price and any(head.trigger is not Trigger.ACTIVATED for head in heads):
        return None
    if price:
        heads = [
            replace(
                head, trigger=trigger, costs=(Move(Zone.THIS, to),), in_graveyard=to is Zone.EXILE
            )
            for head in heads
            for trigger, to in price
        ]
    if heads[0].trigger not in (Trigger.ACTIVATED, Trigger.FROM_HAND):
        return [_triggered(heads[0], uses, is_optional=bool(can))]
    return [
        replace(
            head,
            steps=use.steps,
            costs=head.costs + use.costs,
            conditions=head.conditions + use.conditions,
        )
        for head in heads
        for use in uses
    ]


@_rule(
    "effect",
    r"If you control an? <type_list> monster: Draw 1 card for each of those Monster Types you "
    r"control\.<lock?>",
)
def _for_each_type(types: tuple[Filter, ...], lock: Use | None) -> list[Ability] | None:
    needs = [Condition(Measure.CONTROLLED, cards) for cards in types]
    steps = tuple(fx.If((each,), (fx.Draw(),)) for each in needs)
    return _effect(
        None, None, None, [Use(steps, (Condition(Measure.CONTROLLED, sum(types, ())),))], lock
    )


_add("type_list", "<type>", lambda cards: (cards,))
_add("type_list", "<type>(?:,? or|,) <type_list>", lambda cards, rest: (cards, *rest))


def _triggered(head: Ability, uses: Uses, *, is_optional: bool) -> Ability:
    if len(uses) > 1:
        options = [
            (*[fx.Pay(use.costs)] * bool(use.costs), *when(use.conditions, use.steps))
            for use in uses
        ]
        return replace(head, steps=(fx.Either((*options, ())),))
    ((steps, conditions, costs),) = uses
    steps = may(steps) if is_optional and not costs else steps
    return replace(head, steps=steps, costs=costs, conditions=head.conditions + conditions)


def abilities_in(text: str) -> list[Ability] | None:
    found: list[Ability] | None = YUGIOH_WORDS.read("effect", text)
    return found
