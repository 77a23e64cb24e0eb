"""Reads what a card does from the opening hand."""

import re

from deckodds.cards.oracle.abilities import Read
from deckodds.cards.oracle.parser import Setting, parse
from deckodds.cards.oracle.phrases import UnreadError
from deckodds.cards.oracle.script import script_of
from deckodds.cards.oracle.sentences import IF_DONE
from deckodds.cards.oracle.text import Line, Sentence
from deckodds.cards.oracle.worth import any_help
from deckodds.model.effects import Ability, Counters, Move, Step, Trigger, Zone

OPENING = re.compile(
    r"you may reveal ~ from your opening hand|if ~ is in your opening hand(?: and ([^,]+))?,"
    r" you may begin the game with (?:it|~) on the battlefield( with a tally on it)?"
)


def opening(line: Line, setting: Setting) -> Read:
    first, *rest = line.sentences
    found = OPENING.fullmatch(first.words)
    done = IF_DONE.fullmatch(rest[0].words) if rest else None
    if not found or (rest and not done):
        raise UnreadError
    steps: tuple[Step, ...] = ()
    if first.words.startswith("if"):
        steps = (Move(Zone.THIS, Zone.BATTLEFIELD), *(Counters(1),) * bool(found[2]))
    # It is one sentence, so that all of it is put off.
    words = ", then ".join([done[1], *(each.words for each in rest[1:])]) if done else ""
    script = script_of([[Sentence(line.shown, words)] if done else []], setting)
    steps += script.steps
    if not any_help(steps) or script.conditions:
        raise UnreadError
    conditions = parse("condition", found[1], setting) if found[1] else ()
    return Read((Ability(Trigger.OPENING_HAND, steps, conditions=conditions),), script.unread)
