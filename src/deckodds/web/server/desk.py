"""Runs questions off the event loop, so that one visitor cannot stall the others.

Nobody can tell a question's cost beforehand. So each starts in the quick lane, and one that takes
long must move to the slow lane: at once if there is room, else by starting again in its turn.
"""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from starlette.requests import Request

from deckodds.web.server.downloads import Downloads
from deckodds.web.server.errors import Busy, Refused
from deckodds.web.server.guard import until_gone
from deckodds.web.server.host import is_local, visitor_of
from deckodds.web.server.jobs import ColdError, Job, StoppedError
from deckodds.web.server.lanes import Lane, crowded

Result = TypeVar("Result")

_CLIENT_GONE = 499


@dataclass
class Desk:
    """One worker's room for questions."""

    quick_seconds: float = 0.5
    slow_seconds: float = 120
    """A search for lands takes 30 seconds of a core, which the slow lane's three may share."""
    owner_seconds: float = 600
    queue_seconds: float = 15
    compile_seconds: float = 90
    quick: Lane = field(default_factory=lambda: Lane(places=3, share=2, queue=128, queue_share=32))
    slow: Lane = field(default_factory=lambda: Lane(places=3, share=2, queue=12, queue_share=4))
    cold: Lane = field(default_factory=lambda: Lane(places=32, share=8, queue=0, queue_share=0))
    """For those who wait for the simulator to be compiled."""
    warming: asyncio.Task[None] | None = None

    async def answer(
        self, visitor: str, work: Callable[[], Result], *, is_owner: bool = False
    ) -> Result:
        """Someone at the server's own machine gets more time, and all of its cores."""

        def start() -> Job[Result]:
            may_compile = not self.warming or self.warming.done()
            return Job(work, may_compile=may_compile, threads=None if is_owner else 1)

        seconds = self.owner_seconds if is_owner else self.slow_seconds
        try:
            return await self._in_either_lane(visitor, start, seconds)
        except ColdError:
            await self._until_warm(visitor)
            return await self._in_either_lane(visitor, start, seconds)

    async def _in_either_lane(
        self, visitor: str, start: Callable[[], Job[Result]], seconds: float
    ) -> Result:
        lane = self.quick
        job = await self._start_in(lane, visitor, start)
        try:
            await asyncio.wait([job.ended], timeout=self.quick_seconds)
            if not job.ended.done() and self.slow.enter_if_free(visitor):
                self.quick.leave(visitor)
                lane = self.slow
            else:
                job.stop()
            with contextlib.suppress(StoppedError):
                return await _result(job, seconds)
        finally:
            _release(job, lane, visitor)
        job.progress.set_back()
        job = await self._start_in(self.slow, visitor, start)
        try:
            return await _result(job, seconds)
        finally:
            _release(job, self.slow, visitor)

    async def _start_in(
        self, lane: Lane, visitor: str, start: Callable[[], Job[Result]]
    ) -> Job[Result]:
        try:
            async with asyncio.timeout(self.queue_seconds):
                await lane.enter(visitor)
        except TimeoutError:
            raise crowded() from None
        try:
            return start()
        except RuntimeError:  # the system has no thread to spare
            lane.leave(visitor)
            raise crowded() from None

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


async def _result(job: Job[Result], seconds: float) -> Result:
    if not job.ended.done():
        await asyncio.wait([job.ended], timeout=seconds)
    if not job.ended.done():
        raise Busy(
            f"This question took more than the server's {seconds:g} seconds. Ask for fewer games "
            "or cards, or use the `deckodds` command, which has no time limit.",
            retry_after=30,
        )
    return job.result()


def _release(job: Job[Any], lane: Lane, visitor: str) -> None:
    """A place is free only once its thread has ended, or abandoned work could pile up."""
    job.stop()
    if job.ended.done():
        lane.leave(visitor)
    else:
        job.ended.add_done_callback(lambda _: lane.leave(visitor))


def _is_link(request: Request) -> bool:
    """Whether a browser is opening an address, and has no page meanwhile that could say why."""
    is_page = "text/html" in request.headers.get("accept", "") and "csv" not in request.query_params
    return request.method == "GET" and is_page


async def ask(request: Request, question: Callable[..., Result], /, **options: Any) -> Result:
    """`question(**options)`, or a DeckoddsError. It may be run twice, so it must change nothing."""
    desk: Desk = request.app.state.desk
    downloads: Downloads = request.app.state.downloads

    async def at_desk(work: Callable[[], Result]) -> Result:
        return await desk.answer(visitor_of(request), work, is_owner=is_local(request))

    work = partial(question, **options)
    answer = asyncio.create_task(downloads.answer(at_desk, work, can_reload=_is_link(request)))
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
