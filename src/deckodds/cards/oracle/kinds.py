"""Turns a run of words such as "basic Forest or Island card" into a filter."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from pathlib import Path

from deckodds.cards.oracle.phrases import UnreadError
from deckodds.cards.printed import BASIC_TYPES
from deckodds.model.deck import CARD_TYPES
from deckodds.model.filters import COLOUR_WORDS, Filter, Is, Tagged, Test
from deckodds.model.names import key_of

HEADS = ("card", "spell")
JOINS = frozenset({",", "or", "and", "and/or"})
TYPES = CARD_TYPES | {"permanent", "token", "commander"}
_ADJECTIVES = frozenset(COLOUR_WORDS) | {"colorless", "multicolored", "monocolored", "historic"}
_ADJECTIVES |= {"basic", "legendary", "snow", "manasource"}
_PLURALS = [("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("i", "us"), ("en", "")]


@cache
def known_kinds() -> frozenset[str]:
    """The words that describe cards. Any other would make a filter that fits no card."""
    subtypes = Path(__file__).with_name("subtypes.txt").read_text(encoding="utf-8")
    return frozenset({*subtypes.split(), *TYPES, *_ADJECTIVES, *HEADS})


def kind_of(word: str, own_types: frozenset[str] = frozenset()) -> str | None:
    """The singular of a word that describes cards, with `!` for "non"; None for other words."""
    if word[0] == "#":
        return word if word[1:] else None
    bare = word.removeprefix("non").removeprefix("-") if word.startswith("non") else word
    for plural, singular in _PLURALS:
        stem = bare.removesuffix(plural) + singular
        if bare.endswith(plural) and (stem in known_kinds() or stem in own_types):
            return stem if bare == word else None if stem in HEADS else f"!{stem}"
    return None


@dataclass
class _Choice:
    """The words between two "or"s."""

    adjectives: list[str] = field(default_factory=list)
    nouns: list[str] = field(default_factory=list)
    closed: bool = False
    """Whether it is a phrase of its own, which shares no word with the next."""


def filter_of(words: Sequence[str]) -> Filter:
    """The filter for a run of words from `kind_of`, `JOINS` and "a"."""
    choices = _choices(words)
    for before, choice in pairwise(choices):
        if not before.closed and not choice.adjectives and _shares_adjectives(before, choice):
            choice.adjectives = before.adjectives
    for at in reversed(range(len(choices) - 1)):
        choice, after = choices[at], choices[at + 1]
        if choice.closed:
            continue
        if not choice.nouns:  # red or white instant
            choice.nouns = after.nouns
        elif not TYPES.intersection(choice.nouns) and set(after.nouns) - TYPES:
            choice.nouns += [noun for noun in after.nouns if noun in TYPES]  # Elf or Orc creature
    groups = [
        tuple(test for word in choice.adjectives + choice.nouns for test in _tests(word))
        for choice in choices
    ]
    return tuple(dict.fromkeys(groups))


def _choices(words: Sequence[str]) -> list[_Choice]:
    choices = [_Choice()]
    for at, word in enumerate(words):
        last = choices[-1]
        if word == "a":
            choices[-2].closed = True
        elif word in JOINS:
            both_hold = word == "," and words[at - 1][0] == words[at + 1][0] == "!"
            if not both_hold and words[at - 1] not in JOINS:
                choices.append(_Choice())
        elif last.closed:
            raise UnreadError
        elif word in HEADS:
            last.closed = True
        else:
            (last.adjectives if word in _ADJECTIVES or word[0] == "!" else last.nouns).append(word)
    return choices


def _shares_adjectives(before: _Choice, choice: _Choice) -> bool:
    """Whether adjectives carry over: so in "basic Forest or Island", not "basic land or Gate"."""
    return before.adjectives != ["basic"] or bool(BASIC_TYPES.keys() & choice.nouns)


def _tests(word: str) -> list[Test]:
    if word[0] == "#":
        return [Tagged(word[1:])]
    parts = [part for part in key_of(word.lstrip("!")) if part[0].isalnum()]
    if word[0] == "!" and len(parts) > 1:
        raise UnreadError
    return [Is(part, negated=word[0] == "!") for part in parts]


def narrowed(cards: Filter, *tests: Test) -> Filter:
    return tuple((*group, *tests) for group in cards)
