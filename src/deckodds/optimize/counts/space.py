"""The decks that a search may choose from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, permutations
from typing import NamedTuple

Counts = tuple[int, ...]
"""A candidate: one count for each range."""


@dataclass(frozen=True, slots=True)
class Range:
    """The counts that one card or set of cards may have."""

    name: str
    members: frozenset[int]
    now: int
    least: int
    most: int
    changes: dict[int, dict[int, int]]
    """For each count, the copies that each card gains or loses."""


class Movers(NamedTuple):
    """The cards of a set that come and go."""

    order: Sequence[int]
    """All of them, in the order that settles ties."""
    main: Sequence[int]
    """Those of them that change first."""


@dataclass(frozen=True, slots=True)
class Space:
    ranges: Sequence[Range]
    most: int
    """The most that the cards' counts may add up to, in any deck."""
    now: Counts
    is_steps: bool
    """Whether it stands for the single changes alone."""
    room: int | None = None
    """If the last range is the deck's size: the same as `most`, at the present size."""

    @property
    def cards(self) -> Sequence[Range]:
        """The ranges, but for the size."""
        return self.ranges if self.room is None else self.ranges[:-1]

    @property
    def most_going(self) -> int:
        return max(0, sum(each.now - each.least for each in self.cards))

    def growth(self, counts: Counts) -> int:
        """The cards that this deck has more than the present one."""
        return 0 if self.room is None else counts[-1] - self.now[-1]

    def _most_at(self, end: Counts) -> int:
        """The most that the cards' counts may add up to, in a candidate with this last count."""
        return self.most if self.room is None else min(self.most, self.room + self.growth(end))

    def _ends(self) -> list[Counts]:
        """What may follow the cards' counts in a candidate: a size, or nothing."""
        last = self.ranges[-1:] if self.room is not None else ()
        return [(size,) for each in last for size in range(each.least, each.most + 1)] or [()]

    def allows(self, counts: Counts) -> bool:
        pairs = zip(self.ranges, counts, strict=True)
        fits = sum(counts[: len(self.cards)]) <= self._most_at(counts)
        return fits and all(r.least <= n <= r.most for r, n in pairs)

    def size(self) -> int:
        """How many candidates there are."""
        least = sum(each.least for each in self.cards)
        by_sum = [1] + [0] * (self.most - least)
        for each in self.cards:
            below, width = [0, *accumulate(by_sum)], each.most - each.least
            by_sum = [below[n + 1] - below[max(0, n - width)] for n in range(len(by_sum))]
        return sum(sum(by_sum[: self._most_at(end) - least + 1]) for end in self._ends())

    def candidates(self) -> list[Counts]:
        """Every deck of the space. Those of one size lie together."""
        return [(*start, *end) for end in self._ends() for start in self._up_to(self._most_at(end))]

    def _up_to(self, most: int) -> list[Counts]:
        found: list[Counts] = [()]
        for at, each in enumerate(self.cards):
            room = most - sum(later.least for later in self.cards[at + 1 :])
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
        """The decks with one card swapped or one count changed, the nearest first."""
        moves = [
            (count - counts[at], at)
            for at, each in enumerate(self.ranges)
            for count in range(each.least, each.most + 1)
        ]
        found = [_moved(counts, at, by) for by, at in moves if abs(by) == 1]
        pairs = permutations(range(len(counts)), 2)
        found += [_moved(_moved(counts, more, 1), fewer, -1) for more, fewer in pairs]
        if self.room is not None:
            last = len(counts) - 1
            found += [
                _moved(_moved(counts, at, by), last, by) for at in range(last) for by in (1, -1)
            ]
        found += [_moved(counts, at, by) for by, at in moves if abs(by) > 1]
        return filter(self.allows, found)

    def filled(self, wanted: Sequence[int]) -> Counts:
        """The candidate that comes of adding a card to each range in turn, up to `wanted`."""
        counts = [each.least for each in self.cards]
        tops = [max(r.least, min(r.most, top)) for r, top in zip(self.ranges, wanted, strict=True)]
        tops, end = tops[: len(counts)], tuple(tops[len(counts) :])
        room = self._most_at(end) - sum(counts)
        while room and (short := [at for at, top in enumerate(tops) if counts[at] < top][:room]):
            room -= len(short)
            for at in short:
                counts[at] += 1
        return (*counts, *end)

    def changes(self, counts: Counts) -> dict[int, int]:
        """The copies that each card gains or loses."""
        changes: dict[int, int] = {}
        for each, count in zip(self.cards, counts, strict=False):
            changes |= each.changes[count]
        return changes

    def copies(self, counts: Counts, before: Sequence[int]) -> tuple[int, ...]:
        copies = list(before)
        for card, change in self.changes(counts).items():
            copies[card] += change
        return tuple(copies)

    def preference(self, counts: Counts) -> tuple[int, int, Counts]:
        """A sort key for ties: fewer cards, then fewer changes. A single change must gain."""
        changes = sum([abs(a - b) for a, b in zip(counts, self.now, strict=True)])
        return (changes, sum(counts), counts) if self.is_steps else (sum(counts), changes, counts)


class Score(NamedTuple):
    value: float
    exact: Fraction | None = None
    interval: list[float] | None = None
    games: int | None = None
    is_tempo: bool = False
    """Otherwise the value is a chance."""


@dataclass(frozen=True, slots=True)
class Finding:
    """What a search of a space found."""

    ranked: list[Counts]
    """The best first; without those in which the condition cannot hold."""
    scores: dict[Counts, Score]
    """The scores of the ranked decks and of the present one."""
    tried: int


def _moved(counts: Counts, at: int, change: int) -> Counts:
    return (*counts[:at], counts[at] + change, *counts[at + 1 :])
