"""Reads `--vary "A=0..4"`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from deckodds.model import limits
from deckodds.model.errors import InputError
from deckodds.model.messages import CommandOnly, Message
from deckodds.model.notes import Notes
from deckodds.model.words import quoted
from deckodds.query.copies import parse_copies
from deckodds.query.parser import check_length

_MOST_RANGES = 100
_RANGE = re.compile(
    r"=\s*+([0-9]{1,9})(?:\s*+(?:\.{2,3}|[-\u2013\u2014\u2026]|to)\s*+([0-9]{1,9}))?\s*+(?:[,;\n]|$)"
)


class TypedRange(NamedTuple):
    cards: str
    least: int
    most: int
    tags: tuple[str, ...] = ()


def read_ranges(texts: Sequence[str]) -> list[TypedRange]:
    check_length("".join(texts), "vary")
    ranges = []
    for text in map(str.strip, texts):
        at = 0
        while at < len(text) or not at:
            found = _RANGE.search(text, at)
            cards = " ".join(text[at : found.start()].split()) if found else ""
            if not found or not cards or (".." in cards and "=" in cards):
                raise InputError(
                    Message(
                        "{} is no range. Give a card or tag and the counts to try{}.",
                        quoted(text[at:]),
                        CommandOnly(', as in {vary} "A=0..4"'),
                    ),
                    "vary",
                )
            ranges.append(_checked(cards, int(found[1]), int(found[2] or found[1])))
            at = found.end()
    if len(ranges) > _MOST_RANGES:
        raise InputError(
            Message("{vary} has {} ranges; the limit is {}.", len(ranges), _MOST_RANGES), "vary"
        )
    return ranges


def _checked(cards: str, least: int, most: int) -> TypedRange:
    if least > most:
        raise InputError(
            f"The range of {quoted(cards)} runs backward. Write {most}..{least}.", "vary"
        )
    if most > limits.LIBRARY:
        raise InputError(
            f"The range of {quoted(cards)} goes to {most:,}, but a library has at most "
            f"{limits.LIBRARY:,} cards.",
            "vary",
        )
    if cards[0] in "#[" or " #" not in cards:
        return TypedRange(cards, least, most)
    card = parse_copies(f"1 {cards}", "vary", Notes())[0]
    return TypedRange(card.name, least, most, card.tags)
