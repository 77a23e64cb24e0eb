"""One run of a question, on a thread of its own and under the server's rules."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from deckodds.model import limits
from deckodds.model.errors import CardDataError, InputError, ServiceError
from deckodds.model.supervision import SUPERVISOR, Supervisor
from deckodds.questions.answer import adapter_for
from deckodds.questions.played.options import Games
from deckodds.sim.progress import WATCHER, Watcher
from deckodds.web.server.progress import PROGRESS, Progress

Result = TypeVar("Result")

THREADS = "threads"
"""The option that is the server's to choose."""


class StoppedError(Exception):
    """Not a DeckoddsError, so that nothing takes it for a side table's failure and carries on."""


class ColdError(Exception):
    """The question needs the simulator, which is still being compiled."""


class Job(Supervisor, Watcher, Generic[Result]):
    """`stop` takes effect at the work's next checkpoint."""

    def __init__(
        self, work: Callable[[], Result], *, may_compile: bool, threads: int | None = 1
    ) -> None:
        self._may_compile, self._threads = may_compile, threads
        self.progress = PROGRESS.get(Progress())
        self._is_stopped = self._has_service_failed = False
        self._loop = asyncio.get_running_loop()
        self._result: Result
        self._error: BaseException | None = StoppedError()
        # It never carries the error, which asyncio would log if nobody came for it.
        self.ended = self._loop.create_future()
        threading.Thread(target=self._run, args=[work], name="question", daemon=True).start()

    def _run(self, work: Callable[[], Result]) -> None:
        SUPERVISOR.set(self)
        WATCHER.set(self)
        try:
            self._result, self._error = work(), None
        except CardDataError as error:
            is_outage = self._has_service_failed
            self._error = ServiceError(error.message, error.field) if is_outage else error
        except BaseException as error:
            self._error = error
        with contextlib.suppress(RuntimeError):  # the server has shut down
            self._loop.call_soon_threadsafe(self._end)

    def _end(self) -> None:
        if not self.ended.done():
            self.ended.set_result(None)

    def result(self) -> Result:
        if self._error:
            raise self._error
        return self._result

    def stop(self) -> None:
        self._is_stopped = True

    def checkpoint(self) -> None:
        if self._is_stopped:
            raise StoppedError

    def begins(self, purpose: str) -> None:
        self.progress.begins(purpose)

    def played(self, done: int, games: int) -> None:
        self.checkpoint()
        self.progress.played(done, games)

    def practised(self, games: int, share: float) -> None:
        self.checkpoint()
        self.progress.practised(games, share)

    def counted(self, share: float) -> None:
        self.checkpoint()
        self.progress.counted(share)

    def compiling(self) -> None:
        self.progress.compiling()
        if not self._may_compile:
            raise ColdError

    def service_failed(self) -> None:
        self._has_service_failed = True

    def admit(self, given: dict[str, Any], options: Collection[str]) -> dict[str, Any]:
        """Every question passes here, also one that a page's own function asks."""
        self.checkpoint()
        for name, value in given.items():
            if isinstance(value, Path):
                raise InputError(f"The {name} must be text: a server opens no files.", name)
            if name == THREADS and value is not None:
                raise InputError(
                    f"The server chooses the {name}, and the answer is the same. Leave it out.",
                    name,
                )
        if _is_too_many(given.get("games", 1)):
            raise InputError(
                f"A server plays at most {limits.GAMES_OVER_HTTP:,} games. Ask for fewer, or use "
                "the command `deckodds simulate`.",
                "games",
            )
        return given | {THREADS: self._threads} if THREADS in options else given


def _is_too_many(games: object) -> bool:
    try:
        return bool(adapter_for(Games).validate_python(games) > limits.GAMES_OVER_HTTP)
    except ValidationError as error:
        return error.errors()[0]["type"] == "less_than_equal"
