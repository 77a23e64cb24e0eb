"""How a door hears of a simulation's progress."""

import sys
from contextvars import ContextVar


class Watcher:
    def compiling(self) -> None:
        print(
            "Compiling the simulator. This takes up to a minute, and only the first time.",
            file=sys.stderr,
            flush=True,
        )

    def begins(self, purpose: str) -> None:
        """Called with what the next games are for; empty if they are for the answer itself."""

    def played(self, done: int, games: int) -> None:
        """Called a few times a second."""

    def practised(self, games: int, share: float) -> None:
        """So many games of practice are done, which is this share of the most that it takes."""

    def counted(self, share: float) -> None:
        """So much of a long exact count is done."""


_QUIET = Watcher()
WATCHER = ContextVar("watcher", default=_QUIET)
