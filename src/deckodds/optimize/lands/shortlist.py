"""Picks the lands that are worth playing games with, out of hundreds, by their traits alone."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from operator import ge
from typing import NamedTuple

from deckodds.optimize.lands.classes import LandClass, ManaBase, Swap

_MOST_ADDS, _MOST_RICH, _MOST_CUTS = 24, 8, 8
_MOST_SIMILAR = 3
_YARDSTICKS = 3
"""A newcomer is judged in the place of so many of the worst lands."""
_NEAR = 0.8
"""A land has to hold out this share of the gain of the last one that is needed."""


class Shortlist(NamedTuple):
    """The lands to try adding and cutting, the most promising first."""

    adds: list[LandClass]
    cuts: list[LandClass]


def first_few(
    ranked: Sequence[LandClass], fewest: int, swaps: int, stock: Callable[[LandClass], list[str]]
) -> list[LandClass]:
    """The first `fewest`, or enough to have a card for each swap and one class to spare."""
    cards = 0
    for at, lands in enumerate(ranked):
        if cards >= swaps and at + 1 >= fewest:
            return list(ranked[: at + 1])
        cards += len(stock(lands))
    return list(ranked)


def shortlist(base: ManaBase, swaps: int) -> Shortlist:
    def lack(cut: LandClass) -> float:
        perfect = replace(cut.profile, colours=(1,) * 6, ready=1, mana=1, counted=0)
        return base.promise(Swap(cut, LandClass(perfect)))

    cuts = sorted((each for each in base.classes if each.cuts), key=lack, reverse=True)
    cuts = first_few(cuts, _MOST_CUTS, swaps, lambda each: each.cuts)
    adds = [each for each in base.classes if each.adds and each.profile.mana and cuts]
    adds = [each for each in adds if _betters(each, adds, base) < swaps]
    promise = {add: max(base.promise(Swap(cut, add)) for cut in cuts[:_YARDSTICKS]) for add in adds}
    adds.sort(key=promise.__getitem__, reverse=True)
    # More mana may be worth much or nothing, so it neither sets the bar nor crowds others out.
    rich = [add for add in adds if not add.is_plain][:_MOST_RICH]
    gains = [promise[add] for add in adds if add.is_plain for _ in add.adds][swaps - 1 : swaps]
    bar = max([0, *[_NEAR * gain for gain in gains]])
    adds = [add for add in adds if (add.is_plain or add in rich) and promise[add] + add.doubt > bar]
    adds = list(_varied(adds))
    adds = first_few(adds, _MOST_ADDS, swaps, lambda each: each.adds)
    return Shortlist(adds, cuts)


def _varied(adds: Sequence[LandClass]) -> Iterator[LandClass]:
    """The adds, with only a few of those that differ just in a minor ability."""
    seen = Counter[Hashable]()
    for add in adds:
        own = add.profile
        traits = own.colours, own.ready, own.mana, own.counted
        seen[traits] += bool(own.abilities)
        if not own.abilities or seen[traits] <= _MOST_SIMILAR:
            yield add


def _betters(lands: LandClass, rivals: Sequence[LandClass], base: ManaBase) -> int:
    """How many rival cards do all that these lands do, as surely, and for no more life."""
    own, life, place = lands.profile, base.life[lands.adds[0]], rivals.index(lands)
    if own.abilities or own.mana > 1 or not own.is_steady:
        return 0
    ours, cards = (*own.colours, own.ready, own.mana), 0
    for at, rival in enumerate(rivals):
        other = rival.profile
        theirs = (*other.colours, other.ready, min(1, other.mana))
        if other.abilities or not (other.is_steady and own.marks <= other.marks):
            continue
        # Of two that look the same, the one that is preferred comes first.
        is_ahead = at < place or (theirs, other.marks) != (ours, own.marks)
        if is_ahead and all(map(ge, theirs, ours)):
            cards += sum(base.life[name] <= life for name in rival.adds)
    return cards
