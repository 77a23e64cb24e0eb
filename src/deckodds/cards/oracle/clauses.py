"""Splits a sentence into clauses, or a cost into its parts, so that every word is understood."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from deckodds.cards.oracle.hazards import RIDER
from deckodds.cards.oracle.parser import Setting, parse
from deckodds.cards.oracle.phrases import Clause, Pick, Put, Some, Those, UnreadError
from deckodds.cards.oracle.targets import targets_needed
from deckodds.model.effects import Cost, Move, Shuffle, Zone
from deckodds.model.filters import Each

T = TypeVar("T")

_BREAK = re.compile(r"(,? then,? |,? and |[,;] )")
_MOST_PARTS = 16
_GIVEN_AWAY = re.compile(r"(?:an|target) opponent gains control of ~")
_VERBS = "draw|discard|lose|gain|mill|put|shuffle|reveal|look|sacrifice|exile|add|create|return"
_PLAYER = re.compile(
    r"(?:each player|you and (?:target|another target) \w+ each"
    r"|(?:target player|any number of target players each)"
    r"(?=.* (?:draws?|searches|scries|adds) | creates )) "
)
# Wordings that offer more than is read, or a way out of a loss.
_LEFT_OUT = re.compile(
    r"(?<=discard a card) unless .*|(?<=discard two cards) unless .*"
    r"|(?<=spell)s?,? (?:or|and) (?:to )?(?:activate|pay|turn|foretell|unlock) .*"
    r"|(?<=chosen type) or (?:to )?activate .*|, and that spell can't be countered"
    r"|(?<=activate only if )~ entered this turn or if "
    r"|(?<=this turn) without paying (?:its|their) mana costs?"
)

_TURNS_OVER = re.compile(
    r"(?<=, )(?:(?:flip|transform) ~|exile ~, then return \w+ to the battlefield transformed .*)$"
)


def as_yours(words: str) -> str:
    """ "Each player draws a card" as "draw a card"."""
    player = _PLAYER.match(words)
    if not player:
        return words
    words = re.sub(rf"\b({_VERBS})s\b", r"\1", words[player.end() :])
    for theirs, yours in (("searches", "search"), ("scries", "scry"), ("their", "your")):
        words = words.replace(theirs, yours)
    return "you " + re.sub(r"\bthey\b", "you", words)


def without_options(words: str) -> str:
    """A lesser wording that can be read. A sentence that this changes is listed as unread too."""
    # No filter knows mana costs. This one leaves out {0}, so as not to take in {X} or no cost.
    words = words.replace(
        "artifact card with mana cost {0} or {1}", "colorless artifact card with mana value 1"
    )
    # Nor do filters know keywords, but every Wall has defender.
    words = re.sub(r"\b(creatures?(?: cards?| you control)?) with defender", r"wall \1", words)
    # The other side is never played, so to turn over is to leave.
    words = _TURNS_OVER.sub("exile ~", words)
    return _LEFT_OUT.sub("", words)


def clauses_of(words: str, setting: Setting) -> list[Clause]:
    return _split(words, lambda part: _clause(part, setting))


def costs_of(words: str, setting: Setting) -> tuple[Cost, ...]:
    costs: list[Cost] = _split(words, lambda part: [parse("cost", part, setting)])
    for cost in costs:
        if isinstance(cost, Move) and (cost.optional or isinstance(cost.amount, Each)):
            raise UnreadError
    return tuple(costs)


def _split(words: str, read: Callable[[str], list[T]]) -> list[T]:
    """Commas and "and" are found inside clauses too, so the longest that can be read is taken."""
    parts = _BREAK.split(words)
    if len(parts) > 2 * _MOST_PARTS:
        raise UnreadError
    found: list[T] = []
    start = 0
    while start < len(parts):
        for end in range(len(parts), start, -2):
            try:
                found += read("".join(parts[start:end]))
            except UnreadError:
                continue
            start = end + 1
            break
        else:
            raise UnreadError
    return found


def _clause(words: str, setting: Setting) -> list[Clause]:
    bare = words.removeprefix("you ").removeprefix("may ")
    if _GIVEN_AWAY.fullmatch(bare):
        return [Move(Zone.THIS, Zone.EXILE)]
    try:
        parsed: Any = parse("clause", bare, setting)
    except UnreadError:
        if _swallows_a_clause(bare) or not RIDER.fullmatch(bare):
            raise
        return list(targets_needed(bare, setting))
    clauses = list(parsed) if isinstance(parsed, tuple) else [parsed]
    return list(map(_optional, clauses)) if words.startswith("you may ") else clauses


def _swallows_a_clause(words: str) -> bool:
    """The riders' patterns have wildcards, which must not hide a condition or another clause."""
    return bool(
        re.search(rf"\b(?:if|unless|then|(?:and|,) (?:you|(?!gain)(?:{_VERBS}|scry)))\b", words)
    )


def _optional(clause: Clause) -> Clause:
    match clause:
        case Move() | Shuffle():
            return replace(clause, optional=True)
        case Pick(some):
            return Pick(replace(some, optional=True))
        case Put(Some() as some, to):
            return Put(replace(some, optional=True), to)
        case Put(Those.IT, to) if to is not Zone.LIBRARY:
            return replace(clause, optional=True)
    return clause
