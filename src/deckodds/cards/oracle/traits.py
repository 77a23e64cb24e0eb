"""Reads a line of standing text, with its "as long as"."""

import re
from contextlib import suppress
from dataclasses import replace

from deckodds.cards.notation.parts import measures_in, swapped
from deckodds.cards.oracle.clauses import without_options
from deckodds.cards.oracle.kinds import TYPES, narrowed
from deckodds.cards.oracle.parser import Setting, parse
from deckodds.cards.oracle.parts import Read
from deckodds.cards.oracle.permissions import permission
from deckodds.cards.oracle.phrases import PAID_X, Remark, UnreadError
from deckodds.cards.oracle.text import Line, packed
from deckodds.model import effects as fx
from deckodds.model.effects import Effect, Keyword, Way, Zone
from deckodds.model.faces import Printed
from deckodds.model.filters import Conditions, Filter, Is, Measure, of_type

Traits = tuple[Effect | Remark, ...]

_IF_FIRST = re.compile(r"(?:as long as|if) ([^.]+?), (.+)")
_IF_LAST = re.compile(r"([^.]+) (?:as long as|if) ([^.]+)")
_YOUR_TURN = "during your turn, "
_BURIED = "~ is in your graveyard"
_ABOUT_ITSELF = {Measure.COUNTERS, Measure.WITH_THIS, Measure.UNTAPPED, Measure.OTHERS}
_OF_A_MOMENT = {Measure.CAUSE, Measure.X, Measure.OTHER_COST, Measure.WAS_CAST, Measure.MOVED}
_OF_A_MOMENT |= {Measure.MANA_SPENT, Measure.COLOURS_SPENT, Measure.EVENT_SIZE}
_LANDS_FROM_TOP = Way(Zone.TOP, keeps_cost=True, cards=of_type("land"))


def standing(line: Line, setting: Setting, printed: Printed) -> Read:
    words, is_whole = without_options(line.words)
    has_x = "X" in printed.cost.upper() or "Multikicker" in printed.text or "where x is" in words
    setting = replace(setting, x=PAID_X if has_x else None)
    try:
        traits = _traits(packed(words), setting)
    except UnreadError:
        if len(line.sentences) == 1:
            raise
        traits = sum((_traits(packed(each.words), setting) for each in line.sentences), ())
    if measures_in([t for t in traits if isinstance(t, fx.Discount)]) & _OF_A_MOMENT:
        raise UnreadError
    effects = tuple(each for each in traits if not isinstance(each, Remark))
    if Remark.NOT_ITSELF in traits:
        others = tuple(_for_others(effect, setting) for effect in effects)
        effects, is_whole = others, is_whole and others == effects
    effects = swapped(effects, {_LANDS_FROM_TOP: Keyword.LANDS_FROM_TOP})
    return Read(effects, () if is_whole and Remark.IN_PART not in traits else tuple(line.whole))


def _traits(words: str, setting: Setting) -> Traits:
    with suppress(UnreadError):
        traits = parse("trait", words, setting)
        return traits if isinstance(traits, tuple) else (traits,)
    with suppress(UnreadError):
        return permission(words, setting)
    if words.startswith(_YOUR_TURN):  # nothing of yours acts on other turns
        gains = _traits(words.removeprefix(_YOUR_TURN), setting)
        if all(isinstance(each, fx.Gain | Remark) for each in gains):
            return gains
    if first := _IF_FIRST.fullmatch(words):
        condition, words = first.groups()
    elif last := _IF_LAST.fullmatch(words):
        words, condition = last.groups()
    else:
        raise UnreadError
    is_buried = condition.startswith(_BURIED)
    conditions = parse("condition", condition.removeprefix(f"{_BURIED} and "), setting)
    return tuple(
        each if isinstance(each, Remark) else only_while(each, conditions, is_buried=is_buried)
        for each in _traits(words, setting)
    )


def only_while(effect: Effect, conditions: Conditions, *, is_buried: bool = False) -> Effect:
    measures = measures_in(conditions)
    if measures & _OF_A_MOMENT or (is_buried and not isinstance(effect, fx.Gain)):
        raise UnreadError
    match effect:
        case fx.Gain() if not measures & _ABOUT_ITSELF:
            return replace(
                effect, conditions=effect.conditions + conditions, in_graveyard=is_buried
            )
        case Way() if not measures & _ABOUT_ITSELF:
            return replace(effect, conditions=effect.conditions + conditions)
        case fx.Ability() | fx.Grant() | fx.Discount() | fx.ExtraDraw():
            return replace(effect, conditions=effect.conditions + conditions)
    raise UnreadError


def _for_others(effect: Effect, setting: Setting) -> Effect:
    """The gift for "other" permanents: it leaves out a type that this one has."""
    if not isinstance(effect, fx.Gain | fx.Grant) or effect.cards is None:
        raise UnreadError
    if not _may_fit(effect.cards, setting.own_types):
        return effect
    named = {test.word for group in effect.cards for test in group if isinstance(test, Is)}
    spare = sorted(setting.own_types - TYPES - named, key=lambda word: (word != "legendary", word))
    if not spare:
        raise UnreadError
    return replace(effect, cards=narrowed(effect.cards, Is(spare[0], negated=True)))


def _may_fit(cards: Filter, types: frozenset[str]) -> bool:
    barred = TYPES - types - {"permanent", "commander"}
    return any(not any(Is(word) in group for word in barred) for group in cards)
