"""Builds the grammar's other clauses, and its costs."""

from deckodds.cards.notation.parts import LARGEST_HAND, drawing_until
from deckodds.cards.oracle.card_builder import always, expect, plain, with_values
from deckodds.cards.oracle.condition_builder import CROWNED
from deckodds.cards.oracle.phrases import (
    Clauses,
    OnThat,
    Put,
    Remark,
    Some,
    UnreadError,
    needed_for,
)
from deckodds.cards.oracle.token_builder import TokensBuilder
from deckodds.model import effects as fx
from deckodds.model.effects import Deed, Move, Trigger, Zone
from deckodds.model.filters import ANY, Amount, Condition, Each, Filter, Measure, of_type
from deckodds.model.mana import ManaCost

_MONARCH = fx.Lasting(
    (fx.Gain(of_type("land"), ("monarch",)), fx.Ability(Trigger.END_STEP, (fx.Draw(),))), None
)
_HALVES = ((2, 9), (10, 15), (16, 19), (20, 39), (40, None))
"""The model cannot halve, so each of these ranges of life is left with half of its lowest."""


@with_values
class ClausesBuilder(TokensBuilder):
    connive = always((fx.Draw(), Move(Zone.HAND, Zone.GRAVEYARD)))
    explore = always(
        (
            fx.Look(),
            Put(Some(cards=of_type("land")), Zone.HAND),
            Put(Some(optional=True), Zone.GRAVEYARD),
        )
    )
    shuffle = always(fx.Shuffle())
    monarch = always(fx.If((Condition(Measure.CONTROLLED, CROWNED, 0, 0),), (_MONARCH,)))
    exert = always(Deed.EXERT)
    finality = always(OnThat(Deed.FINALITY))
    lose_game = always(Deed.LOSE)
    transform_this = always(Deed.TRANSFORM)
    return_transformed = always(Deed.RETURN_TRANSFORMED)
    repeat = always(Deed.REPEAT)
    untap_this = always(fx.Untap())
    untap_it = always(OnThat(fx.Untap(that=True)))
    untap_host = always(fx.Untap(that=True))
    once_a_turn = always((Remark.ONCE_A_TURN,))
    nothing = always((Remark.NOTHING,))

    def name_type(self, kind: Filter) -> Remark:
        expect(kind, "creature")
        return Remark.NOTHING

    def draw(self, amount: Amount) -> fx.Draw:
        return fx.Draw(amount)

    def draw_half(self, x: Amount) -> Clauses:
        """The model cannot halve, so there is a step for each card."""
        evens = range(2, 2 * LARGEST_HAND + 1, 2)
        return tuple(fx.If(self.x_is(x, (even, None)), (fx.Draw(),)) for even in evens)

    def draw_up_to(self, size: Amount) -> Clauses:
        if plain(size) > LARGEST_HAND:
            raise UnreadError
        return drawing_until(plain(size))

    def scry(self, amount: Amount) -> fx.Scry:
        return fx.Scry(amount)

    def surveil(self, amount: Amount) -> fx.Surveil:
        return fx.Surveil(amount)

    def extra_lands(self, number: Amount, kind: Filter) -> fx.ExtraLands:
        expect(kind, "land")
        return fx.ExtraLands(plain(number))

    def extra_lands_now(self, _: Filter, number: Amount, kind: Filter) -> fx.ExtraLands:
        return self.extra_lands(number, kind)

    def attach(self, some: Some) -> Clauses:
        return *needed_for(some, Zone.BATTLEFIELD), fx.Attach(some.cards)

    def untap(self, some: Some) -> Clauses:
        if some.value or some.cards == ANY:
            raise UnreadError
        amount = Each(Measure.CONTROLLED, some.cards) if some.amount is None else some.amount
        untap = fx.Untap(amount, some.cards)
        return *needed_for(some, Zone.BATTLEFIELD), untap

    def gain_life(self, amount: Amount) -> fx.LifeChange:
        return fx.LifeChange(amount, is_gain=True)

    def lose_life(self, amount: Amount) -> fx.LifeChange:
        return fx.LifeChange(amount)

    def lose_half_life(self) -> Clauses:
        last = fx.If((Condition(Measure.LIFE, ANY, 0, 1),), (fx.LifeChange(1),))
        halves = (
            fx.If(
                (Condition(Measure.LIFE, ANY, least, most),),
                (fx.LifeChange(Each(Measure.LIFE, plus=-(least // 2))),),
            )
            for least, most in _HALVES
        )
        return last, *halves, Remark.IN_PART

    tap_this = always(fx.Tap())

    def mana_cost(self, cost: ManaCost) -> ManaCost:
        return cost

    def pay_life(self, number: Amount) -> fx.Life:
        return fx.Life(number)

    def tap(self, number: Amount, cards: Filter) -> fx.Tap:
        return fx.Tap(cards, plain(number))
