"""Builds the grammar's triggers and standing text, on top of its clauses."""

from dataclasses import replace

from deckodds.cards.oracle.build_cards import always, by_value, plain, sole_word
from deckodds.cards.oracle.build_clauses import ClausesBuilder
from deckodds.cards.oracle.kinds import narrowed
from deckodds.cards.oracle.phrases import Event, UnreadError
from deckodds.cards.printed import BASIC_TYPES
from deckodds.model import effects as fx
from deckodds.model.effects import Add, EntersTapped, Keyword, Trigger
from deckodds.model.filters import (
    COLOUR_WORDS,
    Amount,
    Condition,
    Conditions,
    Each,
    Filter,
    Measure,
    Test,
    of_type,
)
from deckodds.model.mana import ManaCost

Events = tuple[Event, ...]


def _generic(cost: ManaCost) -> int:
    if not all(symbol.isdigit() for symbol in cost.symbols):
        raise UnreadError
    return cost.value


def _expect(kind: Filter, *words: str) -> str:
    if sole_word(kind) not in words:
        raise UnreadError
    return sole_word(kind)


@by_value
class Builder(ClausesBuilder):
    enters = always((Event(Trigger.ENTERS),))
    dies = always((Event(Trigger.DIES),))
    enters_or_dies = always((Event(Trigger.ENTERS), Event(Trigger.DIES)))
    cast_this = always((Event(Trigger.CAST),))
    upkeep = always((Event(Trigger.UPKEEP, keeps_mana=False),))
    draw_step = always((Event(Trigger.DRAW_STEP, keeps_mana=False),))
    main_phase = always((Event(Trigger.DRAW_STEP),))
    end_step = always((Event(Trigger.END_STEP, keeps_mana=False),))

    def you_cast(self, spells: Filter) -> Events:
        return (Event(Trigger.YOU_CAST, spells),)

    def another_enters(self, cards: Filter) -> Events:
        return (Event(Trigger.ANOTHER_ENTERS, cards),)

    def one_enters(self, cards: Filter) -> Events:
        return (Event(Trigger.ANOTHER_ENTERS, cards, itself=True),)

    def this_or_another_enters(self, cards: Filter) -> Events:
        return Event(Trigger.ENTERS), Event(Trigger.ANOTHER_ENTERS, cards)

    def another_dies(self, cards: Filter) -> Events:
        return (Event(Trigger.ANOTHER_DIES, cards),)

    def one_dies(self, cards: Filter) -> Events:
        return (Event(Trigger.ANOTHER_DIES, cards, itself=True),)

    def this_or_another_dies(self, cards: Filter) -> Events:
        return Event(Trigger.DIES), Event(Trigger.ANOTHER_DIES, cards)

    def you_discard(self, cards: Filter) -> Events:
        return (Event(Trigger.YOU_DISCARD, cards),)

    no_effect = always(())
    enters_tapped = always(EntersTapped())
    stays_tapped = always(Keyword.STAYS_TAPPED)
    skip_draw = always(Keyword.SKIP_DRAW)
    delve = always(Keyword.DELVE)
    haste = always(Keyword.HASTE)

    def tapped_unless(self, conditions: Conditions) -> EntersTapped:
        return EntersTapped(conditions)

    def tapped_if(self, conditions: Conditions) -> EntersTapped:
        match conditions:
            case (Condition(least=least, most=None) as only,) if least:
                return EntersTapped((replace(only, least=0, most=least - 1),))
            case (Condition(least=0, most=int(most)) as only,):
                return EntersTapped((replace(only, least=most + 1, most=None),))
        raise UnreadError

    def reveal_land(self, cards: Filter) -> EntersTapped:
        return EntersTapped((Condition(Measure.IN_HAND, cards),))

    def enters_with(self, number: Amount) -> fx.Counters:
        return fx.Counters(plain(number))

    def tapped_with(self, number: Amount) -> tuple[fx.Trait, ...]:
        return EntersTapped(), fx.Counters(plain(number))

    def choose_colour(self, barred: Filter | None) -> fx.ChooseColour:
        letter = COLOUR_WORDS[_expect(barred, *COLOUR_WORDS)] if barred else ""
        return fx.ChooseColour("WUBRG".replace(letter, ""))

    def choose_type(self, kind: Filter) -> tuple[()]:
        _expect(kind, "creature")
        return ()

    def imprint(self, cards: Filter) -> fx.ChooseColour:
        return fx.ChooseColour(imprint=cards)

    def enchant(self, cards: Filter) -> fx.Enchant:
        return fx.Enchant(cards)

    def from_top(self, kind: Filter, *_: Filter) -> Keyword:
        _expect(kind, "land")
        return Keyword.LANDS_FROM_TOP

    def aura_bonus(self, _: Filter, add: Add) -> fx.Bonus:
        return fx.Bonus(add)

    def bonus(self, cards: Filter, add: Add) -> fx.Bonus:
        return fx.Bonus(add, cards)

    def grant(self, cards: Filter, add: Add) -> fx.Grant:
        return fx.Grant(cards, add)

    def grant_if(self, conditions: Conditions, cards: Filter, add: Add) -> fx.Grant:
        return fx.Grant(cards, add, conditions)

    def land_type(self, cards: Filter, kind: Filter, *_: Filter) -> fx.Grant:
        return fx.Grant(cards, Add((BASIC_TYPES[_expect(kind, *BASIC_TYPES)],)))

    def every_land_type(self, cards: Filter, kind: Filter, *_: Filter) -> fx.Grant:
        if kind != of_type("basic", "land"):
            raise UnreadError
        return fx.Grant(cards, Add(("WUBRG",)))

    def discount(self, cost: ManaCost, count: Each | None) -> tuple[fx.Discount, ...]:
        if count and _generic(cost) > 3:
            raise UnreadError
        return (fx.Discount(count),) * _generic(cost) if count else (fx.Discount(_generic(cost)),)

    def discount_by(self, _: Amount, amount: Amount) -> fx.Discount:
        return fx.Discount(amount)

    def affinity(self, cards: Filter) -> fx.Discount:
        return fx.Discount(Each(Measure.CONTROLLED, cards))

    def discount_spells(self, spells: Filter, *rest: Test | ManaCost) -> fx.Discount:
        tests = [part for part in rest if not isinstance(part, ManaCost)]
        (cost,) = (part for part in rest if isinstance(part, ManaCost))
        return fx.Discount(_generic(cost), narrowed(spells, *tests))
