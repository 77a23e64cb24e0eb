"""Turns the grammar's filters, amounts and conditions into the model's."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar, cast

from lark import Token, Transformer, v_args

from deckodds.cards.notation.vocabulary import CONTROLLING, DENIALS, FACTS, MEASURES, type_test
from deckodds.cards.printed import words_in
from deckodds.model.errors import InputError
from deckodds.model.filters import (
    ANY,
    COLOUR_WORDS,
    Condition,
    Each,
    Filter,
    Is,
    Measure,
    Named,
    Naming,
    Stat,
    Tagged,
    Test,
    Within,
)
from deckodds.model.names import key_of

T = TypeVar("T")
Words = tuple[tuple[Token, ...], ...]
"""A filter as typed. What `spell` means in it depends on where it stands."""
Range = tuple[int, int | None]
_WAYS_TO_NAME: tuple[Naming, ...] = ("except", "name", "nonname", "text")


def meaning(phrase: str, phrases: dict[T, str]) -> T:
    """Looks a phrase up backwards in one of the vocabulary's tables."""
    return next(key for key, spelt in phrases.items() if spelt == phrase)


def cards(words: Words | None) -> Filter:
    if words is None:
        return ANY
    return tuple(tuple(test for word in group for test in _tests(word)) for group in words)


def spells(words: Words) -> Filter:
    nouns = ("spell", "spells")
    return cards(tuple(tuple(w for w in group if w.lower() not in nouns) for group in words))


def types_in(words: Iterable[Token]) -> tuple[str, ...]:
    """The types that these words name. Raises `InputError` for a tag, a name or a negation."""
    tests = [test for word in words for test in _tests(word)]
    types = tuple(test.word for test in tests if isinstance(test, Is) and not test.negated)
    if len(types) < len(tests):
        raise InputError("Only types can stand here, such as Forest or Goblin.")
    return types


def _tests(word: Token) -> list[Test]:
    match word.type:
        case "WORD" | "TYPE":
            return list(_types(word))
        case "TAG":
            return [Tagged(unquoted(word[1:]))]
        case "NAME":
            how = next((each for each in _WAYS_TO_NAME if word.lower().startswith(each)), None)
            return [Named(unquoted(word.partition(":")[2]), how) if how else Named(unquoted(word))]
        case "STAT":
            return [_within(word.lower())]
    return []


def _types(typed: str) -> list[Is]:
    """The tests for one typed word. `Power-Plant` gives two, as in a type line."""
    prefix, is_exact, word = typed.rpartition(":")
    if is_exact:
        tests = [Is(part, prefix.lower().startswith("non")) for part in words_in(word)]
    else:
        tests = [type_test(part) for part in words_in(re.sub("(?i)^non-", "non", word))]
    if not tests or (len(tests) > 1 and tests[0].negated):
        raise InputError(f'"{typed}" cannot be read as a type. Use one plain word, or a #tag.')
    return tests


def unquoted(text: str) -> str:
    name = text[1:-1].replace('""', '"') if text[0] in '"\u201c' else text
    if not key_of(name):
        raise InputError("There is nothing between the quotes. Give a name.")
    return " ".join(name.split())


def plain_name(word: Token) -> str:
    if word[0] not in '"\u201c':
        raise InputError("Only a name in quotes can stand here.")
    return unquoted(word)


def _within(text: str) -> Within:
    stat = cast(Stat, re.split(r"\W", text)[0])
    numbers = [int(digits) for digits in re.findall("[0-9]+", text)]
    strict = "=" not in text
    if ">" in text:
        return Within(stat, numbers[0] + strict)
    if "<" in text:
        return Within(stat, *_range(0, numbers[0] - strict))
    return Within(stat, *_range(numbers[0], numbers[-1]))


def _range(least: int, most: int) -> Range:
    if least > most:
        raise InputError("No number is in that range. Put the smaller one first, as in 2-4.")
    return least, most


@v_args(inline=True)
class PhraseBuilder(Transformer[Token, Any]):
    def only(self, child: object) -> object:
        return child

    def all_of(self, *children: object) -> tuple[object, ...]:
        return children

    filter = group = all_of
    place = measure_of = other = sign = count = figure = fact = denial = proviso = only

    def number(self, digits: Token) -> int:
        return int(digits)

    def each(self, each: Each, sign: str | None, number: Token | None) -> Each:
        return replace(each, plus=int(f"{sign}{number}") if sign else 0)

    def remainder(self, sign: str | None, number: Token, each: Each) -> Each:
        return replace(each, plus=int(f"{sign or ''}{number}"), times=-each.times)

    def multiple(self, times: Token | None, each: Each) -> Each:
        return replace(each, times=int(times or 1))

    def half(self, each: Each) -> Each:
        if each.is_halved:
            raise InputError("An amount can be halved once. Drop one `half`.")
        return replace(each, is_halved=True)

    def plain_x(self) -> Each:
        return Each(Measure.X)

    def controlled(self, words: Words) -> Each:
        return Each(Measure.CONTROLLED, cards(words))

    def others(self, words: Words) -> Each:
        return Each(Measure.OTHERS, cards(words))

    def placed(self, words: Words, place: str) -> Each:
        measure = meaning(place, MEASURES)
        return Each(measure, spells(words) if measure is Measure.CAST_THIS_TURN else cards(words))

    def measure(self, phrase: str, words: Words) -> Each:
        each = self.placed(words, phrase)
        colours = [(Is(word),) for word in COLOUR_WORDS]
        if each.measure is Measure.DEVOTION and any(one not in colours for one in each.cards):
            raise InputError("Devotion is to a colour, as in `devotion to green`.")
        return each

    def plain_measure(self, phrase: str) -> Each:
        return Each(Measure.MOVED if phrase == "that many" else meaning(phrase, MEASURES))

    def one_if(self, fact: str) -> Each:
        return Each(meaning(fact, FACTS))

    def conditions(self, *parts: Condition | list[Condition]) -> tuple[Condition, ...]:
        all_of: list[Condition] = []
        for part in parts:
            if isinstance(part, list) and all_of[-1].measure not in CONTROLLING:
                raise InputError("Say what is counted after `and`, as in `and you have 2 ...`.")
            all_of += part if isinstance(part, list) else [part]
        return tuple(all_of)

    def held(self, number: Range, other: str | None, words: Words) -> list[Condition]:
        """The condition in a list, which marks that it continues a `you control`."""
        return [self.you_control(number, other, words)]

    def you_control(self, number: Range, other: str | None, words: Words) -> Condition:
        return Condition(Measure.OTHERS if other else Measure.CONTROLLED, cards(words), *number)

    def you_moved(self, number: Range, words: Words) -> Condition:
        return Condition(Measure.MOVED, cards(words), *number)

    def you_have(self, number: Range, each: Each) -> Condition:
        return Condition(each.measure, each.cards, *number)

    def it_is(self, number: Range, words: Words) -> Condition:
        return Condition(Measure.CAUSE, cards(words), *number)

    def figure_is(self, figure: str, number: Range) -> Condition:
        return Condition(meaning(figure, MEASURES), ANY, *number)

    def holds(self, fact: str) -> Condition:
        return Condition(meaning(fact, FACTS))

    def condition(self, denial: str) -> Condition:
        return Condition(meaning(denial, DENIALS), ANY, 0, 0)

    def at_least(self, least: Token) -> Range:
        return int(least), None

    def at_most(self, most: Token) -> Range:
        return 0, int(most)

    def exactly(self, number: Token) -> Range:
        return int(number), int(number)

    def between(self, least: Token, most: Token) -> Range:
        return _range(int(least), int(most))

    def none(self) -> Range:
        return 0, 0
