"""The threads that play the games of one question, and that can be stopped at any moment."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import astuple, dataclass
from itertools import count
from types import TracebackType
from typing import Any

import numpy as np

from deckodds.model.errors import InputError
from deckodds.model.supervision import checkpoint
from deckodds.sim.native.loader import Engine
from deckodds.sim.native.records import Memory
from deckodds.sim.player.families import Families
from deckodds.sim.player.games import play_games, practise_games
from deckodds.sim.player.mind import Player, Style
from deckodds.sim.player.network import learn
from deckodds.sim.rules import state
from deckodds.sim.rules.state import Full, Game
from deckodds.sim.tables.build import Tables
from deckodds.sim.tables.rows import MOST_DEMANDS, PILE_ROOM

ENGINE = Engine(play_games, practise_games, learn)
_PATIENCE = 0.1
"""The seconds between two checks of whether to go on."""
_LIMITS = {
    Full.PERMANENTS: f"{state.MOST_PERMANENTS:,} permanents, tokens included",
    Full.STACK: f"{state.MOST_WAITING - 1:,} abilities on the stack",
    Full.PILE: f"{PILE_ROOM:,} cards in one place",
    Full.POOL: f"{state.MOST_LOTS} different kinds of floating mana",
    Full.SOURCES: f"{state.MOST_OPTIONS:,} ways to make mana, or {MOST_DEMANDS} symbols to pay",
    Full.STEPS: f"{state.MOST_STEPS_IN_A_ROW:,} steps with no decision between them",
    Full.MOVES: f"{state.MOST_MOVES:,} moves to choose from",
    Full.JOURNAL: f"{state.JOURNAL_ROOM:,} figures for a report",
}


@dataclass(frozen=True, eq=False)
class Skill:
    """What practice has taught: the contents of a `Net`, and the style to use it in."""

    net: dict[str, Any]
    style: Style
    games: int = 0
    pace: int = 1
    """For tempo, the work that a reported game takes. A million take about 1.5 s on one core."""

    def affords(self, work: int, fewest: int, most: int) -> int:
        """The games that `work` pays for, rounded. It is the same on every machine and seed."""
        return max(fewest, min(most, int(float(f"{work / self.pace:.2g}")) // 100 * 100))


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def write_net(net: Any, contents: dict[str, Any]) -> None:
    for name, values in contents.items():
        net[name][: len(values)] = values


class Seat:
    """The memory of one thread."""

    def __init__(self, tables: Tables, families: Families | None) -> None:
        self.game, self.player = Memory(Game), Memory(Player)
        self.game.write(tables.contents)
        self.player.write({"plays_matter": tables.plays_matter})
        layout = self.player.fields["layout"]
        for name, value in families.layout.items() if families else ():
            if isinstance(value, np.ndarray):
                layout[name][: len(value)] = value
            else:
                layout[name] = value
        self._skill: Skill | None = None

    def take_up(self, skill: Skill) -> None:
        if skill is not self._skill:
            self._skill = skill
            write_net(self.player.fields["net"], skill.net)
            self.player.fields["style"] = astuple(skill.style)

    def check(self) -> None:
        """Raise an error if the engine's last call ran out of room or lost its way."""
        if full := Full(self.game.fields["full"]):
            raise InputError(
                f"A game went past the simulator's limit of {_LIMITS[full]}. Some cards may feed "
                "one another without end; change or leave out one of them, or ask for less.",
                "deck",
            )
        if self.player.fields["is_lost"]:
            raise AssertionError("The simulator planned a move that it could not make.")


Job = Callable[[Seat], None]


class Crew:
    """The threads and their seats. No result depends on their number, or on which takes a job."""

    def __init__(self, tables: Tables, threads: int | None) -> None:
        checkpoint()
        ENGINE.load()
        self.tables = tables
        self.families = Families(tables) if tables.has_choices else None
        self.threads = threads or usable_cores()
        self.occasions = count(1)
        self._seats: list[Seat] = []
        self._pool = ThreadPoolExecutor(self.threads)
        self._lock = threading.Lock()
        self._is_stopped = False

    def __enter__(self) -> "Crew":
        return self

    def __exit__(self, _kind: object, _error: object, _trace: TracebackType | None) -> None:
        self._stop()
        self._pool.shutdown()

    def _stop(self) -> None:
        self._is_stopped = True
        for seat in self._seats:
            seat.game.fields["is_stopped"] = True

    def seats(self, number: int) -> Sequence[Seat]:
        while len(self._seats) < min(number, self.threads):
            self._seats.append(Seat(self.tables, self.families))
        return self._seats[:number]

    def do(
        self, jobs: Iterator[Job], threads: int, report: Callable[[], None] = lambda: None
    ) -> None:
        """Run the jobs on at most so many threads. The caller only waits, so it hears Ctrl-C."""
        workers = [self._pool.submit(self._work, seat, jobs) for seat in self.seats(threads)]
        while wait(workers, _PATIENCE).not_done:
            checkpoint()
            report()
        for worker in workers:
            worker.result()
        checkpoint()

    def _work(self, seat: Seat, jobs: Iterator[Job]) -> None:
        try:
            while not self._is_stopped:
                with self._lock:
                    job = next(jobs, None)
                if job is None:
                    return
                job(seat)
                seat.check()
        except BaseException:
            self._stop()
            raise
