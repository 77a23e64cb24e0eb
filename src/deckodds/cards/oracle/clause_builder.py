"""Builds the grammar's other clauses, and its costs."""

from deckodds.cards.notation.parts import LARGEST_HAND, drawing_until
from deckodds.cards.oracle.card_builder import always, expect, plain, scaled, with_values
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
    return_tapped_transformed = always((Deed.RETURN_TRANSFORMED, Deed.TAP))
    get_experience = always(fx.PlayerCounters("experience", 1))
    prepare = always(fx.If((Condition(Measure.COUNTERS, ANY, 0, 0),), (fx.Counters(1),)))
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

    tap_this = always(fx.Tap())

    def mana_cost(self, cost: ManaCost) -> ManaCost:
        return cost

    def pay_life(self, number: Amount) -> fx.Life:
        return fx.Life(number)

    def tap(self, number: Amount, cards: Filter) -> fx.Tap:
        return fx.Tap(cards, plain(number))

    def untap_tapped(self, number: Amount, cards: Filter) -> fx.Untap:
        return fx.Untap(plain(number), cards)

    def get_energy(self, number: Amount) -> fx.PlayerCounters:
        return fx.PlayerCounters("energy", number)

    def pay_energy(self, number: Amount) -> fx.PlayerCounters:
        return fx.PlayerCounters("energy", scaled(number, -1))
