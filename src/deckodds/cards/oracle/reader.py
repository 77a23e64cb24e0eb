"""Reads one face of a card, and takes back the benefits that its unread text puts in doubt."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from deckodds.cards.notation.parts import swapped
from deckodds.cards.oracle import cast_costs
from deckodds.cards.oracle.combinations import with_cost_modes, with_crew, with_sooner_suspend
from deckodds.cards.oracle.custom_text import doubting, without_brackets
from deckodds.cards.oracle.dependencies import without_idle, without_unsettled
from deckodds.cards.oracle.hazards import Harm, trigger_harm
from deckodds.cards.oracle.lesser_readings import with_leaving, with_lesser_listed
from deckodds.cards.oracle.paraphrases import restated
from deckodds.cards.oracle.parts import Part, dropping, effects_of
from deckodds.cards.oracle.phrases import ITSELF, NOT_ITSELF
from deckodds.cards.oracle.text import lines_of
from deckodds.cards.oracle.variants import best_parts
from deckodds.cards.oracle.worth import is_benefit
from deckodds.cards.printed import PERMANENT_TYPES, Typed
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Effect, Trigger, Zone
from deckodds.model.faces import Printed

LONGEST = 2500
"""Characters, far more than a card has room for."""

_ON_LEAVING = ("when ~ dies", "when ~ leaves", "when enchanted creature dies")
_MOST_COMMAS = 40
"""In a line. Each is tried as the end of a phrase."""


class TextReading(NamedTuple):
    """The fields mean what they do on `Reading`."""

    effects: tuple[Effect, ...] = ()
    unread: tuple[str, ...] = ()
    unread_costs: tuple[str, ...] = ()
    unread_drawbacks: tuple[str, ...] = ()


def read_text(printed: Printed, types: frozenset[str]) -> TextReading:
    """The reading of one face, whose type line has the folded words `types`.

    The mana of basic land types and a planeswalker's starting loyalty are left to the caller.
    """
    if len(printed.text) > LONGEST:
        return _unread(printed)
    return _read(printed, types)


def _unread(printed: Printed) -> TextReading:
    whole = (printed.text.strip(),)
    return TextReading(unread=whole, unread_drawbacks=whole)


@lru_cache(maxsize=2048)
def _read(printed: Printed, types: frozenset[str]) -> TextReading:
    text = without_brackets(printed.text) if isinstance(printed, Typed) else printed.text
    lines = lines_of(text, printed.name, legendary="legendary" in types)
    if any(line.words.count(",") > _MOST_COMMAS for line in lines):
        return _unread(printed)
    lines = restated(lines, printed)
    parts = best_parts(lines, printed, types)
    if types & PERMANENT_TYPES:
        parts = with_leaving(parts, printed)
    if isinstance(printed, Typed):
        parts = doubting(parts, printed.name)
    parts = _without_voided(without_unsettled(parts, printed), printed)
    if "creature" not in types:
        parts = with_crew(parts, printed.name)
    parts = without_idle(parts, is_creature="creature" in types)
    parts = with_lesser_listed(with_sooner_suspend(parts))
    if not types & PERMANENT_TYPES:
        parts = with_cost_modes(parts)
    names = {each: replace(each, name=printed.name) for each in (ITSELF, NOT_ITSELF)}
    return TextReading(
        swapped((*cast_costs.unwritten_limits(types), *effects_of(parts)), names),
        _once(text for part in parts for text in part.unread),
        _once(text for part in parts for text in _unread_costs(part, printed)),
        _once(text for part in parts for text in part.drawbacks),
    )


def _unread_costs(part: Part, printed: Printed) -> Iterable[str]:
    if part.changes_cost:
        return part.unread if cast_costs.is_easier_or_harder(part.words, printed) else ()
    return cast_costs.limits_in_effect(part.unread, printed)


def _once(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))


def _without_voided(parts: list[Part], printed: Printed) -> list[Part]:
    """Drops the benefits that the card's worst unread text could take away."""
    harm = max((_harm(part) for part in parts), default=Harm.NONE)
    if printed.loyalty == "X" and "{X}" not in printed.cost:
        harm = max(harm, Harm.ITSELF)
    cycling_hurts = any(
        part.unread and part.words.startswith("when you cycle") and trigger_harm(part.words)
        for part in parts
    )

    def is_void(effect: Effect) -> bool:
        trigger = effect.trigger if isinstance(effect, Ability) else None
        if trigger is Trigger.FROM_HAND:
            return cycling_hurts
        match effect:
            case Ability(Trigger.SPELL, (fx.Later(),)) if not is_benefit(effect):
                return False  # a debt
            case fx.Discount(spells=None) | fx.Way(Zone.HAND, cards=None) | fx.Dredge():
                return False
            case fx.Gain(lost=(_, *_)):
                return False  # the price of a way to cast it
        at_once = trigger in (Trigger.SPELL, Trigger.CAST, Trigger.ENTERS)
        is_gain = is_benefit(effect) or trigger is Trigger.SPELL
        return harm >= (Harm.YOURS if at_once else Harm.ITSELF) and is_gain

    return [dropping(part, list(filter(is_void, part.effects))) for part in parts]


def _harm(part: Part) -> Harm:
    if part.unread and re.match(r"enchant (?!player|opponent)", part.words):
        return Harm.YOURS
    if part.words.startswith(_ON_LEAVING) and part.harm is Harm.ITSELF:
        return Harm.NONE  # it has left already
    return part.harm
