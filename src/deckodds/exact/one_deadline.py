"""Counts a formula whose leaves all look at the same stretches."""

from deckodds.exact.formula import TRUE, Enough, Formula, Gate, Negation
from deckodds.exact.plan import Planner, combine
from deckodds.exact.polynomial import Packing


class OneDeadline:
    def __init__(self, planner: Planner, most_dealt: int) -> None:
        self._planner = planner
        self._formulas = planner.formulas
        self._budget = planner.formulas.budget
        self._packing = Packing.holding(self._formulas.all_cards.bit_count(), most_dealt)
        self._known: dict[tuple[Formula, int], tuple[int, int]] = {}
        self._branches: dict[Gate, tuple[int, list[Formula]]] = {}

    def coefficients(self, formula: Formula, library: int, dealt: int) -> list[int]:
        """The formula's polynomial, good for up to `dealt` cards from the mask `library`."""
        degree = min(dealt, (library & formula.cards).bit_count())
        self._budget.spend(2 + degree // 2)
        return self._packing.unpack(self._count(formula, library, degree), degree)

    def _count(self, formula: Formula, library: int, degree: int) -> int:
        """The packed polynomial. Terms past `degree` are arbitrary, which spares their work."""
        if formula.peak > degree:
            formula = self._formulas.trim(formula, degree)
        library &= formula.cards
        if isinstance(formula, Enough):
            return self._packing.at_least(formula.top, library.bit_count(), self._budget)
        if isinstance(formula, Negation):
            return 1 - self._count(formula.part, library, degree)
        if not isinstance(formula, Gate):
            return int(formula is TRUE)
        good_to, packed = self._known.get((formula, library), (-1, 0))
        if good_to >= degree:
            return packed
        self._budget.spend(4)
        if groups := self._planner.groups(formula):
            chances = [[self._count(part, library, degree) for part in group] for group in groups]
            packed = combine(formula, chances, 1, self._times)
        else:
            swept = self._planner.swept(formula, self._packing, library, degree)
            packed = self._branch(formula, library, degree) if swept is None else swept
        whole = degree >= library.bit_count()
        self._known[formula, library] = (self._packing.degree if whole else degree, packed)
        return packed

    def _times(self, left: int, right: int) -> int:
        self._budget.spend(self._packing.product_steps)
        return left * right & self._packing.mask

    def _branch(self, gate: Gate, library: int, degree: int) -> int:
        """The gate's polynomial with none of one kind, plus what each further copy changes."""
        formulas = self._formulas
        if gate not in self._branches:
            self._branches[gate] = self._planner.next_kind(gate), []
        kind, outcomes = self._branches[gate]
        copies = (library & formulas.kind_cards[kind]).bit_count()
        most = min(copies, gate.top, degree)
        while len(outcomes) <= most:
            outcomes.append(formulas.assign(gate, formulas.kind_cells[kind], len(outcomes)))
        total = before = self._count(outcomes[0], library, degree)
        for count in range(1, most + 1):
            if outcomes[count] is not outcomes[count - 1]:
                after = self._count(outcomes[count], library, degree - count)
                weight = self._packing.at_least(count, copies, self._budget)
                total += self._times(weight, after - before)
                before = after
        return total
