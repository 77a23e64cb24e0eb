"""Sets of cards while some of them may be in doubt for want of card data."""

from collections.abc import Sequence
from typing import NamedTuple


class Selection(NamedTuple):
    members: frozenset[int]
    """Positions in `Deck.cards`."""
    doubtful: frozenset[int] = frozenset()
    """Cards that may belong or not; nothing known settles it."""
    is_name: bool = False
    """Whether the cards were named outright, so that the answer need not list them."""
    fetch_lands: frozenset[int] = frozenset()
    """The fetch lands that `produces:` leaves out and `source:` would take in."""


def union(selections: Sequence[Selection]) -> Selection:
    members = frozenset[int]().union(*[each.members for each in selections])
    doubtful = frozenset[int]().union(*[each.doubtful for each in selections])
    fetch_lands = frozenset[int]().union(*[each.fetch_lands for each in selections])
    is_name = all(each.is_name for each in selections)
    return Selection(members, doubtful - members, is_name, fetch_lands - members)


def intersection(selections: Sequence[Selection]) -> Selection:
    members = frozenset.intersection(*[each.members for each in selections])
    possible = frozenset.intersection(*[each.members | each.doubtful for each in selections])
    sources = frozenset.intersection(*[each.members | each.fetch_lands for each in selections])
    is_name = any(each.is_name for each in selections)
    return Selection(members, possible - members, is_name, sources - members)
