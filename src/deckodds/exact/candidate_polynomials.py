"""The polynomials of `polynomial.py`, for many candidate decks at once.

A polynomial is an array with an axis for each stretch, and a last one for the candidates. Its
*scope* is the mask of the varied kinds that it depends on; candidates that agree on those share a
column.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import comb, prod
from typing import Any

import numpy as np

from deckodds.exact.arrays import WORD, Array, whole_numbers
from deckodds.exact.budget import Budget, too_large
from deckodds.exact.hypergeometric import placings

_MOST_TERMS = 2_000


class Candidates:
    def __init__(self, copies: Array) -> None:
        """`copies` has a row for each candidate, and a column for each kind."""
        self.copies = copies
        self.is_varied = (copies != copies[0]).any(axis=0).tolist()
        self._views = {0: (np.zeros(1, np.intp), np.zeros(len(copies), np.intp))}

    def view(self, scope: int) -> tuple[Array, Array]:
        """A candidate for each column of the scope, and each candidate's column."""
        if scope not in self._views:
            kind = scope.bit_length() - 1
            keys = self.copies[:, kind] * len(self.copies) + self.view(scope ^ 1 << kind)[1]
            self._views[scope] = np.unique(keys, return_index=True, return_inverse=True)[1:]
        return self._views[scope]


@dataclass(frozen=True, slots=True, eq=False)
class Batch:
    """One polynomial for each candidate."""

    ring: "Ring"
    scope: int
    terms: Array

    def widened(self, scope: int) -> Array:
        if scope == self.scope or not self.scope:
            return self.terms
        view = self.ring.candidates.view
        return self.terms.take(view(self.scope)[1][view(scope)[0]], axis=-1)

    def __add__(self, other: "Batch") -> "Batch":
        scope = self.scope | other.scope
        return self.ring.made(scope, self.widened(scope) + other.widened(scope))

    def __sub__(self, other: "Batch") -> "Batch":
        scope = self.scope | other.scope
        return self.ring.made(scope, self.widened(scope) - other.widened(scope))


class Ring:
    """Arithmetic for a library of `size` cards, dealt in stretches of these lengths."""

    def __init__(
        self, candidates: Candidates, size: int, lengths: Sequence[int], budget: Budget
    ) -> None:
        self.candidates = candidates
        self.outcomes = placings(size, lengths)
        most = int(candidates.copies.sum(axis=1).max())
        self.shape = tuple(min(length, most) + 1 for length in lengths)
        if prod(self.shape) > _MOST_TERMS:
            raise too_large()
        self._budget = budget
        self._numbers_a_step = 600 if self.outcomes < WORD else 20
        self._exponents = list(product(*map(range, self.shape)))
        self._shifts = [
            (
                tuple(slice(power, None) for power in powers),
                tuple(slice(end - power) for end, power in zip(self.shape, powers, strict=True)),
            )
            for powers in self._exponents
        ]
        self._weights = self._numbers(
            [
                placings(size - sum(powers), [n - j for n, j in zip(lengths, powers, strict=True)])
                for powers in self._exponents
            ]
        )
        self._signs = [
            self._numbers([[(-1) ** (j + n) * comb(j, n) for j in range(end)] for n in range(end)])
            for end in self.shape
        ]
        self._placings: dict[int, Array] = {}
        one = self._numbers([int(not any(powers)) for powers in self._exponents])
        self.one = Batch(self, 0, one.reshape(*self.shape, 1))
        self.zero = self.one - self.one

    def _numbers(self, values: Any) -> Array:
        return whole_numbers(values, self.outcomes)

    def made(self, scope: int, terms: Array) -> Batch:
        self._budget.spend(3 + terms.size // self._numbers_a_step)
        return Batch(self, scope, terms)

    def pattern(self, happens: Sequence[bool]) -> Array:
        """An event's coefficients, before `event` multiplies in the number of copies.

        `happens` says whether it happens at each count in each stretch. The method is inclusion and
        exclusion.
        """
        terms = self._numbers(list(map(int, happens))).reshape(self.shape)
        for signs in self._signs:
            terms = np.tensordot(terms, signs, (0, 0))
        self._budget.spend(30 + terms.size)
        return terms[..., None]

    def event(self, pattern: Array, kind: int, dealt: int) -> Batch:
        """The chance of an event of one kind's cards, once `dealt` of them have left."""
        scope = self.candidates.is_varied[kind] << kind
        copies = self.candidates.copies[self.candidates.view(scope)[0], kind] - dealt
        ways = np.stack([self._placings_of(number) for number in copies.tolist()], axis=-1)
        return self.made(scope, pattern * ways)

    def _placings_of(self, copies: int) -> Array:
        if copies not in self._placings:
            self._budget.spend(len(self._exponents))
            ways = [placings(copies, powers) for powers in self._exponents]
            self._placings[copies] = self._numbers(ways).reshape(self.shape)
        return self._placings[copies]

    def times(self, left: Batch, right: Batch) -> Batch:
        if left is self.one or right is self.one:
            return right if left is self.one else left
        if left is self.zero or right is self.zero:
            return self.zero
        used = [np.flatnonzero((each.terms != 0).any(axis=-1)) for each in (left, right)]
        if len(used[0]) > len(used[1]):
            left, right = right, left
        scope = left.scope | right.scope
        factors, terms = left.widened(scope), right.widened(scope)
        total = np.zeros((*self.shape, max(factors.shape[-1], terms.shape[-1])), terms.dtype)
        for term in min(used, key=len).tolist():
            raised, fitting = self._shifts[term]
            part = factors[self._exponents[term]] * terms[fitting]
            total[raised] += part
            self._budget.spend(3 + part.size // self._numbers_a_step)
        return self.made(scope, total)

    def ways(self, chance: Batch) -> Array:
        """For each column of `chance`, the number of the `outcomes` in which it holds."""
        self._budget.spend(3 + chance.terms.size // self._numbers_a_step)
        ways: Array = self._weights @ chance.terms.reshape(len(self._weights), -1)
        return ways
