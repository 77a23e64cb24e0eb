"""Builds the grammar's standing text. It inherits every other builder."""

from dataclasses import replace

from deckodds.cards.oracle.card_builder import (
    NONLAND,
    always,
    expect,
    plain,
    scaled,
    sole_word,
    with_values,
)
from deckodds.cards.oracle.condition_builder import CROWNED, opposite
from deckodds.cards.oracle.event_builder import EventsBuilder
from deckodds.cards.oracle.kinds import narrowed
from deckodds.cards.oracle.phrases import ITSELF, Granted, Remark, UnreadError
from deckodds.cards.oracle.token_builder import Original, types_of, words_of
from deckodds.cards.printed import BASIC_TYPES
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Add, Effect, EntersTapped, Keyword, Trigger, Way, Zone
from deckodds.model.filters import (
    ANY,
    COLOUR_WORDS,
    Amount,
    Condition,
    Conditions,
    Each,
    Filter,
    Is,
    Measure,
    of_type,
)
from deckodds.model.mana import ManaCost
from deckodds.model.names import key_of
from deckodds.model.tokens import TOKENS

Traits = tuple[Effect | Remark, ...]

_NONBASIC_TYPES = key_of("Cave Desert Gate Lair Locus Mine Power Plant Sphere Tower Town Urza's")


def _generic(cost: ManaCost) -> int:
    if not all(symbol.isdigit() for symbol in cost.symbols):
        raise UnreadError
    return cost.value


def _letter(cost: ManaCost) -> str:
    if len(cost.symbols) != 1 or cost.symbols[0] not in "WUBRGC":
        raise UnreadError
    return cost.symbols[0]


def _less(cost: ManaCost, count: Each | None) -> Amount:
    return scaled(count or 1, _generic(cost))


def _gaining(cards: Filter | None, granted: Granted) -> Traits:
    traits: list[Effect | Remark] = []
    others: list[Effect] = []
    for effect in granted.effects:
        match effect:
            case Ability(steps=(Add() as add,)) if effect == Ability(
                Trigger.ACTIVATED, (add,), (fx.Tap(),), effect.conditions
            ):
                traits.append(fx.Grant(cards, add, effect.conditions))
            case Keyword.LIFELINK:
                pass  # few decks could notice, and it would make every Equipment a move
            case _:
                others.append(effect)
    traits += [fx.Gain(cards, effects=tuple(others))] if others else []
    if not traits:
        raise UnreadError
    return tuple(traits) if granted.is_whole else (*traits, Remark.IN_PART)


@with_values
class Builder(EventsBuilder):
    no_effect = always(())
    enters_tapped = always(EntersTapped())
    stays_tapped = always(Keyword.STAYS_TAPPED)
    skip_draw = always(Keyword.SKIP_DRAW)
    defender = always(Keyword.DEFENDER)
    no_mana = always(Keyword.NO_MANA)
    no_graveyard = always(Keyword.NO_GRAVEYARD)
    cast_from_graveyard = always(Way(Zone.GRAVEYARD, keeps_cost=True))
    always_exiled = always(Ability(Trigger.BURIED, (fx.Move(Zone.THIS, Zone.EXILE),)))
    cast_this_free = always(Way())
    enters_prepared = always(fx.Counters(1))

    def tapped_unless(self, conditions: Conditions) -> EntersTapped:
        return EntersTapped(conditions)

    def tapped_if(self, conditions: Conditions) -> EntersTapped:
        return EntersTapped(opposite(conditions))

    def tapped_or_life(self, life: Amount) -> EntersTapped:
        return EntersTapped(life=plain(life))

    def land_of_choice(self, kind: Filter, life: Amount) -> Traits:
        expect(kind, "basic", "land")
        return fx.ChooseLandType(tuple(BASIC_TYPES)), EntersTapped(life=plain(life))

    def reveal_land(self, cards: Filter) -> EntersTapped:
        return EntersTapped((Condition(Measure.IN_HAND, cards),))

    def reveal_or_control(self, cards: Filter, *others: Filter) -> EntersTapped:
        if set(others) != {cards}:
            raise UnreadError
        return EntersTapped((Condition(Measure.AT_HAND, cards),))

    def enters_stunned(self, number: Amount) -> Traits:
        return EntersTapped(), fx.Counters(number), Keyword.STUNNED

    def enters_with(self, number: Amount) -> fx.Counters:
        return fx.Counters(number)

    def tapped_with(self, number: Amount) -> Traits:
        return EntersTapped(), fx.Counters(number)

    def enter_untapped(self, cards: Filter) -> fx.EnterUntapped:
        return fx.EnterUntapped(cards)

    def enter_as_copy(self, tapped: bool | None, of: Original) -> fx.Become:
        if of.origin in (Zone.THIS, Zone.THAT) or of.some.value:
            raise UnreadError
        return fx.Become(of.some.cards, of.origin, bool(tapped))

    def choose_colour(self, barred: Filter | None) -> fx.ChooseColour:
        if barred and sole_word(barred) not in COLOUR_WORDS:
            raise UnreadError
        return fx.ChooseColour(
            "WUBRG".replace(COLOUR_WORDS[sole_word(barred)] if barred else "", "")
        )

    def choose_type(self, kind: Filter) -> Traits:
        expect(kind, "creature")
        return ()

    def imprint(self, cards: Filter) -> fx.ChooseColour:
        return fx.ChooseColour(imprint=cards)

    def imprint_permanent(self, cards: Filter) -> Ability:
        return Ability(Trigger.ENTERS, (fx.Move(Zone.BATTLEFIELD, Zone.WITH_THIS, 1, cards, True),))

    def imprinted_bonus(self, cards: Filter, add: Add) -> fx.Bonus:
        return fx.Bonus(add, cards, is_imprinted=True)

    def token_set(self, kind: Filter, number: Amount) -> fx.TokenSet:
        names = [word.title() for word in words_of(kind) if word != "token"]
        if number != 1 or not TOKENS.keys() >= set(names):
            raise UnreadError
        return fx.TokenSet(tuple(TOKENS[name] for name in names))

    def cannot_attack(self, cards: Filter) -> fx.Gain:
        return fx.Gain(cards, effects=(Keyword.DEFENDER,))

    def enchant(self, cards: Filter) -> fx.Enchant:
        return fx.Enchant(cards)

    def lands_played(self, kind: Filter) -> Filter:
        return kind if all(Is("land") in group for group in kind) else narrowed(kind, Is("land"))

    def spells_cast(self, spells: Filter) -> Filter:
        return narrowed(spells, NONLAND)

    def lands_and_spells(self, kind: Filter, spells: Filter) -> Filter:
        both = self.lands_played(kind) + self.spells_cast(spells)
        return ANY if both == ((Is("land"),), (NONLAND,)) else both

    def play_from(self, cards: Filter, origin: Zone) -> Way:
        return Way(origin, keeps_cost=True, cards=cards)

    def play_once_from(self, cards: Filter, origin: Zone) -> Way:
        return Way(origin, keeps_cost=True, cards=cards, once_a_turn=True)

    def cast_others_free(self, spells: Filter) -> Way:
        return Way(cards=spells)

    def requires(self, conditions: Conditions) -> fx.Requires:
        return fx.Requires(conditions)

    def life_for_mana(self, symbol: ManaCost, life: Amount) -> fx.LifeForMana:
        if life != 2:
            raise UnreadError
        return fx.LifeForMana(_letter(symbol))

    def never_buried(self, to: Zone) -> Ability:
        return Ability(Trigger.BURIED, (fx.Move(Zone.THIS, to),))

    def draw_more(self, bounds: tuple[int, int | None], more: Amount) -> fx.ExtraDraw:
        if (bounds, more) != ((1, None), 1):
            raise UnreadError
        return fx.ExtraDraw()

    def draw_double(self, *numbers: Amount) -> Traits:
        """The doubling of draws, which is in part unless the turn's own draw is excepted."""
        if numbers[-1] != 2:
            raise UnreadError
        return fx.ExtraDraw(doubles=True), *(Remark.IN_PART,) * (len(numbers) == 1)

    def aura_bonus(self, _: Filter, add: Add) -> fx.Bonus:
        return fx.Bonus(add)

    def bonus(self, cards: Filter, add: Add) -> fx.Bonus:
        return fx.Bonus(add, cards)

    def monarch_bonus(self, cards: Filter, add: Add) -> fx.Bonus:
        expect(cards, "land")
        return fx.Bonus(add, CROWNED)

    def bonus_for(self, cards: Filter, made: ManaCost, add: Add) -> fx.Bonus:
        return fx.Bonus(add, cards, _letter(made))

    def bonus_for_chosen(self, cards: Filter, add: Add) -> fx.Bonus:
        return fx.Bonus(add, cards, fx.Palette.CHOSEN)

    def multiply(self, cards: Filter, factor: Amount) -> fx.Multiply:
        return fx.Multiply(cards, plain(factor))

    def gain(self, cards: Filter, *parts: Granted) -> Traits:
        return _gaining(cards, parts[-1])

    def others_gain(self, cards: Filter, *parts: Granted) -> Traits:
        return *_gaining(cards, parts[-1]), Remark.NOT_ITSELF

    def host_gains(self, _: Filter, *parts: Granted) -> Traits:
        return _gaining(None, parts[-1])

    def gain_types(self, cards: Filter, kind: Filter, *_: Filter) -> fx.Gain:
        words = tuple(test.word for test in kind[0] if isinstance(test, Is) and not test.negated)
        if (of_type(*words) != kind) or {"creature", "equipment", *COLOUR_WORDS} & set(words):
            raise UnreadError
        return fx.Gain(cards, words)

    def gain_body(
        self,
        cards: Filter,
        size: tuple[Amount, Amount],
        kind: Filter,
        *rest: Filter | Granted | None,
    ) -> Traits:
        granted = rest[-1] if isinstance(rest[-1], Granted) else Granted()
        gain = fx.Gain(
            cards, types_of(kind), granted.effects, size=self.form(size, None, None).size
        )
        return (gain,) if granted.is_whole else (gain, Remark.IN_PART)

    def every_land_type(self, cards: Filter, kind: Filter, *_: Filter) -> fx.Gain:
        expect(kind, "basic", "land")
        return fx.Gain(cards, tuple(BASIC_TYPES))

    def is_every_type(self, kind: Filter) -> fx.Gain:
        if kind != ((Is("basic", negated=True), Is("land")),):
            raise UnreadError
        return fx.Gain(((ITSELF,),), _NONBASIC_TYPES)

    def discount(self, cost: ManaCost, count: Each | None) -> fx.Discount:
        return fx.Discount(_less(cost, count))

    def discount_by(self, cost: ManaCost, _: Amount, amount: Amount) -> fx.Discount:
        if cost.symbols != ("X",):
            raise UnreadError
        return fx.Discount(amount)

    def affinity(self, cards: Filter) -> fx.Discount:
        return fx.Discount(Each(Measure.CONTROLLED, cards))

    def discount_spells(self, spells: Filter, cost: ManaCost, count: Each | None) -> fx.Discount:
        return fx.Discount(_less(cost, count), spells)

    def discount_first(self, spells: Filter, cost: ManaCost) -> fx.Discount:
        none_yet = Condition(Measure.CAST_THIS_TURN, spells, 0, 0)
        return replace(self.discount_spells(spells, cost, None), conditions=(none_yet,))
