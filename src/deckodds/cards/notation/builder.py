"""Turns a line of the grammar into an effect."""

from dataclasses import replace

from lark import Token, v_args

from deckodds.cards.notation import vocabulary
from deckodds.cards.notation.phrase_builder import Words, cards, meaning, spells
from deckodds.cards.notation.step_builder import Mana, StepBuilder, Steps
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Add, Cost, Effect, Move, Trigger, Zone
from deckodds.model.errors import InputError
from deckodds.model.filters import Amount, Conditions

Costs = tuple[Cost, ...]

_DISCARD_THIS = Move(Zone.THIS, Zone.GRAVEYARD)


@v_args(inline=True)
class Builder(StepBuilder):
    trigger = only_if = StepBuilder.only
    bare = StepBuilder.only
    """Steps alone stay a tuple, since the card's type decides their trigger."""

    def ability(self, head: Ability, steps: Steps) -> Effect:
        return replace(head, steps=steps)

    def head(self, *terms: Ability | Cost | Conditions | str) -> Ability:
        """An ability with no steps yet. Only the first term can be a trigger."""
        usual = Trigger.FROM_HAND if "discard this" in terms else Trigger.ACTIVATED
        head = terms[0] if isinstance(terms[0], Ability) else Ability(usual, ())
        if usual is Trigger.FROM_HAND and head.trigger is not usual:
            raise InputError("`discard this` is for a card in hand. In play, write `sacrifice`.")
        if all(isinstance(term, tuple) for term in terms):
            raise InputError("Say when this happens, or write `if ... then (...)` with no colon.")
        for term in terms:
            if isinstance(term, tuple):
                head = replace(head, conditions=head.conditions + term)
            elif term == "once a turn":
                head = replace(head, once_a_turn=True)
            elif not isinstance(term, Ability):
                cost = _DISCARD_THIS if isinstance(term, str) else term
                head = replace(head, costs=(*head.costs, cost))
        return head

    def moment(self, phrase: str) -> Ability:
        return Ability(meaning(phrase, vocabulary.MOMENTS), ())

    def you_cast(self, words: Words) -> Ability:
        return Ability(Trigger.YOU_CAST, (), watch=spells(words))

    def another_enters(self, words: Words) -> Ability:
        return Ability(Trigger.ANOTHER_ENTERS, (), watch=cards(words))

    def another_dies(self, words: Words) -> Ability:
        return Ability(Trigger.ANOTHER_DIES, (), watch=cards(words))

    def you_discard(self, words: Words) -> Ability:
        return Ability(Trigger.YOU_DISCARD, (), watch=cards(words))

    def once_a_turn(self) -> str:
        return "once a turn"

    def discard_this(self) -> str:
        return "discard this"

    def cycling(self, costs: Costs, words: Words | None) -> Effect:
        step = Move(Zone.LIBRARY, Zone.HAND, 1, cards(words)) if words else fx.Draw(1)
        return Ability(Trigger.FROM_HAND, (step,), (*costs, _DISCARD_THIS))

    def enters_tapped(self, unless: Conditions | None) -> Effect:
        return fx.EntersTapped(unless or ())

    def enters_with(self, number: Token) -> Effect:
        return fx.Counters(int(number))

    def extra_cost(self, costs: Costs) -> Effect:
        return fx.ExtraCost(costs)

    def cost_to_enter(self, costs: Costs) -> Effect:
        return fx.ExtraCost(costs, to_enter=True)

    def choose_colour(self, choice: Mana | None, imprint: Words | None) -> Effect:
        colours, *more = choice.each if choice else ("WUBRG",)
        if more or not isinstance(colours, str) or "C" in colours:
            raise InputError("List the colours to choose from, as in `from {W} or {U}`.")
        return fx.ChooseColour(colours, cards(imprint) if imprint else None)

    def enchant(self, words: Words) -> Effect:
        return fx.Enchant(cards(words))

    def bonus(self, words: Words, add: Add) -> Effect:
        return fx.Bonus(add, cards(words))

    def aura_bonus(self, add: Add) -> Effect:
        return fx.Bonus(add)

    def grant(self, words: Words, add: Add, only_if: Conditions | None) -> Effect:
        return fx.Grant(cards(words), add, only_if or ())

    def discount(self, words: Words, amount: Amount) -> Effect:
        return fx.Discount(amount, spells(words))

    def own_discount(self, amount: Amount) -> Effect:
        return fx.Discount(amount)

    def keyword(self, phrase: str) -> Effect:
        return meaning(phrase, vocabulary.KEYWORDS)
