"""Cuts the top of the library into stretches, one from each deadline to the next."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from deckodds.model.goal import Count, Place, When

Schedule = Mapping[When, int]
"""The cards seen by each deadline, the opening hand among them; for the prizes, their number."""


def deadlines_of(counts: Iterable[Count], with_hand: bool) -> list[When]:
    """The counts' distinct deadlines. `with_hand` adds the opening hand, named or not."""
    first: list[When] = [Place.OPENING_HAND] if with_hand else []
    return list(dict.fromkeys(first + [count.when for count in counts]))


def stretches_of(
    order: Sequence[When], has_prizes: bool, schedules: Sequence[Schedule]
) -> tuple[dict[When, int], list[tuple[int, ...]]]:
    """The mask of stretches that each deadline covers, and their lengths under each schedule.

    `order` has the deadlines but the prizes, as they come under every one of the schedules.
    """
    ends: dict[tuple[int, ...], int] = {}
    zones: dict[When, int] = {}
    for when in order:
        seen = tuple([schedule[when] for schedule in schedules])
        zones[when] = (2 << ends.setdefault(seen, len(ends))) - 1
    zones[Place.PRIZES] = 1 << len(ends)
    deals = []
    for row, schedule in enumerate(schedules):
        lengths = [end - start for start, end in pairwise([0, *(seen[row] for seen in ends)])]
        deals.append((*lengths, schedule[Place.PRIZES]) if has_prizes else tuple(lengths))
    return zones, deals


def stretches_under(
    schedule: Schedule, deadlines: Sequence[When]
) -> tuple[dict[When, int], tuple[int, ...]]:
    """What `stretches_of` gives, for one schedule and deadlines in any order."""
    seen = [when for when in deadlines if when is not Place.PRIZES]
    order = sorted(seen, key=schedule.__getitem__)
    zones, (lengths,) = stretches_of(order, Place.PRIZES in deadlines, [schedule])
    return zones, lengths
