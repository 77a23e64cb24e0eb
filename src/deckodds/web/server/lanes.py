"""Shares a few places for work among visitors, with a bounded queue."""

import asyncio
from collections import Counter, deque

from deckodds.web.server.errors import Busy


class Lane:
    """One visitor gets at most `share` of the `places`, and those who wait take turns."""

    def __init__(self, *, places: int, share: int, queue: int, queue_share: int) -> None:
        self._places, self._share = places, share
        self._queue, self._queue_share = queue, queue_share
        self._holding: Counter[str] = Counter()
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}
        """In the order of their turns."""

    @property
    def running(self) -> int:
        return self._holding.total()

    @property
    def waiting(self) -> int:
        return sum(map(len, self._waiting.values()))

    def enter_if_free(self, visitor: str) -> bool:
        # Nobody is passed over: whoever could use a free place has been given it.
        is_free = self.running < self._places and self._holding[visitor] < self._share
        if is_free:
            self._holding[visitor] += 1
        return is_free

    async def enter(self, visitor: str) -> None:
        if self.enter_if_free(visitor):
            return
        if len(self._waiting.get(visitor, ())) >= self._queue_share:
            raise Busy(
                "Too many of your questions are waiting at once. Let those finish, then ask again.",
                429,
            )
        if self.waiting >= self._queue:
            raise crowded()
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(visitor, deque()).append(turn)
        try:
            await asyncio.shield(turn)
        except asyncio.CancelledError:
            if turn.done():
                self.leave(visitor)
            else:
                self._waiting[visitor].remove(turn)
                if not self._waiting[visitor]:
                    del self._waiting[visitor]
            raise

    def leave(self, visitor: str) -> None:
        self._holding -= Counter([visitor])
        for other in sorted(self._waiting, key=self._holding.__getitem__):
            if self.enter_if_free(other):
                turns = self._waiting.pop(other)
                turns.popleft().set_result(None)
                if turns:
                    self._waiting[other] = turns
                return


def crowded() -> Busy:
    return Busy("The server is busy with other questions. Ask again in a few seconds.")
