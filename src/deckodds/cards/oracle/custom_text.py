"""Judges a custom card's unread text, of which only known wordings are harmless."""

import re
from dataclasses import replace

from deckodds.cards.oracle import cast_costs
from deckodds.cards.oracle.hazards import RIDER, Harm, is_on_attacking, never_happens
from deckodds.cards.oracle.parts import Part
from deckodds.cards.oracle.text import lines_of
from deckodds.cards.oracle.worth import is_benefit
from deckodds.model.effects import EntersTapped

_KEYWORD = (
    r"(?:flying|flash|reach|defender|vigilance|trample|haste|lifelink|deathtouch|menace|hexproof"
    r"|shroud|indestructible|(?:first|double) strike|prowess|devoid|changeling|partner|\w+walk"
    r"|protection from \w+"
    r"|(?:crew|toxic|annihilator|dredge|hideaway) [0-9]+"
    r"|convoke|improvise|storm|cascade|rebound|ascend|jump-start|retrace|exalted"
    r"|(?:entwine|ward|equip|flashback|kicker|buyback|foretell|madness|morph|evoke|plot|unearth)"
    r" \{\S+)"
)
_HARMLESS = re.compile(
    rf"{_KEYWORD}(?:[,;] {_KEYWORD})*"
    rf"|(?:(?:when|at the beginning of )[^,]*, )?(?:{RIDER.pattern})(?: and (?:{RIDER.pattern}))?"
    r"|~ gets \+\w+/\+\w+ (?:for each|as long as) .*|~ enters with \w+ [^-]\S* counters? on it"
    r"|[\w ]+ you control(?: of the chosen \w+)? (?:get \+\w+/\+\w+|have "
    rf"{_KEYWORD})(?: until end of turn)?"
    r"|you have no maximum hand size|~ can't (?:be countered|be blocked|block|attack)"
    r"|you may play (?:any number of|as many) [\w ]+ during your turn"
    r"|you may look at the top card of your library any time"
    r"|play with the top card of your library revealed"
)
_LESSER = re.compile(
    r".*\b(?:draw|add|search)\b.*\binstead\b.*|.*\binstead (?:draw|add|search)\b.*"
    r"|.*discard \w+ cards? unless .*|spend this mana only .*|choose .*|• .*"
)
"""Where the line has effects, they already stand for the worse case of these."""
_ACTIVATED = re.compile(r"(?:[-+{\[0-9]|sacrifice )[^:.]*: ")
_BRACKETS = re.compile(r"\(([^()]*)\)")
_EXPLAINED = re.compile(
    rf"\b(?:{_KEYWORD}|scry|surveil|mills?|investigate|tokens?|delve|affinity|transmute)(?!\w)"
    r"|cycling",
    re.I,
)
_RESTRICTS = re.compile(
    r"\b(?:only|not|no|cannot|\w+n['\u2019]t|must|once|unless|first|costs?|needs?|requires?|if"
    r"|pay|discard|tribute|banish|exile|send|lose|ends?)\b",
    re.I,
)
_RULES_REMINDER = re.compile(r"\{T\}: Add |As this Saga enters|Then exile this card", re.I)


def without_brackets(text: str) -> str:
    """The text without reminders. Other brackets may hold a rule, and become sentences."""

    def opened(line: str) -> str:
        def words(aside: re.Match[str]) -> str:
            explains = _EXPLAINED.search(line[: aside.start()]) or not _RESTRICTS.search(aside[1])
            is_reminder = explains and aside[1].count(" ") > 5
            if is_reminder or _RULES_REMINDER.match(aside[1]):
                return ""
            return f". {aside[1].rstrip('.')}."

        return re.sub(r"\.? *\.", ".", _BRACKETS.sub(words, line)).lstrip(". ")

    return "\n".join(opened(line) if "(" in line else line for line in text.splitlines())


def doubting(parts: list[Part], name: str) -> list[Part]:
    """The parts, with unread text as a drawback unless it is known to be harmless."""
    return [_doubting(part, name) for part in parts]


def _doubting(part: Part, name: str) -> Part:
    words = part.words
    is_optional = _ACTIVATED.match(words) and not any(map(is_benefit, part.effects))
    is_judged = part.harm or (part.changes_cost and not cast_costs.LIMITS_CASTING.search(words))
    if is_optional or is_judged or never_happens(words) or is_on_attacking(words):
        return part
    if any(isinstance(effect, EntersTapped) for effect in part.effects):
        return part
    doubts = tuple(text for text in part.unread if not _is_harmless(text, part, name))
    return replace(part, harm=Harm.YOURS, drawbacks=doubts) if doubts else part


def _is_harmless(text: str, part: Part, name: str) -> bool:
    return all(
        _HARMLESS.fullmatch(sentence.words) or (part.effects and _LESSER.fullmatch(sentence.words))
        for line in lines_of(text, name, legendary=True)
        for sentence in line.sentences
    )
