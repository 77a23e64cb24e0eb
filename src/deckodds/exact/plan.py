"""How to take a formula apart: into groups that share no card, or by one kind's count."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Protocol, Self, TypeVar

from deckodds.exact.combos import sweep_for
from deckodds.exact.formula import Enough, Formula, Formulas, Gate, Negation
from deckodds.exact.polynomial import Packing
from deckodds.exact.sweep import Sweep

Groups = list[list[Formula]]
"""For each group, the formulas that at least 1, 2, ... of its parts hold; under `and`, all."""

_CHEAP_PRODUCT = 100
"""The most steps that a product may cost in a sweep, which takes more products than a split."""


class Planner:
    """Decides how to take formulas apart. No library or draw affects a plan, so each is cached."""

    def __init__(self, formulas: Formulas, *, in_order: bool) -> None:
        self.formulas = formulas
        self._in_order = in_order
        self._groups: dict[Gate, Groups] = {}
        self._sweeps: dict[Gate, Sweep | None] = {}
        self._most_swept = inf
        self._weights: dict[Formula, dict[int, float]] = {}

    def groups(self, gate: Gate) -> Groups:
        """The gate's independent groups; empty if it is all of a piece."""
        groups = self._groups.get(gate)
        if groups is None:
            apart = self._apart(gate)
            make = self.formulas.gate
            if len(apart) == 1:
                groups = []
            elif gate.need == len(gate.parts):
                groups = [[make(len(parts), parts, ())] for parts in apart]
            else:
                groups = [
                    [make(need + 1, parts, ()) for need in range(min(gate.need, len(parts)))]
                    for parts in apart
                ]
            self._groups[gate] = groups
        return groups

    def _apart(self, gate: Gate) -> list[list[Formula]]:
        apart = []
        waiting = list(gate.parts)
        while waiting:
            group: list[Formula] = []
            cards, size = waiting[0].cards, -1
            while len(group) > size and waiting:
                self.formulas.budget.spend(1 + len(waiting) // 8)
                size, others = len(group), []
                for part in waiting:
                    if part.cards & cards:
                        cards |= part.cards
                        group.append(part)
                    else:
                        others.append(part)
                waiting = others
            apart.append(group)
        return apart

    def swept(self, gate: Gate, packing: Packing, library: int, degree: int) -> int | None:
        """The gate's packed polynomial; None if it is better split than swept."""
        if len(gate.parts) > self._most_swept or packing.product_steps > _CHEAP_PRODUCT:
            return None
        if gate not in self._sweeps:
            self._sweeps[gate] = sweep_for(gate, self.formulas)
        sweep = self._sweeps[gate]
        packed = sweep.count(packing, library, degree) if sweep else None
        if sweep and packed is None:
            # Its pieces would fail in the same way, until they are much smaller.
            self._most_swept = len(gate.parts) // 2
        return packed

    def next_kind(self, formula: Formula, among: int = -1) -> int:
        """The kind to branch on: the one that most parts name, of those with a card in `among`."""
        if self._in_order:
            return self.formulas.kinds_in(formula.cells & -formula.cells)[0]
        weights = self._weigh(formula)
        if among != -1:
            cards = self.formulas.kind_cards
            weights = {kind: weight for kind, weight in weights.items() if cards[kind] & among}
        return max(weights, key=weights.__getitem__)

    def _weigh(self, formula: Formula) -> dict[int, float]:
        """A weight for each kind. Those in short parts, which settle soonest, weigh more."""
        if isinstance(formula, Negation):
            return self._weigh(formula.part)
        if isinstance(formula, Enough):
            kinds = self.formulas.kinds_in(formula.cells)
            return dict.fromkeys(kinds, 1 / len(kinds))
        assert isinstance(formula, Gate)
        weights: dict[int, float] = {}
        share = 1 / len(formula.parts)
        steps = 0
        for part in formula.parts:
            inner = self._weights.get(part)
            if inner is None:
                inner = self._weights[part] = self._weigh(part)
            steps += len(inner)
            for kind, weight in inner.items():
                weights[kind] = weights.get(kind, 0) + weight * share
        self.formulas.budget.spend(2 + steps // 4)
        return weights


class Adds(Protocol):
    def __add__(self, other: Self, /) -> Self: ...
    def __sub__(self, other: Self, /) -> Self: ...


Chance = TypeVar("Chance", bound=Adds)


def combine(
    gate: Gate,
    groups: Iterable[list[Chance]],
    one: Chance,
    times: Callable[[Chance, Chance], Chance],
) -> Chance:
    """The gate's chance from those of its independent groups."""
    if gate.need == len(gate.parts):
        every = one
        for (chance,) in groups:
            every = times(every, chance)
        return every
    if gate.need == 1:
        none = one
        for (chance,) in groups:
            none = times(none, one - chance)
        return one - none
    # at_least[n]: the chance that n or more parts hold in the groups so far.
    zero = one - one
    at_least = [one] + [zero] * gate.need
    for group in groups:
        exactly = [this - more for this, more in zip([one, *group], [*group, zero], strict=True)]
        for held in range(gate.need, 0, -1):
            chance = zero
            for here, weight in enumerate(exactly):
                chance = chance + times(weight, at_least[max(0, held - here)])
            at_least[held] = chance
    return at_least[-1]
