"""Builds the grammar's cards, amounts and conditions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from lark import Token, Transformer, v_args

from deckodds.cards.oracle.kinds import narrowed
from deckodds.cards.oracle.phrases import Some, UnreadError
from deckodds.model.filters import (
    ANY,
    Amount,
    Condition,
    Conditions,
    Each,
    Filter,
    Is,
    Measure,
    Named,
    Test,
    Within,
)

Bounds = tuple[int, int | None]
T = TypeVar("T")


def _with_values(method: Callable[..., object], _: str, parts: list[object], __: object) -> object:
    return method(*(part.value if isinstance(part, Token) else part for part in parts))


by_value = v_args(wrapper=_with_values)
"""Each part of a rule is an argument, and a terminal is the value that it carries."""


def always(value: T) -> Callable[..., T]:
    return lambda *_: value


def plain(amount: Amount | None) -> int:
    """Where the model has room for a printed number only."""
    if not isinstance(amount, int):
        raise UnreadError
    return amount


def sole_word(cards: Filter) -> str:
    match cards:
        case ((Is(word, negated=False),),):
            return word
    raise UnreadError


def _counting(measure: Measure) -> Callable[..., Each]:
    return lambda _, cards=ANY: Each(measure, cards)


def _having(measure: Measure) -> Callable[..., Conditions]:
    return lambda _, bounds, cards=ANY: (Condition(measure, cards, *bounds),)


@by_value
class CardsBuilder(Transformer[Token, Any]):
    one = always(1)
    anything = always(ANY)
    that_many = always(Each(Measure.MOVED))
    any_number = always(Some(None, optional=True))
    every = always(Some(None))
    some = always((1, None))
    none = always((0, 0))
    chosen_type = always(Is("chosen"))

    # The city's blessing comes with ten permanents.
    blessing = always((Condition(Measure.CONTROLLED, ANY, 10),))

    def number(self, number: Amount) -> Amount:
        return number

    def exactly(self, amount: Amount) -> Some:
        return Some(amount)

    def up_to(self, amount: Amount) -> Some:
        return Some(amount, optional=True)

    def some_of(self, some: Some, cards: Filter) -> Some:
        return replace(some, cards=cards)

    def different_names(self, some: Some, cards: Filter) -> Some:
        return replace(some, cards=cards, names="different")

    def same_names(self, some: Some, cards: Filter, _: Filter) -> Some:
        """Cards of one name surely share a type."""
        return replace(some, cards=cards, names="same")

    def valued(self, some: Some, cards: Filter, value: Amount) -> Some:
        if isinstance(value, int):
            return replace(some, cards=narrowed(cards, Within("mv", value, value)))
        return replace(some, cards=cards, value=value, exact_value=True)

    def valued_at_most(self, some: Some, cards: Filter, value: Amount) -> Some:
        if isinstance(value, int):
            return replace(some, cards=narrowed(cards, Within("mv", 0, value)))
        return replace(some, cards=cards, value=value)

    def just(self, number: Amount) -> Bounds:
        return plain(number), plain(number)

    def at_most(self, number: Amount) -> Bounds:
        return 0, plain(number)

    def at_least(self, number: Amount) -> Bounds:
        return plain(number), None

    def fewer_than(self, number: Amount) -> Bounds:
        return 0, plain(number) - 1

    def mana_value(self, bounds: Bounds) -> Test:
        return Within("mv", *bounds)

    def power(self, bounds: Bounds) -> Test:
        return Within("power", *bounds)

    def toughness(self, bounds: Bounds) -> Test:
        return Within("toughness", *bounds)

    def named(self, name: str) -> Test:
        return Named(name)

    def narrow(self, cards: Filter, *tests: Test) -> Filter:
        return narrowed(cards, *tests)

    controlled = _counting(Measure.CONTROLLED)
    others = _counting(Measure.OTHERS)
    in_hand = _counting(Measure.IN_HAND)
    in_graveyard = _counting(Measure.IN_GRAVEYARD)
    colours = _counting(Measure.COLOURS)
    tally = _counting(Measure.COUNTERS)
    opponents = _counting(Measure.OPPONENTS)
    greatest_power = _counting(Measure.GREATEST_POWER)
    moved_power = _counting(Measure.MOVED_POWER)
    moved_value = _counting(Measure.MOVED_VALUE)

    def on_battlefield(self, cards: Filter, *tests: Test) -> Each:
        return Each(Measure.CONTROLLED, narrowed(cards, *tests))

    def moved(self, cards: Filter) -> Each:
        if cards not in (ANY, ((Is("permanent"),),)):
            raise UnreadError
        return Each(Measure.MOVED)

    def devotion(self, colour: Filter) -> Each:
        sole_word(colour)
        return Each(Measure.DEVOTION, colour)

    def plus(self, amount: Amount, more: Amount) -> Amount:
        if isinstance(amount, int):
            return amount + plain(more)
        return replace(amount, plus=amount.plus + plain(more))

    def plus_first(self, more: Amount, amount: Each) -> Each:
        return replace(amount, plus=plain(more))

    def minus(self, amount: Amount, fewer: Amount) -> Each:
        if isinstance(amount, int):
            raise UnreadError
        return replace(amount, plus=amount.plus - plain(fewer))

    def per(self, amount: Amount, count: Each) -> Each:
        if amount != 1:
            raise UnreadError
        return count

    control = _having(Measure.CONTROLLED)
    control_others = _having(Measure.OTHERS)
    have_opponents = _having(Measure.OPPONENTS)
    have_in_hand = _having(Measure.IN_HAND)
    have_in_graveyard = _having(Measure.IN_GRAVEYARD)
    have_tally = _having(Measure.COUNTERS)

    def control_one(self, cards: Filter) -> Conditions:
        return (Condition(Measure.CONTROLLED, cards),)

    def control_another(self, cards: Filter) -> Conditions:
        return (Condition(Measure.OTHERS, cards),)

    def several(self, *parts: tuple[T, ...]) -> tuple[T, ...]:
        return sum(parts, ())
