"""A formula's chance in a shuffled library, for several ways of dealing it at once."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import perm, prod
from operator import mul

from deckodds.exact.deadlines import MIXED, Deadlines, Zones, dealt_in
from deckodds.exact.formula import Formula
from deckodds.exact.one_deadline import OneDeadline
from deckodds.exact.plan import Planner
from deckodds.exact.polynomial import Terms


class Shuffle:
    def __init__(self, planner: Planner, size: int, deals: Sequence[Sequence[int]]) -> None:
        """A library of `size` cards. Each of `deals` gives the lengths of the stretches."""
        self._formulas = formulas = planner.formulas
        self._size = size
        self._deals = deals
        self._most = min(max(map(sum, deals)), formulas.all_cards.bit_count())
        self._planner = planner
        self._zones = Zones(self._planner)
        self._simple = OneDeadline(self._planner, self._most)
        self._weights: dict[tuple[int, ...], list[int]] = {}
        self._powers: dict[int, list[int]] = {}
        self._ways: dict[tuple[Formula, int], list[int]] = {}
        self.outcomes = perm(size, self._most)
        """What `ways` are out of."""

    @cached_property
    def _deadlines(self) -> Deadlines:
        return Deadlines(self._planner, self._zones, self._simple, self._deals)

    def chances(self, formula: Formula) -> list[Fraction]:
        ways = self.ways(formula, self._formulas.all_cards)
        return [Fraction(good, self.outcomes) for good in ways]

    def ways(self, formula: Formula, library: int) -> list[int]:
        """For each deal, the outcomes where the formula holds. `library` masks the cards left."""
        library &= formula.cards
        if (formula, library) in self._ways:
            return self._ways[formula, library]
        zone = self._zones.of(formula) if self._formulas.stretches > 1 else 1
        if zone == MIXED:
            ways = self._weigh_terms(self._deadlines.terms(formula, library))
        else:
            dealt = [dealt_in(zone, lengths) for lengths in self._deals]
            factors = self._simple.coefficients(formula, library, max(dealt))
            self._formulas.budget.spend(4 + len(factors) * (3 + len(dealt)) // 8)
            ways = [sum(map(mul, factors, self._weigh_powers(cards))) for cards in dealt]
        self._ways[formula, library] = ways
        return ways

    def _weigh_powers(self, dealt: int) -> list[int]:
        """The outcomes in which 0, 1, 2, ... given cards are all among so many dealt."""
        weights = self._powers.get(dealt)
        if weights is None:
            weights = self._powers[dealt] = [self.outcomes]
            for placed in range(min(dealt, self._most)):
                weights.append(weights[-1] * (dealt - placed) // (self._size - placed))
            self._formulas.budget.spend(len(weights) * (1 + self._most // 100))
        return weights

    def _weigh_terms(self, terms: Terms) -> list[int]:
        self._formulas.budget.spend(4 + len(terms) * (3 + len(self._deals)) // 8)
        factors = [coefficient for _, coefficient in terms]
        by_deal = zip(*[self._weigh(exponents) for exponents, _ in terms], strict=True)
        return [sum(map(mul, factors, weights)) for weights in by_deal] or [0] * len(self._deals)

    def _weigh(self, exponents: tuple[int, ...]) -> list[int]:
        """For each deal, the outcomes in which so many given cards fall into each stretch."""
        weights = self._weights.get(exponents)
        if weights is None:
            placed = sum(exponents)
            self._formulas.budget.spend((2 + len(self._deals)) * (1 + self._most // 30))
            rest = perm(self._size - placed, self._most - placed) if placed <= self._most else 0
            weights = [rest * prod(map(perm, deal, exponents)) for deal in self._deals]
            self._weights[exponents] = weights
        return weights
