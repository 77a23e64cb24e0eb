"""A cap on work, so that a question too large to count is refused and not waited for."""

from deckodds.model.errors import TooLargeError
from deckodds.model.messages import Hint, Message
from deckodds.model.supervision import checkpoint

STEPS = 2_000_000
"""The usual budget. A step takes a microsecond or two, but gives all machines one verdict."""
_BETWEEN_CHECKPOINTS = 10_000


class Budget:
    __slots__ = ("_mark", "left")

    def __init__(self, steps: int = STEPS) -> None:
        self.left = steps
        self._mark = max(0, steps)

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < self._mark:
            if self.left < 0:
                raise too_large()
            self._mark = max(0, self.left - _BETWEEN_CHECKPOINTS)
            checkpoint()

    def afford(self, steps: int) -> None:
        """Refuse now if work that is sure to come would be refused later."""
        if steps > self.left:
            raise too_large()


def too_large() -> TooLargeError:
    return TooLargeError(
        Message(
            "This question is too large to count exactly. Name fewer different cards, deadlines "
            "or mulligans; cards that do the same job can be {}. To estimate it instead, {}.",
            Hint("one_set"),
            Hint("estimate"),
        ),
        "query",
    )
