"""Plays the games that are reported. They are fresh, and nothing is learnt from them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from deckodds.model import limits
from deckodds.sim.crew import ENGINE, Crew, Job, Seat, Skill
from deckodds.sim.native.records import Memory
from deckodds.sim.player.games import Outcome, play_games
from deckodds.sim.player.mind import BATCH
from deckodds.sim.rules.goal import REASONS, Reason
from deckodds.sim.tables.build import Assignment
from deckodds.sim.watching import WATCHER

_FEWEST_IN_A_BATCH = 64
_BATCHES_A_THREAD = 16
_GAMES_A_THREAD = 250
_SUMS = ("counted", "wins", "noted", "noted_wins", "studied", "lands", "mana")


@dataclass(frozen=True)
class Results:
    """Of the games that met the condition."""

    games: int
    wins: int
    noted: int
    noted_wins: int
    studied: int
    lands: int
    mana: int
    """These two are sums over the games studied, as of the setup's `latest` turn."""
    mulligans: list[int]
    failures: dict[tuple[int, Reason], int]
    """By node and reason."""
    outcomes: Any
    """An array with the `Outcome` of every game."""

    def beside(self, other: "Results") -> list[list[int]]:
        """All the games, by their outcome here and in another run on the same shuffles."""
        pairs = self.outcomes * len(Outcome) + other.outcomes
        return [
            [int(np.count_nonzero(pairs == ours * len(Outcome) + theirs)) for theirs in Outcome]
            for ours in Outcome
        ]


def prepare(crew: Crew, seats: Sequence[Seat], skill: Skill, seed: int, studied: int) -> None:
    occasion = next(crew.occasions)
    for seat in seats:
        seat.take_up(skill)
        seat.player.write({"seed": seed, "studied": studied, "occasion": occasion})


def run(
    crew: Crew,
    skill: Skill,
    task: Assignment,
    games: int,
    seed: int,
    studied: int = 0,
    heat: int = 0,
) -> Results:
    """The first `studied` games are played to their end, for the averages and the failures.

    Each heat has its own shuffles; those of 0 are the seed's.
    """
    # Far apart, so that the heats of one seed are not those of the next.
    seed = (seed + heat * 2**40) % (limits.SEED + 1)
    watcher = WATCHER.get()
    memory = task.memory(crew.tables.kinds)
    nodes = len(task.goals.nodes)
    return run_task(crew, skill, memory, games, seed, studied, nodes, watcher.played)


def run_task(
    crew: Crew,
    skill: Skill,
    task: Memory,
    games: int,
    seed: int,
    studied: int = 0,
    nodes: int = 0,
    report: Callable[[int, int], None] = lambda _done, _games: None,
) -> Results:
    seats = crew.seats(max(1, games // _GAMES_A_THREAD))
    prepare(crew, seats, skill, seed, studied)
    lists = {"mulligans": len(crew.tables.setup.bottoms), "failures": nodes * REASONS}
    for seat in seats:
        totals = seat.player.fields["totals"]
        for name in _SUMS:
            totals[name] = 0
        for name, length in lists.items():
            totals[name][:length] = 0
    outcomes, done = np.zeros(games, np.uint8), [0]
    size = min(BATCH, max(_FEWEST_IN_A_BATCH, games // (_BATCHES_A_THREAD * len(seats))))

    def play(first: int, seat: Seat) -> None:
        stop = min(games, first + size)
        ENGINE.call(play_games, seat.game, seat.player, task, first, stop)
        outcomes[first:stop] = seat.player.fields["outcome"][: stop - first]
        done[0] = max(done[0], stop)

    jobs: Iterator[Job] = (partial(play, first) for first in range(0, games, size))
    crew.do(jobs, len(seats), lambda: report(done[0], games))
    totals = [seat.player.fields["totals"] for seat in seats]
    mulligans, failures = (
        np.sum([each[name][:length] for each in totals], axis=0).tolist()
        for name, length in lists.items()
    )
    counted, wins, noted, noted_wins, seen, lands, mana = (
        sum(int(each[name]) for each in totals) for name in _SUMS
    )
    reasons = {
        (at // REASONS, Reason(at % REASONS)): number
        for at, number in enumerate(failures)
        if number and at % REASONS != Reason.MET
    }
    return Results(
        counted, wins, noted, noted_wins, seen, lands, mana, mulligans, reasons, outcomes
    )
