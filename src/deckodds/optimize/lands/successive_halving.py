"""Chooses swaps of lands by successive halving: each heat drops the less promising half."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from deckodds.optimize.lands.classes import LandClass, ManaBase, Swap, changes_of, library_with
from deckodds.optimize.lands.evidence import Evidence
from deckodds.optimize.lands.shortlist import Shortlist, first_few
from deckodds.sim.crew import Crew, Skill
from deckodds.sim.intervals import Mean
from deckodds.sim.progress import WATCHER
from deckodds.sim.runs import run
from deckodds.sim.setup import Setup
from deckodds.sim.tables.build import Assignment
from deckodds.sim.trials import Trial

_HEATS = (0.24, 0.17, 0.14)
"""Each one's share of the games. The rest test the swaps that these would choose."""
_ONE_SIDED = 1.645 / 1.96
_FEWEST_GAMES, _MOST_GAMES, _FEWEST_SAMPLED = 100, 500_000, 30
_SEEN = 28
"""About so many of a library's slots make a trial replay a game."""
_LEAST_SPREAD = 0.1
_LIFE = 3.0
"""Life is not scored, so the choice charges a little for it: so many units for all of it."""
_EASE = 0.25
"""Breaks near ties for a land that is simple and untapped, which a narrow goal may not mind, and
for one more copy of a swap, since several are easier to prove."""


class LandRace:
    def __init__(
        self, base: ManaBase, lands: Shortlist, setup: Setup, swaps: int, seed: int
    ) -> None:
        self._base, self._lands, self._setup = base, lands, setup
        self._swaps, self._seed = swaps, seed
        self._evidence = Evidence(base, [*lands.adds, *lands.cuts])
        self._unit = 0.0
        self._replayed = min(1.0, _SEEN / len(setup.library))
        self.played = 0

    def choose(self, crew: Crew, skill: Skill, task: Assignment, games: int) -> list[Swap]:
        """The best swaps that about so many games in all show to gain. It never uses heat 0."""
        adds, cuts = self._lands
        for heat, share in enumerate(_HEATS, 1):
            if entries := [[swap] for swap in self._pairs(adds, cuts)]:
                self._play(crew, skill, task, entries, heat, share * games)
            adds, cuts = self._halved(adds, cuts)
        # The fit can be surer than it should, so each swap has to prove itself in new games too.
        plan = Counter(self._plan(None))
        if not plan:
            return []
        entries = [[swap] * copies for swap, copies in plan.items()]
        gains = self._play(crew, skill, task, entries, len(_HEATS) + 1, (1 - sum(_HEATS)) * games)
        proven = {swap: plan[swap] for swap, gain in zip(plan, gains, strict=True) if _gains(gain)}
        return self._plan(proven)

    def _hope(self, swap: Swap) -> float:
        belief = self._evidence.of(swap)
        return belief.gain + belief.error / 2 if swap.cut is not swap.add else -float("inf")

    def _pairs(self, adds: Sequence[LandClass], cuts: Sequence[LandClass]) -> list[Swap]:
        """The swaps of one heat: each newcomer for one land, and one steady newcomer for each cut.

        So rivals meet in the same games, and differ by less luck.
        """

        def worth(swap: Swap) -> tuple[bool, bool, float]:
            return swap.cut is not swap.add, swap.add.is_plain, self._evidence.of(swap).gain

        pairs = [max((Swap(cut, add) for add in adds), key=worth) for cut in cuts]
        worst = [swap.cut for swap in sorted(pairs, key=worth, reverse=True)]
        pairs += [Swap(next((cut for cut in worst if cut is not add), add), add) for add in adds]
        return [swap for swap in dict.fromkeys(pairs) if swap.cut is not swap.add]

    def _halved(self, adds: Sequence[LandClass], cuts: Sequence[LandClass]) -> Shortlist:
        hopes = {(cut, add): self._hope(Swap(cut, add)) for cut in cuts for add in adds}
        adds = sorted(adds, key=lambda add: -max(hopes[cut, add] for cut in cuts))
        cuts = sorted(cuts, key=lambda cut: -max(hopes[cut, add] for add in adds))
        return Shortlist(
            first_few(adds, (len(adds) + 1) // 2, self._swaps, lambda each: each.adds),
            first_few(cuts, (len(cuts) + 1) // 2, self._swaps, lambda each: each.cuts),
        )

    def _play(
        self,
        crew: Crew,
        skill: Skill,
        task: Assignment,
        entries: Sequence[Sequence[Swap]],
        heat: int,
        budget: float,
    ) -> list[Mean]:
        WATCHER.get().begins(f"for round {heat} of {len(_HEATS) + 1} of the search")
        shares = sum(1 - (1 - self._replayed) ** len(swaps) for swaps in entries)
        games = max(_FEWEST_GAMES, min(_MOST_GAMES, int(budget / (1 + shares))))
        results = run(crew, skill, task, games, self._seed, heat=heat)
        spread = float(results.scores.std())
        self._unit = self._unit or max(_LEAST_SPREAD, spread) / len(task.library)
        trial = Trial(crew, skill, task, results, self._seed, heat, _FEWEST_SAMPLED)
        gains = [trial.gain(library_with(changes_of(swaps), self._setup)) for swaps in entries]
        for swaps, gain in zip(entries, gains, strict=True):
            self._evidence.add(swaps, gain, self._unit, heat)
        self._evidence.fit()
        self._replayed = min(1, self._replayed * trial.played / (games * shares))
        self.played += games + trial.played
        return gains

    def _plan(self, proven: Mapping[Swap, int] | None) -> list[Swap]:
        """The best swaps, chosen one card at a time.

        With `proven`, only so many of each of those, and only where the fit is clear too.
        """
        plan: list[Swap] = []
        while len(plan) < self._swaps:
            options = {}
            for swap, life in self._open_after(plan):
                if proven is not None and plan.count(swap) >= proven.get(swap, 0):
                    continue
                belief = self._evidence.of(swap, plan)
                net = belief.gain - _LIFE * life / self._setup.life
                if min(net, belief.gain) > 0 and (proven is None or belief.is_clear):
                    ease = swap.add.profile.ready - swap.cut.profile.ready - swap.add.doubt
                    ease += swap in plan
                    options[swap] = net + _EASE * ease
            if not options:
                break
            plan.append(max(options, key=options.__getitem__))
        return plan

    def _open_after(self, plan: Sequence[Swap]) -> Iterator[tuple[Swap, float]]:
        """The swaps that have cards left and undo no other, each with the life that it adds."""
        gone, come = Counter(swap.cut for swap in plan), Counter(swap.add for swap in plan)
        life = self._base.life
        for cut, add in product(self._lands.cuts, self._lands.adds):
            is_left = gone[cut] < len(cut.cuts) and come[add] < len(add.adds)
            if is_left and cut is not add and not (come[cut] or gone[add]):
                yield Swap(cut, add), life[add.adds[come[add]]] - life[cut.cuts[gone[cut]]]


def _gains(gain: Mean) -> bool:
    """Whether luck would give as much less than one time in twenty."""
    return gain.mean > _ONE_SIDED * (gain.interval[1] - gain.mean)
