"""95% intervals for estimates."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from deckodds.sim.player.games import Outcome
from deckodds.sim.runs import Results

LOST, WON, NOT_COUNTED = Outcome
_Z = 1.959963984540054


class Mean(NamedTuple):
    """A chance, a tempo, or a difference of either."""

    mean: float
    interval: list[float]


def around(mean: float, variance: float) -> Mean:
    half = _Z * math.sqrt(variance)
    return Mean(mean, [mean - half, mean + half])


def variance_of_mean(values: Any) -> float:
    """The variance of the values' mean. A single value's spread is taken to be its own size."""
    if len(values) < 2:
        return float(np.square(values, dtype=float).sum())
    return float(values.var(ddof=1, dtype=float)) / len(values)


def mean_of(results: Results) -> Mean:
    """A run's chance or tempo, with its interval. At least one game has to have counted."""
    if results.tempos is None:
        return Mean(results.wins / results.games, list(wilson(results.wins, results.games)))
    mean, (low, high) = around(float(results.scores.mean()), variance_of_mean(results.scores))
    return Mean(mean, [max(0, low), high])


def gain_of(before: Results, after: Results) -> Mean:
    """The second run's chance or tempo less the first's, on the same shuffles."""
    gain = mean_of(after).mean - mean_of(before).mean
    if before.tempos is None:
        return Mean(gain, list(paired(before.beside(after))))
    return around(gain, variance_of_mean(after.tempos - before.tempos))


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. Unlike the usual formula, it is not empty when no game is won."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (centre - half if wins else 0.0), (centre + half if wins < games else 1.0)


def paired(pairs: Sequence[Sequence[int]]) -> tuple[float, float]:
    """The 95% interval of the second deck's chance less the first's, from paired outcomes.

    The delta method, since a condition may count different games for the two. As in Agresti and
    Min (2005), half a game is added to each pair of results.
    """
    cells = {
        (ours, theirs): games + 0.5 * (NOT_COUNTED not in (ours, theirs))
        for ours, row in enumerate(pairs)
        for theirs, games in enumerate(row)
    }

    def chance_and_games(deck: int) -> tuple[float, float]:
        won, lost = (sum(n for key, n in cells.items() if key[deck] == end) for end in (WON, LOST))
        return won / (won + lost), won + lost

    decks = [chance_and_games(0), chance_and_games(1)]

    def pull(deck: int, outcome: int) -> float:
        chance, games = decks[deck]
        return 0 if outcome == NOT_COUNTED else ((outcome == WON) - chance) / games

    variance = sum(
        n * (pull(1, theirs) - pull(0, ours)) ** 2 for (ours, theirs), n in cells.items()
    )
    centre, half = decks[1][0] - decks[0][0], _Z * math.sqrt(variance)
    return max(-1.0, centre - half), min(1.0, centre + half)
