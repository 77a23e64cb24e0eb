"""Plays candidate decks on shared shuffles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from deckodds.model import limits
from deckodds.model.errors import InputError
from deckodds.questions.simulate.admitting import admit_games
from deckodds.questions.simulate.setups import check_can_start
from deckodds.questions.tune.space import Counts, Score, Space
from deckodds.sim.engine.codes import LOST, WON
from deckodds.sim.intervals import paired, wilson
from deckodds.sim.players import Trial, passed_trial
from deckodds.sim.running import Results, run
from deckodds.sim.setup import Setup
from deckodds.sim.tables.build import Tables
from deckodds.sim.watching import WATCHER, Watcher


def score_of(wins: int, games: int) -> Score | None:
    return Score(wins / games, None, list(wilson(wins, games)), games) if games else None


class Player(Watcher):
    """It also stands between each run and the door, so that progress is of the whole search."""

    def __init__(
        self, setup: Setup, space: Space, spares: Sequence[int], threads: int | None
    ) -> None:
        """`spares` are the places in the library that may give way, in order."""
        self.seed = setup.seed
        self.games = 0
        self._setup, self._space, self._spares, self._threads = setup, space, spares, threads
        self._watcher = WATCHER.get()
        self._planned = self._decks = 1
        # Tables cost more than a short run, and one deck is played beside many in turn.
        self._tables = lru_cache(maxsize=2)(self._new_tables)
        self.trial: Trial | None = None
        """That of the quick player, if it plays."""

    def plan(self, games: int) -> None:
        """Refuse now if so many games in all are past a limit."""
        admit_games(games, "This search", "Lower --games, or try fewer counts", "tune")
        self._planned = games

    def choose(self, decks: Sequence[Counts], games: int) -> None:
        """The quick player, if it passes a trial with each of these decks."""
        for counts in filter(self.can_start, dict.fromkeys(decks)):
            self.trial = passed_trial(Tables(self.setup(counts)), games)
            if self.trial is None:
                break
        self._watcher.begins("")

    def setup(self, counts: Counts) -> Setup:
        """Each card that comes in takes the very place of one that goes, so shuffles agree."""
        library = list(self._setup.library)
        changes = sorted(self._space.changes(counts).items())
        coming = [card for card, change in changes for _ in range(change)]
        holes = []
        for card, change in changes:
            if change < 0:
                holes += [at for at, there in enumerate(library) if there == card][:-change]
        holes += self._spares[: max(0, len(coming) - len(holes))]
        blanks = [len(self._setup.cards) - 1] * (len(holes) - len(coming))
        for at, card in zip(holes, coming + blanks, strict=True):
            library[at] = card
        return replace(self._setup, library=library)

    def can_start(self, counts: Counts) -> bool:
        try:
            check_can_start(self.setup(counts))
        except InputError:
            return False
        return True

    def alone(self, counts: Counts, games: int, heat: int) -> tuple[int, int]:
        """The games won and counted. Each heat has its own shuffles; those of 0 are the seed's."""
        results = self._run([counts], games, heat)
        return results.wins, results.games

    def beside(
        self, first: Counts, second: Counts, games: int, heat: int
    ) -> tuple[Score | None, Score | None, list[float]]:
        """Both scores, and the interval for the second's chance less the first's."""
        results = self._run([first, second], games, heat)
        won, lost = (sum(row[end] for row in results.pairs) for end in (WON, LOST))
        scores = score_of(results.wins, results.games), score_of(won, won + lost)
        return *scores, list(paired(results.pairs))

    def _new_tables(self, counts: Counts, seed: int) -> Tables:
        return Tables(replace(self.setup(counts), seed=seed))

    def _run(self, decks: Sequence[Counts], games: int, heat: int) -> Results:
        # Far apart, so that the heats of one seed are not those of the next.
        seed = (self.seed + heat * 2**40) % (limits.SEED + 1)
        tables = [self._tables(counts, seed) for counts in decks]
        tables = [each.quick() if self.trial else each for each in tables]
        self._decks = len(decks)
        token = WATCHER.set(self)
        try:
            results = run(tables, games, self._threads, study=False)
        finally:
            WATCHER.reset(token)
        self.played(games, games)
        self.games += games * len(decks)
        return results

    def compiling(self) -> None:
        self._watcher.compiling()

    def played(self, done: int, games: int) -> None:
        self._watcher.played(self.games + done * self._decks, self._planned)
