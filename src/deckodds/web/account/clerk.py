"""Runs account work off the event loop, in lanes of its own, so that no question waits for it."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from deckodds.accounts.database import Database
from deckodds.accounts.errors import DatabaseError, NewerDatabaseError
from deckodds.web.server.errors import Busy
from deckodds.web.server.guard import log, log_fault
from deckodds.web.server.jobs import Job
from deckodds.web.server.lanes import Lane

Result = TypeVar("Result")

_QUIET_SECONDS = 60
_MEANWHILE = "The calculator still works."


@dataclass
class Clerk:
    database: Database = field(default_factory=Database)
    seconds: float = 12
    light: Lane = field(default_factory=lambda: Lane(places=4, share=3, queue=256, queue_share=64))
    heavy: Lane = field(default_factory=lambda: Lane(places=2, share=1, queue=64, queue_share=32))
    """For passwords and whole exports, which take 64 MB or so each."""
    _quiet_until: float = 0

    async def prepare(self) -> None:
        """After a failure here, whichever request first reaches the database does the same."""
        job = Job(self.database.prepare, may_compile=False)
        await asyncio.wait([job.ended])
        try:
            job.result()
        except DatabaseError as error:
            self._report(error)
        except Exception as error:
            log_fault(error)

    async def do(
        self, visitor: str, work: Callable[[], Result], *, is_heavy: bool, is_owner: bool
    ) -> Result:
        try:
            async with asyncio.timeout(self.seconds):
                job = await self._start(self.heavy if is_heavy else self.light, visitor, work)
                await asyncio.wait([job.ended])
            return job.result()
        except TimeoutError:
            message = "Accounts are not answering in time. Check in a minute whether that worked."
        except NewerDatabaseError as error:
            self._report(error)
            message = "The accounts here need a newer deckodds. Whoever runs it has to update it."
        except DatabaseError as error:
            self._report(error)
            # Waiting does not mend a full disk, and at one's own machine nobody else will.
            advice = (
                "The terminal that runs deckodds says why."
                if is_owner
                else "Try again in a minute."
            )
            message = f"Accounts cannot be reached just now. {advice}"
        raise Busy(f"{message} {_MEANWHILE}", retry_after=30)

    async def _start(self, lane: Lane, visitor: str, work: Callable[[], Result]) -> Job[Result]:
        """A place is free only once its thread has ended. The database's limits see to that."""
        try:
            await lane.enter(visitor)
        except Busy as error:
            message = "Too many requests are waiting. Try again in a few seconds."
            raise Busy(message, error.status) from None
        try:
            job = Job(work, may_compile=False)
        except RuntimeError:  # the system has no thread to spare
            lane.leave(visitor)
            raise Busy("The server is busy. Try again in a few seconds.") from None
        job.ended.add_done_callback(lambda _: lane.leave(visitor))
        return job

    def _report(self, error: DatabaseError) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _QUIET_SECONDS
            log.warning("%s %s", error.message, _MEANWHILE)
