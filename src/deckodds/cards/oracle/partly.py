"""Lists the text that has effects, but says more than they do. Nothing is voided for it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from deckodds.cards.oracle.parts import Part

_LESSER = re.compile(
    r"any number of lands on each|until you exile another card|\bwaterbend \{"
    r"|beginning of (?:each|the) end step,(?! sacrifice| if [^,]* this turn,)",
    re.I,
)
_LESSER_THROUGHOUT = re.compile(r"pay \w+ life or put the card on top", re.I)
_LEFT_OFF_THE_BOARD = re.compile(
    r"put \w+ \S+ counters? on [^,.]*?(?=,| and |\.|$)|proliferate|attach [^,.]+? to it\b"
    r"|get (?:\{e\})+|gets? \+\w+/\+\w+|except (?!the first|it has haste\.)[^.]*",
    re.I,
)
"""Clauses that may share a sentence with a benefit, and that other cards could have made use of."""
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")


def with_lesser_listed(parts: list[Part]) -> list[Part]:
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
