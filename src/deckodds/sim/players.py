"""Chooses the player: the quick one where a trial shows that it does as well as the careful one.

The trial has shuffles of its own, the same for every seed, so a question keeps its player.
"""

from dataclasses import astuple, dataclass
from math import sqrt

from deckodds.sim.engine.codes import LOST, WON
from deckodds.sim.running import run
from deckodds.sim.tables.build import Tables
from deckodds.sim.watching import WATCHER

FEW_KINDS = 13
"""With no more, the careful player remembers most positions, and is fast enough. So the quick one
has to do surely better."""
_SURELY, _LIKELY = 2.5, 1.3
"""In standard errors."""
_FEW_GAMES = 5_000
_ROUND, _MOST_GAMES = 500, 15_000
_SHARE_OF_RUN, _SIMPLE_SHARE = 3, 8
"""A trial has at most about one game for so many of the run's."""
_SEED = 7_654_321
_POINT, _SHARE = 0.01, 0.08
"""The most that may be lost: a point, and this share of a small chance."""


@dataclass(frozen=True)
class Trial:
    """Both players on the same shuffles."""

    games: int = 0
    wins: int = 0
    """Of the careful player."""
    worse: int = 0
    better: int = 0
    """The games that the quick player alone lost, and won."""

    @property
    def loss(self) -> float:
        return (self.worse - self.better) / max(1, self.games)

    @property
    def error(self) -> float:
        return sqrt(self.worse + self.better + 2) / max(1, self.games)

    @property
    def margin(self) -> float:
        return min(_POINT, _SHARE * min(self.wins, self.games - self.wins) / max(1, self.games))

    @property
    def score(self) -> str:
        """Said of the rules of thumb."""
        wins = self.wins - self.worse + self.better
        return f"they won {wins:,}, and a slower search of every turn {self.wins:,}"

    def __add__(self, other: "Trial") -> "Trial":
        return Trial(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def plus(self, careful: Tables, quick: Tables, games: int, threads: int | None = 1) -> "Trial":
        seed = {"rules": {"seed": _SEED + self.games}}
        pairs = run([careful.changed(seed), quick.changed(seed)], games, threads, study=False).pairs
        wins = sum(pairs[WON])
        return self + Trial(wins + sum(pairs[LOST]), wins, pairs[WON][LOST], pairs[LOST][WON])


def passed_trial(tables: Tables, games: int, threads: int | None = 1) -> Trial | None:
    """The trial, if the quick player passed it. A short run is not worth one."""
    if games <= _FEW_GAMES or not tables.rules["plays_matter"] or not tables.wishes:
        return None
    WATCHER.get().begins("to choose the player")
    is_simple = len(tables.kinds.sides) <= FEW_KINDS
    most = min(_MOST_GAMES, games // (_SIMPLE_SHARE if is_simple else _SHARE_OF_RUN))
    trial, quick = Trial(), tables.quick()
    for played in range(_ROUND, most + _ROUND, _ROUND):
        trial = trial.plus(tables, quick, _ROUND, threads)
        lead, doubt = (-trial.loss, _SURELY) if is_simple else (trial.margin - trial.loss, _LIKELY)
        if played > _ROUND and lead > doubt * trial.error:
            return trial
        # Stop once more games are unlikely to show a lead.
        if lead + trial.error < doubt * trial.error * sqrt(played / most):
            break
    return None
