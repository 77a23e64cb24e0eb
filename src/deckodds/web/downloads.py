"""The card data as visitors' questions see it. They wait for one download, in a child process."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from deckodds.cards import freshness
from deckodds.cards.lookup import REFRESH, STORE
from deckodds.cards.store import Store
from deckodds.model.errors import CardDataError, ServiceError
from deckodds.web.errors import Busy

Result = TypeVar("Result")

_ASK_THE_OWNER = "Whoever runs it can learn why with `deckodds cards sync`."


class DownloadPendingError(Exception):
    """Not a DeckoddsError, so that no question goes on without the cards that are coming."""


class Downloads:
    """One worker's runs of `sync`, which says whether it worked."""

    def __init__(self, sync: Callable[[], Coroutine[Any, Any, bool]]) -> None:
        self._sync = sync
        self._task: asyncio.Task[bool] | None = None
        self._rests_until = 0.0
        self.wait_seconds = 300.0
        self.waiting = 0
        """Questions."""

    @property
    def is_running(self) -> bool:
        return bool(self._task and not self._task.done())

    @property
    def is_first(self) -> bool:
        with suppress(OSError):
            return self.is_running and not Store().path.exists()
        return False

    @property
    def megabytes(self) -> int:
        """Of the download so far."""
        with suppress(OSError):
            return Store().download_path.stat().st_size // 1_000_000
        return 0

    def run(self) -> asyncio.Task[bool]:
        """The run that is under way, or a new one."""
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())
        return self._task

    async def _run(self) -> bool:
        has_worked = await self._sync()
        self._rests_until = 0 if has_worked else time.monotonic() + freshness.REST_SECONDS
        return has_worked

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def answer(
        self,
        ask: Callable[[Callable[[], Result]], Awaitable[Result]],
        work: Callable[[], Result],
        *,
        can_reload: bool,
    ) -> Result:
        """`ask(work)`, and again after a download. A page that `can_reload` waits only a little."""
        if time.monotonic() < self._rests_until:
            return await ask(partial(_with, _fail, work))
        with suppress(DownloadPendingError):
            return await ask(partial(_with, _defer, work))
        task = self.run()
        self.waiting += 1
        try:
            await asyncio.wait([task], timeout=1 if can_reload else self.wait_seconds)
        finally:
            self.waiting -= 1
        if task.done():
            return await ask(partial(_with, _fail, work))
        if can_reload:
            raise DownloadPendingError
        raise Busy("Magic's cards are still being downloaded. Ask again in a minute.", 503, 60)


def _with(refresh: Callable[[Store], None], work: Callable[[], Result]) -> Result:
    STORE.set(_ServerStore)
    REFRESH.set(refresh)
    return work()


def _defer(_store: Store) -> None:
    raise DownloadPendingError


def _fail(store: Store) -> None:
    """A download has just been tried, and the data is still due."""
    unknown = f"The server could not download Magic's cards. {_ASK_THE_OWNER}"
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
