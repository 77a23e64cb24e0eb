"""Restates text that the model can only say in another shape, before it is read."""

import re
from dataclasses import replace

from deckodds.cards.oracle.text import Line
from deckodds.model.faces import Printed

_EQUIP = re.compile(r"equip ((?:\{[^{}]+\})+)")
_SHRINKS = re.compile(r"equipped creature gets \+[0-9]/-([1-9])")
_WHEN_IT_DIES = re.compile(r"whenever equipped creature dies, ([^.]*)")
_WITHERS = re.compile(r"put a -[01]/-1 counter on ~: (add [^.]*)(\. activate only once each turn)")
_AT_COUNT = re.compile(
    r"when there are (\w+ or more (\S+) counters) on ~, (exile|sacrifice) (?:it|~)"
    r"(?:\. if you do, you gain \w+ life)?"
)
_BY_KIND = re.compile(
    r"• search your library for an? (\w+) or land card and reveal it\. put it (onto the battlefield"
    r"(?: tapped)?) if it's a land card\. otherwise, put it into your hand\. shuffle"
)
_IF_IT_WAS = re.compile(
    r"(whenever (?:an?|another) (?:nontoken )?)(creature (?:you control )?dies, )"
    r"put a \+1/\+1 counter on ~\. if that creature was an? (\w+), (.*)"
)
_UNTAPS = "put a -1/-1 counter on ~: untap ~"
_ON_TAPPING = re.compile(r"whenever ~ becomes tapped, (.*)")
_LESSER = [
    (re.compile(pattern), lesser)
    for pattern, lesser in (
        (
            r"you may play any number of lands (on each of your turns)",
            r"you may play ten additional lands \1",
        ),
        # What the model says in another order.
        (
            r"(.*at the beginning of your next upkeep), (pay \S+)\. if you don't, (you lose the game)",
            r"\1, \3 unless you \2",
        ),
        (
            r"(.*), that player may pay (\S+)\. if (?:the player doesn't|they don't), ([^.]*)",
            r"\1, \3 unless that player pays \2",
        ),
        (
            r"(.*)exile the top card of your library face down\. put that card (into your hand .*)",
            r"\1put the top card of your library \2",
        ),
        (
            r"(.*)target player reveals their hand\. you choose (an? [^.]*card) from it\. that player"
            r" discards that card(.*)",
            r"\1you may discard \2\3",
        ),
        (
            r"choose a (\w+ card) name\. target player reveals their hand and discards all cards with"
            r" that name",
            r"discard all \1 bearing the chosen name",
        ),
        # What stands for X.
        (
            r"(~ enters with) an? (\S+) counter on it for each time it was kicked",
            r"\1 x \2 counters on it",
        ),
        (
            r"(.*remove) any number of (\S+ counters from ~: add) (\S+) for each \S+ counter removed"
            r" this way",
            r"\1 x \2 x \3",
        ),
        (
            r"(.*)(remove all (\S+) counters from ~)\. (add [^.]* for each) \3 counter removed this way",
            r"\1\4 \3 counter on ~. \2",
        ),
        # Keywords that stand for a trigger.
        (
            r"when ~ exploits a creature, (.*)",
            r"when ~ enters, you may sacrifice a creature. if you do, \1",
        ),
        (
            r"mobilize ([1-9])",
            r"whenever ~ attacks, create \1 tapped 1/1 red warrior creature tokens. sacrifice them at"
            r" the beginning of the next end step",
        ),
        (
            r"fabricate ([1-9])",
            r"when ~ enters, create \1 1/1 colorless servo artifact creature tokens",
        ),
        (
            r"afterlife ([1-9])",
            r"when ~ dies, create \1 1/1 white and black spirit creature tokens",
        ),
        # An Aura that brings a creature back, and takes one with it.
        (
            r"enchant (creature card) in a graveyard",
            r"cast ~ only if there is a \1 in your graveyard",
        ),
        (
            r"when ~ enters, if it's on the battlefield, it (?:loses|becomes an aura) .*\"\.? "
            r"(?:return|put) (?:enchanted|target) creature card (?:from a graveyard )?(\w+ the battlefield"
            r"(?: tapped)?) and attach ~ to it\. when ~ leaves the battlefield, [^.]* sacrifices it",
            r"when ~ enters, return target creature card from your graveyard \1"
            "\nwhen ~ leaves the battlefield, sacrifice a creature",
        ),
    )
]


def restated(lines: list[Line], printed: Printed) -> list[Line]:
    lines = _with_limit(_with_deadly_equipment(_with_tapping(lines, printed)))
    return [each for line in lines for each in _restated(line, printed)]


def _saying(line: Line, words: str) -> Line:
    """Whichever sentence turns out unread, the whole line is shown."""
    first = replace(line.sentences[0], shown=line.shown)
    return Line(tuple(replace(first, words=part) for part in words.split(". ")), line.branches)


def _restated(line: Line, printed: Printed) -> list[Line]:
    words = line.words
    for pattern, lesser in _LESSER:
        if found := pattern.fullmatch(words):
            return [_saying(line, each) for each in found.expand(lesser).split("\n")]
    is_dork = printed.power == "0" and "{T}: Add" in printed.text
    if words == _UNTAPS and is_dork and re.fullmatch("[2-9]", printed.toughness):
        # The last counter would kill it before it untaps.
        return [
            _saying(line, f"~ enters with {int(printed.toughness) - 1} life counters on it"),
            _saying(line, "remove a life counter from ~: untap ~"),
        ]
    if was := _IF_IT_WAS.fullmatch(words):
        return [_saying(line, f"{was[1]}{was[3]} {was[2]}{was[4]}")]
    if (withers := _WITHERS.fullmatch(words)) and re.fullmatch("[1-9]", printed.toughness):
        last = "if there are no life counters on ~, sacrifice ~"
        return [
            _saying(line, f"~ enters with {printed.toughness} life counters on it"),
            _saying(line, f"remove a life counter from ~: {withers[1]}. {last}{withers[2]}"),
        ]
    modes = [each for mode in line.branches for each in _by_kind(mode)]
    return [replace(line, branches=tuple(modes))]


def _by_kind(mode: Line) -> list[Line]:
    """A search that puts lands and other cards in different places is two modes."""
    found = _BY_KIND.fullmatch(mode.words)
    if not found:
        return [mode]
    ways = f"land card, put it {found[2]}", f"nonland {found[1]} card, put it into your hand"
    return [_saying(mode, f"• search your library for a {way}") for way in ways]


def _with_deadly_equipment(lines: list[Line]) -> list[Line]:
    """To equip a creature that it kills is to sacrifice that creature."""
    equip, shrinks = _first(_EQUIP, lines), _first(_SHRINKS, lines)
    if not equip or not shrinks:
        return lines
    cost = f"{equip[1]}, sacrifice a creature with toughness {shrinks[1]}"
    return [
        _saying(line, f"{cost}: {dies[1]}")
        if (dies := _WHEN_IT_DIES.fullmatch(line.words))
        else line
        for line in lines
    ]


def _with_tapping(lines: list[Line], printed: Printed) -> list[Line]:
    """A trigger on becoming tapped is part of what taps it: its own abilities, or an attack."""
    tapping = [line for line in lines if re.match(r"[^:]*\{t\}[^:]*: ", line.words)]
    for trigger in lines:
        if not (found := _ON_TAPPING.fullmatch(trigger.words)):
            continue
        if tapping and not printed.power:
            return [
                _saying(line, f"{line.words}. {found[1]}") if line in tapping else line
                for line in lines
                if line is not trigger
            ]
        if printed.power and not tapping and "igilance" not in printed.text:
            attack = _saying(trigger, f"whenever ~ attacks, {found[1]}")
            return [attack if line is trigger else line for line in lines]
    return lines


def _first(pattern: re.Pattern[str], lines: list[Line]) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(line.words) for line in lines)), None)


def _with_limit(lines: list[Line]) -> list[Line]:
    """A trigger that waits for so many counters is checked by each ability that adds one."""
    for limit in lines:
        if found := _AT_COUNT.fullmatch(limit.words):
            adding = [line for line in lines if f"put a {found[2]} counter on ~" in line.words]
            check = f"if there are {found[1]} on ~, {found[3]} ~"
            if adding and all(": " in line.words for line in adding):
                return [
                    _saying(line, f"{line.words}. {check}") if line in adding else line
                    for line in lines
                    if line is not limit
                ]
    return lines
