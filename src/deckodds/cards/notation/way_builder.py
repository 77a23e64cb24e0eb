"""Turns the lines on how a card is cast into effects."""

from dataclasses import replace
from typing import NamedTuple

from lark import Token, v_args

from deckodds.cards.notation import keywords
from deckodds.cards.notation.keywords import Costs
from deckodds.cards.notation.move_builder import Origin
from deckodds.cards.notation.phrase_builder import Words, cards, plain_name, spells
from deckodds.cards.notation.step_builder import StepBuilder, Steps
from deckodds.model import effects as fx
from deckodds.model.effects import Cost, Effect, Way, Zone
from deckodds.model.errors import InputError
from deckodds.model.filters import Amount, Conditions, Filter, Is
from deckodds.model.mana import ManaCost


class _Price(NamedTuple):
    costs: Costs
    keeps_cost: bool


@v_args(inline=True)
class WayBuilder(StepBuilder):
    def keyword_with_costs(self, word: Token, costs: Costs) -> list[Effect]:
        return list(keywords.WITH_COSTS[word](costs))

    keyword_with = StepBuilder.only

    def own_cascade(self) -> Effect:
        return keywords.CASCADE

    def extra_cost(self, costs: Costs) -> Effect:
        return fx.ExtraCost(costs)

    def cost_to_enter(self, costs: Costs) -> Effect:
        return fx.ExtraCost(costs, to_enter=True)

    def discount(self, words: Words, amount: Amount, only_if: Conditions | None) -> Effect:
        return fx.Discount(amount, spells(words), only_if or ())

    def own_discount(self, amount: Amount, only_if: Conditions | None) -> Effect:
        return fx.Discount(amount, None, only_if or ())

    def requires(self, only_if: Conditions) -> Effect:
        return fx.Requires(only_if)

    def requires_to_enter(self, only_if: Conditions) -> Effect:
        return fx.Requires(only_if, to_enter=True)

    def limit(self, word: Token) -> Effect:
        return fx.Limit(plain_name(word))

    def evolves(self, *names: Token | None) -> Effect:
        return fx.Evolves(tuple(plain_name(name) for name in names if name))

    def life_for_mana(self, symbols: Token) -> Effect:
        colour = symbols.upper()[1:-1]
        if colour not in set("WUBRG"):
            raise InputError("Life pays for one colour, as in `life can pay for {B}`.")
        return fx.LifeForMana(colour)

    def suspend(self, turns: Token, cost: Token, sooner: Costs | None) -> Effect:
        if not int(turns):
            raise InputError("A card is suspended for at least 1 turn.")
        return fx.Suspend(int(turns), ManaCost.read(str(cost)), sooner or ())

    def dredge(self, number: Token) -> Effect:
        if not int(number):
            raise InputError("`dredge` mills at least 1 card.")
        return fx.Dredge(int(number))

    def way(
        self,
        fitting: Filter | None,
        origin: Origin | None,
        price: _Price | None,
        *terms: Cost | Conditions | list[fx.Step] | Zone | Way | str,
    ) -> Effect:
        zone, topmost = origin or Origin(Zone.HAND)
        if topmost or zone not in (Zone.HAND, Zone.GRAVEYARD, Zone.PLOTTED, Zone.TOP):
            raise InputError("Cards are cast from `hand`, `graveyard`, `top` or `exile plotted`.")
        way = Way(zone, *(price or _Price((), keeps_cost=True)), fitting)
        for term in terms:
            if isinstance(term, tuple):
                way = replace(way, conditions=way.conditions + term)
            elif isinstance(term, list):
                way = replace(way, afterwards=(*way.afterwards, *term))
            elif isinstance(term, Zone):
                way = replace(way, to=term)
            elif isinstance(term, Way):
                way = replace(way, discount=term.discount or way.discount, x=term.x or way.x)
            elif term == "once a turn":
                way = replace(way, once_a_turn=True)
            elif isinstance(term, str):
                way = replace(way, is_noted=True)
            else:
                way = replace(way, costs=(*way.costs, term))
        return way

    def this_card(self) -> None:
        return None

    def other_cards(self, words: Words) -> Filter:
        return cards(words)

    def other_spells(self, words: Words) -> Filter:
        """The filter of `you may cast`, in which `spell` leaves lands out."""
        return tuple(
            (*group, Is("land", negated=True)) if group != whole or not group else group
            for group, whole in zip(spells(words), cards(words), strict=True)
        )

    def for_free(self) -> _Price:
        return _Price((), keeps_cost=False)

    def instead(self, cost: Cost) -> _Price:
        return _Price((cost,), keeps_cost=False)

    def as_well(self, cost: Cost) -> _Price:
        return _Price((cost,), keeps_cost=True)

    def once_a_turn(self) -> str:
        return "once a turn"

    def way_discount(self, number: Token) -> Way:
        return Way(discount=int(number))

    def way_x(self, number: Token) -> Way:
        return Way(x=int(number))

    def noted(self) -> str:
        return "noted"

    def afterwards(self, steps: Steps) -> list[fx.Step]:
        """The steps as a list, which tells them from a tuple of conditions."""
        return list(steps)
