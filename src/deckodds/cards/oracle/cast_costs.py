"""Reads what it takes to cast a card, and the keywords that stand for abilities in hand."""

import re
from collections import Counter
from dataclasses import replace

from deckodds.cards.oracle.clauses import costs_of, ways_to_pay
from deckodds.cards.oracle.parser import Setting
from deckodds.cards.oracle.phrases import UnreadError
from deckodds.cards.oracle.text import Line
from deckodds.model.effects import ExtraCost, Move, Requires, Zone
from deckodds.model.errors import InputError
from deckodds.model.faces import Printed
from deckodds.model.filters import Condition, Measure, of_type
from deckodds.model.mana import ManaCost

ADDITIONAL = re.compile(r"as an additional cost to cast ~, (.*)")
_OTHER_PRICE = (
    "evoke|prototype|dash|blitz|bestow|overload|spectacle|surge|prowl|madness|miracle|warp|mutate"
    "|cleave|awaken|impending|freerunning|sneak|web-slinging|more than meets the eye|mayhem"
)
_FACE_DOWN = "morph|megamorph|disguise"
_NO_EASIER = "kicker|multikicker|ninjutsu|commander ninjutsu"
_KEYWORDS = (
    r"convoke|improvise|assist|affinity|undaunted|emerge|suspend|foretell|plot|\w+ offering"
    f"|{_OTHER_PRICE}|{_FACE_DOWN}|{_NO_EASIER}"
)
CHANGES_COST = re.compile(
    rf'(?:{_KEYWORDS})\b|[^"]*(?:rather than pay ~\'s mana|~ costs .*(?:less|more)'
    r"|cast ~ (?:without paying|only|by|for)|play ~ only|can't (?:cast|play) ~"
    r"|(?<!spent )to (?:cast|play) ~|~ can't be (?:cast|played)"
    r"|~ has (?:convoke|affinity|improvise)|rather than pay .* you've cast ~)"
)
"""A line on how the card is cast, which is no part of what it then does."""
_ONLY_MORE = re.compile(
    rf"(?:{_NO_EASIER}|flashback)\b|\w+ costs you pay"
    r"|as an additional cost to cast ~, you may (?!.*~ costs .*less)"
    r"|~ costs \S+ more to cast for each target beyond the first$"
)
_PRICE = re.compile(rf"(?:{_OTHER_PRICE})(?: [0-9]+)?[ —]((?:\{{[^{{}}]+\}})+)")
_PAID_MODES = re.compile(r"(?:spree|tiered)\b(?!.*\{0\})", re.I | re.S)
_NOT_FOR_ZERO = re.compile(r"(?!Flashback)[^:]*\bX can.t be 0")
_LEGEND = of_type("legendary", "creature") + of_type("legendary", "planeswalker")
LIMITS_CASTING = re.compile(
    r"(?<!may )(?:cast|play) ~ only|can't (?:cast|play) ~|~ can't be (?:cast|played)"
    r"|spend only .* to cast ~"
    r"|can't spend mana to cast ~|~ costs .*more(?! to cast for each target beyond)"
    r"|as an additional cost to (?:cast|play) ~, (?!you may)"
)
OPTIONAL_KEYWORD = re.compile(
    r"(?!cumulative upkeep|echo|choose|you |(?:\w+ )*(?:add|pay)s? )[a-z'-]+(?: [a-z]+){0,2}"
    r"(?: [0-9x]+)?(?:—\S.*| (?:\{[^{}]+\})+)$|(?:gift|splice onto|craft with) "
)
"""Flashback, equip and the like, whose costs nobody has to pay."""
_TO_ENTER = re.compile(
    r"if ~ would enter, (?:you may )?([^.]*) instead\. if you do, put ~ onto the battlefield"
    r"\. if you don't, put it into your graveyard"
)


def is_easier_or_harder(words: str, printed: Printed) -> bool:
    """Whether a line on casting changes what it takes. An option to pay more does not."""
    if _ONLY_MORE.match(words):
        return False
    if re.match(_FACE_DOWN, words):
        return not _covers("{3}", printed.cost)
    price = _PRICE.match(words)
    return not (price and _covers(price[1], printed.cost))


def _covers(other: str, usual: str) -> bool:
    """Whether any mana that pays the other cost would pay the usual one."""
    try:
        costs = ManaCost.read(other.upper()), ManaCost.read(usual)
    except InputError:
        return False
    paid, needed = (Counter(s for s in c.symbols if not s.isdigit() and s != "X") for c in costs)
    is_plain = all(len(symbol) == 1 for symbol in paid - needed)
    return bool(usual) and is_plain and costs[0].value >= costs[1].value and needed <= paid


def limits_in_effect(shown: tuple[str, ...], printed: Printed) -> list[str]:
    """The lines of a spell's own effect that rule out casting it for just its printed cost."""
    has_x = "X" in printed.cost.upper()
    return [
        text
        for text in shown
        if (has_x and _NOT_FOR_ZERO.match(text))
        or (_PAID_MODES.match(text) and _PAID_MODES.match(printed.text[printed.text.find(text) :]))
    ]


def unwritten_limits(types: frozenset[str]) -> tuple[Requires, ...]:
    """The limit that the rules put on casting a legendary instant or sorcery."""
    is_legendary = "legendary" in types and types & {"instant", "sorcery"}
    return (Requires((Condition(Measure.CONTROLLED, _LEGEND),)),) if is_legendary else ()


def spelled_out(line: Line, printed: Printed) -> Line:
    """The line, with cycling or transmute written as the ability that it stands for."""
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


def additional_costs(words: str, setting: Setting) -> tuple[list[ExtraCost], bool]:
    """The ways to pay that are understood, and whether that is all of them."""
    words = re.sub(
        r"^behold (an? \w+) and exile it$",
        r"exile \1 card from your hand or exile it from play",
        words,
    )
    ways, is_whole = ways_to_pay(words, setting)
    if not ways:
        raise UnreadError
    return list(map(ExtraCost, ways)), is_whole


def cost_to_enter(words: str, setting: Setting) -> ExtraCost:
    found = _TO_ENTER.fullmatch(words)
    if not found:
        raise UnreadError
    costs = costs_of(found[1], setting)
    # It is paid before the card is in play, so the card itself never counts.
    if any(isinstance(cost, Move) and cost.origin is Zone.THIS for cost in costs):
        raise UnreadError
    return ExtraCost(costs, to_enter=True)
