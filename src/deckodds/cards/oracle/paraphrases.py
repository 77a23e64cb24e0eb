"""Restates a line that the model can only say in another shape, before it is read."""

import re
from dataclasses import replace

from deckodds.cards.oracle.folded_triggers import folded, saying
from deckodds.cards.oracle.text import Line
from deckodds.model.faces import Printed

_WITHERS = re.compile(r"put a -[01]/-1 counter on ~: (add [^.]*)(\. activate only once each turn)")
_UNTAPS = "put a -1/-1 counter on ~: untap ~"
_BY_KIND = re.compile(
    r"• search your library for an? (\w+) or land card and reveal it\. put it (onto the battlefield"
    r"(?: tapped)?) if it's a land card\. otherwise, put it into your hand\. shuffle"
)
_BY_TYPE = re.compile(
    r"choose (creature or land|a permanent type)\. (.*) cards of the chosen type (.*)"
)
_SUNBURST = "~ enters with a charge counter on it for each color of mana spent to cast ~"
_ROUNDING = re.compile(r"(.*)\. round (up|down) each time")
_HALF = re.compile(r"half (?:x cards|\w+ life|the number of cards in \w+ library)")
_PERMANENT_TYPES = ("artifact", "creature", "enchantment", "land", "planeswalker")
_TAKE_FOR_LIFE = r"you may pay \3 life. if you do, put one of them into your hand"
_SHAPES = [
    (re.compile(pattern), shape)
    for pattern, shape in (
        # A lesser reading, which `lesser_readings.py` lists.
        (
            r"you may play any number of lands (on each of your turns)",
            r"you may play ten additional lands \1",
        ),
        (
            r"(at the beginning of your draw step), you may draw (two) additional cards\. if you do"
            r", choose \2 cards in your hand drawn this turn\. for each of those cards, pay (\w+)"
            r" life or put the card on top of your library",
            rf"\1, look at the top \2 cards of your library. {_TAKE_FOR_LIFE}. {_TAKE_FOR_LIFE}"
            ". put the rest back in any order",
        ),
        # The same in another order.
        (
            r"(.*your next upkeep), (pay \S+)\. if you don't, (you lose the game)",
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
        (r"(search .*), exile it face down, (.* the rest into your hand)", r"\1, put it aside, \2"),
        (
            r"(.*whenever [^,]* this turn, [^.]*)\. "
            r"((?:sacrifice|exile) (?:it|them|th\w+ \w+) at .*)",
            r"\1, then \2",
        ),
        (
            r"(.*)(discard \w+ cards?), then (draw \w+ cards?)\. (for each [\w ]+ discarded this"
            r" way, create [^.]*)",
            r"\1\2. \4. \3",
        ),
        # What is done once for all the attackers is done once for each.
        (
            r"whenever one or more (creatures you control[^,]*) attack, add that much (.*)",
            r"whenever a \1 attacks, add one \2",
        ),
        (
            r"whenever one or more (creatures you control[^,]*) attack, (search your library for)"
            r" up to that many (.*)",
            r"whenever a \1 attacks, \2 a \3",
        ),
        (
            r"(whenever an?(?:other)? (?:nontoken )?)(creature (?:you control )?dies, )"
            r"put a \+1/\+1 counter on ~\. if it's an? (\w+), (.*)",
            r"\1\3 \2\4",
        ),
        (
            r"(until end of turn), any time you could (?:activate a mana ability|cast an instant),"
            r" you may"
            r" (pay [^.]*)\. if you do, ([^.]*)",
            r"\1, \2: \3",
        ),
        (
            r"starting with you, each player may put an? ([^.]*card) from their hand (onto the"
            r" battlefield)\. repeat this process until no one puts a card onto the battlefield",
            r"put any number of \1 from your hand \2",
        ),
        # Discarding that you may aim at yourself.
        (
            r"(.*)target player reveals their hand\. you choose (an? [^.]*card) from it\."
            r" that player discards that card(.*)",
            r"\1you may discard \2\3",
        ),
        (
            r"name a (\w+ card)\. target player reveals their hand and discards all cards"
            r" with that name",
            r"discard all \1 bearing the chosen name",
        ),
        # What targets gain until the end of the turn.
        (
            r"(.*)choose (target [\w ]+)\. whenever that \w+ ([^,.]*) this turn, ([^.\"~]*)",
            r'\1\2 gains "whenever ~ \3, \4" until end of turn',
        ),
        (
            r"(.*?)((?:x )?target creatures?) (can't be blocked this turn)\. until end of turn,"
            r" (?:it|th\w+ creatures?) (gains? \"[^\"]*\")",
            r"\1\2 \4 until end of turn",
        ),
        (
            r"(.*)exile (target [\w ]+ card from \w+ graveyard)(?: and|\.) copy (?:it|that card)\."
            r" you may cast the copy without paying its mana cost(.*)",
            r"\1copy and cast \2\3",
        ),
        # Counters that stand for X.
        (
            r"(~ enters with) an? (\S+) counter on it for each time it was kicked",
            r"\1 x \2 counters on it",
        ),
        (
            r"(.*remove) any number of (\S+ counters from ~: add) (\S+) for each \S+ counter"
            r" removed this way",
            r"\1 x \2 x \3",
        ),
        (
            r"(.*)(remove all (\S+) counters from ~)\. ([^.]* for each) (?:\3 )?counter"
            r" removed this way",
            r"\1\4 \3 counter on ~. \2",
        ),
        (
            r"when you control (\w+ or more) (\w+), (sacrifice ~.*)",
            r"whenever another \2 you control enters, if you control \1 \2, \3",
        ),
        # Keywords that stand for a trigger.
        (r"boast — (\{[^:]*): (.*)", r"whenever ~ attacks, you may pay \1. if you do, \2"),
        (
            r"when ~ exploits a creature, (.*)",
            r"when ~ enters, you may sacrifice a creature. if you do, \1",
        ),
        (
            r"mobilize ([1-9])",
            r"whenever ~ attacks, create \1 tapped 1/1 red warrior creature tokens. sacrifice them"
            r" at the beginning of the next end step",
        ),
        (
            r"devour ([1-9])",
            r"when ~ enters, you may sacrifice any number of other creatures. put \1 +1/+1 counters"
            r" on ~ for each creature sacrificed this way",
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
            r"(?:return|put) (?:enchanted|target) creature card (?:from a graveyard )?"
            r"(\w+ the battlefield(?: tapped)?) and attach ~ to it\. when ~ leaves the battlefield,"
            r" [^.]* sacrifices it",
            r"when ~ enters, return target creature card from your graveyard \1"
            "\nwhen ~ leaves the battlefield, sacrifice a creature",
        ),
    )
]


def restated(lines: list[Line], printed: Printed) -> list[Line]:
    return [each for line in folded(lines, printed) for each in _restated(line, printed)]


def _restated(line: Line, printed: Printed) -> list[Line]:
    words = line.words
    for pattern, shape in _SHAPES:
        if found := pattern.fullmatch(words):
            return [saying(line, each) for each in found.expand(shape).split("\n")]
    if words == "sunburst" and not printed.power:
        return [saying(line, _SUNBURST)]
    if (found := _ROUNDING.fullmatch(words)) and len(_HALF.findall(words)) == words.count("half "):
        return [saying(line, _HALF.sub(rf"\g<0> rounded {found[2]}", found[1]))]
    is_dork = printed.power == "0" and "{T}: Add" in printed.text
    if words == _UNTAPS and is_dork and re.fullmatch("[2-9]", printed.toughness):
        # The last counter would kill it before it untaps.
        return [
            saying(line, f"~ enters with {int(printed.toughness) - 1} life counters on it"),
            saying(line, "remove a life counter from ~: untap ~"),
        ]
    if (withers := _WITHERS.fullmatch(words)) and re.fullmatch("[1-9]", printed.toughness):
        last = "if there are no life counters on ~, sacrifice ~"
        return [
            saying(line, f"~ enters with {printed.toughness} life counters on it"),
            saying(line, f"remove a life counter from ~: {withers[1]}. {last}{withers[2]}"),
        ]
    if found := _BY_TYPE.fullmatch(words):
        kinds = found[1].split(" or ") if " or " in found[1] else _PERMANENT_TYPES
        each = [saying(line, f"• {found[2]} {kind} cards {found[3]}") for kind in kinds]
        return [replace(saying(line, "choose one —"), branches=tuple(each))]
    modes = [each for mode in line.branches for each in _by_kind(mode)]
    return [replace(line, branches=tuple(modes))]


def _by_kind(mode: Line) -> list[Line]:
    """The mode, as two if its search puts lands and other cards in different places."""
    found = _BY_KIND.fullmatch(mode.words)
    if not found:
        return [mode]
    ways = f"land card, put it {found[2]}", f"nonland {found[1]} card, put it into your hand"
    return [saying(mode, f"• search your library for a {way}") for way in ways]
