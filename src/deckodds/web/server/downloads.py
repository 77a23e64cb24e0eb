"""The card data as visitors' questions see it. They wait for one download, in a child process."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from deckodds.cards.data import freshness
from deckodds.cards.data.lookup import REFRESH, STORE
from deckodds.cards.data.store import Store
from deckodds.model.errors import CardDataError, ServiceError
from deckodds.model.games import GAMES
from deckodds.web.server.errors import Busy

Result = TypeVar("Result")

_ASK_THE_OWNER = "Whoever runs it can learn why with `deckodds cards sync`."


class DownloadPendingError(Exception):
    """Not a DeckoddsError, so that no question goes on without the cards that are coming."""

    def __init__(self, game: str) -> None:
        super().__init__(game)
        self.game = game


class Downloads:
    """One worker's runs of `sync` for each game, which says whether it worked."""

    def __init__(self, sync: Callable[[str], Coroutine[Any, Any, bool]]) -> None:
        self._sync = sync
        self._tasks: dict[str, asyncio.Task[bool]] = {}
        self._rests_until: dict[str, float] = {}
        self.wait_seconds = 300.0
        self.waiting = 0
        """Questions."""

    @property
    def running(self) -> list[str]:
        """The games."""
        return [game for game, task in self._tasks.items() if not task.done()]

    @property
    def is_first(self) -> bool:
        with suppress(OSError):
            return "magic" in self.running and not Store().path.exists()
        return False

    @property
    def megabytes(self) -> int:
        """Of the download so far."""
        with suppress(OSError):
            return (
                sum(Store(game).download_path.stat().st_size for game in self.running) // 1_000_000
            )
        return 0

    def run(self, game: str = "magic") -> asyncio.Task[bool]:
        """The run that is under way, or a new one."""
        if game not in self.running:
            self._tasks[game] = asyncio.create_task(self._run(game))
        return self._tasks[game]

    async def _run(self, game: str) -> bool:
        has_worked = await self._sync(game)
        self._rests_until[game] = 0 if has_worked else time.monotonic() + freshness.REST_SECONDS
        return has_worked

    async def stop(self) -> None:
        for task in list(self._tasks.values()):
            task.cancel()
            await asyncio.wait([task])

    async def answer(
        self,
        ask: Callable[[Callable[[], Result]], Awaitable[Result]],
        work: Callable[[], Result],
        *,
        can_reload: bool,
    ) -> Result:
        """`ask(work)`, and again after a download. A page that `can_reload` waits only a little."""
        try:
            return await ask(partial(_with, self._defer, work))
        except DownloadPendingError as pending:
            game = pending.game
        task = self.run(game)
        self.waiting += 1
        try:
            await asyncio.wait([task], timeout=1 if can_reload else self.wait_seconds)
        finally:
            self.waiting -= 1
        if task.done():
            return await ask(partial(_with, _fail, work))
        if can_reload:
            raise DownloadPendingError(game)
        title = GAMES[game].title
        raise Busy(f"{title}'s cards are still being downloaded. Ask again in a minute.", 503, 60)

    def _defer(self, store: Store) -> None:
        if time.monotonic() < self._rests_until.get(store.source.game, 0):
            _fail(store)
        raise DownloadPendingError(store.source.game)


def _with(refresh: Callable[[Store], None], work: Callable[[], Result]) -> Result:
    STORE.set(_ServerStore)
    REFRESH.set(refresh)
    return work()


def _fail(store: Store) -> None:
    """A download has just been tried, and the data is still due."""
    unknown = f"The server could not download {store.source.title}'s cards. {_ASK_THE_OWNER}"
    raise ServiceError(freshness.last_failure(store) or unknown)


class _ServerStore(Store):
    @contextmanager
    def _open(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            with super()._open(write=write) as db:
                yield db
        except CardDataError:
            # The store's own message gives its path.
            raise CardDataError(
                f"The server's card data cannot be used. {_ASK_THE_OWNER}"
            ) from None
