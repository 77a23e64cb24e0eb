"""How far a question has got. Its thread writes that here, and its request reads it."""

from contextvars import ContextVar
from typing import NamedTuple

from deckodds.sim.progress import Watcher


class Step(NamedTuple):
    words: str
    share: float
    """Of this step. Nobody knows beforehand how many a question has."""


class Progress(Watcher):
    def __init__(self) -> None:
        self.step: Step | None = None
        """None until the long part of the work begins."""
        self._purpose = ""

    def compiling(self) -> None:
        self.step = Step("Compiling the simulator, which takes up to a minute, once", 0)

    def begins(self, purpose: str) -> None:
        self._purpose = f" {purpose}".rstrip()

    def played(self, done: int, games: int) -> None:
        self.step = Step(f"Played {done:,} of {games:,} games{self._purpose}", done / games)

    def practised(self, games: int, share: float) -> None:
        self.step = Step(f"Learning to play the deck: {games:,} games of practice", share)

    def counted(self, share: float) -> None:
        self.step = Step(f"Counted {share:.0%}", share)

    def set_back(self) -> None:
        """The work was stopped, and starts again in its turn."""
        if self.step:
            self.step = Step("Waiting for other questions to finish", 0)


PROGRESS = ContextVar[Progress]("progress")
"""Set by a request that shows it."""
