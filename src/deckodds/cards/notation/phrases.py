"""Writes filters, amounts and conditions."""

import re

from deckodds.cards.notation.vocabulary import (
    COMMON_TYPES,
    CONTROLLING,
    MEASURES,
    RESERVED,
    type_test,
)
from deckodds.model.filters import (
    ANY,
    Amount,
    Condition,
    Filter,
    Is,
    Measure,
    Named,
    Tagged,
    Test,
    Within,
)
from deckodds.model.names import key_of


def cards(fitting: Filter, noun: str = "card") -> str:
    """`noun` stands for any card. Where it is `spell`, that word is no type."""
    return " or ".join(" ".join(_test(test, noun) for test in group) or noun for group in fitting)


def _test(test: Test, noun: str) -> str:
    match test:
        case Is():
            return _type(test, noun)
        case Tagged(tag):
            return "#" + (tag if re.fullmatch(r"\w+(?:-\w+)*", tag) else _in_quotes(tag))
        case Named(name):
            return _in_quotes(name)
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


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def amount(number: Amount) -> str:
    if isinstance(number, int):
        return str(number)
    plus = f" {'-' if number.plus < 0 else '+'} {abs(number.plus)}" if number.plus else ""
    return f"({_measure(number.measure, number.cards)}{plus})"


def _measure(measure: Measure, fitting: Filter) -> str:
    match measure:
        case Measure.CONTROLLED | Measure.OTHERS:
            return f"{'other ' * (measure is Measure.OTHERS)}{cards(fitting, 'cards')} you control"
        case Measure.MOVED if fitting == ANY:
            return "that many"
        case Measure.IN_HAND | Measure.IN_GRAVEYARD | Measure.MOVED:
            return f"{cards(fitting, 'cards')} {MEASURES[measure]}"
        case Measure.COUNTERS | Measure.OPPONENTS:
            return MEASURES[measure]
    return f"{MEASURES[measure]} {cards(fitting, 'cards')}"


def conditions(all_of: tuple[Condition, ...]) -> str:
    written = list(map(_condition, all_of))
    for at in range(1, len(all_of)):
        if all_of[at - 1].measure in CONTROLLING:
            written[at] = written[at].removeprefix("you control ")
    return " and ".join(written)


def _condition(condition: Condition) -> str:
    number, fitting = _range(condition.least, condition.most), cards(condition.cards)
    article = "an" if fitting[0] in "aeiouAEIOU" else "a"
    some = article if (condition.least, condition.most) == (1, None) else number
    match condition.measure:
        case Measure.CONTROLLED:
            return f"you control {some} {fitting}"
        case Measure.OTHERS:
            return f"you control {number} other {fitting}"
        case Measure.MOVED:
            return f"you moved {some} {fitting}"
        case Measure.COUNTERS:
            return f"this has {number} counters"
    return f"you have {number} {_measure(condition.measure, condition.cards)}"


def _range(least: int, most: int | None) -> str:
    if most is None:
        return f"at least {least}"
    if least == most:
        return f"exactly {most}" if most else "no"
    return f"{least}-{most}" if least else f"at most {most}"
