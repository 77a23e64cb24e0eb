"""The decks that a search may choose from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, permutations
from typing import Any, NamedTuple

from deckodds.model.errors import InputError
from deckodds.model.messages import Message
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
    """Of the cards' counts together, in any deck."""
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
        """Of the cards' counts together, in a candidate that ends so."""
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
        """Those of one size lie together."""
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
        """One card swapped for another, or one count changed; the nearest first."""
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
        """What breaks a tie: fewer cards, then fewer changes. A single change must gain."""
        changes = sum([abs(a - b) for a, b in zip(counts, self.now, strict=True)])
        return (changes, sum(counts), counts) if self.is_steps else (sum(counts), changes, counts)


class Score(NamedTuple):
    value: float
    exact: Fraction | None = None
    interval: list[float] | None = None
    games: int | None = None
    is_tempo: bool = False
    """Otherwise the value is a chance."""

    def keys(self) -> dict[str, Any]:
        """As the answer has them."""
        chance, tempo = (None, self.value) if self.is_tempo else (self.value, None)
        estimate = {"interval": self.interval, "games": self.games}
        return {"probability": chance, "tempo": tempo, "exact": self.exact, **estimate}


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
    is_steps: bool = False,
    size: Range | None = None,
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
                Message(
                    "The ranges take at least {}, but {slots} is {}. Lower a range, or give more "
                    "slots.",
                    counted(least - twice, "card"),
                    slots,
                ),
                "slots",
            )
        most = min(most, slots + twice)
        notes.assume(f"At most {slots} of the varied cards together.")
    if size:
        return _with_size(Space(ranges, most, now, is_steps), size, spare, spares_are, notes)
    room = (
        f"The deck keeps its size, and has {counted(spare, 'card')} that may give way: those "
        f"{spares_are}."
    )
    way_out = Message("To let another card give way, give it a range in {vary}.")
    if least > sum(now) + spare:
        adds = counted(least - sum(now), "card")
        raise InputError(Message("The ranges add at least {}. {} {}", adds, room, way_out), "vary")
    if most > sum(now) + spare:
        say = notes.assume if situation.deck.unnamed else notes.warn
        say(Message("{} Counts that need more room are left out. {}", room, way_out))
    return Space(ranges, min(most, sum(now) + spare), now, is_steps)


def _with_size(space: Space, size: Range, spare: int, spares_are: str, notes: Notes) -> Space:
    """Other cards go only where they must. If they were free to, the smallest deck would win."""
    least, now = sum(each.least for each in space.ranges), sum(space.now)
    going = max(0, size.now - size.least - (now - least))
    if going > spare:
        raise InputError(
            f"For a deck of {size.least}, {counted(going, 'other card')} would have to go, and "
            f"only {spare} may: those {spares_are}. Raise the size, or lower another range.",
            "vary",
        )
    cuts = f", but for {going} that a deck of {size.least} has no room for" * bool(going)
    varied = "varied ones, or else " * bool(space.ranges)
    notes.assume(
        f"The cards that are not varied stay{cuts}. What a larger deck adds are {varied}cards "
        f"{spares_are}."
    )
    if (largest := now + going + size.most - size.now) < max(
        [least + each.most - each.least for each in space.ranges], default=0
    ):
        notes.warn(
            Message(
                "A deck of {} has room for {} of the varied cards, so higher counts are left out. "
                "To let another card give way, give it a range in {vary}.",
                size.most,
                largest,
            )
        )
    ranges = [*space.ranges, size]
    return Space(ranges, min(space.most, largest), (*space.now, size.now), False, now + going)
