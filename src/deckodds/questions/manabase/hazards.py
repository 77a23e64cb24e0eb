"""Lands that the games would make look better than they are."""

import re

from deckodds.model.effects import Add
from deckodds.model.faces import Reading
from deckodds.model.filters import Measure
from deckodds.optimize.lands.mana_ways import is_used_up, mana_ways
from deckodds.questions.played.unread_text import Bearing, bearing_of
from deckodds.sim.tables.inspection import parts_of

_OPTIONAL = re.compile(
    r'[^".]*: |When this land enters(?: untapped)?, (?![^.]*\byou\b)[^.]*\btarget\b'
    r"|Whenever this land attacks|(?:Indestructible|Hexproof|Exalted|Ascend)$"
)
"""An ability that need not be used, or that only does something to others."""
_RISKY = re.compile(r"\badd\b|any player|gains control", re.I)
_MOST_LIFE = 2
_FEWEST_OPPONENTS = 2


def flaw_of(reading: Reading) -> str | None:
    """Why the card is never advised, as in "no land"; None if it may be."""
    lands = ["land" in face.types for face in reading.faces]
    if not any(lands):
        return "no land"
    if not all(lands):
        return "a spell too, which would be judged as one"
    if reading.unread_drawbacks or any(
        not _OPTIONAL.match(line) or _RISKY.search(line) or Bearing.MANA in bearing_of(line)
        for line in reading.unread
    ):
        return "not played in full, in text that could be a drawback or bear on its mana"
    return None


def is_flattered(reading: Reading, opponents: int) -> bool:
    """Whether the games overrate the land, so that only a pool should bring it in.

    Life is not scored, the last turn hides the cost of a land that is used up, and one opponent
    seldom has lands of every colour.
    """
    ways = [way for face in reading.faces for way in mana_ways(face)]
    borrows = any(each.measure is Measure.OPPONENT_LANDS for way in ways for each in way.conditions)
    return (
        any(way.life > _MOST_LIFE for way in ways)
        or (borrows and opponents < _FEWEST_OPPONENTS)
        or any(map(is_used_up, reading.faces))
    )


def own_colours(reading: Reading) -> set[str]:
    """The colours that the card's text names as its mana."""
    units = [unit for add in parts_of(reading.faces, Add) for unit in add.mana]
    return {colour for unit in units if isinstance(unit, str) for colour in unit}
