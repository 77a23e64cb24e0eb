"""Counts very many formulas at once, each in the library that some opening hand leaves.

The polynomials are those of `polynomial.py`, but they lie side by side in arrays, and all branch on
the same kind together.
"""

from collections.abc import Callable
from functools import cache
from itertools import product
from math import comb, prod
from operator import sub

import numpy as np

from deckodds.exact.arrays import WORD, Array, whole_numbers
from deckodds.exact.budget import too_large
from deckodds.exact.formula import FALSE, TRUE, Formula
from deckodds.exact.hypergeometric import placings
from deckodds.exact.opening_hand import Opening
from deckodds.model.supervision import checkpoint

Spread = tuple[int, ...]
"""A count for each stretch after the hand."""
Report = Callable[[float], None]
"""A callback that is given the share of the work done."""

_HAND_BITS = 43
"""The bits of a key that hold the hand. The rest of its 63 number the formula."""
_BATCH = 500_000
"""Coefficients to start a batch with, which bounds the memory."""
_PIECE = 40_000
_MOST_TERMS = 5_000
_MOST_WORK = 12_000_000_000
"""The limit on work, in operations on one coefficient. Each takes about a nanosecond."""
_MOST_AT_ONCE = _MOST_WORK // 4
_CALL, _SORT, _BIG_INTEGER = 6_000, 100, 40
"""The work in a numpy call (`_CALL`), in sorting one key (`_SORT`), and in an operation on Python's
integers (`_BIG_INTEGER`)."""


class Libraries:
    """Counts formulas by *key*: a formula's number, above a bit field for each kind in the hand."""

    def __init__(self, opening: Opening) -> None:
        self._opening = opening
        self._order = list(opening.tops)
        self.shifts: dict[int, int] = {}
        self._fields: dict[int, int] = {}
        self.bits = 0
        for kind in self._order:
            width = min(opening.copies[kind], opening.hand).bit_length()
            self.shifts[kind], self._fields[kind] = self.bits, (1 << width) - 1
            self.bits += width
        self._draws = opening.lengths[1:] or (0,)
        named = sum(opening.copies[kind] for kind in self._order)
        self._shape = tuple([min(length, named) + 1 for length in self._draws])
        if self.bits > _HAND_BITS or prod(self._shape) > _MOST_TERMS:
            raise too_large()
        self._powers = list(product(*map(range, self._shape)))
        self.outcomes = placings(opening.size - opening.hand, self._draws)
        """What `ways` are out of."""
        self.dtype = np.dtype(np.uint64 if self.outcomes < WORD else object)
        self.formulas: list[Formula] = []
        self._numbers: dict[Formula, int] = {}
        self._masks: list[int] = []
        self._branches: dict[tuple[int, int], tuple[int, dict[tuple[Spread, ...], int]]] = {}
        self._spreads: dict[tuple[Formula, int, int], dict[Formula, list[Spread]]] = {}
        self._weights: dict[tuple[int, tuple[Spread, ...]], list[tuple[Spread, Array]]] = {}
        self._work = self._most_work = 0
        self.false, self._true = self.number(FALSE), self.number(TRUE)

    def number(self, formula: Formula) -> int:
        """The formula's place in `formulas`, by which arrays hold it."""
        if formula not in self._numbers:
            self._numbers[formula] = len(self.formulas)
            self.formulas.append(formula)
            kinds = self._opening.formulas.kinds_in(formula.cells)
            self._opening.formulas.budget.spend(3 + len(kinds) // 2)
            self._masks.append(sum([self._fields[kind] << self.shifts[kind] for kind in kinds]))
        return self._numbers[formula]

    def in_hand(self, keys: Array, kind: int) -> Array:
        return keys >> self.shifts[kind] & self._fields[kind]

    def _keys(self, numbers: Array, hands: Array) -> Array:
        """The keys of these formulas and hands. Unnamed kinds are masked, so more are equal."""
        keys: Array = numbers << self.bits | hands & np.array(self._masks)[numbers]
        return keys

    def _trimmed(self, formula: Formula) -> int:
        return self.number(self._opening.formulas.trim(formula, sum(self._draws)))

    def ways(self, numbers: Array, hands: Array, report: Report) -> Array:
        """For each formula, the draws that meet it once its hand has left the library."""
        distinct, places = np.unique(numbers, return_inverse=True)
        trimmed = np.array([self._trimmed(self.formulas[each]) for each in distinct.tolist()], int)
        keys, places = np.unique(self._keys(trimmed[places], hands), return_inverse=True)
        # Keys that agree on the last kinds share the most work.
        order = np.argsort(keys & (1 << self.bits) - 1, kind="stable")
        left = self._opening.size - self._opening.hand
        rests = [
            placings(left - sum(each), [*map(sub, self._draws, each)]) for each in self._powers
        ]
        weights = whole_numbers(rests, self.outcomes)
        ways = np.zeros(len(keys), self.dtype)
        step = max(1, _BATCH // len(self._powers))
        for start in range(0, len(keys), step):
            batch = order[start : start + step]
            # A pace that would pass the limit is refused now, not at the end.
            share = _MOST_WORK * (start + len(batch)) // len(keys)
            self._most_work = min(share + _MOST_WORK // 10, self._work + _MOST_AT_ONCE)
            ways[batch] = self._count(keys[batch], 0) @ weights
            report((start + len(batch)) / len(keys))
        return ways[places]

    def _spend(self, coefficients: int, other: int) -> None:
        self._work += coefficients * (_BIG_INTEGER if self.dtype == object else 1) + other
        if self._work > self._most_work:
            raise too_large()
        checkpoint()

    def _count(self, keys: Array, level: int) -> Array:
        """A row of coefficients for each key. The formulas name no kind before `level`."""
        if level == len(self._order):
            chances = np.zeros((len(keys), len(self._powers)), self.dtype)
            chances[keys >> self.bits == self._true, 0] = 1
            return chances
        kind = self._order[level]
        distinct, places = np.unique(keys >> self.bits, return_inverse=True)
        branches = [self._branch(number, kind) for number in distinct.tolist()]
        others: dict[tuple[Spread, ...], Array] = {}
        for place, (_, changes) in enumerate(branches):
            for spreads, number in changes.items():
                if spreads not in others:
                    others[spreads] = np.full(len(branches), -1)
                others[spreads][place] = number
        rows = [np.flatnonzero(numbers[places] >= 0) for numbers in others.values()]
        numbers = [np.array([none for none, _ in branches])[places]]
        numbers += [each[places[row]] for each, row in zip(others.values(), rows, strict=True)]
        children = self._keys(
            np.concatenate(numbers), np.concatenate([keys, *[keys[row] for row in rows]])
        )
        terms = len(self._powers)
        self._spend(4 * terms * len(children), _SORT * len(children) + len(others) * len(keys))
        children, where = np.unique(children, return_inverse=True)
        below = self._count(children, level + 1)
        first, *wheres = np.split(where, np.cumsum([len(each) for each in numbers[:-1]], dtype=int))
        chances = below[first]
        for spreads, row, where in zip(others, rows, wheres, strict=True):
            weight = self._weight(kind, spreads)
            # In pieces that fit the processor's cache.
            for start in range(0, len(row), step := 1 + _PIECE // terms):
                some = row[start : start + step]
                change = below[where[start : start + step]] - below[first[some]]
                chances[some] += self._times(weight, self.in_hand(keys[some], kind), change)
        return chances

    def _times(self, weight: list[tuple[Spread, Array]], held: Array, chances: Array) -> Array:
        by_term = np.ascontiguousarray(chances.T).reshape(*self._shape, -1)
        total = np.zeros_like(by_term)
        for powers, by_held in weight:
            low = by_term[tuple([slice(-power or None) for power in powers])]
            total[tuple([slice(power, None) for power in powers])] += low * by_held[held]
            self._spend(2 * low.size, _CALL)
        return total.reshape(-1, len(held)).T

    def _branch(self, number: int, kind: int) -> tuple[int, dict[tuple[Spread, ...], int]]:
        """What is left if none of the kind is drawn, and the draws that leave something else."""
        formulas = self._opening.formulas
        if not self.formulas[number].cells & formulas.kind_cells[kind]:
            return number, {}
        if (number, kind) not in self._branches:
            groups: dict[int, list[Spread]] = {}
            for formula, spreads in self._spread(self.formulas[number], kind, 1).items():
                groups.setdefault(self._trimmed(formula), []).extend(spreads)
            none, *rest = groups
            self._branches[number, kind] = (
                none,
                {tuple(sorted(groups[each])): each for each in rest},
            )
        return self._branches[number, kind]

    def _spread(self, formula: Formula, kind: int, stretch: int) -> dict[Formula, list[Spread]]:
        """Each formula that the kind's draws can leave from this stretch on, with those draws.

        The first is the formula left when none is drawn.
        """
        if stretch > len(self._shape):
            return {formula: [()]}
        if (formula, kind, stretch) not in self._spreads:
            formulas = self._opening.formulas
            found = self._spreads[formula, kind, stretch] = {}
            for count in range(min(self._opening.tops[kind] + 1, self._shape[stretch - 1])):
                now = formulas.assign(formula, formulas.cell(kind, stretch), count)
                for left, later in self._spread(now, kind, stretch + 1).items():
                    formulas.budget.spend(1 + len(later) // 4)
                    found.setdefault(left, []).extend([(count, *each) for each in later])
        return self._spreads[formula, kind, stretch]

    def _weight(self, kind: int, spreads: tuple[Spread, ...]) -> list[tuple[Spread, Array]]:
        """The chance that the kind is drawn in one of these ways, for each count in the hand."""
        if (kind, spreads) not in self._weights:
            opening = self._opening
            copies, top = opening.copies[kind], opening.tops[kind]
            left = range(copies, copies - min(copies, opening.hand) - 1, -1)
            weight = self._weights[kind, spreads] = []
            for powers in [powers for powers in self._powers if sum(powers) <= copies]:
                opening.formulas.budget.spend(len(spreads) + len(left))
                tops = [top] * len(powers)
                if sign := sum([prod(map(_difference, powers, each, tops)) for each in spreads]):
                    ways = [sign * placings(cards, powers) for cards in left]
                    weight.append((powers, whole_numbers(ways, self.outcomes)))
        return self._weights[kind, spreads]


@cache
def _difference(power: int, count: int, top: int) -> int:
    """The factor on p^power for just `count` cards, or for that many or more if it is `top`."""
    if power < count:
        return 0
    ways = comb(power - 1, top - 1) if count == top else comb(power, count)
    return -ways if (power - count) % 2 else ways
