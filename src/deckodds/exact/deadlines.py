"""Counts a formula with several deadlines, one variable for each stretch between them."""

from collections.abc import Sequence
from math import comb

from deckodds.exact.formula import Enough, Formula, Gate, Negation
from deckodds.exact.one_deadline import OneDeadline
from deckodds.exact.plan import Planner, combine
from deckodds.exact.polynomial import Polynomial, Polynomials, Terms

MIXED = -1
"""The zone of a formula whose leaves look at different stretches."""


class Zones:
    """A *zone* is the set of stretches that a leaf looks at, as a bit mask."""

    def __init__(self, planner: Planner) -> None:
        self._formulas = planner.formulas
        self._cards: dict[Formula, dict[int, int]] = {}

    def of(self, formula: Formula) -> int:
        """The zone that all the formula's leaves share, or MIXED."""
        zones = self._cards_by_zone(formula)
        return MIXED if len(zones) > 1 else next(iter(zones), 0)

    def straddlers(self, formula: Formula) -> int:
        """The cards that the formula looks for in more than one zone."""
        once = twice = 0
        for cards in self._cards_by_zone(formula).values():
            twice |= once & cards
            once |= cards
        return twice

    def _cards_by_zone(self, formula: Formula) -> dict[int, int]:
        if isinstance(formula, Negation):
            formula = formula.part
        zones = self._cards.get(formula)
        if zones is None:
            formulas = self._formulas
            zones = self._cards[formula] = {}
            if isinstance(formula, Enough):
                for kind in formulas.kinds_in(formula.cells):
                    zone = (formula.cells & formulas.kind_cells[kind]) >> kind * formulas.stretches
                    zones[zone] = zones.get(zone, 0) | formulas.kind_cards[kind]
            elif isinstance(formula, Gate):
                formulas.budget.spend(2 + len(formula.parts))
                for part in formula.parts:
                    for zone, cards in self._cards_by_zone(part).items():
                        zones[zone] = zones.get(zone, 0) | cards
        return zones


class Deadlines:
    def __init__(
        self, planner: Planner, zones: Zones, simple: OneDeadline, deals: Sequence[Sequence[int]]
    ) -> None:
        """Each of `deals` gives the stretches' lengths; the results are good for all of them."""
        self._planner = planner
        self._formulas = formulas = planner.formulas
        self._zones = zones
        self._simple = simple
        self._deals = deals
        longest = [max(lengths) for lengths in zip(*deals, strict=True)]
        self._ring = Polynomials(formulas.all_cards.bit_count(), longest, formulas.budget)
        self._known: dict[tuple[Formula, int], Polynomial] = {}
        self._spreads: dict[tuple[Formula, int, int, int, int], Polynomial] = {}
        self._misses: dict[tuple[int, int], Polynomial] = {}
        self._longest: dict[int, int] = {}

    def terms(self, formula: Formula, library: int) -> Terms:
        return self._ring.terms(self._count(formula, library))

    def _count(self, formula: Formula, library: int) -> Polynomial:
        library &= formula.cards
        chance = self._known.get((formula, library))
        if chance is not None:
            return chance
        ring = self._ring
        zone = self._zones.of(formula)
        if zone != MIXED:
            chance = ring.lifted(
                self._simple.coefficients(formula, library, self._most(zone)), zone
            )
        elif isinstance(formula, Negation):
            chance = ring.one - self._count(formula.part, library)
        elif isinstance(formula, Gate) and (groups := self._planner.groups(formula)):
            chances = [[self._count(part, library) for part in group] for group in groups]
            chance = combine(formula, chances, ring.one, ring.times)
        else:
            # Settling these first leaves parts that have one deadline each, which are cheap.
            kind = self._planner.next_kind(formula, self._zones.straddlers(formula) or -1)
            cards = self._formulas.kind_cards[kind]
            chance = self._spread(formula, library & ~cards, kind, 0, (library & cards).bit_count())
        self._formulas.budget.spend(4 + len(chance))
        self._known[formula, library] = chance
        return chance

    def _spread(
        self, formula: Formula, library: int, kind: int, stretch: int, copies: int
    ) -> Polynomial:
        """Sum over where `copies` cards of one kind fall, given that it is not before `stretch`."""
        formulas, ring = self._formulas, self._ring
        key = (formula, library & formula.cards, kind, stretch, copies)
        chance = self._spreads.get(key)
        if chance is not None:
            return chance
        if formula.cells & formulas.kind_cells[kind]:
            chance = Polynomial()
            for count in range(min(copies, ring.degrees[stretch]) + 1):
                formulas.budget.spend(3)
                left = formulas.assign(formula, formulas.cell(kind, stretch), count)
                later = self._spread(left, library, kind, stretch + 1, copies - count)
                ring.add_term(chance, comb(copies, count), stretch, count, later)
        else:
            rest = self._count(formula, library)
            chance = ring.times(self._miss(stretch, copies), rest) if rest else rest
        self._spreads[key] = chance
        return chance

    def _miss(self, stretches: int, copies: int) -> Polynomial:
        """The chance that all of `copies` cards miss the first so many stretches."""
        if (stretches, copies) not in self._misses:
            zone = (1 << stretches) - 1
            degree = min(copies, self._most(zone))
            coefficients = [(-1) ** power * comb(copies, power) for power in range(degree + 1)]
            self._misses[stretches, copies] = self._ring.lifted(coefficients, zone)
        return self._misses[stretches, copies]

    def _most(self, zone: int) -> int:
        if zone not in self._longest:
            self._longest[zone] = max(dealt_in(zone, lengths) for lengths in self._deals)
        return self._longest[zone]


def dealt_in(zone: int, lengths: Sequence[int]) -> int:
    return sum([length for stretch, length in enumerate(lengths) if zone >> stretch & 1])
