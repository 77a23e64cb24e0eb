"""The decks that a search may choose from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, permutations
from typing import NamedTuple

from deckodds.model.errors import InputError
from deckodds.model.notes import Notes
from deckodds.model.words import counted
from deckodds.questions.chance.situation import Situation
from deckodds.questions.tune.ranges import Range

Counts = tuple[int, ...]
"""A candidate: one count for each range."""


@dataclass(frozen=True, slots=True)
class Space:
    ranges: Sequence[Range]
    most: int
    """Of the counts' sum."""
    now: Counts
    is_steps: bool
    """Whether it stands for the single changes alone."""

    def allows(self, counts: Counts) -> bool:
        pairs = zip(self.ranges, counts, strict=True)
        return sum(counts) <= self.most and all(r.least <= n <= r.most for r, n in pairs)

    def size(self) -> int:
        """How many candidates there are."""
        by_sum = [1] + [0] * (self.most - sum(each.least for each in self.ranges))
        for each in self.ranges:
            below, width = [0, *accumulate(by_sum)], each.most - each.least
            by_sum = [below[n + 1] - below[max(0, n - width)] for n in range(len(by_sum))]
        return sum(by_sum)

    def candidates(self) -> list[Counts]:
        found: list[Counts] = [()]
        for at, each in enumerate(self.ranges):
            room = self.most - sum(later.least for later in self.ranges[at + 1 :])
            found = [
                (*start, count)
                for start in found
                for count in range(each.least, min(each.most, room - sum(start)) + 1)
            ]
        return found

    def step(self, at: int, change: int) -> Counts:
        return _moved(self.now, at, change)

    def steps(self) -> list[Counts]:
        """The present counts, and those with one card more or fewer."""
        steps = [self.step(at, change) for at in range(len(self.now)) for change in (1, -1)]
        return [self.now, *filter(self.allows, steps)]

    def neighbours(self, counts: Counts) -> Iterator[Counts]:
        """One card swapped for another, or one count changed; the nearest first."""
        moves = [
            (count - counts[at], at)
            for at, each in enumerate(self.ranges)
            for count in range(each.least, each.most + 1)
        ]
        found = [_moved(counts, at, by) for by, at in moves if abs(by) == 1]
        pairs = permutations(range(len(counts)), 2)
        found += [_moved(_moved(counts, more, 1), fewer, -1) for more, fewer in pairs]
        found += [_moved(counts, at, by) for by, at in moves if abs(by) > 1]
        return filter(self.allows, found)

    def filled(self, wanted: Sequence[int]) -> Counts:
        """The candidate that comes of adding a card to each range in turn, up to `wanted`."""
        counts = [each.least for each in self.ranges]
        tops = [min(each.most, top) for each, top in zip(self.ranges, wanted, strict=True)]
        room = self.most - sum(counts)
        while room and (short := [at for at, top in enumerate(tops) if counts[at] < top][:room]):
            room -= len(short)
            for at in short:
                counts[at] += 1
        return tuple(counts)

    def changes(self, counts: Counts) -> dict[int, int]:
        """The copies that each card gains or loses."""
        changes: dict[int, int] = {}
        for each, count in zip(self.ranges, counts, strict=True):
            changes |= each.changes[count]
        return changes

    def copies(self, counts: Counts, before: Sequence[int]) -> tuple[int, ...]:
        copies = list(before)
        for card, change in self.changes(counts).items():
            copies[card] += change
        return tuple(copies)

    def preference(self, counts: Counts) -> tuple[int, int, Counts]:
        """What breaks a tie: fewer cards, then fewer changes. A single change must gain."""
        changes = sum([abs(a - b) for a, b in zip(counts, self.now, strict=True)])
        return (changes, sum(counts), counts) if self.is_steps else (sum(counts), changes, counts)


class Score(NamedTuple):
    probability: float
    exact: Fraction | None = None
    interval: list[float] | None = None
    games: int | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """What a search of a space found."""

    ranked: list[Counts]
    """The best first; without those in which the condition cannot hold."""
    scores: dict[Counts, Score]
    """For those, and for the present counts."""
    tried: int


def _moved(counts: Counts, at: int, change: int) -> Counts:
    return (*counts[:at], counts[at] + change, *counts[at + 1 :])


def space_of(
    ranges: Sequence[Range],
    slots: int | None,
    spare: int,
    spares_are: str,
    situation: Situation,
    notes: Notes,
    *,
    is_steps: bool,
) -> Space:
    """`spare` cards may give way; `spares_are` says which those are."""
    now = tuple(each.now for each in ranges)
    varied = frozenset[int]().union(*[each.members for each in ranges])
    # Cards in two ranges are in the counts' sum twice, but take one slot.
    twice = sum(now) - sum(situation.deck.cards[card].copies for card in varied)
    least, most = sum(each.least for each in ranges), sum(each.most for each in ranges)
    if is_steps:
        most = sum(now) + 1
    if slots is not None:
        if least > slots + twice:
            raise InputError(
                f"The ranges take at least {counted(least - twice, 'card')}, but --slots is "
                f"{slots}. Lower a range, or give more slots.",
                "slots",
            )
        most = min(most, slots + twice)
        notes.assume(f"At most {slots} of the varied cards together.")
    room = (
        f"The deck keeps its size, and has {counted(spare, 'card')} that may give way: those "
        f"{spares_are}."
    )
    way_out = "To let another card give way, give it a range in --vary."
    if least > sum(now) + spare:
        adds = counted(least - sum(now), "card")
        raise InputError(f"The ranges add at least {adds}. {room} {way_out}", "vary")
    if most > sum(now) + spare:
        say = notes.assume if situation.deck.unnamed else notes.warn
        say(f"{room} Counts that need more room are left out. {way_out}")
    return Space(ranges, min(most, sum(now) + spare), now, is_steps)
