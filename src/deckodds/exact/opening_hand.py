"""A goal as the player sees it from the opening hand."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from deckodds.exact.budget import Budget
from deckodds.exact.formula import TRUE, Enough, Formula, Gate, Negation
from deckodds.exact.odds import Deal
from deckodds.exact.plan import Planner
from deckodds.exact.shuffle import Shuffle
from deckodds.exact.stretches import Schedule, deadlines_of, stretches_under
from deckodds.exact.translation import Translation
from deckodds.model.goal import Goal, counts_of


class Opening:
    """A goal over hands that are counts of each kind. Cards it does not name are the last kind."""

    def __init__(self, goal: Goal, deal: Deal, schedule: Schedule, budget: Budget) -> None:
        counts = counts_of(goal, deal.dealt)
        zones, self.lengths = stretches_under(schedule, deadlines_of(counts, with_hand=True))
        translation = Translation(counts, deal.copies, zones, len(self.lengths), budget)
        self.formulas = translation.formulas
        self.planner = Planner(self.formulas, in_order=False)
        self.goal = translation.formula(goal)
        self.dealt = translation.formula(first) if (first := deal.dealt) else TRUE
        """The formula that every hand meets as it is dealt. Only swaps use it."""
        self.kinds = translation.kinds
        """The deck's cards in each kind but the last."""
        self.size = deal.size
        self.hand = self.lengths[0]
        self.copies = [*self.formulas.copies, deal.size - sum(self.formulas.copies)]

    def kinds_among(self, cards: frozenset[int]) -> list[int]:
        return [kind for kind, members in enumerate(self.kinds) if not cards.isdisjoint(members)]

    @cached_property
    def tops(self) -> dict[int, int]:
        """For each kind that the goal looks at, the count past which more copies change nothing."""
        tops: dict[int, int] = {}
        for leaf in _leaves(self.goal):
            for kind in self.formulas.kinds_in(leaf.cells):
                tops[kind] = min(max(tops.get(kind, 0), leaf.top), self.copies[kind])
        return tops

    @cached_property
    def _rest(self) -> Shuffle:
        return Shuffle(self.planner, self.size - self.hand, [[0, *self.lengths[1:]]])

    def chance(self, kept: Sequence[int], dealt: Sequence[int]) -> Fraction:
        """The goal's chance if `kept` of the `dealt` cards stay, and the rest are bottomed."""
        formulas = self.formulas
        goal, library = self.goal, formulas.all_cards
        formulas.budget.spend(10 + len(kept))
        for kind, cards in enumerate(formulas.kind_cards):
            goal = formulas.assign(goal, formulas.cell(kind, 0), kept[kind])
            library &= ~cards | cards >> dealt[kind]
        return Fraction(self._rest.ways(goal, library)[0], self._rest.outcomes)


def _leaves(formula: Formula) -> Iterator[Enough]:
    if isinstance(formula, Enough):
        yield formula
    elif isinstance(formula, Negation):
        yield from _leaves(formula.part)
    elif isinstance(formula, Gate):
        for part in formula.parts:
            yield from _leaves(part)
