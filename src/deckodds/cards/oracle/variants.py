"""Picks the one kind of counter that a card counts, and the one way to cast it that it notes.

The grammar calls them "tally" and "~ is noted".
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from deckodds.cards.notation.parts import mapped, measures_in, own_parts
from deckodds.cards.oracle.levels import LEVELLING
from deckodds.cards.oracle.lines import parts_of_card
from deckodds.cards.oracle.parts import Part, effects_of
from deckodds.cards.oracle.phrases import UnreadError
from deckodds.cards.oracle.text import Line
from deckodds.cards.oracle.worth import is_benefit, spends
from deckodds.model.effects import Counters, Effect, Either, Move, Way
from deckodds.model.errors import InputError
from deckodds.model.faces import Printed
from deckodds.model.filters import Measure
from deckodds.model.mana import ManaCost

_COUNTED = re.compile(
    r"(?:remove \w+|for each|number of|there are \w+|has an?|has no|or more) (\S+) counters?"
    r" (?:from ~|on ~|on it)"
)
_OWN_COUNT = re.compile(r"\bprepared\b|^impending|^~ enters tapped with \w+ stun")
"""These keep their state in the card's counters."""
_SPENT = re.compile(r"if ((?:\{[wubrg]\})+) was spent to cast")
_NOTED = {
    "kicker": re.compile(r"(?:~|it) was kicked(?! with| twice)"),
    "escape": re.compile(r"(?:~|it) escaped"),
    "bargain": re.compile(r"(?:~|it) was bargained"),
    "foretell": re.compile(r"~ was foretold"),
    "flashback": re.compile(r"~ was cast from a graveyard"),
    **{
        name: re.compile(rf"(?:~'s|its) {name} cost was paid")
        for name in ("surge", "evoke", "dash", "blitz")
    },
}


def best_parts(lines: list[Line], printed: Printed, types: frozenset[str]) -> list[Part]:
    text = "\n".join(each.words for line in lines for each in (line, *line.branches))
    for name, asking in _NOTED.items():
        if asking.search(text) and re.search(rf"^{name}\b", text, re.M):
            noting = _renamed(lines, partial(asking.sub, "~ is noted"))
            parts = _with_counters(noting, printed, types, name)
            if _notes(parts):
                return parts
    for spent in dict.fromkeys(_SPENT.findall(text)):
        asking = re.compile(rf"{re.escape(spent)} was spent to cast (?:it|~)")
        parts = parts_of_card(_renamed(lines, partial(asking.sub, "~ is noted")), printed, types)
        with suppress(UnreadError, InputError):
            parts = _with_ways_to_spend(parts, ManaCost.read(spent), printed)
            if _notes(parts):
                return parts
    return _with_counters(lines, printed, types, "")


def _with_ways_to_spend(parts: list[Part], spent: ManaCost, printed: Printed) -> list[Part]:
    """The parts, with a noted copy of each way to cast that spends this mana."""
    ways = [Way(costs=(ManaCost.read(printed.cost),))]
    ways += [e for e in effects_of(parts) if isinstance(e, Way) and e.cards is None]
    noted = [
        replace(way, costs=(_spending(way.costs[0], spent),), is_noted=True)
        for way in ways
        if len(way.costs) == 1 and isinstance(way.costs[0], ManaCost) and not way.keeps_cost
    ]
    return [*parts, Part((), "", tuple(noted))]


def _spending(cost: ManaCost, spent: ManaCost) -> ManaCost:
    generic = sum(int(symbol) for symbol in cost.symbols if symbol.isdigit())
    left = [symbol for symbol in cost.symbols if not symbol.isdigit()]
    for colour in spent.symbols:
        if payable := [symbol for symbol in left if colour in symbol.split("/")]:
            left.remove(payable[0])
        else:
            generic -= 1
    if generic < 0:
        raise UnreadError
    return ManaCost((*[str(generic)] * bool(generic), *left, *spent.symbols))


def _notes(parts: list[Part]) -> bool:
    """Whether the way is there and is asked after, with no drawback of it left unread."""
    effects = effects_of(parts)
    has_way = any(isinstance(effect, Way) and effect.is_noted for effect in effects)
    is_safe = not any(part.harm and "is noted" in part.words for part in parts)
    return has_way and is_safe and Measure.OTHER_COST in measures_in(effects)


def _renamed(lines: list[Line] | tuple[Line, ...], rename: Callable[[str], str]) -> list[Line]:
    return [
        Line(
            tuple(replace(sentence, words=rename(sentence.words)) for sentence in line.sentences),
            tuple(_renamed(line.branches, rename)),
        )
        for line in lines
    ]


def _with_counters(
    lines: list[Line], printed: Printed, types: frozenset[str], noted: str
) -> list[Part]:
    """The reading that keeps count, if it both gets counters and uses them; else the plain one."""
    rename = _renaming(" ".join(line.words for line in lines), printed.power)
    is_taken = any(LEVELLING.match(line.words) or _OWN_COUNT.search(line.words) for line in lines)
    if rename and not is_taken and not types & {"planeswalker", "saga", "instant", "sorcery"}:
        parts = parts_of_card(_renamed(lines, rename), printed, types, noted)
        if not _needs_exact_count(effects_of(parts)):
            parts = list(map(_always_counting, parts))
        effects = effects_of(parts)
        gets = any(isinstance(p, Counters) and not spends(p.number) for p in own_parts(effects))
        if gets and any(is_benefit(effect) and uses_counters(effect) for effect in effects):
            return parts
    return parts_of_card(lines, printed, types, noted)


def _needs_exact_count(effects: list[Effect]) -> bool:
    return any(isinstance(part, Move) and part.exact_value for part in own_parts(effects))


def _always_counting(part: Part) -> Part:
    """The part, with each "you may put a counter" always taken."""

    def taken(step: object) -> object:
        match step:
            case Either(((Counters() as counting,), ())):
                return counting
        return step

    return replace(part, effects=mapped(part.effects, taken))


def _renaming(words: str, power: str) -> Callable[[str], str] | None:
    counted = _COUNTED.search(words)
    if not counted and "~'s power" in words and re.fullmatch("[0-9]{1,3}", power):
        grown = f"the number of tally on ~ plus {power}"
        return lambda text: re.sub(r"\+1/\+1 counters?", "tally", text).replace("~'s power", grown)
    if counted and not counted[1].startswith("-"):
        kind = re.compile(rf"(?<!\S){re.escape(counted[1])} counters?|(?<=remove those )counters")
        return lambda sentence: kind.sub("tally", sentence)
    return None


def uses_counters(effect: Effect) -> bool:
    is_spent = any(isinstance(p, Counters) and spends(p.number) for p in own_parts(effect))
    return is_spent or Measure.COUNTERS in measures_in(effect)
