"""Turns the grammar's mana into the model's."""

import re
from typing import NamedTuple

from lark import Token, v_args

from deckodds.cards.notation import vocabulary
from deckodds.cards.notation.phrase_builder import PhraseBuilder, Words, cards, meaning, spells
from deckodds.model.effects import Add, Palette
from deckodds.model.errors import InputError
from deckodds.model.filters import ANY, Amount, Filter
from deckodds.model.words import quoted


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
class ManaBuilder(PhraseBuilder):
    manas = PhraseBuilder.all_of
    one_colour = purpose = palette = palette_of = PhraseBuilder.only

    def add(
        self,
        manas: tuple[Mana, ...],
        times: Amount | None,
        one: str | None,
        purpose: str | None,
        only: Words | None,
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
            for_abilities=purpose not in (None, "only for"),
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
