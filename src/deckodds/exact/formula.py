"""Formulas over card counts, kept in a simplest form so that equal ones are one object.

A *kind* is a set of cards that the question cannot tell apart. A *stretch* is the run of cards
between two deadlines. A *cell* is one kind in one stretch, and a formula's leaves ask for enough
cards in some cells. Sets of cells and of physical cards are both bit masks.

A *library* is the mask of the named cards not yet dealt. A kind's cards are a run of bits, and
leave from its high end, so `library & (~cards | cards >> count)` deals `count` of them.
"""

from collections.abc import Iterable, Sequence

from deckodds.exact.budget import Budget

_NOTHING: frozenset["Formula"] = frozenset()


class Formula:
    """The base class of formulas. Its only direct instances are TRUE and FALSE."""

    __slots__ = ("cards", "cells", "fewest", "members", "peak", "top")

    def __init__(
        self, cells: int = 0, cards: int = 0, fewest: int = 0, peak: int = 0, top: int = 0
    ) -> None:
        self.cells = cells
        self.cards = cards
        self.fewest = fewest
        """A lower bound on the cards that the formula needs in order to hold."""
        self.peak = peak
        """The largest `fewest` anywhere inside."""
        self.top = top
        """The largest count that a leaf asks for."""
        self.members = _NOTHING
        """The parts of an `and` or an `or`."""


TRUE = Formula()
FALSE = Formula()


class Enough(Formula):
    """At least `top` cards in `cells`."""

    __slots__ = ()


class Negation(Formula):
    __slots__ = ("part",)

    def __init__(self, part: Formula) -> None:
        super().__init__(part.cells, part.cards, 0, part.peak, part.top)
        self.part = part


class Gate(Formula):
    """At least `need` of the parts hold."""

    __slots__ = ("need", "parts")

    def __init__(self, need: int, parts: Sequence[Formula]) -> None:
        cells = cards = peak = top = shared = 0
        for part in parts:
            shared |= cells & part.cells
            cells |= part.cells
            cards |= part.cards
            if part.peak > peak:
                peak = part.peak
            if part.top > top:
                top = part.top
        each = [part.fewest for part in parts]
        if need == 1:
            fewest = min(each)
        else:
            fewest = _fewest_cards(need, parts) if shared else sum(sorted(each)[:need])
        Formula.__init__(self, cells, cards, fewest, fewest if fewest > peak else peak, top)
        self.need = need
        self.parts = tuple(parts)


def _fewest_cards(need: int, parts: Sequence[Formula]) -> int:
    """A lower bound on the cards that meet `need` of the parts, when these share cells."""
    used, apart = 0, []
    for part in parts:
        if not part.cells & used:
            used |= part.cells
            apart.append(part.fewest)
    # Even if all the overlapping parts hold, so many of the disjoint ones must.
    among_apart = max(0, need - len(parts) + len(apart))
    return max(sorted([part.fewest for part in parts])[need - 1], sum(sorted(apart)[:among_apart]))


class Formulas:
    """Makes and rewrites the formulas of one question."""

    def __init__(self, copies: Sequence[int], stretches: int, budget: Budget) -> None:
        self.copies = copies
        self.stretches = stretches
        self.budget = budget
        self.kind_cells = [(1 << stretches) - 1 << kind * stretches for kind in range(len(copies))]
        self.kind_cards: list[int] = []
        first = 0
        for number in copies:
            self.kind_cards.append((1 << number) - 1 << first)
            first += number
        self.all_cards = (1 << first) - 1
        self._leaves: dict[tuple[int, int], Formula] = {}
        self._negations: dict[Formula, Formula] = {}
        self._gates: dict[object, Formula] = {}
        self._assigned: dict[tuple[Formula, int, int], Formula] = {}
        self._trimmed: dict[tuple[Formula, int], Formula] = {}

    def cell(self, kind: int, stretch: int) -> int:
        return 1 << kind * self.stretches + stretch

    def kinds_in(self, cells: int) -> list[int]:
        kinds = []
        while cells:
            kinds.append((cells.bit_length() - 1) // self.stretches)
            cells &= ~self.kind_cells[kinds[-1]]
        return kinds[::-1]

    def enough(self, cells: int, least: int) -> Formula:
        if least <= 0:
            return TRUE
        leaf = self._leaves.get((cells, least))
        if leaf is None:
            kinds = self.kinds_in(cells)
            self.budget.spend(4 + len(kinds))
            cards = sum(map(self.kind_cards.__getitem__, kinds))
            if least > cards.bit_count():
                leaf = FALSE
            elif least == cards.bit_count() and len(kinds) > 1:
                # Every copy is needed, so the kinds come apart.
                each = [(cells & self.kind_cells[kind], self.copies[kind]) for kind in kinds]
                leaf = self.all_of([self.enough(*pair) for pair in each])
            else:
                leaf = Enough(cells, cards, least, least, least)
            self._leaves[cells, least] = leaf
        return leaf

    def negation(self, formula: Formula) -> Formula:
        if isinstance(formula, Negation):
            return formula.part
        if not formula.cells:
            return FALSE if formula is TRUE else TRUE
        if formula not in self._negations:
            self._negations[formula] = Negation(formula)
        return self._negations[formula]

    def all_of(self, parts: Sequence[Formula]) -> Formula:
        return self.gate(len(parts), parts, parts)

    def gate(self, need: int, parts: Iterable[Formula], fresh: Sequence[Formula]) -> Formula:
        """At least `need` of `parts`. Only the `fresh` ones can have made others redundant."""
        open_parts = []
        for part in parts:
            if part.cells:
                open_parts.append(part)
            elif part is TRUE:
                need -= 1
        if need <= 0:
            return TRUE
        if need > len(open_parts):
            return FALSE
        if len(open_parts) == 1:
            return open_parts[0]
        self.budget.spend(6 + len(open_parts))
        if need == 1 or need == len(open_parts):
            return self._joined(need > 1, open_parts, fresh)
        key = (need, *sorted(map(id, open_parts)))
        if key not in self._gates:
            self._gates[key] = Gate(need, open_parts)
        return self._gates[key]

    def _joined(self, is_and: bool, parts: list[Formula], fresh: Sequence[Formula]) -> Formula:
        """An `and` or an `or`, flattened, less the parts that others make redundant."""
        flat: dict[Formula, None] = {}
        cells = shared = 0
        for part in parts:
            shared |= cells & part.cells
            cells |= part.cells
            if part.members and isinstance(part, Gate) and (part.need > 1) == is_and:
                flat.update(dict.fromkeys(part.parts))
                fresh = [*fresh, *part.parts]
            else:
                flat[part] = None
        parts = list(flat)
        if shared and fresh:
            parts = self._unabsorbed(is_and, parts, [part for part in fresh if part in flat])
        if len(parts) == 1:
            return parts[0]
        members = frozenset(parts)
        gate = self._gates.get((is_and, members))
        if gate is None:
            gate = self._gates[is_and, members] = Gate(len(parts) if is_and else 1, parts)
            gate.members = members
        return gate

    def _unabsorbed(
        self, is_and: bool, parts: list[Formula], fresh: list[Formula]
    ) -> list[Formula]:
        """The parts less the redundant ones: `A or A and B` is `A`, and so is `A or 2 A`."""
        self.budget.spend(len(fresh) * len(parts) // 5)
        gone: set[Formula] = set()
        largest = max([len(part.members) for part in parts])
        for new in fresh:
            if new in gone:
                continue
            if members := new.members:
                if len(members) < largest:
                    gone.update([old for old in parts if members < old.members])
                continue
            for old in parts:
                if not old.cells & new.cells or old is new:
                    continue
                if new in old.members:
                    gone.add(old)
                elif isinstance(new, Enough) and isinstance(old, Enough):
                    if _implies(new, old):
                        gone.add(old if is_and else new)
                    elif _implies(old, new):
                        gone.add(new if is_and else old)
        return [part for part in parts if part not in gone] if gone else parts

    def assign(self, formula: Formula, cells: int, count: int) -> Formula:
        """What is left once `cells` are known to hold `count` cards.

        Each leaf must look at all of `cells` or at none.
        """
        if not formula.cells & cells:
            return formula
        if isinstance(formula, Enough):
            return self.enough(formula.cells & ~cells, formula.top - count)
        left = self._assigned.get((formula, cells, count))
        if left is None:
            if isinstance(formula, Negation):
                left = self.negation(self.assign(formula.part, cells, count))
            else:
                assert isinstance(formula, Gate)
                parts, fresh = [], []
                for part in formula.parts:
                    if part.cells & cells:
                        fresh.append(self.assign(part, cells, count))
                        parts.append(fresh[-1])
                    else:
                        parts.append(part)
                self.budget.spend(2 + len(fresh))
                left = self.gate(formula.need, parts, fresh)
            self._assigned[formula, cells, count] = left
        return left

    def trim(self, formula: Formula, cards: int) -> Formula:
        """The formula less the parts that so few cards cannot meet."""
        if formula.peak <= cards:
            return formula
        if formula.fewest > cards:
            return FALSE
        if isinstance(formula, Negation):
            return self.negation(self.trim(formula.part, cards))
        assert isinstance(formula, Gate)
        if (formula, cards) not in self._trimmed:
            parts = [self.trim(part, cards) for part in formula.parts]
            self.budget.spend(2 + len(parts) // 2)
            self._trimmed[formula, cards] = self.gate(formula.need, parts, ())
        return self._trimmed[formula, cards]


def _implies(leaf: Enough, other: Enough) -> bool:
    return leaf.top >= other.top and not leaf.cells & ~other.cells
