"""Folds a trigger that the model lacks into the card's own abilities that set it off."""

import re
from dataclasses import replace

from deckodds.cards.oracle.text import Line
from deckodds.model.faces import Printed

_EQUIP = re.compile(r"equip ((?:\{[^{}]+\})+)")
_SHRINKS = re.compile(r"equipped creature gets \+[0-9]/-([1-9])")
_WHEN_IT_DIES = re.compile(r"whenever equipped creature dies, ([^.]*)")
_ON_TAPPING = re.compile(r"whenever ~ becomes tapped, (.*)")
_MONSTROSITY = re.compile(r"([^:]*): (?:monstrosity x|if there are no \+1/\+1 counters on ~, .*)")
_ON_MONSTROUS = re.compile(r"when ~ becomes monstrous, (.*)")
_ORDINALS = {"third": 3, "fourth": 4, "fifth": 5, "seventh": 7, "tenth": 10, "twelfth": 12}
_ON_COUNTERS = re.compile(
    r"when(?:ever)? (?:there are (?P<enough>\w+ or more)|~ has (?P<none>no)|one or more"
    rf"|the (?P<nth>{'|'.join(_ORDINALS)})) (?P<kind>\S+) counters?"
    r"(?: is put| are put)? on (?:~|it), (?P<then>.*?)(?:\. if you do, you gain \w+ life)?"
)


def saying(line: Line, words: str) -> Line:
    """The line with other words. If any sentence of them is unread, the whole line is shown."""
    first = replace(line.sentences[0], shown=line.shown)
    return Line(tuple(replace(first, words=part) for part in words.split(". ")), line.branches)


def folded(lines: list[Line], printed: Printed) -> list[Line]:
    lines = _with_monstrosity(_with_tapping(lines, printed))
    return _with_counting(_with_deadly_equipment(lines))


def _first(pattern: re.Pattern[str], lines: list[Line]) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(line.words) for line in lines)), None)


def _added(lines: list[Line], trigger: Line, causes: list[Line], words: str) -> list[Line]:
    """The lines without the trigger, whose words now end each of its causes."""
    more = tuple(replace(each, is_apart=True) for each in saying(trigger, words).sentences)
    return [
        replace(line, sentences=line.sentences + more) if line in causes else line
        for line in lines
        if line is not trigger
    ]


def _with_deadly_equipment(lines: list[Line]) -> list[Line]:
    """The lines, with equipping a creature that dies of it written as a sacrifice."""
    equip, shrinks = _first(_EQUIP, lines), _first(_SHRINKS, lines)
    if not equip or not shrinks:
        return lines
    cost = f"{equip[1]}, sacrifice a creature with toughness {shrinks[1]}"
    return [
        saying(line, f"{cost}: {dies[1]}")
        if (dies := _WHEN_IT_DIES.fullmatch(line.words))
        else line
        for line in lines
    ]


def _with_monstrosity(lines: list[Line]) -> list[Line]:
    """The lines, with monstrosity and its trigger as one ability, marked by a counter."""
    ability, trigger = _first(_MONSTROSITY, lines), _first(_ON_MONSTROUS, lines)
    if not ability or not trigger or "target" in trigger[1]:
        return lines
    words = (
        f"{ability[1]}: put a monstrous counter on ~. {trigger[1]}"
        ". activate only if there are no monstrous counters on ~"
    )
    restated = {trigger[0]: words, ability[0]: f"{ability[1]}: monstrosity"}
    return [
        saying(line, restated[line.words]) if line.words in restated else line for line in lines
    ]


def _with_tapping(lines: list[Line], printed: Printed) -> list[Line]:
    """The lines, with "becomes tapped" folded into the card's tap abilities or its attack."""
    tapping = [line for line in lines if re.match(r"[^:]*\{t\}[^:]*: ", line.words)]
    for trigger in lines:
        if not (found := _ON_TAPPING.fullmatch(trigger.words)):
            continue
        if tapping and not printed.power:
            return _added(lines, trigger, tapping, found[1])
        if printed.power and not tapping and "igilance" not in printed.text:
            attack = saying(trigger, f"whenever ~ attacks, {found[1]}")
            return [attack if line is trigger else line for line in lines]
    return lines


def _with_counting(lines: list[Line]) -> list[Line]:
    """The lines, with a trigger on counters folded into each ability that changes them."""
    for trigger in lines:
        if not (found := _ON_COUNTERS.fullmatch(trigger.words)):
            continue
        kind = re.escape(found["kind"])
        changing = (
            rf"remove \w+ {kind} counters? from ~"
            if found["none"]
            else rf"put \w+ {kind} counters? on ~"
        )
        causes = [line for line in lines if re.search(changing, line.words)]
        then = re.sub(r"\. (?:if you do, )?", ", then ", found["then"])
        then = re.sub(r"^(exile|sacrifice) it\b", r"\1 ~", then)
        count = found["enough"] or found["none"] or (found["nth"] and _ORDINALS[found["nth"]])
        if count and causes:
            check = f"if there are {count} {found['kind']} counters on ~, {then}"
            lines = _added(lines, trigger, causes, check)
            # A copy has none from the start.
            now = f"{{0}}: {then}. activate only if there are no {found['kind']} counters on ~"
            is_gain = found["none"] and then.startswith("sacrifice ~, then create")
            return [*lines, saying(trigger, now)] if is_gain else lines
        if len(causes) == 1 and re.search(f"{changing}$", causes[0].words):
            both = saying(causes[0], f"{causes[0].words}, then {then}")
            return [both if line is causes[0] else line for line in lines if line is not trigger]
    return lines
