"""The parts that the answers of several played questions have: gaps, and turns of a story."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckodds.model.messages import Message
from deckodds.model.words import listed, shortened
from deckodds.show.report import Cell, Table

_NAMED = 3


@dataclass(frozen=True)
class Gap:
    """A card whose unread text could bear on the goal."""

    name: str
    unread: list[str]
    """The lines that could bear on the goal."""


def not_played(gaps: Sequence[Gap]) -> str:
    """`A, B, C and 4 more were not played in full`."""
    names = listed([shortened(gap.name.partition(" // ")[0], 40) for gap in gaps], most=_NAMED)
    return f"{names} {'was' if len(gaps) == 1 else 'were'} not played in full"


def caveat(gaps: Sequence[Gap]) -> str:
    """The clause that ends a headline if there are gaps, else ""."""
    return f", but {not_played(gaps)}" if gaps else ""


def no_verdict(changed: Sequence[Gap]) -> str | None:
    """Why decks that differ in these cards cannot be ranked."""
    if not changed:
        return None
    return f"{not_played(changed)}, so the games cannot show what the change is worth."


def gaps_table(gaps: Sequence[Gap], *, is_whole: bool) -> Table:
    """The unread text of every gap if `is_whole`, else a line for each that the headline names."""
    shown = gaps if is_whole or len(gaps) <= _NAMED + 1 else gaps[:_NAMED]
    rows: list[list[Cell]] = [
        [gap.name, "\n".join(gap.unread)]
        if is_whole
        else [shortened(gap.name, 22), shortened(" ".join(gap.unread), 54)]
        for gap in shown
    ]
    title = "Not played in full, so real games may differ"
    return Table(
        title + Message(" (all with {cards})") * (not is_whole), ["Card", "Unread text"], rows
    )


@dataclass(frozen=True)
class TracedTurn:
    turn: int
    """0 is the opening hand."""
    text: str
