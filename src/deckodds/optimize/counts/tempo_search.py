"""The search for the best tempo.

One game's tempo varies by some 20 points, and a land is worth a fraction of one. So decks are only
ever ranked on shuffles that they all played.
"""

import math

import numpy as np

from deckodds.optimize.counts.player import Player
from deckodds.optimize.counts.space import Counts, Finding, Score, Space
from deckodds.optimize.counts.successive_halving import Race, heat_sizes
from deckodds.sim.intervals import around, gain_of, mean_of, variance_of_mean

_FINALISTS = 8
"""Tempo is flat near its best, so a short range is better played out whole."""
_WORK = 9_000_000
_FEWEST_GAMES, _MOST_GAMES, _FEWEST_IN_A_HEAT = 500, 20_000, 100


def race_for_tempo(player: Player, space: Space, asked: int | None) -> Race:
    """Ranks the decks by tempo. Each finalist plays `asked` games, or what a fixed work allows."""
    sizes, alive = heat_sizes(space, _FINALISTS), space.candidates()
    tried = len(alive)
    in_final = min(tried, _FINALISTS) + (bool(sizes) or not space.allows(space.now))

    def in_heats(games: int) -> list[int]:
        """The games that one deck plays in each heat."""
        return [min(games, max(_FEWEST_IN_A_HEAT, 2 * games // size)) for size in sizes]

    def plan(games: int) -> None:
        heats = sum(size * each for size, each in zip(sizes, in_heats(games), strict=True))
        player.plan(heats + in_final * games)

    plan(asked or _FEWEST_GAMES)
    player.practise(list(dict.fromkeys([*alive, space.now])))
    work = _WORK // (in_final + 2 * len(sizes))
    plan(games := asked or player.skill.affords(work, _FEWEST_GAMES, _MOST_GAMES))
    tempos = {counts: np.zeros(0, np.int16) for counts in alive}
    dropped: list[Counts] = []
    for heat, each in enumerate(in_heats(games), 1):
        for counts in alive:
            tempos[counts] = np.append(tempos[counts], player.results(counts, each, heat).tempos)
        alive.sort(key=lambda counts: (-tempos[counts].mean(), space.preference(counts)))
        staying = max(_FINALISTS, math.ceil(len(alive) / 2))
        alive, dropped = alive[:staying], alive[staying:] + dropped
    final = {
        counts: player.results(counts, games, 0) for counts in dict.fromkeys([*alive, space.now])
    }
    means = {counts: mean_of(results) for counts, results in final.items()}
    scores = {c: Score(mean, None, interval, games, True) for c, (mean, interval) in means.items()}
    ranked = sorted(
        filter(space.allows, final), key=lambda c: (-scores[c].value, space.preference(c))
    )
    best, dropped = ranked[0], [counts for counts in dropped if counts not in final]
    behind = {c: gain_of(final[best], final[c]).interval for c in final if c != best}
    for counts in dropped:
        # It gets its place from its gap to a finalist, on the shuffles that both played.
        mark = next(each for each in ranked if each in alive)
        gaps = tempos[counts] - tempos[mark][: len(tempos[counts])]
        spread = variance_of_mean(gaps)
        tempo = scores[mark].value + float(gaps.mean())
        interval = around(tempo, spread + variance_of_mean(final[mark].tempos)).interval
        scores[counts] = Score(tempo, None, interval, len(gaps), True)
        spread += variance_of_mean(final[mark].tempos - final[best].tempos)
        behind[counts] = around(tempo - scores[best].value, spread).interval
    return Race(Finding(ranked + dropped, scores, tried), len(ranked), behind, {})
