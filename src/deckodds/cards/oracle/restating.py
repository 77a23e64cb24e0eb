"""Restates text that the model can only say in another shape, before it is read."""

import re
from dataclasses import replace

from deckodds.cards.oracle.text import Line
from deckodds.model.faces import Printed

_EQUIP = re.compile(r"equip ((?:\{[^{}]+\})+)")
_MULTIKICKER = re.compile(r"multikicker ((?:\{[^{}]+\})+)")
_FOR_EACH_KICK = re.compile(r"~ enters with a (charge counter) on it for each time it was kicked")
_SHRINKS = re.compile(r"equipped creature gets \+[0-9]/-([1-9])")
_WHEN_IT_DIES = re.compile(r"whenever equipped creature dies, ([^.]*)")
_GRANTED = re.compile(r'(land|artifact)s you control have "\{t\}: (create [^".]*)\."')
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
_MAKES_FOOD = re.compile(r"(when ~ enters, |[^.]*: )create a food token")
_EATS_FOOD = re.compile(r"([^.:]*)sacrifice a food(: add [^.]*)")
_LESSER = [
    (re.compile(pattern), lesser)
    for pattern, lesser in (
        # A land that is put onto the battlefield sets it off too.
        (
            r"when you play another land, sacrifice ~",
            "whenever another land you control enters, sacrifice ~",
        ),
        (
            r"you may play any number of lands (on each of your turns)",
            r"you may play ten additional lands \1",
        ),
        # The two cards always go back: the model cannot tell the turn's own draw from the hand.
        (
            r"(at the beginning of your draw step), you may draw (\w+) additional cards\. if you do"
            r", choose \2 cards in your hand drawn this turn\. for each of those cards, pay \w+"
            r" life or put the card on top of your library",
            r"\1, look at the top \2 cards of your library, then put them back in any order",
        ),
    )
]


def restated(lines: list[Line], printed: Printed) -> list[Line]:
    lines = _with_limit(_with_deadly_equipment(_with_one_kick(_with_own_food(lines))))
    return [each for line in lines for each in _restated(line, printed)]


def _saying(line: Line, words: str) -> Line:
    """Whichever sentence turns out unread, the whole line is shown."""
    first = replace(line.sentences[0], shown=line.shown)
    return Line(tuple(replace(first, words=part) for part in words.split(". ")), line.branches)


def _restated(line: Line, printed: Printed) -> list[Line]:
    words = line.words
    for pattern, lesser in _LESSER:
        if found := pattern.fullmatch(words):
            return [_saying(line, found.expand(lesser))]
    is_dork = printed.power == "0" and "{T}: Add" in printed.text
    if words == _UNTAPS and is_dork and re.fullmatch("[2-9]", printed.toughness):
        # The last counter would kill it before it untaps.
        return [
            _saying(line, f"~ enters with {int(printed.toughness) - 1} life counters on it"),
            _saying(line, "remove a life counter from ~: untap ~"),
        ]
    if granted := _GRANTED.fullmatch(words):
        return [_saying(line, f"tap an untapped {granted[1]} you control: {granted[2]}")]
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


def _with_one_kick(lines: list[Line]) -> list[Line]:
    """Paid on entering, and only once: the first counter's mana could pay for a second."""
    kicker = _first(_MULTIKICKER, lines)
    restated: list[Line] = []
    for line in lines:
        if kicker and (kept := _FOR_EACH_KICK.fullmatch(line.words)):
            kick = f"when ~ enters, you may pay {kicker[1]}. if you do, put a {kept[1]} on ~"
            # A cost to enter bars putting it onto the battlefield, where it could not be kicked.
            only_cast = "when ~ enters, sacrifice ~ unless you pay {0}"
            restated += [_saying(line, only_cast), _saying(line, kick)]
        else:
            restated.append(line)
    return restated


def _with_own_food(lines: list[Line]) -> list[Line]:
    """There are no Food tokens, so a card that turns its own into mana keeps them as counters."""
    has_both = _first(_MAKES_FOOD, lines) and _first(_EATS_FOOD, lines)
    if not has_both or any("counter" in line.words for line in lines):
        return lines
    restated = []
    for line in lines:
        makes = _MAKES_FOOD.fullmatch(line.words)
        restated.append(_saying(line, f"{makes[1]}put a food counter on ~") if makes else line)
        if eats := _EATS_FOOD.fullmatch(line.words):
            restated.append(_saying(line, f"{eats[1]}remove a food counter from ~{eats[2]}"))
    return restated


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
