"""The exact search: every candidate if the budget allows, else a climb from a few."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from deckodds.exact.budget import STEPS, Budget
from deckodds.exact.candidate_odds import can_share_work, chances_by_copies
from deckodds.exact.odds import Deal, chances
from deckodds.model.errors import TooLargeError
from deckodds.model.goal import Goal, When
from deckodds.model.messages import Hint, Message, OptionValue, substituted
from deckodds.optimize.counts.space import Counts, Finding, Score, Space
from deckodds.sim.progress import WATCHER

MOST_CANDIDATES = 100_000
_STEPS = 6 * STEPS
_BATCH = 1_024
_STEPS_A_PLAIN_BATCH = 100_000
_FEW = 4


class ExactSearch:
    """Counts a goal's chance in the decks of a space, within one budget.

    It counts the present deck at once, to refuse early and to learn what one deck costs.
    """

    def __init__(self, goal: Goal, deal: Deal, schedule: dict[When, int], space: Space) -> None:
        self._goal, self._present, self._schedule, self._space = goal, deal, schedule, space
        self._budget = Budget(_STEPS)
        self._chances: dict[Counts, Fraction | None] = {}
        self._is_shared = can_share_work(deal)
        self._expected = 0
        first = Budget()
        try:
            self._now = self._alone(space.now, first)
        except TooLargeError as error:
            message = substituted(error.message, {Hint("estimate"): OptionValue("simulate")})
            raise TooLargeError(message, error.field) from None
        self._steps_each = STEPS - first.left

    def among(self, candidates: Sequence[Counts]) -> Finding:
        self._expected = len(candidates)
        with contextlib.suppress(TooLargeError):
            self._count(candidates)
        return self._finding()

    def best(self) -> Finding:
        self._expected = min(size := self._space.size(), MOST_CANDIDATES)
        with contextlib.suppress(TooLargeError):
            if size > MOST_CANDIDATES or not self._count_if_affordable(self._space.candidates()):
                self._climb()
        return self._finding()

    def _alone(self, counts: Counts, budget: Budget) -> Fraction | None:
        return chances(self._goal, self._deal(counts), [self._schedule], budget)[0]

    def _deal(self, counts: Counts) -> Deal:
        deal, space = self._present, self._space
        copies = space.copies(counts, deal.copies)
        return replace(deal, copies=copies, size=deal.size + space.growth(counts))

    def _count_if_affordable(self, candidates: Sequence[Counts]) -> bool:
        """Whether it counted them all. It stops once its pace would pass the budget."""
        while waiting := len(candidates) - len(self._chances):
            before, done = self._budget.left, len(self._chances)
            number = self._count_some(candidates[done : done + _BATCH])
            if (before - self._budget.left) * (waiting - number) > self._budget.left * number:
                return False
        return True

    def _count(self, candidates: Iterable[Counts]) -> None:
        waiting = [counts for counts in dict.fromkeys(candidates) if counts not in self._chances]
        while waiting:
            del waiting[: self._count_some(waiting[:_BATCH])]

    def _count_some(self, batch: Sequence[Counts]) -> int:
        """Count as many from the start as is handy, and say how many that was."""
        # It ends with the candidates or with the budget, whichever is used up first.
        shares = len(self._chances) / self._expected, 1 - self._budget.left / _STEPS
        WATCHER.get().counted(min(1, max(shares)))
        growth = self._space.growth
        batch = list(takewhile(lambda counts: growth(counts) == growth(batch[0]), batch))
        if self._is_shared and len(batch) > _FEW and self._count_together(batch):
            return len(batch)
        batch = batch[: max(1, _STEPS_A_PLAIN_BATCH // self._steps_each)]
        for counts in batch:
            self._chances[counts] = self._alone(counts, self._budget)
        return len(batch)

    def _count_together(self, batch: Sequence[Counts]) -> bool:
        """Whether half the budget was enough to count these decks of one size together."""
        deal = self._deal(batch[0])
        decks = [self._space.copies(counts, self._present.copies) for counts in batch]
        steps = self._budget.left // 2
        share = Budget(steps)
        try:
            found = chances_by_copies(self._goal, deal, self._schedule, decks, share)
            self._chances.update(zip(batch, found, strict=True))
        except TooLargeError:
            self._is_shared = False
        self._budget.spend(min(steps, steps - share.left) + len(batch) * (5 + len(batch[0])))
        return self._is_shared

    def _climb(self) -> None:
        """Moves to better neighbours, from the present counts and from an even spread."""
        space = self._space
        starts = [space.filled(space.now), space.filled([each.most for each in space.ranges])]
        self._count(starts)
        for best in self._ranked(self._chances)[:1] + starts:
            here = None
            while best != here and len(self._chances) < MOST_CANDIDATES:
                here = best
                near = [here, *space.neighbours(here)]
                self._count(near)
                best = next(iter(self._ranked(near)), here)

    def _ranked(self, candidates: Iterable[Counts]) -> list[Counts]:
        known = {c: chance for c in candidates if (chance := self._chances[c]) is not None}
        # Floats spare most comparisons of fractions. The second sort keeps the first's order.
        preferred = sorted(known, key=self._space.preference)
        return sorted(preferred, key=lambda c: (float(known[c]), known[c]), reverse=True)

    def _finding(self) -> Finding:
        if not self._chances:
            raise TooLargeError(
                Message(
                    "These counts are too large to count exactly. Narrow the ranges, or {}.",
                    OptionValue("simulate"),
                ),
                "vary",
            )
        known = self._chances | {self._space.now: self._now}
        scores = {c: Score(float(each), each) for c, each in known.items() if each is not None}
        return Finding(self._ranked(self._chances), scores, len(self._chances))
