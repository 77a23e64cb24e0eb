"""Reads what an instant or sorcery does as it resolves: one ability for each way to cast it."""

import re
from contextlib import suppress
from dataclasses import replace

from deckodds.cards.oracle.abilities import Read, starting
from deckodds.cards.oracle.clauses import costs_of
from deckodds.cards.oracle.parser import Setting
from deckodds.cards.oracle.phrases import UnreadError
from deckodds.cards.oracle.script import Script, script_of
from deckodds.cards.oracle.text import Line, Sentence
from deckodds.cards.oracle.worth import any_help, is_worth_reading
from deckodds.model.effects import Ability, Cost, Trigger
from deckodds.model.filters import Condition, Measure, of_type

_CHOOSE = re.compile(
    r"choose (one|two|three|up to \w+|one or both|one or more|any number)(?: ?[—-]|\. .*)?"
    r"|spree|tiered|choose up to five \{p\} worth of modes\. .*"
)
_MODE = re.compile(r"(?:• |\+ ?|(?:\{p\})+ — )(?:((?:\{[^{}]+\})+) — )?(.*)")
_PUTS_ITSELF_AWAY = re.compile(
    r"exile ~(?: with \w+ time counters on it)?|shuffle ~ into your library"
    r"|put ~ on the bottom of your library"
)
_MILLS = re.compile(r"target player mills (?!x )\w+ cards?")
_LEGEND = Condition(
    Measure.CONTROLLED, of_type("legendary", "creature") + of_type("legendary", "planeswalker")
)


def spell(lines: list[Line], setting: Setting, *, moved: bool, kicker: tuple[Cost, ...]) -> Read:
    """`moved` is whether an additional cost moves cards."""
    modal = [line for line in lines if line.branches]
    if len(modal) > 1:
        raise UnreadError
    ways, unread = _modes(lines, modal[0], setting) if modal else ([], [])
    if not modal:
        base, aside = _script([list(line.sentences) for line in lines], setting, moved=moved)
        ways, unread = [((), base)], [*base.unread, *aside]
        with suppress(UnreadError):
            paragraphs = [list(line.sentences) for line in lines]
            kicked, _ = _script(paragraphs, setting, moved=moved, kicked=True)
            if kicker and kicked.steps != base.steps and any_help(kicked.steps):
                ways, unread = [*ways, (kicker, kicked)], [*kicked.unread, *aside]
        if len(ways) == 1 and (milling := _milling_yourself(lines, base, setting)):
            ways, unread = [((), milling), *ways], aside
    if not any(is_worth_reading(script.steps, setting.x) for _, script in ways):
        raise UnreadError
    legend = (_LEGEND,) if "legendary" in setting.own_types else ()
    abilities = [
        Ability(Trigger.SPELL, script.steps, costs, script.conditions + legend)
        for costs, script in ways
    ]
    return Read(tuple(abilities), tuple(unread))


def _milling_yourself(lines: list[Line], base: Script, setting: Setting) -> Script | None:
    """The other way to cast a spell whose only unread sentence mills a player of your choice."""
    mills = [s for line in lines for s in line.sentences if _MILLS.fullmatch(s.words)]
    if len(mills) != 1 or base.unread != (mills[0].shown,):
        return None
    own = replace(mills[0], words=mills[0].words.replace("target player mills", "mill"))
    paragraphs = [[own if s in mills else s for s in line.sentences] for line in lines]
    if sum(line.words.count("target player") for line in lines) > 1:
        return None
    with suppress(UnreadError):
        script, _ = _script(paragraphs, setting, moved=False)
        return None if script.unread else script
    return None


def _script(
    paragraphs: list[list[Sentence]], setting: Setting, *, moved: bool, kicked: bool = False
) -> tuple[Script, list[str]]:
    """Where the spell itself ends up is left out."""
    aside = [s for each in paragraphs for s in each if _PUTS_ITSELF_AWAY.fullmatch(s.words)]
    kept = [[sentence for sentence in each if sentence not in aside] for each in paragraphs]
    script = script_of(kept, setting, moved=moved, kicked=kicked)
    if script.once_a_turn or any(
        "~" in s.words
        and re.search(r"(?:return|put|untap|sacrifice|exile) ~", s.words)
        and s.shown not in script.unread
        for each in kept
        for s in each
    ):
        raise UnreadError
    return script, [sentence.shown for sentence in aside]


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
        harmless += not script.conditions and (any_help(script.steps) or not script.steps)
        is_way = is_worth_reading(script.steps, setting.x)
        ways += [(costs, script)] * is_way
        unread += script.unread if is_way else [mode.shown]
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
    script, aside = _script(paragraphs, setting, moved=False)
    costs = costs_of(found[1], setting) if found[1] else ()
    return costs, replace(script, unread=(*script.unread, *aside))
