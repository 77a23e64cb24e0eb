"""Reads each line of a card, and judges the lines that it cannot read."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from deckodds.cards.notation.parts import own_parts
from deckodds.cards.oracle import cast_costs
from deckodds.cards.oracle.abilities import ACTIVATED, activated, starting, without_bullet
from deckodds.cards.oracle.hazards import (
    Harm,
    costs_life,
    effect_harm,
    is_on_attacking,
    never_happens,
    standing_harm,
    trigger_harm,
    unquoted,
)
from deckodds.cards.oracle.keywords import IS_KEYWORD, keyword
from deckodds.cards.oracle.levels import LEVELLING, levelled
from deckodds.cards.oracle.parser import Setting
from deckodds.cards.oracle.parts import Part, Read, part_of, unread_part
from deckodds.cards.oracle.phrases import PAID_X, Granted, UnreadError
from deckodds.cards.oracle.sagas import CHAPTER, saga
from deckodds.cards.oracle.spells import debt, escalated, spell
from deckodds.cards.oracle.text import Line, Sentence
from deckodds.cards.oracle.traits import standing
from deckodds.cards.oracle.triggers import OPENING, TRIGGERED, opening, triggered
from deckodds.cards.printed import PERMANENT_TYPES
from deckodds.model.effects import (
    Ability,
    Counters,
    Effect,
    EntersTapped,
    ExtraCost,
    Keyword,
    Requires,
    Trigger,
)
from deckodds.model.faces import Printed
from deckodds.model.filters import Measure

_NOT_ACTIVE = re.compile(r"(?:max speed|solved|to solve|visit|prize|∞|companion) —")
_SIDES = re.compile(r"as ~ enters, choose \w+ or \w+")
_ENTERS_TAPPED = re.compile(r"(?:~|\bit) enters tapped|when ~ enters, tap it")
_COST_FIRST = re.compile(
    r"(discard [^;]*|(?:exile|shuffle|put|return) [^;]* from your hand[^;]*); (.*)"
)
_ON_CYCLING = "when you cycle ~, "
_SHORT_WORDS = re.compile(r"[a-z-]+(?: [a-z0-9{}/]+){0,2}|protection from [a-z ]+")
_IN_A_LIST = re.compile("cycling|affinity|phasing")
_CANNOT_ATTACK = re.compile(r"(?:^|, |and )(?:~|it) (?:can't attack|isn't a creature)|^decayed")


def parts_of_card(
    lines: list[Line], printed: Printed, types: frozenset[str], noted: str = ""
) -> list[Part]:
    setting = Setting(own_types=types, power=printed.power, noted=noted, granting=_granted)
    lines = [piece for line in lines for piece in _pieces(line)]
    lines, cycling = _with_cycling_trigger(lines, setting, printed)
    return _parts(lines, setting, printed) + cycling


def _with_cycling_trigger(
    lines: list[Line], setting: Setting, printed: Printed
) -> tuple[list[Line], list[Part]]:
    """The other lines, and one part for cycling and its trigger, which resolves first."""
    cycling = [line for line in lines if re.match(r"[a-z ]*cycling[ —]", line.words)]
    triggers = [line for line in lines if line.words.startswith(_ON_CYCLING)]
    if len(cycling) == len(triggers) == 1 and not triggers[0].branches:
        spelled, trigger = cast_costs.spelled_out(cycling[0], printed).sentences[0], triggers[0]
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
    lines = [cast_costs.spelled_out(line, printed) for line in lines]
    later = next((at for at, line in enumerate(lines) if LEVELLING.match(line.words)), len(lines))
    inactive = levelled(lines[later:], setting, partial(_line, setting=setting, printed=printed))
    lines = lines[:later]
    chapters = [line for line in lines if CHAPTER.match(line.words)]
    if chapters:
        others = [_line(line, setting, printed) for line in lines if line not in chapters]
        return [*_saga(chapters, setting), *others, *inactive]
    if types & PERMANENT_TYPES:
        return [_line(line, setting, printed) for line in lines] + inactive
    body = [line for line in lines if _is_spell_effect(line)]
    parts = [_line(line, setting, printed) for line in lines if line not in body]
    return _with_targets(_with_spell(body, parts, setting, printed)) + inactive


def _with_targets(parts: list[Part]) -> list[Part]:
    """The parts, with a cascading spell's need for targets as a limit on casting it."""
    on_casting = [p for p in parts if any(_trigger(e) is Trigger.CAST for e in p.effects)]
    if not on_casting or parts[-1] in on_casting or "target" not in parts[-1].words:
        return parts
    modes = [e for e in parts[-1].effects if isinstance(e, Ability)]
    if not modes:
        return [replace(p, effects=(), unread=p.shown) if p in on_casting else p for p in parts]
    needed = min((mode.conditions for mode in modes), key=len)
    return [*parts, Part((), "", (Requires(needed),))] if needed else parts


def _trigger(effect: Effect) -> Trigger | None:
    return effect.trigger if isinstance(effect, Ability) else None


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
    if rest and cast_costs.ADDITIONAL.match(first.words) and "you may" not in first.words:
        return [Line((first,)), Line(tuple(rest), line.branches)]
    if paid := _COST_FIRST.fullmatch(first.words):
        cost = replace(first, words=f"as an additional cost to cast ~, {paid[1]}")
        return [Line((cost,)), Line((replace(first, words=paid[2]), *rest), line.branches)]
    words, shown = re.split("[,;] ", first.words), re.split("[,;] ", first.shown)
    is_list = not rest and len(words) == len(shown) and all(map(_SHORT_WORDS.fullmatch, words))
    if is_list and any(IS_KEYWORD.match(word) or _IN_A_LIST.search(word) for word in words):
        return [
            Line((replace(first, shown=a, words=b),)) for a, b in zip(shown, words, strict=True)
        ]
    return [line]


def _is_spell_effect(line: Line) -> bool:
    words = line.words
    return not (
        (ACTIVATED.match(words) and not words.startswith("until"))
        or re.match(
            r"when(?:ever)? (?:you cycle|you cast ~|you discard ~|an? [^,]*discard ~)", words
        )
        or (
            TRIGGERED.match(words)
            and re.search(r"~ (?:is in|from) your graveyard|~ is (?:exiled|suspended)", words)
        )
        or words.startswith(("if ~ would be put into", "you may cast ~ from"))
        or cast_costs.CHANGES_COST.match(words)
        or cast_costs.OPTIONAL_KEYWORD.match(words)
        or IS_KEYWORD.match(words)
        or words in ("epic", "rebound")
    )


def _with_spell(
    body: list[Line], parts: list[Part], setting: Setting, printed: Printed
) -> list[Part]:
    if not body:
        return parts
    extra = [e for part in parts for e in part.effects if isinstance(e, ExtraCost)]
    shown = tuple(text for line in body for text in line.whole)
    words = ". ".join(line.words for line in body)
    if "X" in printed.cost.upper() or PAID_X in own_parts(extra):
        setting = replace(setting, x=PAID_X)
    escalating = [part for part in parts if part.words.startswith("escalate")]
    try:
        read = spell(body, setting, [cost for each in extra for cost in each.costs])
        for part in escalating:
            with suppress(UnreadError):
                read = escalated(read, body, part.words, setting)
    except UnreadError:
        each = [part for line in body for part in (line, *line.branches)]
        read = debt(body[-1], setting)
        owed = body[-1].shown if read.effects else ""
        drawbacks = tuple(
            line.shown
            for line in each
            if effect_harm(line.words) is Harm.YOURS and line.shown != owed
        )
        unread = tuple(text for text in shown if text != owed)
        return [*parts, Part(shown, words, read.effects, unread, drawbacks=drawbacks)]
    return [*parts, Part(shown, words, read.effects, read.unread)]


def _line(line: Line, setting: Setting, printed: Printed) -> Part:
    words = line.words
    if _NOT_ACTIVE.match(words):
        return unread_part(line)
    for side in line.branches if _SIDES.fullmatch(words) else ():
        part = _line(Line(tuple(without_bullet(side))), setting, printed)
        if part.effects and not part.harm:
            others = tuple(other.shown for other in line.branches if other is not side)
            return part_of(line, Read(part.effects, part.unread + others))
    if extra := cast_costs.ADDITIONAL.fullmatch(words):
        with suppress(UnreadError):
            costs, whole = cast_costs.additional_costs(extra[1], replace(setting, x=PAID_X))
            unread = () if whole and len(costs) == 1 else (line.shown,)
            part = part_of(line, Read((costs[0],), unread), changes_cost=True)
            return replace(part, choices=tuple(costs) if whole else ())
    if ACTIVATED.match(words):
        with suppress(UnreadError):
            return part_of(line, activated(line, setting))
        return unread_part(line)
    with suppress(UnreadError):
        if IS_KEYWORD.match(words):
            return part_of(line, keyword(line, setting, printed))
        if OPENING.match(words):
            return part_of(line, opening(line, setting))
        return part_of(line, standing(line, setting, printed))
    with suppress(UnreadError):
        if TRIGGERED.match(words):
            return part_of(line, triggered(line, setting, printed))
        return part_of(line, Read((cast_costs.cost_to_enter(words, setting),)))
    return _judged(line)


@lru_cache(maxsize=1024)
def _granted(words: str) -> Granted:
    """The effects of a quoted ability that a token, a host or an emblem has."""
    words = re.sub(r"(?<= )'(.+)'$", r'"\1"', words)
    sentences = re.split(r'\. (?=(?:[^"]*"[^"]*")*[^"]*$)', words)
    line = Line(tuple(Sentence(each, each) for each in sentences))
    part = _line(line, Setting(granting=_granted), Printed("", "", ""))
    counts = any(isinstance(p, Counters) or p is Measure.COUNTERS for p in own_parts(part.effects))
    if part.harm or counts:
        raise UnreadError
    # What a token of its own making does in combat is listed by `lesser_readings.py`.
    return Granted(part.effects, all(text.startswith('"') for text in part.unread))


def _judged(line: Line) -> Part:
    """A line that no rule reads, with the harm that it may do."""
    part = unread_part(line)
    words = ". ".join(each.words for each in (line, *line.branches))
    if TRIGGERED.match(words):
        harm = (
            Harm.NONE
            if never_happens(words) and not is_on_attacking(words)
            else trigger_harm(words)
        )
        if is_on_attacking(words):  # nobody has to attack
            is_own = "~" in words.partition(", ")[0]
            if is_own or not harm:
                hurts = harm or costs_life(words)
                return replace(part, effects=(Keyword.DEFENDER,) * bool(hurts))
    elif cast_costs.CHANGES_COST.match(words):
        limits = cast_costs.LIMITS_CASTING.search(words)
        part = replace(part, changes_cost=True, harm=Harm.YOURS if limits else Harm.NONE)
        takes_cards = limits and cast_costs.ADDITIONAL.match(words)
        return replace(part, drawbacks=part.unread) if takes_cards else part
    else:
        harm = Harm.NONE if cast_costs.OPTIONAL_KEYWORD.match(words) else standing_harm(words)
    about_itself = not TRIGGERED.match(words) or words.startswith("when ~ enters, tap it")
    if about_itself and _ENTERS_TAPPED.search(unquoted(words)) and "~" in words:
        part = replace(part, effects=(EntersTapped(),))
    if _CANNOT_ATTACK.search(unquoted(words)):
        part = replace(part, effects=(Keyword.DEFENDER,))
    return replace(part, harm=harm, drawbacks=part.unread if harm else ())
