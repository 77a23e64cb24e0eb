"""The lesser readings that stand in for unread text, and the listing of what they leave out."""

import re
from collections.abc import Iterator
from dataclasses import replace

from deckodds.cards.notation.parts import parts_of
from deckodds.cards.oracle.parts import Part
from deckodds.model.effects import Ability, Counters, Effect, ExtraCost, If, Move, Trigger, Zone
from deckodds.model.faces import Printed
from deckodds.model.filters import ANY, Condition, Measure
from deckodds.model.mana import ManaCost

_DIES = Move(Zone.THIS, Zone.GRAVEYARD)
_UNLESS = r"(?:sacrifice|exile|destroy) (?:~|it) unless"
_MOMENTS = {
    Trigger.ENTERS: re.compile(rf"when ~ enters, {_UNLESS}|champion an?\b"),
    Trigger.UPKEEP: re.compile(
        rf"echo\b|cumulative upkeep|at the beginning of (?:your|each) upkeep, {_UNLESS}"
    ),
    Trigger.END_STEP: re.compile(rf"at the beginning of (?:your|each|the) end step, {_UNLESS}"),
}
_TIMED = re.compile(r"(fading|vanishing) ([0-9]{1,2})")
_SIZED_BY_X = re.compile(r"~ enters with (?:x|twice x) (?:\+1/\+1 counters|tally) on it")
_X_IS_ZERO = (Condition(Measure.X, ANY, 0, 0),)
_LESSER = re.compile(
    r"any number of lands on each|until you exile another card|\bwaterbend \{"
    r"|beginning of (?:each|the) end step,(?! sacrifice| if [^,]* this turn,)",
    re.I,
)
_LESSER_THROUGHOUT = re.compile(r"pay \w+ life or put the card on top", re.I)
_LEFT_OFF_THE_BOARD = re.compile(
    r"put \w+ \S+ counters? on [^,.]*?(?=,| and |\.|$)|proliferate|attach [^,.]+? to it\b"
    r"|gets? \+\w+/\+\w+"
    r"|except (?!the first|it has haste\.|(?:it's|the token is) (?:an? )?[0-9])[^.]*",
    re.I,
)
"""Clauses that may share a sentence with a benefit, and that other cards could have made use of."""
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")


def with_leaving(parts: list[Part], printed: Printed) -> list[Part]:
    """The parts, with a permanent's leaving played where the way to keep it is unread."""
    counts = any(isinstance(each, Counters) for part in parts for each in parts_of(part.effects))
    return [_with_leaving(part, printed, counts=counts) for part in parts]


def _with_leaving(part: Part, printed: Printed, *, counts: bool) -> Part:
    more: tuple[Effect, ...] = ()
    if printed.toughness == "0" and _SIZED_BY_X.fullmatch(part.words):
        more = (Ability(Trigger.ENTERS, (If(_X_IS_ZERO, (_DIES,)),)),)
    elif printed.toughness == "0" and " enter as a copy" in part.words:
        more = (Ability(Trigger.ENTERS, (_DIES,)),)  # a copy has other abilities
    elif part.unread and not part.effects:
        more = _leaving(part.words, counts=counts)
    return replace(part, effects=part.effects + more)


def _leaving(words: str, *, counts: bool) -> tuple[Effect, ...]:
    if words.startswith("if ~ would enter"):  # so nothing puts it onto the battlefield
        return (ExtraCost((ManaCost(("0",)),), to_enter=True),)
    if (timed := _TIMED.fullmatch(words)) and not counts:
        upkeeps = int(timed[2]) + (timed[1] == "fading")
        last = If((Condition(Measure.COUNTERS, ANY, 0, 0),), (_DIES,))
        return Counters(upkeeps), Ability(Trigger.UPKEEP, (Counters(-1), last))
    return tuple(Ability(when, (_DIES,)) for when, said in _MOMENTS.items() if said.match(words))


def with_lesser_listed(parts: list[Part]) -> list[Part]:
    """The parts, with text that says more than its effects listed as unread. Nothing is voided."""
    return [
        replace(part, unread=(*part.unread, *_unplayed(part))) if part.effects else part
        for part in parts
    ]


def _unplayed(part: Part) -> Iterator[str]:
    if whole := list(filter(_LESSER_THROUGHOUT.search, part.shown)):
        yield from whole
        return
    # The counters that a card keeps count of go by another name in its words.
    left_off = {clause.split()[0] for clause in _LEFT_OFF_THE_BOARD.findall(part.words)}
    for sentence in (each for line in part.shown for each in _SENTENCE_END.split(line)):
        if any(sentence in text for text in part.unread):
            continue
        if _LESSER.search(sentence):
            yield sentence
        else:
            clauses = _LEFT_OFF_THE_BOARD.findall(sentence)
            yield from (clause for clause in clauses if clause.split()[0].lower() in left_off)
