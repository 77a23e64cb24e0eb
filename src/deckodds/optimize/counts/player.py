"""Plays candidate decks on shared shuffles."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from deckodds.optimize.counts.space import Counts, Score, Space
from deckodds.optimize.libraries import can_start
from deckodds.sim.crew import Crew
from deckodds.sim.intervals import paired, wilson
from deckodds.sim.practice import UNPRACTISED, Effort, practised
from deckodds.sim.progress import WATCHER, Watcher
from deckodds.sim.runs import Results, run
from deckodds.sim.setup import Setup

_MOST_PRACTISED = 64
"""Of more decks, so many are practised, spread evenly over them."""


def score_of(wins: int, games: int) -> Score | None:
    return Score(wins / games, None, list(wilson(wins, games)), games) if games else None


class Player(Watcher):
    """Plays the decks of a space, and reports the progress of the whole search as one run."""

    def __init__(
        self,
        crew: Crew,
        effort: Effort,
        space: Space,
        spares: Sequence[int],
        stand_ins: Sequence[int],
        seed: int,
        admit: Callable[[int], None],
    ) -> None:
        """`spares` are the places in the library that may give way, in order.

        `stand_ins` are the cards that fill in, in order; after them come blanks. `admit`
        raises if the search may not play so many games in all.
        """
        self.games, self._admit = 0, admit
        self.skill = UNPRACTISED
        self._crew, self._effort, self._seed = crew, effort, seed
        self._setup, self._space, self._spares = crew.tables.setup, space, spares
        self._stand_ins = [*stand_ins, *[len(self._setup.cards) - 1] * space.most_going]
        self._watcher = WATCHER.get()
        self._planned = 1
        # One deck is played beside many in turn.
        self.results = lru_cache(maxsize=8)(self._play)

    def plan(self, games: int) -> None:
        """Refuse now if so many games in all are past a limit."""
        self._admit(games)
        self._planned = games

    def practise(self, decks: Sequence[Counts]) -> None:
        """Practises these decks together, so that their differences come from the cards."""
        tables = self._crew.tables
        libraries = [self.setup(counts).library for counts in decks if self.can_start(counts)]
        libraries.sort(key=lambda cards: sorted(map(tables.kinds.of_card.__getitem__, cards)))
        number = min(len(libraries), _MOST_PRACTISED)
        chosen = [
            libraries[at * (len(libraries) - 1) // max(1, number - 1)] for at in range(number)
        ]
        tasks = [tables.tasks[0].with_library(library) for library in chosen]
        self.skill = practised(self._crew, tasks, self._effort)
        self._watcher.begins("")

    def setup(self, counts: Counts) -> Setup:
        """The deck's setup. Each new card takes the place of one that goes, so shuffles agree."""
        library = list(self._setup.library)
        changes = sorted(self._space.changes(counts).items())
        coming = [card for card, change in changes for _ in range(change)]
        holes = []
        for card, change in changes:
            if change < 0:
                # The last copies go, since a search takes the first.
                holes += [at for at, there in enumerate(library) if there == card][::-1][:-change]
        holes += self._spares[: max(0, len(coming) - len(holes))]
        coming += self._stand_ins[: len(holes) - len(coming)]
        for at, card in zip(holes, coming, strict=True):
            library[at] = card
        return replace(self._setup, library=library)

    def can_start(self, counts: Counts) -> bool:
        return can_start(self.setup(counts))

    def alone(self, counts: Counts, games: int, heat: int) -> tuple[int, int]:
        """The games won and counted. Each heat has its own shuffles; those of 0 are the seed's."""
        results = self.results(counts, games, heat)
        return results.wins, results.games

    def beside(
        self, first: Counts, second: Counts, games: int, heat: int
    ) -> tuple[Score | None, Score | None, list[float]]:
        """Both scores, and the interval for the second's chance less the first's."""
        ours, theirs = (self.results(counts, games, heat) for counts in (first, second))
        scores = score_of(ours.wins, ours.games), score_of(theirs.wins, theirs.games)
        return *scores, list(paired(ours.beside(theirs)))

    def _play(self, counts: Counts, games: int, heat: int) -> Results:
        task = self._crew.tables.tasks[0].with_library(self.setup(counts).library)
        token = WATCHER.set(self)
        try:
            results = run(self._crew, self.skill, task, games, self._seed, heat=heat)
        finally:
            WATCHER.reset(token)
        self.played(games, games)
        self.games += games
        return results

    def played(self, done: int, games: int) -> None:
        self._watcher.played(self.games + done, self._planned)
