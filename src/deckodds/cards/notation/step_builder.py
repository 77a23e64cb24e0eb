"""Turns the grammar's steps into the model's."""

from dataclasses import replace

from lark import Token, v_args

from deckodds.cards.notation import keywords, vocabulary
from deckodds.cards.notation.mana_builder import ManaBuilder
from deckodds.cards.notation.move_builder import MoveBuilder, Origin, Value
from deckodds.cards.notation.parts import LARGEST_HAND, drawing_until
from deckodds.cards.notation.phrase_builder import Words, cards, meaning
from deckodds.cards.notation.token_builder import TokenBuilder
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Cost, Effect, Move, Step, Zone
from deckodds.model.errors import InputError
from deckodds.model.faces import Face
from deckodds.model.filters import ANY, Amount, Condition, Each

Steps = tuple[Step, ...]


def _copied_from(origin: Origin | None) -> Zone:
    if origin not in (None, Origin(Zone.BATTLEFIELD), Origin(Zone.GRAVEYARD)):
        raise InputError("A copy is of a permanent of yours, or of a card `from graveyard`.")
    return origin.zone if origin else Zone.BATTLEFIELD


@v_args(inline=True)
class StepBuilder(MoveBuilder, ManaBuilder, TokenBuilder):
    tapped = briefly = duration = newly = x = MoveBuilder.only

    def steps(self, *steps: Step | Steps) -> Steps:
        return tuple(one for step in steps for one in (step if isinstance(step, tuple) else [step]))

    def draw(self, amount: Amount) -> Step:
        return fx.Draw(amount)

    def draw_until(self, size: Token) -> Steps:
        if not 0 < int(size) <= LARGEST_HAND:
            raise InputError(f"`draw until` takes a hand of 1 to {LARGEST_HAND} cards.")
        return drawing_until(int(size))

    def scry(self, amount: Amount) -> Step:
        return fx.Scry(amount)

    def surveil(self, amount: Amount) -> Step:
        return fx.Surveil(amount)

    def look(self, amount: Amount) -> Step:
        return fx.Look(amount)

    def look_until(
        self, amount: Amount, words: Words, value: Value | None, names: str | None
    ) -> Step:
        if names not in (None, vocabulary.NAMES["chosen"]):
            raise InputError("Of the names, `look until` takes only `with the chosen name`.")
        if value and value[1]:
            raise InputError("`look until` takes `with mana value at most`.")
        return fx.Look(amount, cards(words), value[0] if value else None, bool(names))

    def name_card(self, words: Words) -> Step:
        return fx.NameCard(cards(words))

    def discover(self, most: Amount) -> Steps:
        return keywords.discover(most)

    def cascade(self, below: Amount) -> Steps:
        if below == 0:
            raise InputError("No mana value is below 0. Give that of the spell with cascade.")
        return keywords.cascade(below)

    def mill(self, amount: Amount) -> Steps:
        return fx.Look(amount), self.rest(Zone.GRAVEYARD)

    def reorder(self, amount: Amount) -> Steps:
        return fx.Look(amount), self.rest(Zone.TOP)

    def rest(self, to: Zone) -> Step:
        return Move(Zone.LOOKED_AT, to, None)

    def shuffle(self) -> Step:
        return fx.Shuffle()

    def may_shuffle(self) -> Step:
        return fx.Shuffle(optional=True)

    def may_move(self, move: Move) -> Step:
        return replace(move, optional=move.origin is not Zone.LIBRARY)

    def create(self, amount: Amount, token: Face, tapped: str | None) -> Step:
        return fx.Create(token, amount, bool(tapped))

    def copies(self, tapped: str | None, form: fx.Form | None, amount: Amount | None) -> fx.Copy:
        return fx.Copy(tapped=bool(tapped), amount=1 if amount is None else amount, form=form)

    def copy_it(self, it: Zone, copy: fx.Copy) -> Step:
        return replace(copy, origin=it)

    def copy(self, other: str | None, words: Words, origin: Origin | None, copy: fx.Copy) -> Step:
        zone = Zone.LOOKED_AT if origin == Origin(Zone.LOOKED_AT) else _copied_from(origin)
        return replace(copy, origin=zone, cards=cards(words), other=bool(other))

    def copy_each(self, words: Words, newly: str | None, copy: fx.Copy) -> Step:
        return replace(copy, cards=cards(words), each="newcomer" if newly else "permanent")

    def become_that(self, briefly: str | None) -> Step:
        return fx.Become(ANY, Zone.THAT, until_end_of_turn=bool(briefly))

    def animate(self, form: fx.Form, effects: tuple[Effect, ...] | None) -> Step:
        return fx.Animate(form, effects or ())

    def attach_that(self, words: Words | None) -> Step:
        return fx.Attach(cards(words), that=True)

    def original(
        self,
        words: Words,
        origin: Origin | None,
        value: Value | None,
        tapped: str | None,
        briefly: str | None,
    ) -> fx.Become:
        if value and not value[1]:
            raise InputError("A copy takes `with mana value`, or a fixed bound such as `mv<=2`.")
        exact = value[0] if value else None
        return fx.Become(cards(words), _copied_from(origin), bool(tapped), bool(briefly), exact)

    def become(self, become: fx.Become) -> Step:
        if become.tapped:
            raise InputError("`tapped` is for `may enter as a copy of`. Drop it.")
        return become

    def attach(self, words: Words) -> Step:
        return fx.Attach(cards(words))

    def deed(self, phrase: str) -> Step:
        return meaning(phrase, vocabulary.DEEDS)

    def gain_life(self, amount: Amount) -> Step:
        return fx.LifeChange(amount, is_gain=True)

    def lose_life(self, amount: Amount) -> Step:
        return fx.LifeChange(amount)

    def extra_lands(self, number: Token) -> fx.ExtraLands:
        return fx.ExtraLands(int(number))

    def untap_it(self) -> Step:
        return fx.Untap()

    def untap_that(self) -> Step:
        return fx.Untap(that=True)

    def branch(self, all_of: tuple[Condition, ...], then: Steps, otherwise: Steps | None) -> Step:
        return fx.If(all_of, then, otherwise or ())

    def action_if(
        self, then: Step | Steps, all_of: tuple[Condition, ...], otherwise: Step | Steps | None
    ) -> Step:
        return fx.If(all_of, self.steps(then), self.steps(otherwise or ()))

    def later(self, steps: Steps) -> Step:
        return fx.Later(steps)

    def at_next(self, moment: Ability, steps: Steps) -> Step:
        return fx.Later(steps, moment.trigger)

    def lasting(self, duration: str, effects: tuple[Effect, ...]) -> fx.Lasting:
        return fx.Lasting(effects, meaning(duration, vocabulary.DURATIONS))

    def lasting_on(
        self, duration: str, effects: tuple[Effect, ...], number: Amount | None, words: Words
    ) -> Step:
        return replace(self.lasting(duration, effects), hosts=cards(words), number=number)

    def lasting_on_that(self, duration: str, effects: tuple[Effect, ...], words: Words) -> Step:
        return self.lasting_on(duration, effects, None, words)

    def once(self, steps: Steps) -> Step:
        return fx.Once(steps)

    def taxed(self, steps: Steps) -> Step:
        return fx.Taxed(steps)

    def flip(self, heads: Steps, tails: Steps | None) -> Step:
        return fx.Flip(heads, tails or ())

    def either(self, *options: Steps) -> Step:
        return fx.Either(options)

    def may(self, option: Steps) -> Step:
        return fx.Either((option, ()))

    def option(self, payment: fx.Pay | None, steps: Steps) -> Steps:
        return (payment, *steps) if payment else steps

    def payment(self, *terms: Cost | Amount) -> fx.Pay:
        costs = tuple(term for term in terms if not isinstance(term, int | Each))
        return fx.Pay(costs, *(term for term in terms if isinstance(term, int | Each)))
