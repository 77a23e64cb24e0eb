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
from deckodds.sim.progress import WATCHER
from deckodds.sim.rules.goal import REASONS, Reason
from deckodds.sim.rules.state import JOURNAL_ROOM, Topic
from deckodds.sim.tables.build import Assignment
from deckodds.sim.tables.codes import NONE

_FEWEST_IN_A_BATCH = 64
_BATCHES_A_THREAD = 16
_GAMES_A_THREAD = 250
_MOST_SIGHTED = 500_000
_SUMS = ("counted", "wins", "noted", "noted_wins", "stopped", "studied", "lands", "mana")


@dataclass(frozen=True)
class Results:
    """A run's totals, over the games that met the condition, and each game's ending."""

    games: int
    wins: int
    noted: int
    noted_wins: int
    stopped: int
    """The games for tempo that ended early, with too many permanents."""
    studied: int
    lands: int
    mana: int
    """`lands` and `mana` are sums over the games studied, as of the setup's `latest` turn."""
    mulligans: list[int]
    failures: dict[tuple[int, Reason], int]
    """The number of failed games, by node and reason."""
    outcomes: Any
    """An array with the `Outcome` of every game."""
    tempos: Any
    """An array with the tempo of every game; None unless that is the goal."""
    sighted: Any
    """An array with the `Hidden.sighted` of every game; None for a long run."""
    journal: Any
    """The entries of the games that were journaled, in order."""

    @property
    def scores(self) -> Any:
        """For each game that counts, its tempo or whether it was won."""
        scores = self.outcomes == Outcome.WON if self.tempos is None else self.tempos
        is_whole = self.games == len(scores)
        return scores if is_whole else scores[self.outcomes != Outcome.NOT_COUNTED]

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
        seat.player.write({"stops_at_hand": studied == NONE})


def run(
    crew: Crew,
    skill: Skill,
    task: Assignment,
    games: int | Sequence[int],
    seed: int,
    studied: int = 0,
    heat: int = 0,
    journaled: int = 0,
) -> Results:
    """Play so many games, or those with these numbers.

    The first `studied` are played to their end, for the averages and the failures. Each heat has
    its own shuffles; those of 0 are the seed's.
    """
    # Far apart, so that the heats of one seed are not those of the next.
    seed = (seed + heat * 2**40) % (limits.SEED + 1)
    memory, nodes = task.memory(crew.tables.kinds), len(task.goals.nodes)
    numbers = range(games) if isinstance(games, int) else games
    played = WATCHER.get().played
    return run_task(crew, skill, memory, numbers, seed, studied, journaled, nodes, played)


def hands_dealt(crew: Crew, skill: Skill, task: Assignment, games: int, seed: int) -> Any:
    """The journal of games that end once the player has kept a hand."""
    return run(crew, skill, task, games, seed, NONE, journaled=games).journal


def _journal_batch(task: Memory) -> int:
    """The games that fit in a journal, even with the whole deck in hand each turn."""
    size, held, commanders, hands, turns = (
        int(task.fields[name]) for name in ("size", "held", "commanders", "last_hand", "deadline")
    )
    lists = hands + 1 + turns * bool(task.fields["most_tempo"])
    return max(1, JOURNAL_ROOM // (lists * (size + held + commanders + len(Topic))))


def run_task(
    crew: Crew,
    skill: Skill,
    task: Memory,
    numbers: Sequence[int],
    seed: int,
    studied: int = 0,
    journaled: int = 0,
    nodes: int = 0,
    report: Callable[[int, int], None] = lambda _done, _games: None,
) -> Results:
    games = len(numbers)
    seats = crew.seats(max(1, games // _GAMES_A_THREAD))
    prepare(crew, seats, skill, seed, studied)
    lists = {"mulligans": len(crew.tables.setup.bottoms), "failures": nodes * REASONS}
    for seat in seats:
        totals = seat.player.fields["totals"]
        for name in _SUMS:
            totals[name] = 0
        for name, length in lists.items():
            totals[name][:length] = 0
    columns: dict[str, Any] = {"outcome": np.zeros(games, np.uint8)}
    if task.fields["most_tempo"]:
        columns["tempo"] = np.zeros(games, np.int16)
    if games <= _MOST_SIGHTED:
        columns["sighted"] = np.zeros((games, 2), np.int64)
    pages, done = {-1: seats[0].game.fields["entry"][:0].copy()}, [0]
    size = min(BATCH, max(_FEWEST_IN_A_BATCH, games // (_BATCHES_A_THREAD * len(seats))))
    journaled = min(journaled, games)

    def play(first: int, stop: int, seat: Seat) -> None:
        game, player, own = seat.game.fields, seat.player.fields, numbers[first:stop]
        player["number"][: stop - first] = (
            np.arange(own.start, own.stop) if isinstance(own, range) else own
        )
        game["is_journaled"], game["entries"] = first < journaled, 0
        ENGINE.call(play_games, seat.game, seat.player, task, stop - first)
        game["is_journaled"] = False
        for name, column in columns.items():
            column[first:stop] = player["ending"][name][: stop - first]
        if game["entries"]:
            pages[first] = game["entry"][: game["entries"]].copy()
        done[0] = max(done[0], stop)

    stretches = (0, journaled, min(size, _journal_batch(task))), (journaled, games, size)
    jobs: Iterator[Job] = (
        partial(play, first, min(stop, first + step))
        for start, stop, step in stretches
        for first in range(start, stop, step)
    )
    crew.do(jobs, len(seats), lambda: report(done[0], games))
    totals = [seat.player.fields["totals"] for seat in seats]
    mulligans, failures = (
        np.sum([each[name][:length] for each in totals], axis=0).tolist()
        for name, length in lists.items()
    )
    counted, wins, noted, noted_wins, stopped, seen, lands, mana = (
        sum(int(each[name]) for each in totals) for name in _SUMS
    )
    reasons = {
        (at // REASONS, Reason(at % REASONS)): number
        for at, number in enumerate(failures)
        if number and at % REASONS != Reason.MET
    }
    return Results(
        *(counted, wins, noted, noted_wins, stopped, seen, lands, mana, mulligans, reasons),
        *(columns["outcome"], columns.get("tempo"), columns.get("sighted")),
        np.concatenate([pages[first] for first in sorted(pages)]),
    )
