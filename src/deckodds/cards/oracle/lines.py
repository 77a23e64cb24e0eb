"""Reads each line of a card, and judges the lines that it cannot read."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from deckodds.cards.oracle import casting
from deckodds.cards.oracle.abilities import (
    ACTIVATED,
    TRIGGERED,
    Read,
    activated,
    moves_once,
    starting,
    triggered,
    without_bullet,
)
from deckodds.cards.oracle.hazards import Harm, effect_harm, standing_harm, trigger_harm, unquoted
from deckodds.cards.oracle.parser import Setting, parse
from deckodds.cards.oracle.phrases import UnreadError
from deckodds.cards.oracle.sagas import CHAPTER, saga
from deckodds.cards.oracle.spells import spell
from deckodds.cards.oracle.text import Line
from deckodds.cards.printed import PERMANENT_TYPES
from deckodds.model.effects import Ability, Effect, EntersTapped, ExtraCost
from deckodds.model.faces import Printed

_LATER_LEVEL = re.compile(r"level [0-9]|.*: level [0-9]+$|station\b")
_NOT_ACTIVE = re.compile(r"(?:max speed|solved|to solve|visit|prize|∞|companion) —")
_SIDES = re.compile(r"as ~ enters, choose \w+ or \w+")
_ENTERS_TAPPED = re.compile(r"(?:~|\bit) enters tapped|when ~ enters, tap it")
_COST_FIRST = re.compile(
    r"(discard [^;]*|(?:exile|shuffle|put|return) [^;]* from your hand[^;]*); (.*)"
)
_ON_CYCLING = "when you cycle ~, "
_SHORT_WORDS = re.compile(r"[a-z]+(?: [a-z0-9{}/]+){0,2}")


@dataclass(frozen=True, slots=True)
class Part:
    """A line, or all the lines of a spell's effect."""

    shown: tuple[str, ...]
    """As printed."""
    words: str
    """In the uniform wording of `text.py`."""
    effects: tuple[Effect, ...] = ()
    unread: tuple[str, ...] = ()
    changes_cost: bool = False
    harm: Harm = Harm.NONE
    """What its unread text may do to the card's other abilities."""
    drawbacks: tuple[str, ...] = ()
    """The unread text that does that harm."""


def parts_of_card(lines: list[Line], printed: Printed, types: frozenset[str]) -> list[Part]:
    setting = Setting(own_types=types, power=printed.power)
    lines = [piece for line in lines for piece in _pieces(line)]
    lines, cycling = _with_cycling_trigger(lines, setting, printed)
    return _parts(lines, setting, printed) + cycling


def _with_cycling_trigger(
    lines: list[Line], setting: Setting, printed: Printed
) -> tuple[list[Line], list[Part]]:
    """The trigger resolves first, so it and the cycling are one ability. The rest are lines."""
    cycling = [line for line in lines if re.match(r"[a-z ]*cycling[ —]", line.words)]
    triggers = [line for line in lines if line.words.startswith(_ON_CYCLING)]
    if len(cycling) == len(triggers) == 1 and not triggers[0].branches:
        spelled, trigger = casting.spelled_out(cycling[0], printed).sentences[0], triggers[0]
        cost, _, effect = spelled.words.partition(": ")
        first = trigger.sentences[0].words.removeprefix(_ON_CYCLING)
        both = Line((*starting(trigger, f"{cost}: {first}"), replace(spelled, words=effect)))
        with suppress(UnreadError):
            read = activated(both, setting)
            is_free = all(isinstance(e, Ability) and not e.conditions for e in read.effects)
            if effect and is_free and not read.unread and "~" not in first:
                part = Part((cycling[0].shown, trigger.shown), both.words, read.effects)
                return [line for line in lines if line not in (*cycling, trigger)], [part]
    return lines, []


def _parts(lines: list[Line], setting: Setting, printed: Printed) -> list[Part]:
    types = setting.own_types
    lines = [casting.spelled_out(line, printed) for line in lines]
    later = next(
        (at for at, line in enumerate(lines) if _LATER_LEVEL.match(line.words)), len(lines)
    )
    lines, inactive = lines[:later], [_unread(line) for line in lines[later:]]
    chapters = [line for line in lines if CHAPTER.match(line.words)]
    if chapters:
        others = [_line(line, setting, printed) for line in lines if line not in chapters]
        return [*_saga(chapters, setting), *others, *inactive]
    if types & PERMANENT_TYPES:
        return [_line(line, setting, printed) for line in lines] + inactive
    body = [line for line in lines if _is_spell_effect(line)]
    parts = [_line(line, setting, printed) for line in lines if line not in body]
    return _with_spell(body, parts, lines, setting, printed) + inactive


def _saga(chapters: list[Line], setting: Setting) -> list[Part]:
    shown = tuple(text for line in chapters for text in line.whole)
    words = ". ".join(line.words for line in chapters)
    with suppress(UnreadError):
        read = saga(chapters, setting)
        return [Part(shown, words, read.effects, read.unread)]
    return [Part(shown, words, unread=shown, harm=Harm.ITSELF, drawbacks=shown)]


def _pieces(line: Line) -> list[Line]:
    """A list of keywords, or a cost and an effect that share a line, as lines of their own."""
    first, *rest = line.sentences
    if rest and casting.ADDITIONAL.match(first.words) and "you may" not in first.words:
        return [Line((first,)), Line(tuple(rest), line.branches)]
    if paid := _COST_FIRST.fullmatch(first.words):
        cost = replace(first, words=f"as an additional cost to cast ~, {paid[1]}")
        return [Line((cost,)), Line((replace(first, words=paid[2]), *rest), line.branches)]
    words, shown = re.split("[,;] ", first.words), re.split("[,;] ", first.shown)
    is_list = not rest and len(words) == len(shown) and all(map(_SHORT_WORDS.fullmatch, words))
    if is_list and re.search(
        r"cycling|haste|delve|convoke|improvise|affinity|phasing|echo", first.words
    ):
        return [
            Line((replace(first, shown=a, words=b),)) for a, b in zip(shown, words, strict=True)
        ]
    return [line]


def _is_spell_effect(line: Line) -> bool:
    words = line.words
    return not (
        ACTIVATED.match(words)
        or re.match(
            r"when(?:ever)? (?:you cycle|you cast ~|you discard ~|an? [^,]*discard ~)", words
        )
        or (
            TRIGGERED.match(words)
            and re.search(r"~ (?:is in|from) your graveyard|~ is (?:exiled|suspended)", words)
        )
        or casting.CHANGES_COST.match(words)
        or casting.OPTIONAL_KEYWORD.match(words)
        or words in ("delve", "epic")
    )


def _with_spell(
    body: list[Line], parts: list[Part], lines: list[Line], setting: Setting, printed: Printed
) -> list[Part]:
    if not body:
        return parts
    extra = [e for part in parts for e in part.effects if isinstance(e, ExtraCost)]
    kickers = {line.shown: cost for line in lines if (cost := casting.kicker_of(line, setting))}
    kicker = next(iter(kickers.values()), ())
    shown = tuple(text for line in body for text in line.whole)
    words = ". ".join(line.words for line in body)
    if "X" in printed.cost.upper():
        setting = replace(setting, x=0)
    try:
        read = spell(body, setting, moved=any(moves_once(e.costs) for e in extra), kicker=kicker)
    except UnreadError:
        each = [part for line in body for part in (line, *line.branches)]
        drawbacks = tuple(line.shown for line in each if effect_harm(line.words) is Harm.YOURS)
        return [*parts, Part(shown, words, unread=shown, drawbacks=drawbacks)]
    if any(isinstance(e, Ability) and kicker and e.costs == kicker for e in read.effects):
        parts = [part for part in parts if part.shown[0] not in kickers]
    return [*parts, Part(shown, words, read.effects, read.unread)]


def _line(line: Line, setting: Setting, printed: Printed) -> Part:
    words = line.words
    if _NOT_ACTIVE.match(words):
        return _unread(line)
    for side in line.branches if _SIDES.fullmatch(words) else ():
        part = _line(Line(tuple(without_bullet(side))), setting, printed)
        if part.effects and not part.harm:
            others = tuple(other.shown for other in line.branches if other is not side)
            return _part(line, Read(part.effects, part.unread + others))
    if extra := casting.ADDITIONAL.fullmatch(words):
        with suppress(UnreadError):
            cost, whole = casting.additional_cost(extra[1], replace(setting, x=0))
            return _part(line, Read((cost,), () if whole else (line.shown,)), changes_cost=True)
    if ACTIVATED.match(words):
        with suppress(UnreadError):
            return _part(line, activated(line, setting))
        return _unread(line)
    with suppress(UnreadError):
        in_part = re.search("and cast .* from the top", words)
        return _part(line, Read(_traits(words, setting), tuple(line.whole) if in_part else ()))
    with suppress(UnreadError):
        return _part(line, Read((casting.cost_to_enter(words, setting),)))
    if TRIGGERED.match(words):
        with suppress(UnreadError):
            return _part(line, triggered(line, setting, printed))
    elif len(line.sentences) > 1:
        with suppress(UnreadError):
            each = [_traits(sentence.words, setting) for sentence in line.sentences]
            return _part(line, Read(sum(each, ())))
    return _judged(line)


def _traits(words: str, setting: Setting) -> tuple[Effect, ...]:
    traits = parse("trait", words, replace(setting, x=0) if "where x is" in words else setting)
    return traits if isinstance(traits, tuple) else (traits,)


def _part(line: Line, read: Read, *, changes_cost: bool = False) -> Part:
    return Part(tuple(line.whole), line.words, read.effects, read.unread, changes_cost)


def _unread(line: Line) -> Part:
    return _part(line, Read(unread=tuple(line.whole)))


def _judged(line: Line) -> Part:
    """A line that no rule reads, with the harm that it may do."""
    part = _unread(line)
    words = ". ".join(each.words for each in (line, *line.branches))
    if TRIGGERED.match(words):
        harm = trigger_harm(words)
    elif casting.CHANGES_COST.match(words):
        limits = casting.LIMITS_CASTING.search(words)
        part = replace(part, changes_cost=True, harm=Harm.YOURS if limits else Harm.NONE)
        takes_cards = limits and casting.ADDITIONAL.match(words)
        return replace(part, drawbacks=part.unread) if takes_cards else part
    else:
        harm = Harm.NONE if casting.OPTIONAL_KEYWORD.match(words) else standing_harm(words)
    about_itself = not TRIGGERED.match(words) or words.startswith("when ~ enters, tap it")
    if about_itself and _ENTERS_TAPPED.search(unquoted(words)) and "~" in words:
        part = replace(part, effects=(EntersTapped(),))
    return replace(part, harm=harm, drawbacks=part.unread if harm else ())
