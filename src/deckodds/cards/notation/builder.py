"""Turns a line of the grammar into an effect."""

from dataclasses import replace

from lark import Token, v_args

from deckodds.cards.notation import vocabulary
from deckodds.cards.notation.keywords import Costs, Effects
from deckodds.cards.notation.mana_builder import Mana
from deckodds.cards.notation.phrase_builder import Words, cards, meaning, spells, types_in
from deckodds.cards.notation.step_builder import Steps
from deckodds.cards.notation.token_builder import Size, printed_size
from deckodds.cards.notation.way_builder import WayBuilder
from deckodds.cards.printed import BASIC_TYPES
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Add, Cost, Effect, Move, Palette, Trigger, Zone
from deckodds.model.errors import InputError
from deckodds.model.filters import ANY, Amount, Conditions, Each, Filter

_DISCARD_THIS = Move(Zone.THIS, Zone.GRAVEYARD)


@v_args(inline=True)
class Builder(WayBuilder):
    trigger = event = attack = from_graveyard = more_draws = imprinted = casting = WayBuilder.only
    bare = WayBuilder.only
    """Steps alone stay a tuple, since the card's type decides their trigger."""

    def lines(self, *lines: Effect | list[Effect] | Steps) -> Effects:
        if any(isinstance(line, tuple) and line for line in lines):
            raise InputError("In these brackets, say when steps happen, as in `upkeep: draw 1`.")
        return tuple(
            effect
            for line in lines
            if not isinstance(line, tuple)
            for effect in (line if isinstance(line, list) else [line])
        )

    def ability(self, head: Ability, steps: Steps) -> Effect:
        return replace(head, steps=steps)

    def head(self, *terms: Ability | Cost | Conditions | fx.Limit | Each | str) -> Ability:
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
            elif isinstance(term, fx.Limit):
                head = replace(head, limits=(*head.limits, term.word))
            elif term == "once a turn":
                head = replace(head, once_a_turn=True)
            elif isinstance(term, Each):
                head = replace(head, most_x=term)
            elif term == "once for all":
                head = replace(head, is_batched=True)
            elif isinstance(term, str) and term in vocabulary.CASTS.values():
                head = replace(head, casts=meaning(term, vocabulary.CASTS))
            elif term == "in graveyard":
                head = replace(head, in_graveyard=True)
            elif not isinstance(term, Ability):
                cost = _DISCARD_THIS if isinstance(term, str) else term
                head = replace(head, costs=(*head.costs, cost))
        return head

    def moment(self, phrase: str) -> Ability:
        return Ability(meaning(phrase, vocabulary.MOMENTS), ())

    def you_cast(self, words: Words) -> Ability:
        return Ability(Trigger.YOU_CAST, (), watch=spells(words))

    def you_play(self, words: Words) -> Ability:
        return Ability(Trigger.YOU_PLAY, (), watch=cards(words))

    def another(self, words: Words, event: str) -> Ability:
        return Ability(
            meaning(f"another {{}} {event}", vocabulary.WATCHING), (), watch=cards(words)
        )

    def yours(self, words: Words, attack: str) -> Ability:
        return Ability(meaning(f"your {{}} {attack}", vocabulary.WATCHING), (), watch=cards(words))

    def you_discard(self, words: Words) -> Ability:
        return Ability(Trigger.YOU_DISCARD, (), watch=cards(words))

    def in_graveyard(self) -> str:
        return "in graveyard"

    def batched(self) -> str:
        return "once for all"

    def discard_this(self) -> str:
        return "discard this"

    def cycling(self, costs: Costs, words: Words | None) -> Effect:
        step = Move(Zone.LIBRARY, Zone.HAND, 1, cards(words)) if words else fx.Draw(1)
        return Ability(Trigger.FROM_HAND, (step,), (*costs, _DISCARD_THIS))

    def enters_tapped(self, unless: Conditions | None, life: Token | None = None) -> Effect:
        return fx.EntersTapped(unless or (), int(life or 0))

    def enters_for_life(self, life: Token) -> Effect:
        if not int(life):
            raise InputError("Paying 0 life, it always enters untapped. Drop the line.")
        return fx.EntersTapped(life=int(life))

    def enters_with(self, amount: Amount) -> Effect:
        return fx.Counters(amount)

    def enter_untapped(self, words: Words) -> Effect:
        return fx.EnterUntapped(cards(words))

    def choose_land_type(self, words: Words | None) -> Effect:
        choices = [types_in(group) for group in words or ()]
        if any(len(choice) != 1 for choice in choices):
            raise InputError("List the types to choose from, as in `from Plains or Island`.")
        return fx.ChooseLandType(tuple(word for (word,) in choices) or tuple(BASIC_TYPES))

    def choose_colour(self, choice: Mana | None, imprint: Words | None) -> Effect:
        colours, *more = choice.each if choice else ("WUBRG",)
        if more or not isinstance(colours, str) or "C" in colours:
            raise InputError("List the colours to choose from, as in `from {W} or {U}`.")
        return fx.ChooseColour(colours, cards(imprint) if imprint else None)

    def enchant(self, words: Words) -> Effect:
        return fx.Enchant(cards(words))

    def subject(self, words: Words) -> Filter:
        return cards(words)

    def host(self) -> None:
        return None

    def bonus(
        self, fitting: Filter | None, imprinted: str | None, made: str | Palette, add: Add
    ) -> Effect:
        return fx.Bonus(add, fitting, made, bool(imprinted))

    def for_any(self) -> str:
        return ""

    def for_one(self, mana: Mana) -> str | Palette:
        made, *more = mana.each
        if more or made not in (*"WUBRGC", Palette.CHOSEN):
            raise InputError("Write `for mana`, `for the chosen colour`, or one such as `for {C}`.")
        return made

    def grant(self, fitting: Filter | None, add: Add, only_if: Conditions | None) -> Effect:
        return fx.Grant(fitting, add, only_if or ())

    def gift(self, size: Size | None, words: tuple[Token, ...], effects: Effects | None) -> fx.Gain:
        return fx.Gain(None, types_in(words), effects or (), size=printed_size(size))

    def loss(self, words: tuple[Token, ...]) -> fx.Gain:
        return fx.Gain(None, lost=types_in(words))

    def own_gain(self, gift: fx.Gain, only_if: Conditions | None) -> Effect:
        return replace(gift, cards=ANY, conditions=only_if or (), is_own=True)

    def assist(self, words: Words, keyword: fx.Keyword) -> Effect:
        if keyword not in (fx.Keyword.CONVOKE, fx.Keyword.IMPROVISE):
            raise InputError("Spells `can use` only `convoke` or `improvise`.")
        return fx.Assist(spells(words), keyword)

    def gift_of_effects(self, effects: Effects) -> fx.Gain:
        return fx.Gain(None, effects=effects)

    def gain(
        self, fitting: Filter | None, gift: fx.Gain, where: str | None, only_if: Conditions | None
    ) -> Effect:
        return replace(gift, cards=fitting, conditions=only_if or (), in_graveyard=bool(where))

    def multiply(self, words: Words, factor: Token) -> Effect:
        if not int(factor):
            raise InputError("Mana is multiplied by at least 1.")
        return fx.Multiply(cards(words), int(factor))

    def ban(self, words: Words) -> Effect:
        return fx.Ban(cards(words))

    def extra_draw(self, phrase: str, only_if: Conditions | None) -> Effect:
        return fx.ExtraDraw(meaning(phrase, vocabulary.EXTRA_DRAWS), only_if or ())

    def keyword(self, phrase: str) -> Effect:
        return meaning(phrase, vocabulary.KEYWORDS)
