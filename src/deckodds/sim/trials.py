"""Measures small changes to a deck cheaply, on the shuffles that the deck itself has played.

A game that never came to a changed card's slot nearly always goes the same way. So all the games
that did are played again, and of the rest only a sample, which then stands for them all.
"""

from collections.abc import Sequence

import numpy as np

from deckodds.sim.crew import Crew, Skill
from deckodds.sim.intervals import Mean, around, variance_of_mean
from deckodds.sim.rules.state import SIGHTED
from deckodds.sim.runs import Results, run
from deckodds.sim.tables.build import Assignment
from deckodds.sim.tables.codes import Zone

_STRIDE, _SEARCHED_STRIDE = 16, 3
"""One in `_STRIDE` of the rest is played, or in `_SEARCHED_STRIDE` if a search could find something
new."""
_FEWEST_SAMPLED = 100


class Trial:
    """Measures changes against one run, of a task with no condition and at most 500,000 games."""

    def __init__(
        self,
        crew: Crew,
        skill: Skill,
        task: Assignment,
        results: Results,
        seed: int,
        heat: int = 0,
        fewest_sampled: int = _FEWEST_SAMPLED,
    ) -> None:
        """`results` are those of the task's run with this seed and heat."""
        self._crew, self._skill, self._seed, self._heat = crew, skill, seed, heat
        self.task, self.results = task, results
        self._fewest_sampled = fewest_sampled
        self.played = 0
        """The games that the changed decks have played."""

    def _stride(self, other: Assignment) -> int:
        tables = self._crew.tables
        if tables.is_small:  # its player minds every card that is left
            return 1
        ours, theirs = (
            {tables.rows[tables.kinds.of_card[card]].twin for card in task.library}
            for task in (self.task, other)
        )
        return _SEARCHED_STRIDE if (ours ^ theirs) & tables.draft.seen[Zone.LIBRARY] else _STRIDE

    def gain(self, library: Sequence[int], games: int | None = None) -> Mean:
        """How much more this library scores than the task's own, over the first `games`.

        Each new card should take the very place of an old one; of several copies, the last.
        """
        crew, other = self._crew, self.task.with_library(library)
        before = self.results.scores[:games].astype(float)
        bits = [0, 0]
        pairs = zip(self.task.dealt_from(), other.dealt_from(), strict=True)
        for slot in [slot % SIGHTED for slot, (old, new) in enumerate(pairs) if old != new]:
            bits[slot & 1] |= 1 << (slot >> 1)
        is_met = (self.results.sighted[:games] & np.array(bits)).any(axis=1)
        met, rest = np.flatnonzero(is_met), np.flatnonzero(~is_met)
        sample = rest[:: max(1, min(self._stride(other), len(rest) // self._fewest_sampled))]
        numbers = np.concatenate([met, sample])
        after = run(crew, self._skill, other, numbers.tolist(), self._seed, heat=self._heat)
        self.played += len(numbers)
        gains = np.split(after.scores - before[numbers], [len(met)])
        strata = [
            (len(whole) / len(before), each)
            for whole, each in zip((met, rest), gains, strict=True)
            if len(whole)
        ]
        mean = sum(share * float(each.mean()) for share, each in strata)
        within = sum(share**2 * variance_of_mean(each) for share, each in strata)
        between = sum(share * (float(each.mean()) - mean) ** 2 for share, each in strata)
        # As if one more game had differed, so that a few that agree are not taken for certainty.
        return around(mean, within + between / len(before) + 1 / len(before) ** 2)
