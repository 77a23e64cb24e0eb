"""The simulated search: heats that drop the worse half, then a final on new shuffles.

Whoever leads many noisy estimates is likely to have been lucky. So the games that chose the
finalists have no part in their chances.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from deckodds.model.errors import InputError
from deckodds.model.messages import Message
from deckodds.optimize.counts.player import Player, score_of
from deckodds.optimize.counts.space import Counts, Finding, Score, Space

MOST_CANDIDATES = 2_000
FINALISTS = 4
_FEWEST_GAMES = 200
_STEP_GAMES, _FULL_STEPS = 1_000, 6
"""More single changes than this share the games of so many."""
_HOPELESS = 2
"""In half-widths of a 95% interval behind the leader, so about four standard errors."""


class Change(NamedTuple):
    """A deck with one card more or fewer."""

    score: Score
    worth: float
    """What it gains on the present deck."""
    interval: list[float]
    """For that gain."""


@dataclass(frozen=True, slots=True)
class Race:
    finding: Finding
    finalists: int
    behind: dict[Counts, list[float]]
    """For the other finalists and the present counts, the interval for their gap to the best."""
    steps: dict[Counts, Change]
    """With no ranges, the single changes."""


def heat_sizes(space: Space, finalists: int) -> list[int]:
    """How many decks play in each heat. Too large a space is refused."""
    size, sizes = space.size(), []
    if size > MOST_CANDIDATES:
        raise InputError(
            Message(
                "The ranges allow over {:,} decks, the most that are simulated. Narrow them, or "
                "give {slots}.",
                MOST_CANDIDATES,
            ),
            "vary",
        )
    while size > finalists:
        sizes.append(size)
        size = math.ceil(size / 2)
    return sizes


def race(player: Player, space: Space, games: int) -> Race:
    # The decks in each, and the games that each deck plays.
    heats = [
        (size, min(games, max(_FEWEST_GAMES, 2 * games // size)))
        for size in heat_sizes(space, FINALISTS)
    ]
    final_games = _final_games(min(FINALISTS, space.size()), games)
    player.plan(sum(decks * each for decks, each in heats) + final_games)
    every = space.candidates()
    alive = list(filter(player.can_start, every))
    player.practise([*alive, space.now])
    totals = dict.fromkeys(alive, (0, 0))
    scores: dict[Counts, Score] = {}
    dropped: list[Counts] = []
    for heat, (decks, each) in enumerate(heats, 1):
        if len(alive) <= FINALISTS:
            break
        for counts in alive:
            won, counted = player.alone(counts, each, heat)
            totals[counts] = totals[counts][0] + won, totals[counts][1] + counted
            if score := score_of(*totals[counts]):
                scores[counts] = score
        ranked = _ranked(alive, scores, space)
        hopeful = len(alive) - sum(_is_hopeless(scores[c], scores[ranked[0]]) for c in ranked)
        staying = max(2, min(hopeful, max(FINALISTS, math.ceil(decks / 2))))
        # A rare condition may not have held yet, so those with no score may fill a place.
        ranked += [counts for counts in alive if counts not in scores]
        alive, dropped = ranked[:staying], ranked[staying:] + dropped
    ranked, final, behind = _final(player, space, alive, games)
    rest = [counts for counts in dropped if ranked and counts in scores]
    return Race(Finding(ranked + rest, scores | final, len(every)), len(ranked), behind, {})


def race_steps(player: Player, space: Space, games: int) -> Race:
    """Plays each single change beside the present deck, and the best of them in a final."""
    now, *steps = space.steps()
    each = min(games, max(_STEP_GAMES, games * _FULL_STEPS // max(1, len(steps))))
    player.plan(2 * each * len(steps) + _final_games(min(FINALISTS, len(steps) + 1), games))
    player.practise([now, *steps])
    worth = {}
    scores: dict[Counts, Score] = {}
    for counts in filter(player.can_start, steps if player.can_start(now) else []):
        before, after, interval = player.beside(now, counts, each, 1)
        if before and after:
            worth[counts] = Change(after, after.value - before.value, interval)
            scores |= {now: before, counts: after}
    first = _ranked(list(scores), scores, space) or list(filter(player.can_start, [now]))
    ranked, final, behind = _final(player, space, first[:FINALISTS], games)
    finding = Finding(ranked and ranked + first[FINALISTS:], scores | final, len(steps) + 1)
    return Race(finding, len(ranked), behind, worth)


def _final_games(finalists: int, games: int) -> int:
    """The most games of a final: the favourite beside each other deck, then the winner so."""
    return 2 * games * (2 * finalists - 1)


def _final(
    player: Player, space: Space, finalists: Sequence[Counts], games: int
) -> tuple[list[Counts], dict[Counts, Score], dict[Counts, list[float]]]:
    """The finalists, best first; their scores; and each other deck's gap to the best."""
    scores: dict[Counts, Score] = {}
    gaps: dict[tuple[Counts, Counts], list[float]] = {}

    def play(first: Counts, others: Sequence[Counts]) -> None:
        for other in others:
            if other != first and (first, other) not in gaps:
                ours, theirs, (low, high) = player.beside(first, other, games, 0)
                gaps[first, other], gaps[other, first] = [low, high], [-high, -low]
                scores.update({c: score for c, score in ((first, ours), (other, theirs)) if score})

    if len(finalists) > 1:
        play(finalists[0], finalists)
    elif finalists and (score := score_of(*player.alone(finalists[0], games, 0))):
        scores[finalists[0]] = score
    ranked = _ranked(finalists, scores, space)
    if not ranked:
        return [], {}, {}
    play(ranked[0], [*ranked, *filter(player.can_start, [space.now])])
    return ranked, scores, {other: gap for (one, other), gap in gaps.items() if one == ranked[0]}


def _ranked(decks: Sequence[Counts], scores: dict[Counts, Score], space: Space) -> list[Counts]:
    scored = [counts for counts in decks if counts in scores]
    return sorted(scored, key=lambda c: (-scores[c].value, space.preference(c)))


def _is_hopeless(score: Score, leader: Score) -> bool:
    assert score.interval
    assert leader.interval
    noise = math.hypot(score.interval[1] - score.value, leader.value - leader.interval[0])
    return leader.value - score.value > _HOPELESS * noise
