"""Turns the grammar's steps and costs into the model's."""

import re
from dataclasses import replace
from typing import NamedTuple

from lark import Token, v_args

from deckodds.cards.notation import vocabulary
from deckodds.cards.notation.parts import LARGEST_HAND, drawing_until
from deckodds.cards.notation.phrase_builder import PhraseBuilder, Words, cards, meaning, spells
from deckodds.model import effects as fx
from deckodds.model.effects import Add, Move, Palette, Step, Zone
from deckodds.model.errors import InputError
from deckodds.model.filters import ANY, Amount, Condition, Each, Filter
from deckodds.model.mana import ManaCost
from deckodds.model.names import forms_of, key_of
from deckodds.model.tokens import TOKENS
from deckodds.model.words import listed, quoted

Steps = tuple[Step, ...]
Quantity = tuple[Amount | None, bool]
"""The amount, and whether fewer will do."""


class Mana(NamedTuple):
    each: tuple[str | Palette, ...]
    among: Filter | None = None


def _colours(symbols: str) -> list[str]:
    each = re.findall(r"\{(.*?)\}", symbols.upper())
    if not all(re.fullmatch(r"[WUBRGC](?:/[WUBRGC])*", symbol) for symbol in each):
        raise InputError(
            f"{quoted(symbols)} is no mana that can be added. Use {{W}}, {{U}}, {{B}}, {{R}}, "
            "{G} and, for colourless, {C}."
        )
    return [symbol.replace("/", "") for symbol in each]


@v_args(inline=True)
class StepBuilder(PhraseBuilder):
    costs = manas = PhraseBuilder.all_of
    names = at_random = tapped = one_colour = palette = palette_of = bound = PhraseBuilder.only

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

    def look_until(self, amount: Amount, words: Words) -> Step:
        return fx.Look(amount, cards(words))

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

    def create(self, amount: Amount, words: tuple[Token, ...], tapped: str | None) -> Step:
        typed = " ".join(word for word in words if word.lower() not in ("token", "tokens"))
        for name in TOKENS:
            if key_of(name) in forms_of(key_of(typed)):
                return fx.Create(TOKENS[name], amount, bool(tapped))
        raise InputError(f"The tokens that can be created are {listed(list(TOKENS), most=20)}.")

    def extra_lands(self, number: Token) -> fx.ExtraLands:
        return fx.ExtraLands(int(number))

    def untap(self, amount: Amount, words: Words) -> Step:
        return fx.Untap(amount, cards(words))

    def untap_it(self) -> Step:
        return fx.Untap()

    def branch(self, all_of: tuple[Condition, ...], then: Steps, otherwise: Steps | None) -> Step:
        return fx.If(all_of, then, otherwise or ())

    def action_if(
        self, then: Step | Steps, all_of: tuple[Condition, ...], otherwise: Step | Steps | None
    ) -> Step:
        return fx.If(all_of, self.steps(then), self.steps(otherwise or ()))

    def later(self, steps: Steps) -> Step:
        return fx.Later(steps)

    def counters(self, sign: str, number: Token) -> Step:
        return fx.Counters(int(sign + number))

    # Moves. What is picked is a move whose zones the verb then fills in.

    def picked(
        self,
        quantity: Quantity,
        other: str | None,
        words: Words | None,
        value: tuple[Each, bool] | None,
        names: str | None,
        at_random: str | None,
    ) -> Move:
        amount, optional = quantity
        move = Move(Zone.HAND, Zone.HAND, amount, cards(words), optional, bool(at_random))
        move = replace(move, other=bool(other))
        if value:
            move = replace(move, value=value[0], exact_value=value[1])
        return replace(move, names=meaning(names, vocabulary.NAMES)) if names else move

    def value(
        self, bound: str, each: Each, sign: str | None, number: Token | None
    ) -> tuple[Each, bool]:
        return self.each(each, sign, number), meaning(bound, vocabulary.BOUNDS)

    def just(self, amount: Amount) -> Quantity:
        return amount, False

    def up_to(self, amount: Amount) -> Quantity:
        return amount, True

    def every(self) -> Quantity:
        return None, False

    def any_number(self) -> Quantity:
        return None, True

    def zone(self, phrase: str) -> Zone:
        return meaning(phrase, vocabulary.ZONES)

    def from_hand(self) -> Zone:
        return Zone.HAND

    def move(self, picked: Move, origin: Zone, to: Zone) -> Move:
        if origin not in (Zone.HAND, Zone.BATTLEFIELD):
            raise InputError(
                "Cards are moved from the hand or the battlefield. For the library use `search`, "
                "or `look` and `take`. None come back from the graveyard or from exile."
            )
        if origin is to:
            raise InputError("That moves cards to where they are. Name another place.")
        return replace(picked, origin=origin, to=to)

    def search(self, picked: Move, to: Zone | None) -> Move:
        return replace(picked, origin=Zone.LIBRARY, to=to or Zone.HAND, optional=False)

    def take(self, picked: Move, to: Zone | None) -> Move:
        return replace(picked, origin=Zone.LOOKED_AT, to=to or Zone.HAND)

    def discard(self, picked: Move) -> Move:
        return self.move(picked, Zone.HAND, Zone.GRAVEYARD)

    def sacrifice(self, picked: Move) -> Move:
        return self.move(picked, Zone.BATTLEFIELD, Zone.GRAVEYARD)

    def exile(self, picked: Move, origin: Zone) -> Move:
        return self.move(picked, origin, Zone.EXILE)

    def move_this(self, to: Zone) -> Move:
        return Move(Zone.THIS, to)

    def sacrifice_this(self) -> Move:
        return self.move_this(Zone.GRAVEYARD)

    def exile_this(self) -> Move:
        return self.move_this(Zone.EXILE)

    # Mana

    def add(
        self, manas: tuple[Mana, ...], times: Amount | None, one: str | None, only: Words | None
    ) -> Add:
        among = {mana.among for mana in manas if mana.among}
        if len(among) > 1:
            raise InputError(
                "One `add` takes colours from one set of cards. Use an `add` for each."
            )
        return Add(
            tuple(each for mana in manas for each in mana.each),
            1 if times is None else times,
            bool(one),
            spells(only) if only else None,
            among.pop() if among else ANY,
        )

    def symbols(self, *choices: Token) -> Mana:
        each = [_colours(choice) for choice in choices]
        if len(each) > 1 and any(len(choice) > 1 for choice in each):
            raise InputError(
                "`or` chooses the colour of one mana. For several write `add {U/B}{U/B}`, or give "
                "each choice its own line."
            )
        made = each[0] if len(each) == 1 else ["".join(choice[0] for choice in each)]
        return Mana(tuple("".join(dict.fromkeys(colours)) for colours in made))

    def any_colour(self) -> Mana:
        return Mana(("WUBRG",))

    def mana(self, phrase: str, words: Words | None = None) -> Mana:
        return Mana((meaning(phrase, vocabulary.PALETTES),), cards(words) if words else None)

    # Costs

    def mana_cost(self, symbols: Token) -> ManaCost:
        return ManaCost.read(str(symbols))

    def tap(self) -> fx.Tap:
        return fx.Tap()

    def tap_others(self, number: Token, words: Words) -> fx.Tap:
        return fx.Tap(cards(words), int(number))

    def life(self, number: Token) -> fx.Life:
        return fx.Life(int(number))
