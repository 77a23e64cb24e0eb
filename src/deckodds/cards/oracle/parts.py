"""What has been made of a card's lines, before the card is judged as a whole."""

from dataclasses import dataclass, replace

from deckodds.cards.oracle.hazards import Harm
from deckodds.cards.oracle.text import Line
from deckodds.model.effects import Effect, ExtraCost


@dataclass(frozen=True, slots=True)
class Read:
    """What one or more lines come to."""

    effects: tuple[Effect, ...] = ()
    unread: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Part:
    """A line, or all the lines of a spell's effect."""

    shown: tuple[str, ...]
    """As printed."""
    words: str
    """In the uniform wording of `text.py`."""
    effects: tuple[Effect, ...] = ()
    unread: tuple[str, ...] = ()
    changes_cost: bool = False
    harm: Harm = Harm.NONE
    """What its unread text may do to the card's other abilities."""
    drawbacks: tuple[str, ...] = ()
    """The unread text that does that harm."""
    choices: tuple[ExtraCost, ...] = ()
    """All the ways to pay an additional cost, of which its effects have the first."""


def part_of(line: Line, read: Read, *, changes_cost: bool = False) -> Part:
    return Part(tuple(line.whole), line.words, read.effects, read.unread, changes_cost)


def unread_part(line: Line) -> Part:
    return part_of(line, Read(unread=tuple(line.whole)))


def effects_of(parts: list[Part]) -> list[Effect]:
    return [effect for part in parts for effect in part.effects]


def dropping(part: Part, dropped: list[Effect]) -> Part:
    if not dropped:
        return part
    kept = tuple(effect for effect in part.effects if effect not in dropped)
    return replace(part, effects=kept, unread=part.shown)
