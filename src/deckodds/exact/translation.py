"""From goals over a deck's cards to formulas over kinds and stretches."""

from collections.abc import Iterable, Mapping, Sequence

from deckodds.exact.budget import Budget
from deckodds.exact.formula import Formula, Formulas
from deckodds.exact.separate import hall_conditions
from deckodds.model.goal import Count, Goal, Not, Several, When


def kinds_of(sets: Iterable[frozenset[int]]) -> list[list[int]]:
    """The cards in any of the sets, in order, grouped so that no set tells two of a group apart."""
    belongs: dict[int, int] = {}
    for place, members in enumerate(sets):
        for card in sorted(members):
            belongs[card] = belongs.get(card, 0) | 1 << place
    kinds: dict[int, list[int]] = {}
    for card, signature in belongs.items():
        kinds.setdefault(signature, []).append(card)
    return sorted(kinds.values())


class Translation:
    def __init__(
        self,
        counts: Iterable[Count],
        copies: Sequence[int],
        zones: Mapping[When, int],
        stretches: int,
        budget: Budget,
    ) -> None:
        """`zones` gives the mask of stretches that each deadline looks at."""
        sets = dict.fromkeys([count.cards.members for count in counts])
        budget.spend(30 + sum(map(len, sets)))
        self.kinds: list[list[int]] = []
        totals: list[int] = []
        first_cell = [0] * len(copies)
        for kind in kinds_of(sets):
            if total := sum(map(copies.__getitem__, kind)):
                first_cell[kind[0]] = 1 << len(totals) * stretches
                self.kinds.append(kind)
                totals.append(total)
        self.formulas = Formulas(totals, stretches, budget)
        # Times a zone, a set's cells in the first stretch give its cells in that zone.
        self._first_cells = {members: sum(map(first_cell.__getitem__, members)) for members in sets}
        self._zones = zones

    def by_kind(self, by_card: Sequence[int]) -> list[int]:
        """Numbers for each of the deck's cards, added up for each kind."""
        return [sum([by_card[card] for card in kind]) for kind in self.kinds]

    def cells(self, count: Count) -> int:
        return self._first_cells[count.cards.members] * self._zones[count.when]

    def formula(self, goal: Goal) -> Formula:
        formulas = self.formulas
        if isinstance(goal, Count):
            cells = self.cells(goal)
            enough = formulas.enough(cells, goal.least)
            if goal.most is None:
                return enough
            too_many = formulas.enough(cells, goal.most + 1)
            return formulas.all_of([enough, formulas.negation(too_many)])
        if isinstance(goal, Several):
            parts = list(map(self.formula, goal.parts))
            return formulas.gate(goal.need, parts, parts)
        if isinstance(goal, Not):
            return formulas.negation(self.formula(goal.part))
        wanted = [(self.cells(part), part.least) for part in goal.parts]
        needs = hall_conditions(wanted, formulas.budget)
        return formulas.all_of([formulas.enough(*need) for need in needs.items()])
