"""Writes filters, amounts, conditions and the descriptions of tokens."""

import re
from collections.abc import Iterable
from dataclasses import replace

from deckodds.cards.notation.vocabulary import (
    AFTER_CARDS,
    BEFORE_CARDS,
    COMMON_TYPES,
    CONTROLLING,
    DENIALS,
    FACTS,
    MEASURES,
    NUMBERS,
    RESERVED,
    type_test,
)
from deckodds.cards.printed import words_in
from deckodds.model.deck import CARD_TYPES
from deckodds.model.effects import Form
from deckodds.model.faces import Face
from deckodds.model.filters import (
    ANY,
    COLOUR_WORDS,
    Amount,
    Condition,
    Each,
    Filter,
    Is,
    Measure,
    Named,
    Tagged,
    Test,
    Within,
)
from deckodds.model.names import key_of
from deckodds.model.tokens import TOKENS

NOUNS = ("token", "tokens")
NO_TYPES = frozenset({*NOUNS, *COLOUR_WORDS, "colorless"})
"""As types, these are written `type:red`."""


def cards(fitting: Filter, noun: str = "card") -> str:
    """The filter in words. `noun` stands for any card; where it is `spell`, that is no type."""
    return " or ".join(" ".join(_test(test, noun) for test in group) or noun for group in fitting)


def types(words: Iterable[str]) -> list[str]:
    return [_type(Is(word), "card") for word in words]


def clause(word: str, rest: str) -> str:
    return f" {word} {rest}" if rest else ""


def counted(number: Amount, noun: str) -> str:
    """The number and its noun, with no comma in 1000, which could not be read back."""
    return f"{amount(number)} {noun}{'s' * (number != 1)}"


def article(noun: str) -> str:
    return "an" if noun[0] in "aeiouAEIOU" else "a"


def _test(test: Test, noun: str) -> str:
    match test:
        case Is():
            return _type(test, noun)
        case Tagged(tag):
            return "#" + (tag if re.fullmatch(r"\w+(?:-\w+)*", tag) else in_quotes(tag))
        case Named(name, how):
            return f"{how}:" * (how != "exactly") + in_quotes(name)
        case Within(stat, least, None):
            return f"{stat}>={least}"
        case Within(stat, least, most) if least == most:
            return f"{stat}={most}"
    return f"{test.stat}={test.least}-{test.most}" if test.least else f"{test.stat}<={test.most}"


def _type(test: Is, noun: str) -> str:
    word, non = test.word, "non" * test.negated
    if word in RESERVED or word == noun or word[0].isdigit() or type_test(word) != Is(word):
        return f"{non}type:{word}"
    if word in COMMON_TYPES:
        return non + word
    capital = word.capitalize()
    return "non-" * test.negated + (capital if key_of(capital) == (word,) else word)


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def amount(number: Amount) -> str:
    if isinstance(number, int):
        return str(number)
    if number.is_halved:
        return f"half {amount(replace(number, is_halved=False))}"
    if number == Each(Measure.X):
        return "X"
    measure = _measure(number.measure, number.cards)
    if abs(number.times) != 1:
        measure = f"{abs(number.times)} times {measure}"
    if number.times < 0:
        return f"({number.plus} - {measure})"
    if number.plus < 0 and re.search("[a-z]=[0-9]+$", measure):
        measure += " cards"  # `mv=2 - 1` would be read as a range
    plus = f" {'-' if number.plus < 0 else '+'} {abs(number.plus)}" if number.plus else ""
    return f"({measure}{plus})"


def _measure(measure: Measure, fitting: Filter) -> str:
    match measure:
        case Measure.CONTROLLED | Measure.OTHERS:
            return f"{'other ' * (measure is Measure.OTHERS)}{cards(fitting, 'cards')} you control"
        case Measure.MOVED if fitting == ANY:
            return "that many"
        case Measure.CAST_THIS_TURN:
            return f"{cards(fitting, 'spell')} {MEASURES[measure]}"
    if measure in AFTER_CARDS:
        return f"{cards(fitting, 'cards')} {MEASURES[measure]}"
    if measure in BEFORE_CARDS:
        return f"{MEASURES[measure]} {cards(fitting, 'cards')}"
    return f"one if {FACTS[measure]}" if measure in FACTS else MEASURES[measure]


def conditions(all_of: tuple[Condition, ...]) -> str:
    written = list(map(_condition, all_of))
    for at in range(1, len(all_of)):
        if all_of[at - 1].measure in CONTROLLING:
            written[at] = written[at].removeprefix("you control ")
    return " and ".join(written)


def _condition(condition: Condition) -> str:
    number, fitting = _range(condition.least, condition.most), cards(condition.cards)
    bounds = condition.least, condition.most
    some = article(fitting) if bounds == (1, None) else number
    match condition.measure:
        case Measure.CONTROLLED:
            return f"you control {some} {fitting}"
        case Measure.OTHERS:
            return f"you control {number} other {fitting}"
        case Measure.MOVED:
            return f"you moved {some} {fitting}"
        case Measure.COUNTERS:
            return f"this has {number} counters"
        case Measure.CAUSE:
            return f"it is {some} {fitting}"
        case measure if measure in NUMBERS:
            return f"{NUMBERS[measure]} is {'exactly 0' if bounds == (0, 0) else number}"
        case measure if measure in FACTS and bounds in ((1, None), (0, 0)):
            return (FACTS if condition.least else DENIALS)[measure]
    return f"you have {number} {_measure(condition.measure, condition.cards)}"


def _range(least: int, most: int | None) -> str:
    if most is None:
        return f"at least {least}"
    if least == most:
        return f"exactly {most}" if most else "no"
    return f"{least}-{most}" if least else f"at most {most}"


def usual_name(words: Iterable[str]) -> str:
    """The name of a token with these types: its subtypes, in their order."""
    return " ".join(word.capitalize() for word in words if word not in COMMON_TYPES) or "Token"


def description(token: Face) -> str:
    """The token in words, without its effects."""
    in_name = [word for word in words_in(token.name) if word in token.types]
    words = [word for word in dict.fromkeys([*in_name, *sorted(token.types)]) if word != "token"]
    words.sort(key=lambda word: (word in CARD_TYPES, word not in COMMON_TYPES))
    size = ["*" if number is None else str(number) for number in (token.power, token.toughness)]
    parts = (
        in_quotes(token.name) if token.name != usual_name(words) or token.name in TOKENS else "",
        str(token.cost or ""),
        "/".join(size) if size != ["*", "*"] else "",
        *(word for word, letter in COLOUR_WORDS.items() if letter in token.colours),
        *(f"type:{word}" if word in NO_TYPES else types([word])[0] for word in words),
        "token",
    )
    return " ".join(filter(None, parts))


def size_of(size: tuple[int, int] | None) -> list[str]:
    return [f"{size[0]}/{size[1]}"] if size else []


def form_of(form: Form) -> str:
    words = [word if word in COLOUR_WORDS else types([word])[0] for word in form.words]
    return " ".join(["as also a" if form.is_added else "as a", *size_of(form.size), *words])
