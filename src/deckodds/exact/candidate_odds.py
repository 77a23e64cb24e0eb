"""The exact chance of one goal in many decks that differ only in their numbers of copies.

Formulas, plans and opening hands are worked out once, for the most copies that any candidate has.
Only the arithmetic is done for each, in arrays.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from math import comb
from typing import Any

import numpy as np

from deckodds.exact.arrays import Array, whole_numbers
from deckodds.exact.bottom_choices import Bottoming
from deckodds.exact.budget import Budget, too_large
from deckodds.exact.candidate_polynomials import Batch, Candidates, Ring
from deckodds.exact.formula import FALSE, TRUE, Formula, Gate, Negation
from deckodds.exact.odds import Deal
from deckodds.exact.plan import Planner, combine
from deckodds.exact.stretches import Schedule, deadlines_of, stretches_under
from deckodds.exact.swaps import Swapping
from deckodds.exact.translation import Translation
from deckodds.model.goal import Goal, counts_of

_REMEMBERED = 6_000_000
"""The most numbers that are cached, which bounds the memory."""


def can_share_work(deal: Deal) -> bool:
    """Whether `chances_by_copies` can count the deal; if not, it goes deck by deck."""
    return not (deal.is_grid or deal.first or (deal.swaps and deal.given))


def chances_by_copies(
    goal: Goal, deal: Deal, schedule: Schedule, decks: Sequence[Sequence[int]], budget: Budget
) -> list[Fraction | None]:
    """What `odds.chances` gives with each of `decks` in place of the deal's copies."""
    try:
        return _chances(goal, deal, schedule, np.array(decks), budget)
    except RecursionError:
        raise too_large() from None


def _chances(
    goal: Goal, deal: Deal, schedule: Schedule, decks: Array, budget: Budget
) -> list[Fraction | None]:
    counts = counts_of(goal, deal.keep, deal.given)
    zones, lengths = stretches_under(schedule, deadlines_of(counts, deal.looks_at_hand))
    translation = Translation(counts, decks.max(axis=0).tolist(), zones, len(lengths), budget)
    formulas = translation.formulas
    wanted, rule, given = (
        translation.formula(each) if each else TRUE for each in (goal, deal.keep, deal.given)
    )
    by_kind = [decks[:, kind].sum(axis=1) for kind in translation.kinds]
    candidates = Candidates(np.array(by_kind, np.int64).reshape(-1, len(decks)).T)
    planner = Planner(formulas, in_order=False)
    if deal.swaps:
        stays = rule if len(deal.bottoms) > 1 else FALSE
        return _Swaps(planner, candidates, deal.size, lengths).each_chance(wanted, stays)
    shuffles = _Shuffles(planner, Ring(candidates, deal.size, lengths, budget))
    held = deal.held and translation.by_kind(deal.held)

    @cache
    def hands() -> _Hands:
        return _Hands(planner, candidates, deal.size, lengths, held)

    def kept_and(formula: Formula, keep: Formula, bottom: int) -> Array:
        if not bottom and held is None:
            return shuffles.ways(formulas.all_of([formula, keep, given])).astype(object)
        base = kept_and(hands().baseline(formula), keep, 0) if held is None else 0
        return hands().ways(formula, keep, given, bottom, base)

    # From the last hand back; each earlier one multiplies what the counts are out of.
    outcomes = shuffles.ring.outcomes
    good, possible, scale = kept_and(wanted, TRUE, deal.bottoms[-1]), kept_and(TRUE, TRUE, 0), 1
    for bottom in reversed(deal.bottoms[:-1]):
        again = outcomes - shuffles.ways(rule).astype(object)
        scale *= outcomes
        good = kept_and(wanted, rule, bottom) * scale + again * good
        possible = kept_and(TRUE, rule, 0) * scale + again * possible
    budget.spend(len(decks) * (2 + len(deal.bottoms)))
    return [Fraction(*pair) if pair[1] else None for pair in zip(good, possible, strict=True)]


class _Shuffles:
    """Counts formulas. A `library` masks the cards left, as if of the deck with the most."""

    def __init__(self, planner: Planner, ring: Ring) -> None:
        self.ring = ring
        self._planner = planner
        self._formulas = planner.formulas
        self._room = sum(ring.shape) - len(ring.shape)
        self._branches: dict[Formula, tuple[int, list[tuple[Formula, Array]]]] = {}
        self._patterns: dict[tuple[bool, ...], Array] = {}
        self._known: dict[object, Batch] = {}
        self._remembered = 0

    def ways(self, formula: Formula, library: int = -1) -> Array:
        """For each candidate, the number of outcomes in which the formula holds."""
        chance = self._count(self._formulas.trim(formula, self._room), library)
        return self.ring.ways(chance)[self.ring.candidates.view(chance.scope)[1]]

    def _count(self, formula: Formula, library: int) -> Batch:
        ring = self.ring
        if not formula.cells:
            return ring.zero if formula is FALSE else ring.one
        library &= formula.cards
        chance = self._known.get((formula, library))
        if chance is not None:
            return chance
        if isinstance(formula, Negation):
            chance = ring.one - self._count(formula.part, library)
        elif isinstance(formula, Gate) and (groups := self._planner.groups(formula)):
            chances = [[self._count(part, library) for part in group] for group in groups]
            # The narrowest first, so that few products need a column for every candidate.
            chances.sort(key=lambda group: group[0].terms.shape[-1])
            chance = combine(formula, chances, ring.one, self._times)
        else:
            chance = self._branch(formula, library)
        return self._remember((formula, library), chance)

    def _times(self, left: Batch, right: Batch) -> Batch:
        if left is self.ring.one:
            return right
        return self._known.get((left, right)) or self._remember(
            (left, right), self.ring.times(left, right), left.terms.size + right.terms.size
        )

    def _remember(self, key: object, chance: Batch, key_size: int = 0) -> Batch:
        size = chance.terms.size + key_size + 50
        self._remembered += size
        if self._remembered > _REMEMBERED:
            self._known.clear()
            self._remembered = size
        self._known[key] = chance
        return chance

    def _branch(self, formula: Formula, library: int) -> Batch:
        """The formula's chance with none of one kind, plus what each other outcome changes."""
        ring = self.ring
        if formula not in self._branches:
            kind = self._planner.next_kind(formula)
            self._branches[formula] = kind, self._outcomes(formula, kind)
        kind, outcomes = self._branches[formula]
        dealt = (self._formulas.kind_cards[kind] & ~library).bit_count()
        total = none = self._count(outcomes[0][0], library)
        for left, pattern in outcomes[1:]:
            change = self._count(left, library)
            change = change if none is ring.zero else change - none
            total += ring.times(ring.event(pattern, kind, dealt), change)
        return total

    def _outcomes(self, formula: Formula, kind: int) -> list[tuple[Formula, Array]]:
        """Each formula that one kind's cards can leave, and the pattern of their leaving it."""
        formulas = self._formulas
        left = [formula]
        for stretch, end in enumerate(self.ring.shape):
            cell = formulas.cell(kind, stretch)
            left = [
                formulas.assign(each, cell, min(count, formulas.copies[kind], formula.top))
                for each in left
                for count in range(end)
            ]
        outcomes = []
        for outcome in dict.fromkeys(left):
            formulas.budget.spend(2 + len(left) // 4)
            happens = tuple([each is outcome for each in left])
            if happens not in self._patterns:
                self._patterns[happens] = self.ring.pattern(happens)
            outcomes.append((outcome, self._patterns[happens]))
        return outcomes


class _Hands(Bottoming):
    """The hands of the deck with the most of everything, each weighed for every candidate."""

    def __init__(
        self,
        planner: Planner,
        candidates: Candidates,
        size: int,
        lengths: Sequence[int],
        held: Sequence[int] | None,
    ) -> None:
        unnamed = size - candidates.copies.sum(axis=1)
        super().__init__(
            planner, sum(planner.formulas.copies) + int(unnamed.max()), [lengths], held
        )
        self._each = [*candidates.copies.T.tolist(), unnamed.tolist()]
        ring = Ring(candidates, size - lengths[0], [0, *lengths[1:]], planner.formulas.budget)
        self._draws = _Shuffles(planner, ring)
        self._deals = comb(size, lengths[0])
        self._picks: dict[tuple[int, int], Array] = {}

    def _counts(self, kind: int, room: int, to_come: int) -> list[tuple[int, Any]]:
        counts = super()._counts(kind, room, to_come)
        if self._held is not None:
            return counts
        for count, _ in counts:
            if (kind, count) not in self._picks:
                ways = [comb(copies, count) for copies in self._each[kind]]
                self._picks[kind, count] = whole_numbers(ways, self._deals)
        return [(count, self._picks[kind, count]) for count, _ in counts]

    def ways(
        self, goal: Formula, keep: Formula, given: Formula, bottom: int, base: Array | int
    ) -> Array:
        """Each candidate's ways to meet the goal: the baseline's `base`, plus bottoming's gains."""
        starts = np.broadcast_to(base, len(self._each[0]))
        total = whole_numbers(starts, self._deals * self._draws.ring.outcomes)
        for hand, libraries in self._hands(goal, keep, given, bottom).items():
            goals = [left for _, left in hand.choices] or [FALSE]
            baseline = self._formulas.all_of([hand.baseline, hand.given])
            for library, weight in libraries.items():
                gain = self._best_of(goals, hand.given, library).astype(total.dtype)
                if baseline is not FALSE:
                    gain = gain - self._draws.ways(baseline, library).astype(total.dtype)
                total += np.asarray(weight).astype(total.dtype) * gain
                steps = len(total) // (10 if total.dtype == object else 300)
                self._formulas.budget.spend(5 + steps)
        return total.astype(object)

    def _best_of(self, goals: Sequence[Formula], given: Formula, library: int) -> Array:
        alone = np.array([self._draws.ways(goal, library) for goal in goals])
        best: Array = alone.max(axis=0)
        if given is not TRUE:
            # The condition only breaks ties.
            both = [self._draws.ways(self._formulas.all_of([g, given]), library) for g in goals]
            best = (np.array(both) * (alone == best)).max(axis=0)
        return best


class _Swaps(Swapping):
    """The swaps of the deck with the most of everything, with an array for each value.

    What is worked out for a hand that a candidate cannot hold is meaningless, and weighs nothing.
    """

    def __init__(
        self, planner: Planner, candidates: Candidates, size: int, lengths: Sequence[int]
    ) -> None:
        unnamed = size - candidates.copies.sum(axis=1)
        super().__init__(planner, size, [lengths], int(unnamed.max()))
        self._each = [*candidates.copies.T.tolist(), unnamed.tolist()]
        ring = Ring(candidates, size - lengths[0], [0, *lengths[1:]], planner.formulas.budget)
        self._draws = _Shuffles(planner, ring)
        self._deals = comb(size, lengths[0])
        self._out_of = ring.outcomes * self._scales[0]
        largest = max(self._out_of, ring.outcomes * self._deals * self._hand)
        self._factors = list(whole_numbers(self._each, largest))

    def each_chance(self, goal: Formula, keep: Formula) -> list[Fraction | None]:
        """As `chances` with no condition, for each candidate."""
        dtype, decks = self._factors[0].dtype, len(self._each[0])
        load = decks * (10 if dtype == np.object_ else 1)
        if len(self.hands) * load > _REMEMBERED // 4:
            raise too_large()
        steps = self.count_swaps() * (3 + load // 100)
        # unlike `spend`, it leaves the budget whole if it refuses
        self._formulas.budget.afford(steps)
        self._formulas.budget.spend(steps)
        values: dict[int, Any] = {
            hand: self._draws.ways(*self.left(goal, hand)).astype(dtype) for hand in self.hands
        }
        swapping = {hand for hand in self.hands if self.left(keep, hand)[0] is not TRUE}
        best: dict[int, Any] = {}
        for aside, _, swapped in self.every_swap(self.sums(values)):
            if not aside:
                best = swapped
            for hand in swapping & swapped.keys():
                best[hand] = np.maximum(best[hand], swapped[hand])
        total = sum([ways * best[hand].astype(object) for hand, ways in self._weighed_hands()])
        return [Fraction(good, self._deals * self._out_of) for good in np.asarray(total)]

    def _weighed_hands(self) -> Iterator[tuple[int, Array]]:
        """Each hand, with each candidate's ways to be dealt it."""
        counts = range(self._hand + 1)
        picks = [
            whole_numbers([[comb(copies, n) for copies in each] for n in counts], self._deals)
            for each in self._each
        ]
        for hand in self.hands:
            self._formulas.budget.spend(5 + len(self._each[0]) // 10)
            ways = np.prod([pick[self.count(hand, kind)] for kind, pick in enumerate(picks)], 0)
            yield hand, ways.astype(object)
