"""Builds the grammar's conditions."""

from collections.abc import Callable
from dataclasses import replace

from deckodds.cards.oracle.card_builder import (
    Bounds,
    CardsBuilder,
    Stat,
    always,
    expect,
    sole_word,
    with_values,
)
from deckodds.cards.oracle.kinds import narrowed
from deckodds.cards.oracle.phrases import NOT_ITSELF, UnreadError
from deckodds.model.filters import (
    ANY,
    Amount,
    Condition,
    Conditions,
    Each,
    Filter,
    Is,
    Measure,
    Within,
    of_type,
)

CROWNED = of_type("land", "monarch")
"""The model has no state for being the monarch, so a type that your lands gain stands for it."""


def opposite(conditions: Conditions) -> Conditions:
    match conditions:
        case (Condition(least=least, most=None) as only,) if least:
            return (replace(only, least=0, most=least - 1),)
        case (Condition(least=0, most=int(most)) as only,):
            return (replace(only, least=most + 1, most=None),)
    raise UnreadError


def _having(measure: Measure) -> Callable[..., Conditions]:
    return lambda _, bounds, cards=ANY: (Condition(measure, cards, *bounds),)


def _some(measure: Measure) -> Callable[..., Conditions]:
    return lambda _, cards=ANY: (Condition(measure, cards),)


def _none(measure: Measure) -> Callable[..., Conditions]:
    return lambda _, cards=ANY: (Condition(measure, cards, 0, 0),)


@with_values
class ConditionsBuilder(CardsBuilder):
    control = _having(Measure.CONTROLLED)
    control_others = _having(Measure.OTHERS)
    control_one = _some(Measure.CONTROLLED)
    control_none = _none(Measure.CONTROLLED)
    control_another = _some(Measure.OTHERS)
    have_opponents = _having(Measure.OPPONENTS)
    have_life = _having(Measure.LIFE)
    have_more_life = _having(Measure.LIFE_AHEAD)
    have_spent = _having(Measure.MANA_SPENT)
    have_moved = _having(Measure.MOVED)
    control_names = _having(Measure.NAMES_CONTROLLED)
    control_powers = _having(Measure.POWERS)
    control_namesakes = _having(Measure.NAMESAKES)
    have_in_hand = _having(Measure.IN_HAND)
    have_in_graveyard = _having(Measure.IN_GRAVEYARD)
    have_card_types = _having(Measure.CARD_TYPES)
    have_tally = _having(Measure.COUNTERS)
    have_cast = _having(Measure.CAST_THIS_TURN)
    have_not_cast = _none(Measure.CAST_THIS_TURN)
    have_played = _having(Measure.PLAYED_THIS_TURN)
    have_entered = _some(Measure.ENTERED_THIS_TURN)
    have_entered_many = _having(Measure.ENTERED_THIS_TURN)
    have_died = _having(Measure.DIED_THIS_TURN)
    is_untapped = _some(Measure.UNTAPPED)
    is_tapped = _none(Measure.UNTAPPED)
    is_noted = _some(Measure.OTHER_COST)
    was_cast = _some(Measure.WAS_CAST)
    was_not_cast = _none(Measure.WAS_CAST)
    on_the_draw = _some(Measure.ON_THE_DRAW)
    on_the_play = _none(Measure.ON_THE_DRAW)
    it_is = _some(Measure.CAUSE)
    is_monarch = always((Condition(Measure.CONTROLLED, CROWNED),))
    is_early = always((Condition(Measure.TURN, ANY, 0, 3),))

    # The city's blessing comes with ten permanents.
    blessing = always((Condition(Measure.CONTROLLED, ANY, 10),))

    def is_there(self) -> Conditions:
        """No conditions, since an ability only works in its own zone anyway."""
        return ()

    def on_battlefield(self, bounds: Bounds, cards: Filter) -> Conditions:
        """A condition on your own permanents, unless the opponents' could break its bound."""
        if bounds[1] is not None and cards != ((Is("creature"),),):
            raise UnreadError
        return (Condition(Measure.CONTROLLED, cards, *bounds),)

    def strongest(self, kind: Filter, *_: Stat) -> Conditions:
        """The condition that you control one, since the opponents have only lands."""
        if sole_word(kind) not in ("creature", "artifact", "enchantment"):
            raise UnreadError
        return (Condition(Measure.CONTROLLED, kind),)

    def have_gained(self, bounds: Bounds | None) -> Conditions:
        return (Condition(Measure.LIFE_GAINED, ANY, *(bounds or (1, None))),)

    def have_moved_another(self, cards: Filter) -> Conditions:
        return (Condition(Measure.MOVED, narrowed(cards, NOT_ITSELF)),)

    def have_power(self, cards: Filter, bounds: Bounds) -> Conditions:
        return (Condition(Measure.TOTAL_POWER, cards, *bounds),)

    def have_both(self, some: Bounds, cards: Filter, more: Bounds, others: Filter) -> Conditions:
        measure = Measure.IN_GRAVEYARD
        return Condition(measure, cards, *some), Condition(measure, others, *more)

    def have_land_types(self, bounds: Bounds, kind: Filter, cards: Filter) -> Conditions:
        expect(kind, "basic", "land")
        return (Condition(Measure.LAND_TYPES, cards, *bounds),)

    def have_exiled(self, *parts: object) -> Conditions:
        if parts not in ((ANY,), ((1, None), ANY)):
            raise UnreadError
        return (Condition(Measure.WITH_THIS),)

    def have_drawn(self, bounds: Bounds, cards: Filter) -> Conditions:
        expect(cards)
        return (Condition(Measure.DRAWN_THIS_TURN, ANY, *bounds),)

    def it_is_not(self, kind: Filter) -> Conditions:
        return (Condition(Measure.CAUSE, ((Is(sole_word(kind), negated=True),),)),)

    def it_has(self, stat: Stat, bounds: Bounds) -> Conditions:
        return (Condition(Measure.CAUSE, ((Within(stat, *bounds),),)),)

    def x_is(self, x: Amount, bounds: Bounds) -> Conditions:
        if isinstance(x, Each) and bounds == (1, None) and x.times > 1:
            x = replace(x, times=1)
        if not isinstance(x, Each) or x != Each(x.measure, x.cards):
            raise UnreadError
        return (Condition(x.measure, x.cards, *bounds),)

    def are_behind(self, kind: Filter) -> Conditions:
        expect(kind, "land")
        return (Condition(Measure.OPPONENT_LEAD),)

    def opponent_has(self, bounds: Bounds, kind: Filter) -> Conditions:
        expect(kind, "land")
        return (Condition(Measure.OPPONENT_LANDS, ANY, *bounds),)
