"""Builds the grammar's cards and amounts."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal, TypeVar

from lark import Token, Transformer, v_args

from deckodds.cards.oracle.kinds import narrowed
from deckodds.cards.oracle.phrases import Some, UnreadError
from deckodds.model.effects import Sharing
from deckodds.model.filters import (
    ANY,
    Amount,
    Each,
    Filter,
    Is,
    Measure,
    Named,
    Test,
    Within,
    of_type,
)
from deckodds.model.mana import ManaCost

Bounds = tuple[int, int | None]
Stat = Literal["power", "toughness", "mv"]
T = TypeVar("T")

NONLAND = Is("land", negated=True)
_GREATEST = {
    "power": Measure.GREATEST_POWER,
    "toughness": Measure.GREATEST_TOUGHNESS,
    "mv": Measure.GREATEST_VALUE,
}
_TOTAL = {"power": Measure.TOTAL_POWER, "mv": Measure.TOTAL_VALUE}
_OF_MOVED = {"power": Measure.MOVED_POWER, "mv": Measure.MOVED_VALUE}
_OF_CAUSE = {
    "power": Measure.CAUSE_POWER,
    "toughness": Measure.CAUSE_TOUGHNESS,
    "mv": Measure.CAUSE_VALUE,
}


def _with_values(method: Callable[..., object], _: str, parts: list[object], __: object) -> object:
    return method(*(part.value if isinstance(part, Token) else part for part in parts))


with_values = v_args(wrapper=_with_values)
"""Each part of a rule is an argument, and a terminal is the value that it carries."""


def always(value: T) -> Callable[..., T]:
    return lambda *_: value


def plain(amount: Amount | None) -> int:
    """The amount as a printed number. Raises `UnreadError` if the game settles it."""
    if not isinstance(amount, int):
        raise UnreadError
    return amount


def sole_word(cards: Filter) -> str:
    match cards:
        case ((Is(word, negated=False),),):
            return word
    raise UnreadError


def expect(kind: Filter, *words: str) -> None:
    """Raises `UnreadError` unless the filter is exactly these words."""
    if kind != of_type(*words):
        raise UnreadError


def scaled(amount: Amount, factor: int) -> Amount:
    if isinstance(amount, int):
        return amount * factor
    if amount.is_halved and factor != 1:
        raise UnreadError
    return replace(amount, times=amount.times * factor, plus=amount.plus * factor)


def _counting(measure: Measure) -> Callable[..., Each]:
    return lambda _, cards=ANY: Each(measure, cards)


def _by_stat(measures: Mapping[str, Measure]) -> Callable[..., Each]:
    def build(_: object, stat: Stat, cards: Filter = ANY) -> Each:
        if stat not in measures:
            raise UnreadError
        return Each(measures[stat], cards)

    return build


@with_values
class CardsBuilder(Transformer[Token, Any]):
    zero = always(0)
    one = always(1)
    two = always(2)
    three = always(3)
    yes = always(True)
    anything = always(ANY)
    that_many = always(Each(Measure.MOVED))
    any_number = always(Some(None, optional=True))
    every = always(Some(None))
    any_one = always(Some())
    another = always(Some(other=True))
    one_target = always(Some(is_target=True))
    some = always((1, None))
    none = always((0, 0))
    chosen_type = always(Is("chosen"))
    by_power = always("power")
    by_toughness = always("toughness")
    by_value = always("mv")

    def number(self, number: Amount) -> Amount:
        return number

    def twice(self, amount: Amount) -> Amount:
        return scaled(amount, 2)

    def exactly(self, amount: Amount) -> Some:
        return Some(amount)

    def up_to(self, amount: Amount) -> Some:
        return Some(amount, optional=True)

    def targeted(self, some: Some) -> Some:
        return replace(some, is_target=True)

    def other(self, some: Some) -> Some:
        return replace(some, other=True)

    def some_of(self, some: Some, cards: Filter, *tests: Test) -> Some:
        return replace(some, cards=narrowed(cards, *tests))

    def some_cards(self, some: Some, cards: Filter, *tests: Test) -> Some:
        return replace(some, cards=narrowed(cards, *tests), are_cards=True)

    def some_spells(self, some: Some, spells: Filter, *tests: Test) -> Some:
        return replace(some, cards=narrowed(spells, *tests, NONLAND), are_cards=True)

    def some_yours(self, some: Some, *tests: Test) -> Some:
        return replace(some, cards=narrowed(some.cards, *tests), is_yours=True)

    def different_names(self, some: Some) -> Some:
        return replace(some, names="different")

    def same_names(self, some: Some, _: Filter) -> Some:
        """The cards as sharing a name, which is a sure way to share a type."""
        return replace(some, names="same")

    def so_named(self, some: Some) -> Some:
        return replace(some, names="chosen")

    def totalling(self, some: Some, most: Amount) -> Some:
        return replace(some, total_value=plain(most))

    def sharing_colour(self, some: Some, among: Filter) -> Some:
        return replace(some, sharing=Sharing("colour", among))

    def sharing_type(self, some: Some, kind: Filter, among: Filter) -> Some:
        expect(kind, "creature")
        return replace(some, sharing=Sharing("creature type", among))

    def valued(self, some: Some, value: Amount) -> Some:
        if isinstance(value, int):
            return replace(some, cards=narrowed(some.cards, Within("mv", value, value)))
        return replace(some, value=value, exact_value=True)

    def valued_at_most(self, some: Some, value: Amount) -> Some:
        if isinstance(value, int):
            return replace(some, cards=narrowed(some.cards, Within("mv", 0, value)))
        return replace(some, value=value)

    def valued_lower(self, some: Some) -> Some:
        """The cards with a lower mana value than the cause. `Steps` rules out a cause of 0."""
        return replace(some, value=Each(Measure.CAUSE_VALUE, plus=-1))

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

    def generic_cost(self, low: ManaCost, high: ManaCost) -> Test:
        if (low.symbols, high.symbols) != ((str(low.value),), (str(low.value + 1),)):
            raise UnreadError
        return Within("cost", low.value, high.value)

    def named(self, name: str) -> Test:
        return Named(name)

    def narrow(self, cards: Filter, *tests: Test) -> Filter:
        return narrowed(cards, *tests)

    controlled = _counting(Measure.CONTROLLED)
    others = _counting(Measure.OTHERS)
    in_hand = _counting(Measure.IN_HAND)
    in_graveyard = _counting(Measure.IN_GRAVEYARD)
    card_types = _counting(Measure.CARD_TYPES)
    colours = _counting(Measure.COLOURS)
    tally = _counting(Measure.COUNTERS)
    opponents = _counting(Measure.OPPONENTS)
    life_total = _counting(Measure.LIFE)
    cast_this_turn = _counting(Measure.CAST_THIS_TURN)
    died_this_turn = _counting(Measure.DIED_THIS_TURN)
    tapped_ones = _counting(Measure.TAPPED)
    attackers = _counting(Measure.ATTACKING)
    experience = _counting(Measure.EXPERIENCE)
    identity_size = _counting(Measure.IDENTITY)
    colours_spent = _counting(Measure.COLOURS_SPENT)
    mana_spent = _counting(Measure.MANA_SPENT)
    life_gained = _counting(Measure.LIFE_GAINED)
    event_size = _counting(Measure.EVENT_SIZE)
    kicks = _counting(Measure.X)
    greatest = _by_stat(_GREATEST)
    total = _by_stat(_TOTAL)
    of_moved = _by_stat(_OF_MOVED)
    of_it = _by_stat(_OF_CAUSE)

    def commander_casts(self, kind: Filter) -> Each:
        expect(kind, "commander")
        return Each(Measure.COMMANDER_CASTS)

    def batch_total(self, stat: Stat, _: Filter) -> Each:
        if stat != "power":
            raise UnreadError
        return Each(Measure.EVENT_SIZE)

    def half(self, amount: Amount, rounding: int) -> Amount:
        """Half of the amount; `rounding` is 1 to round up."""
        more = self.plus(amount, rounding)
        return more // 2 if isinstance(more, int) else replace(more, is_halved=True)

    def half_life(self, rounding: int) -> Amount:
        return self.half(Each(Measure.LIFE), rounding)

    def land_types(self, kind: Filter, cards: Filter) -> Each:
        expect(kind, "basic", "land")
        return Each(Measure.LAND_TYPES, cards)

    def in_library(self, cards: Filter) -> Each:
        expect(cards)
        return Each(Measure.IN_LIBRARY)

    def drawn_this_turn(self, cards: Filter) -> Each:
        expect(cards)
        return Each(Measure.DRAWN_THIS_TURN)

    def moved(self, cards: Filter) -> Each:
        return Each(Measure.MOVED, ANY if cards == of_type("permanent") else cards)

    def devotion(self, colour: Filter) -> Each:
        sole_word(colour)
        return Each(Measure.DEVOTION, colour)

    def plus(self, amount: Amount, more: Amount) -> Amount:
        if isinstance(amount, int):
            return amount + plain(more)
        if amount.is_halved:
            raise UnreadError
        return replace(amount, plus=amount.plus + plain(more))

    def plus_first(self, more: Amount, amount: Amount) -> Amount:
        return self.plus(amount, more)

    def minus(self, amount: Amount, fewer: Amount) -> Each:
        if isinstance(amount, int) or amount.is_halved:
            raise UnreadError
        return replace(amount, plus=amount.plus - plain(fewer))

    def per(self, amount: Amount, count: Each) -> Amount:
        return scaled(count, plain(amount))

    def several(self, *parts: tuple[T, ...]) -> tuple[T, ...]:
        return sum(parts, ())
