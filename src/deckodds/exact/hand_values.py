"""What every opening hand is worth if it is kept, for each number of cards put on the bottom."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import NamedTuple

import numpy as np

from deckodds.exact.arrays import Array
from deckodds.exact.budget import too_large
from deckodds.exact.libraries import Libraries, Report
from deckodds.exact.opening_hand import Opening
from deckodds.model.supervision import checkpoint

_MOST_HANDS = 400_000
_MOST_CHOICES = 3_000_000


@dataclass(frozen=True, slots=True)
class Keeps:
    """What each opening hand is worth if it is kept. The arrays have one entry a hand."""

    counts: dict[int, Array]
    """For each kind that matters, the copies in the hand."""
    weights: Array
    """The ways to be dealt each hand."""
    ways: dict[int, Array]
    """For each number bottomed, the draws that meet the goal after the best bottoming."""
    outcomes: int

    def worth_keeping(self, bottom: int, otherwise: Fraction) -> Array:
        """For each hand, whether keeping it is at least as good as the chance `otherwise`."""
        least = -(-otherwise.numerator * self.outcomes // otherwise.denominator)
        return self.ways[bottom] >= least

    def share(self, hands: Array) -> Fraction:
        return Fraction(self.weights[hands].sum(), self.weights.sum())

    def chance(self, bottom: int, kept: Array | None, otherwise: Fraction) -> Fraction:
        """The goal's chance if `kept` hands stay (None: all), and a mulligan gives `otherwise`."""
        kept = np.ones(len(self.weights), bool) if kept is None else kept
        good = (self.weights[kept] * self.ways[bottom][kept].astype(object)).sum()
        return Fraction(good, self.weights.sum() * self.outcomes) + self.share(~kept) * otherwise


class _Choices(NamedTuple):
    """Part-built hands, each with one way to bottom its cards."""

    hand: Array
    size: Array
    formula: Array
    needed: Array
    """The fewest cards to keep that leave this formula."""
    bottomed: Array
    """The fewest cards to bottom. Those neither needed nor bottomed may go either way."""


def keeps_of(opening: Opening, bottoms: Sequence[int], report: Report) -> Keeps:
    """The worth of every hand. Hands are packed as in a key of `Libraries`."""
    libraries = Libraries(opening)
    hands, weights = _every_hand(opening, libraries)
    opening.formulas.budget.spend(len(hands) * len(bottoms) // 20)
    nothing = np.zeros(1, np.int16)
    goal = np.array([libraries.number(opening.goal)])
    choices = _Choices(np.zeros(1, np.int64), nothing, goal, nothing, nothing)
    to_come = opening.size
    for kind in opening.tops:
        to_come -= opening.copies[kind]
        choices = _with_kind(choices, kind, to_come, bottoms, opening, libraries)
    found = libraries.ways(choices.formula, choices.hand, report)
    places = np.searchsorted(hands, choices.hand)
    ways = {}
    for bottom in dict.fromkeys(bottoms):
        checkpoint()
        fits = (choices.bottomed <= bottom) & (choices.needed <= opening.hand - bottom)
        ways[bottom] = np.zeros(len(hands), libraries.dtype)
        np.maximum.at(ways[bottom], places[fits], found[fits])
    counts = {kind: libraries.in_hand(hands, kind).astype(np.int16) for kind in opening.tops}
    return Keeps(counts, weights, ways, libraries.outcomes)


def _every_hand(opening: Opening, libraries: Libraries) -> tuple[Array, Array]:
    """Every packed hand in rising order, and the ways to be dealt each."""
    hands, room, weights = np.zeros(1, np.int64), np.array([opening.hand]), np.ones(1, object)
    to_come = opening.size
    for kind in opening.tops:
        copies = opening.copies[kind]
        to_come -= copies
        counts = range(min(copies, opening.hand) + 1)
        fitting = [np.flatnonzero((room >= count) & (room - count <= to_come)) for count in counts]
        if sum(map(len, fitting)) > _MOST_HANDS:
            raise too_large()
        added = np.repeat(counts, list(map(len, fitting)))
        rows = np.concatenate(fitting)
        hands, room = hands[rows] | added << libraries.shifts[kind], room[rows] - added
        weights = weights[rows] * np.array([comb(copies, each) for each in counts], object)[added]
    others = np.array([comb(to_come, count) for count in range(opening.hand + 1)], object)
    return hands, weights * others[room]


def _with_kind(
    choices: _Choices,
    kind: int,
    to_come: int,
    bottoms: Sequence[int],
    opening: Opening,
    libraries: Libraries,
) -> _Choices:
    """Deal each count of one more kind, and keep each number of them that makes a difference."""
    formulas = opening.formulas
    most = min(opening.copies[kind], opening.hand)
    top = min(opening.tops[kind], most)
    distinct, places = np.unique(choices.formula, return_inverse=True)
    formulas.budget.spend((top + 1) * (len(distinct) + (most + 1) * (20 + len(places) // 200)))
    cell = formulas.cell(kind, 0)
    left = np.zeros((top + 1, len(distinct)), np.int64)
    for place, number in enumerate(distinct.tolist()):
        for kept in range(top + 1):
            formula = formulas.assign(libraries.formulas[number], cell, kept)
            left[kept, place] = libraries.number(formula)
    grown, total = [], 0
    as_good = np.full(len(distinct), most, np.int16)  # the most kept that leave the same
    for kept in range(top, -1, -1):
        is_new = left[kept] != left[kept - 1] if kept else np.ones(len(distinct), bool)
        is_open = (is_new & (left[kept] != libraries.false))[places]
        is_open &= choices.needed + kept <= opening.hand - min(bottoms)
        for count in range(kept, most + 1):
            room = opening.hand - count - choices.size
            rows = np.flatnonzero(is_open & (room >= 0) & (room <= to_come))
            bottomed = choices.bottomed[rows] + np.maximum(0, count - as_good[places[rows]])
            rows, bottomed = rows[bottomed <= max(bottoms)], bottomed[bottomed <= max(bottoms)]
            total += len(rows)
            if total > _MOST_CHOICES:
                raise too_large()
            hand = choices.hand[rows] | count << libraries.shifts[kind]
            size, needed = choices.size[rows] + count, choices.needed[rows] + kept
            grown.append((hand, size, left[kept, places[rows]], needed, bottomed))
        as_good[is_new] = kept - 1
    return _Choices(*map(np.concatenate, zip(*grown, strict=True)))
