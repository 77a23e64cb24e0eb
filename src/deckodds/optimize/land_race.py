"""Chooses swaps of lands by successive halving: each heat drops the less promising half."""

from collections import Counter
from collections.abc import Callable, Sequence

from deckodds.optimize.land_changes import changes_of, library_with
from deckodds.optimize.land_classes import LandClass, ManaBase, Swap
from deckodds.optimize.land_evidence import Belief, Evidence
from deckodds.optimize.land_screen import Shortlist, first_few
from deckodds.sim.crew import Crew, Skill
from deckodds.sim.runs import run
from deckodds.sim.setup import Setup
from deckodds.sim.tables.build import Assignment
from deckodds.sim.trials import Trial
from deckodds.sim.watching import WATCHER

_HEATS = (0.3, 0.22, 0.18, 0.3)
"""Each one's share of the games. The last plays the swaps that the others would choose."""
_FEWEST_GAMES, _MOST_GAMES, _FEWEST_SAMPLED = 100, 500_000, 30
_SEEN = 28
"""About so many of a library's slots make a trial replay a game."""
_LEAST_SPREAD = 0.1
_LIFE = 2.0
"""Life is not scored, so it only breaks near ties: all of it would be worth so many units."""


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
            WATCHER.get().begins(f"for round {heat} of {len(_HEATS)} of the search")
            if heat < len(_HEATS):
                entries = [[swap] for swap in self._pairs(adds, cuts)]
            else:
                plan = Counter(self._plan(lambda belief: belief.gain > 0))
                entries = [[swap] * copies for swap, copies in plan.items()]
            if entries:
                self._play(crew, skill, task, entries, heat, share * games)
            adds, cuts = self._halved(adds, cuts)
        return self._plan(lambda belief: belief.is_clear)

    def _hope(self, swap: Swap) -> float:
        belief = self._evidence.of(swap)
        return belief.gain + belief.error / 2 if swap.cut is not swap.add else -float("inf")

    def _pairs(self, adds: Sequence[LandClass], cuts: Sequence[LandClass]) -> list[Swap]:
        """Newcomers take one land's place, and one steady newcomer each old land's.

        So rivals meet in the same games, and differ by less luck.
        """

        def worth(swap: Swap) -> tuple[bool, bool, float]:
            is_plain = swap.add.profile.is_steady and swap.add.profile.mana == 1
            return swap.cut is not swap.add, is_plain, self._evidence.of(swap).gain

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
    ) -> None:
        shares = sum(1 - (1 - self._replayed) ** len(swaps) for swaps in entries)
        games = max(_FEWEST_GAMES, min(_MOST_GAMES, int(budget / (1 + shares))))
        results = run(crew, skill, task, games, self._seed, heat=heat)
        spread = float(results.scores.std())
        self._unit = self._unit or max(_LEAST_SPREAD, spread) / len(task.library)
        trial = Trial(crew, skill, task, results, self._seed, heat, _FEWEST_SAMPLED)
        for swaps in entries:
            gain = trial.gain(library_with(changes_of(swaps), self._setup))
            self._evidence.add(swaps, gain, self._unit, heat)
        self._evidence.fit()
        self._replayed = min(1, self._replayed * trial.played / (games * shares))
        self.played += games + trial.played

    def _plan(self, is_wanted: Callable[[Belief], bool]) -> list[Swap]:
        """One card at a time, the best swap after those before it."""
        plan: list[Swap] = []
        life, whole = self._base.life, self._setup.life
        while len(plan) < self._swaps:
            gone, come = Counter(swap.cut for swap in plan), Counter(swap.add for swap in plan)
            options = {}
            for cut in self._lands.cuts:
                for add in self._lands.adds:
                    is_left = gone[cut] < len(cut.cuts) and come[add] < len(add.adds)
                    if not is_left or cut is add or come[cut] or gone[add]:
                        continue
                    belief = self._evidence.of(Swap(cut, add), plan)
                    if is_wanted(belief):
                        cost = life[add.adds[come[add]]] - life[cut.cuts[gone[cut]]]
                        options[Swap(cut, add)] = belief.gain - _LIFE * cost / whole
            if not options:
                break
            plan.append(max(options, key=options.__getitem__))
        return plan
