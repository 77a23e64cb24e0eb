"""Reads what it takes to cast a card, and the keywords that stand for abilities in hand."""

import re
from contextlib import suppress
from dataclasses import replace

from deckodds.cards.oracle.clauses import costs_of
from deckodds.cards.oracle.parser import Setting
from deckodds.cards.oracle.phrases import UnreadError
from deckodds.cards.oracle.text import Line
from deckodds.model.effects import Cost, ExtraCost, Move, Zone
from deckodds.model.errors import InputError
from deckodds.model.faces import Printed
from deckodds.model.mana import ManaCost

ADDITIONAL = re.compile(r"as an additional cost to cast ~, (.*)")
_KEYWORDS = (
    "convoke|improvise|assist|affinity|undaunted|emerge|evoke|suspend|prototype|dash|blitz|bestow"
    "|overload|spectacle|surge|prowl|madness|miracle|morph|megamorph|disguise|foretell|plot|warp"
    "|mutate|cleave|awaken|impending|freerunning|ninjutsu|commander ninjutsu|sneak|web-slinging"
    r"|more than meets the eye|\w+ offering|kicker|multikicker|mayhem"
)
CHANGES_COST = re.compile(
    rf"(?:{_KEYWORDS})\b|.*(?:rather than pay ~'s|~ costs .*(?:less|more)|cast ~ without paying"
    r"|cast ~ (?:only|by|for)|can't (?:cast|play) ~|to cast ~|~ can't be cast"
    r"|~ has (?:convoke|affinity))"
)
LIMITS_CASTING = re.compile(
    r"(?<!may )cast ~ only|can't (?:cast|play) ~|~ can't be cast|spend only .* to cast ~"
    r"|can't spend mana to cast ~|~ costs .*more(?! to cast for each target beyond)"
    r"|as an additional cost to cast ~, (?!you may)"
)
OPTIONAL_KEYWORD = re.compile(
    r"(?!cumulative upkeep|echo|choose|you |(?:\w+ )*(?:add|pay)s? )[a-z'-]+(?: [a-z]+){0,2}"
    r"(?: [0-9x]+)?(?:—\S.*| (?:\{[^{}]+\})+)$|(?:gift|splice onto|craft with) "
)
"""Flashback, equip and the like, whose costs nobody has to pay."""
_TO_ENTER = re.compile(
    r"when ~ enters, sacrifice ~ unless you (.*)"
    r"|if ~ would enter, (?:you may )?([^.]*) instead\. if you do, put ~ onto the battlefield"
    r"\. if you don't, put it into your graveyard"
)


def spelled_out(line: Line, printed: Printed) -> Line:
    """Cycling and transmute, as the abilities that they stand for."""
    found = re.fullmatch(r"([a-z ]*cycling|transmute)(?: (?=\{)|—)(.+)", line.words)
    if not found or len(line.sentences) > 1:
        return line
    keyword, cost = found.groups()
    wanted = f"{keyword.removesuffix('cycling')} card"
    if keyword == "transmute":
        try:
            wanted = f"card with mana value {ManaCost.read(printed.cost).value}"
        except InputError:
            return line
    search = f"search your library for a {wanted}, put it into your hand"
    words = f"{cost}, discard ~: {'draw a card' if keyword == 'cycling' else search}"
    return Line((replace(line.sentences[0], words=words),))


def additional_cost(words: str, setting: Setting) -> tuple[ExtraCost, bool]:
    """With whether that is all of it. Of several ways to pay, the first understood is taken."""
    words = re.sub(
        r"^behold (an? \w+) and exile it$",
        r"exile \1 card from your hand or exile it from play",
        words,
    )
    ways = re.split(r",? or (?=pay|discard|sacrifice|reveal|exile|tap|forage|behold|blight)", words)
    for way in ways:
        with suppress(UnreadError):
            return ExtraCost(costs_of(way, setting)), len(ways) == 1
    raise UnreadError


def cost_to_enter(words: str, setting: Setting) -> ExtraCost:
    found = _TO_ENTER.fullmatch(words)
    if not found:
        raise UnreadError
    costs = costs_of(found[1] or found[2], setting)
    # It is paid before the card is in play, so the card itself never counts.
    if any(isinstance(cost, Move) and cost.origin is Zone.THIS for cost in costs):
        raise UnreadError
    return ExtraCost(costs, to_enter=True)


def kicker_of(line: Line, setting: Setting) -> tuple[Cost, ...]:
    with suppress(UnreadError):
        if found := re.fullmatch(r"kicker(?: (?=\{)|—)((?:(?!and/or).)+)", line.words):
            return costs_of(found[1], setting)
    return ()
