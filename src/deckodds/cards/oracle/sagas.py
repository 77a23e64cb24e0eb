"""Reads a Saga: its lore counters tell which chapter is due, and the last one ends it."""

import re

from deckodds.cards.oracle.abilities import starting
from deckodds.cards.oracle.hazards import Harm, effect_harm
from deckodds.cards.oracle.parser import Setting
from deckodds.cards.oracle.parts import Read
from deckodds.cards.oracle.phrases import UnreadError
from deckodds.cards.oracle.script import script_of
from deckodds.cards.oracle.text import Line
from deckodds.cards.oracle.traits import only_while
from deckodds.cards.oracle.worth import is_benefit
from deckodds.model.effects import Ability, Counters, Deed, Effect, If, Move, Step, Trigger, Zone
from deckodds.model.filters import ANY, Condition, Measure

_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi")
_NUMERAL = "|".join(reversed(_NUMERALS))
CHAPTER = re.compile(rf"((?:{_NUMERAL})(?:, (?:{_NUMERAL}))*) — (?:[^—:\"]{{1,45}} — )?(.*)")
_GAINS = re.compile(r'~ gains "(.*?)\.?"')


def saga(chapters: list[Line], setting: Setting) -> Read:
    steps: dict[int, tuple[Step, ...]] = {}
    gained: list[Effect] = []
    unread: list[str] = []
    for line in chapters:
        found = CHAPTER.fullmatch(line.sentences[0].words)
        if not found:
            raise UnreadError
        numbers = [_NUMERALS.index(numeral) + 1 for numeral in found[1].split(", ")]
        chapter = Line(tuple(starting(line, found[2])), line.branches)
        try:
            done, read = _chapter(chapter, setting, numbers[0])
        except UnreadError:
            bearable = Harm.ITSELF if line is chapters[-1] else Harm.NONE
            if any(effect_harm(each.words) > bearable for each in (chapter, *line.branches)):
                raise
            done, read = (), Read(unread=tuple(line.whole))
        steps |= dict.fromkeys(numbers, done)
        gained += read.effects
        unread += read.unread
    if Deed.RETURN_TRANSFORMED not in steps[max(steps)]:
        steps[max(steps)] += (Move(Zone.THIS, Zone.GRAVEYARD),)
    later = [
        If((Condition(Measure.COUNTERS, ANY, number, number),), done)
        for number, done in steps.items()
        if number > 1 and done
    ]
    first = [Ability(Trigger.ENTERS, steps[1])] if steps.get(1) else []
    due = [Ability(Trigger.DRAW_STEP, tuple(later))]
    if not any(map(is_benefit, (*first, *due, *gained))):
        raise UnreadError
    advance = Ability(Trigger.DRAW_STEP, (Counters(1), *later))
    return Read((Counters(1), *first, advance, *gained), tuple(unread))


def _chapter(line: Line, setting: Setting, number: int) -> tuple[tuple[Step, ...], Read]:
    if setting.granting and (gains := _GAINS.fullmatch(line.words)):
        reached = Condition(Measure.COUNTERS, ANY, number)
        granted = setting.granting(gains[1])
        abilities = [only_while(each, (reached,) * (number > 1)) for each in granted.effects]
        return (), Read(tuple(abilities), () if granted.is_whole else tuple(line.whole))
    script = script_of([line.sentences], setting)
    if line.branches:
        raise UnreadError
    if script.conditions and script.steps:
        return (If(script.conditions, script.steps),), Read(unread=script.unread)
    return script.steps, Read(unread=script.unread if script.steps else tuple(line.whole))
