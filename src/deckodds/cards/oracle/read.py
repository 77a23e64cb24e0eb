"""Reads one face of a card, and takes back the benefits that its unread text puts in doubt."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from deckodds.cards.notation.parts import parts_of
from deckodds.cards.oracle import casting
from deckodds.cards.oracle.counters import with_counters
from deckodds.cards.oracle.hazards import Harm, trigger_harm
from deckodds.cards.oracle.leaving import with_leaving
from deckodds.cards.oracle.lines import Part, parts_of_card
from deckodds.cards.oracle.partly import with_lesser_listed
from deckodds.cards.oracle.restating import restated
from deckodds.cards.oracle.text import lines_of
from deckodds.cards.oracle.typed import doubting, without_brackets
from deckodds.cards.oracle.worth import is_benefit
from deckodds.cards.printed import PERMANENT_TYPES, Typed
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Effect, Keyword, Trigger, Zone
from deckodds.model.faces import Printed
from deckodds.model.filters import Is

LONGEST = 2500
"""Characters, far more than a card has room for."""

_MOST_COMMAS = 40
"""In a line. Each is tried as the end of a phrase."""

_ON_LEAVING = re.compile(r"when ~ (?:dies|leaves)|when(?:ever)? you sacrifice ~")

_FOR_YOUR_OWN = re.compile(r"enchant \w+ you control|enchanted \w+ (?:gets \+\w+/\+|has \"\{)")
"""Any other Aura may be meant for an opponent's permanent, and so needs none of yours."""


class TextReading(NamedTuple):
    """The fields mean what they do on `Reading`."""

    effects: tuple[Effect, ...] = ()
    unread: tuple[str, ...] = ()
    unread_costs: tuple[str, ...] = ()
    unread_drawbacks: tuple[str, ...] = ()


def read_text(printed: Printed, types: frozenset[str]) -> TextReading:
    """`types` are the folded words of the type line.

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
    parts = with_counters(lines, printed, types) or parts_of_card(lines, printed, types)
    if types & PERMANENT_TYPES:
        parts = with_leaving(parts, printed)
    if isinstance(printed, Typed):
        parts = doubting(parts, printed.name)
    parts = _without_idle(_without_voided(_without_unsettled(parts), printed))
    parts = with_lesser_listed(parts)
    limits = casting.unwritten_limits(types)
    return TextReading(
        tuple(_effects(parts)),
        limits + _once(text for part in parts for text in part.unread),
        limits + _once(text for part in parts for text in _unread_costs(part, printed)),
        _once(text for part in parts for text in part.drawbacks),
    )


def _unread_costs(part: Part, printed: Printed) -> Iterable[str]:
    if part.changes_cost:
        return part.unread if casting.is_easier_or_harder(part.words, printed) else ()
    return casting.limits_in_effect(part.unread, printed)


def _once(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))


def _effects(parts: list[Part]) -> list[Effect]:
    return [effect for part in parts for effect in part.effects]


def _dropping(part: Part, dropped: list[Effect]) -> Part:
    if not dropped:
        return part
    kept = tuple(effect for effect in part.effects if effect not in dropped)
    return replace(part, effects=kept, unread=part.shown)


def _without_unsettled(parts: list[Part]) -> list[Part]:
    """ "The chosen color" and "the chosen type" need a choice that was understood."""
    missing: list[object] = []
    if not any(isinstance(effect, fx.ChooseColour) for effect in _effects(parts)):
        missing.append(fx.Palette.CHOSEN)
    if not any("choose a creature type" in p.words and (p.effects or not p.unread) for p in parts):
        missing.append(Is("chosen"))
    return [
        _dropping(part, [e for e in part.effects if any(x in missing for x in parts_of(e))])
        if re.search("chosen|exiled|that type", part.words)
        else part
        for part in parts
    ]


def _without_voided(parts: list[Part], printed: Printed) -> list[Part]:
    """Drops the benefits that the card's worst unread text could take away."""
    leaves = any(
        isinstance(part, fx.Move) and part.origin is Zone.THIS
        for effect in _effects(parts)
        if isinstance(effect, Ability) and effect.trigger is not Trigger.FROM_HAND
        for part in parts_of(effect)
    )
    parts = [
        replace(part, harm=Harm.NONE, drawbacks=())
        if _ON_LEAVING.match(part.words) and not leaves
        else part
        for part in parts
    ]
    harm = max((_harm(part, printed) for part in parts), default=Harm.NONE)
    if printed.loyalty == "X":
        harm = max(harm, Harm.ITSELF)
    cycling_hurts = any(
        part.unread
        and part.words.startswith("when you cycle")
        and trigger_harm(part.words.replace(" you cycle", "", 1))  # else it `never_happens`
        for part in parts
    )

    def is_void(effect: Effect) -> bool:
        trigger = effect.trigger if isinstance(effect, Ability) else None
        if trigger is Trigger.FROM_HAND:
            return cycling_hurts
        if isinstance(effect, fx.Discount) and effect.spells is None:
            return False
        at_once = trigger in (Trigger.SPELL, Trigger.CAST, Trigger.ENTERS)
        return harm >= (Harm.YOURS if at_once else Harm.ITSELF) and is_benefit(effect)

    return [_dropping(part, list(filter(is_void, part.effects))) for part in parts]


def _harm(part: Part, printed: Printed) -> Harm:
    if part.words.startswith("suspend") and not printed.cost:
        return Harm.YOURS
    if part.unread and re.match(r"enchant (?!player|opponent)", part.words):
        return Harm.YOURS
    if printed.toughness == "0" and re.search(r"enters with x ", part.words):
        return Harm.ITSELF
    return part.harm


def _without_idle(parts: list[Part]) -> list[Part]:
    """Traits that only serve other effects are not claimed where there are none."""
    effects = _effects(parts)
    inside = list(parts_of(effects))
    idle: list[Effect] = [] if fx.Tap() in inside else [Keyword.HASTE]
    if fx.Palette.CHOSEN not in inside:
        idle += [effect for effect in effects if isinstance(effect, fx.ChooseColour)]
    benefits = list(filter(is_benefit, effects))
    in_play = any(getattr(effect, "trigger", None) != Trigger.FROM_HAND for effect in benefits)
    if not in_play and not any(_FOR_YOUR_OWN.match(part.words) for part in parts):
        idle += [effect for effect in effects if isinstance(effect, fx.Enchant)]
    abilities = [effect for effect in effects if isinstance(effect, Ability)]
    if not any(isinstance(part, fx.Counters) and part.number < 0 for part in parts_of(benefits)):
        idle += [ability for ability in abilities if not ability.steps]
    if fx.Tap() not in inside:
        idle += [ability for ability in abilities if ability.steps == (fx.Untap(),)]
    return [_dropping(part, [e for e in part.effects if e in idle]) for part in parts]
