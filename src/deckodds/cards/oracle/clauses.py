"""Splits a sentence into clauses, or a cost into its parts, so that every word is understood."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from deckodds.cards.oracle.hazards import KEYWORDS, RIDER, unquoted
from deckodds.cards.oracle.parser import Setting, parse
from deckodds.cards.oracle.phrases import (
    Aimed,
    Clause,
    Delayed,
    OnThat,
    Pick,
    Put,
    Remark,
    Some,
    Those,
    UnreadError,
)
from deckodds.cards.oracle.text import packed
from deckodds.model.effects import (
    Become,
    Cost,
    Counters,
    Deed,
    Either,
    Move,
    Shuffle,
    Trigger,
    Zone,
)
from deckodds.model.filters import COLOUR_WORDS, Condition, Each, Measure

T = TypeVar("T")

MOMENTS = {
    "the next turn's upkeep": Trigger.NEXT_UPKEEP,
    "the next upkeep": Trigger.NEXT_UPKEEP,
    "your next upkeep": Trigger.UPKEEP,
    "your first upkeep": Trigger.UPKEEP,
    "the next end step": Trigger.END_STEP,
    "your next end step": Trigger.END_STEP,
    "your second main phase": Trigger.SECOND_MAIN,
    "your first main phase of the game": Trigger.DRAW_STEP,
    "your first main phase": Trigger.DRAW_STEP,
}
AT_MOMENT = rf"at the beginning of ({'|'.join(MOMENTS)})"

_DELAYED = re.compile(rf"(.+) {AT_MOMENT}")
_BREAK = re.compile(r"(,? then,? |,? and |[,;] )")
_MOST_PARTS = 16
_GIVEN_AWAY = re.compile(
    r"(?:(?:an|target) opponent|the player to your \w+) gains control of ~|flip ~"
)
_VERBS = "draw|discard|lose|gain|mill|put|shuffle|reveal|look|sacrifice|exile|add|create|return"
_PLAYER = re.compile(
    r"(?:each player(?! who)|you and (?:target|another target) \w+ each"
    r"|(?:target player|any number of target players each)"
    r"(?=.* (?:draws?|searches|scries|adds) | creates |.*, then you )) "
)
# Wordings that offer more than is read, or a way out of a loss.
_LEFT_OUT = re.compile(
    r"(?<=spell)s?,? (?:or|and) (?:to )?(?:activate|pay|turn|foretell|unlock) .*"
    r"|(?<=chosen type) or (?:to )?activate .*|, and that spell can't be countered"
    r"|(?<=activate only if )~ entered this turn or if "
)
_EXCEPT = re.compile(r"(?<=copy of )([^.]*?),? except (.*?)(?=$|, then )")
_MORE_THAN_COPY = re.compile(
    r"(?:(?:,? and |, )?(?:(?:it|the token)(?: isn't|'s not| is not) legendary|its name is ~"
    r"|it's (?:an? )?(?![^,]*(?:creature|/))[\w ]+ in addition to its other (?:creature )?types"
    r"|(?:it )?has (?:this ability|\w+)|it enters with [^,]* on it(?: if it's an? \w+)?"
    r'|(?:it has|they have) "(?:when ~ becomes the target'
    r'|(?![^"]*(?:sacrifice|discard|lose|\'t [au])))[^"]*"))+'
)
"""Exceptions that only add to a copy."""
_RESHAPED = re.compile(
    r"(?:it's|the token is) (?:an? )?(?P<form>[0-9]+/[0-9]+(?: (?!with |in |and )\w+)*)"
    rf"(?: with (?:{'|'.join(word for word in KEYWORDS if word != 'lifelink')}))?"
    r"(?P<adds> in addition to its other (?P<colours>colors and )?types)?"
    r"(?P<haste>,? and (?:it )?has haste)?"
)
_TARGET = re.compile(
    r"(up to \w+ (?:other |another )?|any (?:other )?|any number of (?:other )?|the |new |single )?"
    r"\btarget (?=(.*))"
)
_TARGET_PLAYER = re.compile(r"(?:creature or )?(?:player|opponent)")
_KIND_TARGET = re.compile(
    r"((?:[\w-]+ ){0,2}?(?:creature|land|artifact|permanent)|[\w-]+)(?: you control)?"
    r"(?:$| gets \+\w+/\+| gains (?!control)| can't (?:be blocked|block)"
    r"| becomes (?:the color|\w+ (?:until|and gains haste)))"
)
_THEIR_LAND = re.compile(r"(?:(?:nonbasic )?land|permanent)(?: an opponent controls)?(?:$|\.)")
_KIND_VERB = re.compile(r"(?:\+1/\+1 counters? on|untap|regenerate) $")


def as_yours(words: str) -> str:
    """The words with "each player draws a card" reworded as "you draw a card"."""
    player = _PLAYER.match(words)
    if not player:
        return words
    words = re.sub(rf"\b({_VERBS})s\b", r"\1", words[player.end() :])
    for theirs, yours in (("searches", "search"), ("scries", "scry"), ("their", "your")):
        words = words.replace(theirs, yours)
    return "you " + re.sub(r"\bthey\b", "you", words)


def without_options(words: str) -> tuple[str, bool]:
    """A wording that can be read, and whether it says all that the words do."""
    # No filter knows keywords, but every Wall has defender.
    lesser = re.sub(r"\b(creatures?(?: cards?| you control)?) with defender", r"wall \1", words)
    lesser = _LEFT_OUT.sub("", lesser)
    is_whole = lesser == words
    copy = _EXCEPT.search(lesser)
    if copy and "create" in words and (form := _RESHAPED.fullmatch(copy[2])):
        is_coloured = not COLOUR_WORDS.keys().isdisjoint(form["form"].split())
        if not (is_coloured and form["adds"] and not form["colours"]):
            shape = f" shaped as {form['form']}{' besides' * bool(form['adds'])}"
            shape += ", then it gains haste" * bool(form["haste"])
            lesser = lesser[: copy.end(1)] + shape + lesser[copy.end() :]
    elif copy and _MORE_THAN_COPY.fullmatch(copy[2]):
        haste = ", then it gains haste" * ("has haste" in copy[2] and "create" in words)
        lesser = lesser[: copy.end(1)] + haste + lesser[copy.end() :]
    return lesser, is_whole


def clauses_of(words: str, setting: Setting) -> list[Clause]:
    return _split(words, lambda part: _clause(part, setting))


def costs_of(words: str, setting: Setting) -> tuple[Cost, ...]:
    words = re.sub(r"(sacrifice an? \w+) and (an? )", r"\1 and sacrifice \2", words)
    costs: list[Any] = _split(words, lambda part: [parse("cost", part, setting)])
    for cost in costs:
        is_loose = isinstance(cost, Move) and (
            cost.optional or isinstance(cost.amount, Each) or cost.value or cost.names == "chosen"
        )
        if is_loose or isinstance(cost, Aimed | tuple):
            raise UnreadError
    return tuple(costs)


def ways_to_pay(words: str, setting: Setting) -> tuple[list[tuple[Cost, ...]], bool]:
    """The ways to pay that are understood, and whether that is all of them."""
    choices, ways = _choices(words), []
    for choice in choices:
        with suppress(UnreadError):
            ways.append(costs_of(choice, setting))
    return ways, len(ways) == len(choices)


def _choices(words: str) -> list[str]:
    """The words of each way to pay in "discard a card or pay 3 life"."""
    return re.split(
        r",? or (?=pay|discard|sacrifice|reveal|exile|tap|forage|behold|blight|return)", words
    )


def _split(words: str, read: Callable[[str], list[T]]) -> list[T]:
    """What `read` makes of each clause. A clause may hold commas, so the longest is taken."""
    parts = _BREAK.split(packed(words))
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
    if delayed := _DELAYED.fullmatch(words):
        return [Delayed(tuple(_clause(delayed[1], setting)), MOMENTS[delayed[2]])]
    try:
        parsed: Any = parse("clause", "you " * bare.startswith("get an emblem") + bare, setting)
    except UnreadError:
        if _swallows_a_clause(bare) or not RIDER.fullmatch(bare):
            raise
        is_new = re.search(r"\b(?:target|tokens?|cards?)\b", bare)
        rider = Remark.NEW_SUBJECT if is_new else Remark.RIDER
        makes = re.search(r"\btokens?\b|^amass", bare)  # other cards could have used it
        return [*targets_needed(bare, setting), rider, *[Remark.IN_PART] * bool(makes)]
    clauses = list(parsed) if isinstance(parsed, tuple) else [parsed]
    return list(map(_optional, clauses)) if words.startswith("you may ") else clauses


def _swallows_a_clause(words: str) -> bool:
    """Whether a rider's wildcards could be hiding a condition or another clause."""
    return bool(
        re.search(rf"\b(?:if|unless|then|(?:and|,) (?:you|(?!gain)(?:{_VERBS}|scry)))\b", words)
    )


def _optional(clause: Clause) -> Clause:
    match clause:
        case Move(amount=None, optional=False) | Deed() | Counters() | Become():  # all or nothing
            return Either(((clause,), ()))
        case OnThat(Become() as step):
            return OnThat(Either(((step,), ())))
        case Move() | Shuffle():
            return replace(clause, optional=True)
        case Aimed(move):
            return Aimed(replace(move, optional=True))
        case Pick(some):
            return Pick(replace(some, optional=True))
        case Put(Some() as some, to):
            return Put(replace(some, optional=True), to)
        case Put(Those.IT, to) if to is not Zone.LIBRARY:
            return replace(clause, optional=True)
    return clause


def targets_needed(words: str, setting: Setting) -> list[Condition]:
    """The conditions for the targets of unplayed text. Raises if a lone player may lack one."""
    needed: list[Condition] = []
    words = unquoted(words)
    if words == "switch target creature's power and toughness until end of turn":
        # One with no power would die of it.
        return list(parse("condition", "you control a creature with power 1 or greater", setting))
    for target in _TARGET.finditer(words):
        if target[1] or _TARGET_PLAYER.match(target[2]):
            continue
        if _THEIR_LAND.match(target[2]):
            needed.append(Condition(Measure.OPPONENT_LANDS))
            continue
        kind = _KIND_TARGET.match(target[2])
        before = words[: target.start()]
        several = re.search(r"\b(?:two|three|four|x|another) $", before)
        if not kind or several or (kind.end() == len(target[2]) and not _KIND_VERB.search(before)):
            raise UnreadError
        needed += parse("condition", f"you control a {kind[1]}", setting)
    return needed
