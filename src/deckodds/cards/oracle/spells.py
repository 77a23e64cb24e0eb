"""Reads what an instant or sorcery does as it resolves: one ability for each way to cast it."""

import re
from contextlib import suppress
from dataclasses import replace

from deckodds.cards.notation.parts import own_parts
from deckodds.cards.oracle.abilities import moves_once, starting
from deckodds.cards.oracle.clauses import costs_of
from deckodds.cards.oracle.parser import Setting
from deckodds.cards.oracle.parts import Read
from deckodds.cards.oracle.phrases import UnreadError
from deckodds.cards.oracle.script import Script, check_costs, script_of
from deckodds.cards.oracle.steps import Steps
from deckodds.cards.oracle.text import Line, Sentence
from deckodds.cards.oracle.worth import any_help
from deckodds.model.effects import Ability, Cost, Later, Move, Trigger, Zone

_CHOOSE = re.compile(
    r"choose (one|two|three|up to \w+|one or both|one or more|any number)(?: ?[—-]|\. .*)?"
    r"|spree|tiered|choose up to five \{p\} worth of modes\. .*"
)
_MODE = re.compile(r"(?:• |\+ ?|(?:\{p\})+ — )(?:((?:\{[^{}]+\})+) — )?(.*)")
_IN_EXILE = re.compile(r"exile ~ with \w+ time counters on it")


def spell(lines: list[Line], setting: Setting, extra: list[Cost]) -> Read:
    """The abilities of a spell's lines, one for each mode. `extra` is its additional cost."""
    modal = [line for line in lines if line.branches]
    if len(modal) > 1:
        raise UnreadError
    if modal:
        ways, unread = _modes(lines, modal[0], setting)
    else:
        start = Steps(moved=moves_once(tuple(extra)))
        script = _script([list(line.sentences) for line in lines], setting, start)
        ways, unread = [((), script)] if _is_way(script) else [], list(script.unread)
    if not ways:
        raise UnreadError
    for _, each in ways:
        check_costs(extra, each.steps, each.aimed)
    abilities = [Ability(Trigger.SPELL, each.steps, costs, each.conditions) for costs, each in ways]
    return Read(tuple(dict.fromkeys(abilities)), tuple(unread))


def escalated(read: Read, lines: list[Line], keyword: str, setting: Setting) -> Read:
    """The reading, with each mode again for each harmless other mode that can be paid for."""
    costs = costs_of(keyword.removeprefix("escalate").lstrip(" —"), setting)
    modal = next((line for line in lines if line.branches), None)
    if not modal or not moves_once(costs):
        raise UnreadError
    harmless = 0
    for mode in modal.branches:
        with suppress(UnreadError):
            harmless += _mode(lines, modal, mode, setting)[1].is_harmless
    more = tuple(
        replace(mode, costs=mode.costs + costs * others)
        for mode in read.effects
        if isinstance(mode, Ability)
        for others in range(1, harmless)
    )
    return replace(read, effects=read.effects + more)


def debt(line: Line, setting: Setting) -> Read:
    """What a spell's last line makes you owe in your next upkeep, whatever the rest of it does."""
    with suppress(UnreadError):
        script = script_of([line.sentences], setting)
        moments = [step.when if isinstance(step, Later) else None for step in script.steps]
        is_owed = moments == [Trigger.UPKEEP] and not any_help(script.steps)
        if is_owed and not (script.unread or script.conditions or line.branches):
            return Read((Ability(Trigger.SPELL, script.steps),))
    return Read()


def _is_way(script: Script) -> bool:
    """Whether a script is worth an ability: it helps, or is known to do no harm."""
    return any_help(script.steps) or script.is_known


def _script(paragraphs: list[list[Sentence]], setting: Setting, start: Steps) -> Script:
    timed = [s for each in paragraphs for s in each if _IN_EXILE.fullmatch(s.words)]
    kept = [[replace(s, words="exile ~") if s in timed else s for s in each] for each in paragraphs]
    script = script_of(kept, setting, start)
    inner = [s for s in script.steps if not (isinstance(s, Move) and s.origin is Zone.THIS)]
    if script.once_a_turn or Zone.THIS in own_parts(inner):
        raise UnreadError
    return replace(script, unread=script.unread + tuple(each.shown for each in timed))


def _modes(
    lines: list[Line], modal: Line, setting: Setting
) -> tuple[list[tuple[tuple[Cost, ...], Script]], list[str]]:
    choose = _CHOOSE.fullmatch(modal.words)
    if not choose:
        raise UnreadError
    ways: list[tuple[tuple[Cost, ...], Script]] = []
    unread, harmless = [], 0
    for mode in modal.branches:
        try:
            costs, script = _mode(lines, modal, mode, setting)
        except UnreadError:
            unread.append(mode.shown)
            continue
        harmless += script.is_harmless
        is_way = _is_way(script)
        ways += [(costs, script)] * is_way
        unread += script.unread if is_way and script.steps else [mode.shown]
    # One mode stands for several only if the others that must be chosen can do no harm.
    needed = {"two": 2, "three": 3}.get(choose[1], 0)
    if harmless < needed and not (harmless and "same mode more than once" in modal.words):
        raise UnreadError
    if modal.words.rstrip(" —-") != "choose one":
        unread.insert(0, modal.shown)
    return ways, unread


def _mode(
    lines: list[Line], modal: Line, mode: Line, setting: Setting
) -> tuple[tuple[Cost, ...], Script]:
    found = _MODE.fullmatch(mode.sentences[0].words)
    if not found:
        raise UnreadError
    paragraphs = [
        starting(mode, found[2]) if line is modal else list(line.sentences) for line in lines
    ]
    script = _script(paragraphs, setting, Steps())
    costs = costs_of(found[1], setting) if found[1] else ()
    return costs, script
