"""What a lone player has to control for the targets of text that is not played."""

import re

from deckodds.cards.oracle.hazards import unquoted
from deckodds.cards.oracle.parser import Setting, parse
from deckodds.cards.oracle.phrases import UnreadError
from deckodds.model.filters import Condition, Measure

_TARGET = re.compile(
    r"(up to \w+ (?:other |another )?|any (?:other )?|any number of (?:other )?|the |new |single )?"
    r"\btarget (?=(.*))"
)
_PLAYER = re.compile(r"(?:creature or )?(?:player|opponent)")
_KIND_TARGET = re.compile(
    r"((?:[\w-]+ ){0,2}?(?:creature|land|artifact|permanent)|[\w-]+)(?: you control)?"
    r"(?:$| gets \+\w+/\+| gains (?!control)| can't (?:be blocked|block)"
    r"| becomes (?:the color|\w+ (?:until|and gains haste)))"
)
_THEIR_LAND = re.compile(r"(?:(?:nonbasic )?land|permanent)(?: an opponent controls)?(?:$|\.)")
_KIND_VERB = re.compile(r"(?:\+1/\+1 counters? on|untap|regenerate) $")


def targets_needed(words: str, setting: Setting) -> list[Condition]:
    """Raises `UnreadError` if a lone player may have no target."""
    needed: list[Condition] = []
    words = unquoted(words)
    if words == "switch target creature's power and toughness until end of turn":
        # One with no power would die of it.
        return list(parse("condition", "you control a creature with power 1 or greater", setting))
    for target in _TARGET.finditer(words):
        if target[1] or _PLAYER.match(target[2]):
            continue
        if _THEIR_LAND.match(target[2]):
            needed.append(Condition(Measure.OPPONENT_LANDS))
            continue
        kind = _KIND_TARGET.match(target[2])
        before = words[: target.start()]
        several = re.search(r"\b(?:two|three|four|x|another) $", before)
        if not kind or several or (kind.end() == len(target[2]) and not _KIND_VERB.search(before)):
            raise UnreadError
        needed += parse("condition", f"you control a {kind[1]}", setting)
    return needed
