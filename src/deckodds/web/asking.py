"""Runs questions off the event loop, so that one visitor cannot stall the others.

Nobody can tell a question's cost beforehand. So each starts in the quick lane, and one that takes
long must move to the slow lane: at once if there is room, else by starting again in its turn.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from starlette.requests import Request

from deckodds.web.errors import Busy, Refused
from deckodds.web.guard import until_gone
from deckodds.web.hosting import visitor_of
from deckodds.web.jobs import ColdError, Job, StoppedError
from deckodds.web.lanes import Lane, crowded

Result = TypeVar("Result")

_CLIENT_GONE = 499


@dataclass
class Desk:
    """One worker's room for questions."""

    quick_seconds: float = 0.5
    slow_seconds: float = 30
    queue_seconds: float = 15
    compile_seconds: float = 90
    quick: Lane = field(default_factory=lambda: Lane(places=3, share=2, queue=128, queue_share=32))
    slow: Lane = field(default_factory=lambda: Lane(places=3, share=2, queue=12, queue_share=4))
    cold: Lane = field(default_factory=lambda: Lane(places=32, share=8, queue=0, queue_share=0))
    """For those who wait for the simulator to be compiled."""
    warming: asyncio.Task[None] | None = None

    async def answer(self, visitor: str, work: Callable[[], Result]) -> Result:
        try:
            return await self._quickly(visitor, work)
        except ColdError:
            await self._until_warm(visitor)
            return await self._quickly(visitor, work)

    async def _quickly(self, visitor: str, work: Callable[[], Result]) -> Result:
        await self._enter(self.quick, visitor)
        lane = self.quick
        job = self._start(work, lane, visitor)
        try:
            await asyncio.wait([job.ended], timeout=self.quick_seconds)
            if not job.ended.done() and self.slow.enter_if_free(visitor):
                self.quick.leave(visitor)
                lane = self.slow
            elif not job.ended.done():
                job.stop()
            return await self._result(job)
        except StoppedError:
            pass
        finally:
            _release(job, lane, visitor)
        await self._enter(self.slow, visitor)
        job = self._start(work, self.slow, visitor)
        try:
            return await self._result(job)
        finally:
            _release(job, self.slow, visitor)

    async def _enter(self, lane: Lane, visitor: str) -> None:
        try:
            async with asyncio.timeout(self.queue_seconds):
                await lane.enter(visitor)
        except TimeoutError:
            raise crowded() from None

    def _start(self, work: Callable[[], Result], lane: Lane, visitor: str) -> Job[Result]:
        try:
            return Job(work, may_compile=not self.warming or self.warming.done())
        except RuntimeError:  # the system has no thread to spare
            lane.leave(visitor)
            raise crowded() from None

    async def _result(self, job: Job[Result]) -> Result:
        if not job.ended.done():
            await asyncio.wait([job.ended], timeout=self.slow_seconds)
        if not job.ended.done():
            raise Busy(
                f"This question took more than the server's {self.slow_seconds:g} seconds. Ask for "
                "fewer games or cards, or use the `deckodds` command, which has no time limit.",
                retry_after=30,
            )
        return job.result()

    async def _until_warm(self, visitor: str) -> None:
        if self.warming and self.cold.enter_if_free(visitor):
            try:
                await asyncio.wait([self.warming], timeout=self.compile_seconds)
            finally:
                self.cold.leave(visitor)
        if self.warming and not self.warming.done():
            raise Busy(
                "The simulator is being compiled, which happens once. Ask again in half a minute.",
                retry_after=30,
            )


def _release(job: Job[Any], lane: Lane, visitor: str) -> None:
    """A place is free only once its thread has ended, or abandoned work could pile up."""
    job.stop()
    if job.ended.done():
        lane.leave(visitor)
    else:
        job.ended.add_done_callback(lambda _: lane.leave(visitor))


async def ask(request: Request, question: Callable[..., Result], /, **options: Any) -> Result:
    """`question(**options)`, or a DeckoddsError. It may be run twice, so it must change nothing."""
    desk: Desk = request.app.state.desk
    answer = asyncio.create_task(desk.answer(visitor_of(request), partial(question, **options)))
    gone = asyncio.create_task(until_gone(request))
    try:
        await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            raise Refused("The connection closed before the answer was ready.", _CLIENT_GONE)
        return answer.result()
    finally:
        # Cancelling a task that has failed also keeps asyncio from logging its error.
        answer.cancel()
        gone.cancel()
