"""A slow page tells of its progress in the reply itself, ahead of the answer.

So it needs no script, no second request that might reach another worker, and no state. A proxy
that cuts off a silent reply also sees that this one is alive. A question that waits for the card
data gets a page that says so.
"""

import asyncio
import html
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextvars import copy_context
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, StreamingResponse

from deckodds.model.errors import DeckoddsError
from deckodds.model.games import GAMES
from deckodds.web.pages.page import Page
from deckodds.web.pages.renderer import frame_of, render
from deckodds.web.server.downloads import DownloadPendingError, Downloads
from deckodds.web.server.errors import error_page
from deckodds.web.server.guard import failure_for
from deckodds.web.server.progress import PROGRESS, Progress, Step

QUIET_SECONDS = 1.0
"""An answer that comes sooner is a plain reply, with its own status."""
_TICK_SECONDS = 0.4
_UNBUFFERED = {"X-Accel-Buffering": "no", "Cache-Control": "private, no-cache, no-transform"}

router = APIRouter(include_in_schema=False)


def is_live(request: Request) -> bool:
    """Whether the page's own script asks."""
    return "deckodds-live" in request.headers


async def with_progress(
    request: Request, page: Page, reply: Coroutine[Any, Any, Response]
) -> Response:
    """Once its work tells of progress, `reply` must come to this page and not to a redirect."""
    is_read = is_live(request) or "text/html" in request.headers.get("accept", "")
    if not is_read or request.method == "HEAD" or "csv" in request.query_params:
        return await reply
    progress, context = Progress(), copy_context()
    context.run(PROGRESS.set, progress)
    work = asyncio.create_task(reply, context=context)
    try:
        await asyncio.wait([work], timeout=QUIET_SECONDS)
        while not (work.done() or progress.step):
            await asyncio.wait([work], timeout=_TICK_SECONDS)
    except asyncio.CancelledError:
        work.cancel()
        raise
    if work.done():
        return work.result()
    parts = _for_script(work, progress) if is_live(request) else _for_browser(work, progress, page)
    return StreamingResponse(parts, media_type="text/html", headers=_UNBUFFERED)


async def _for_script(work: asyncio.Task[Response], progress: Progress) -> AsyncIterator[bytes]:
    """Comments, which may stand before a page."""
    async for comment in _steps(work, progress, "<!--{share:.2f} {words}-->\n".format):
        yield comment
    yield _page_of(work)


async def _for_browser(
    work: asyncio.Task[Response], progress: Progress, page: Page
) -> AsyncIterator[bytes]:
    """The styles show only the last step, and none once the page has come."""
    yield render("parts/progress", page=page).partition(b"<!--steps-->")[0]
    line = '<label>{words}<progress value="{share:.2f}"></progress></label>'
    async for step in _steps(work, progress, line.format):
        yield step
    yield b"</div></div>" + _page_of(work).partition(b"<body>")[2]


async def _steps(
    work: asyncio.Task[Response], progress: Progress, written: Callable[..., str]
) -> AsyncIterator[bytes]:
    told: Step | None = None
    try:
        while not work.done():
            if (step := progress.step) and step != told:
                told = step
                yield written(words=html.escape(step.words, quote=False), share=step.share).encode()
            await asyncio.wait([work], timeout=_TICK_SECONDS)
    finally:
        work.cancel()


def _page_of(work: asyncio.Task[Response]) -> bytes:
    """It is too late for the guard to answer a failure."""
    try:
        return bytes(work.result().body)
    except Exception as error:
        failure = error if isinstance(error, DeckoddsError) else failure_for(error)
        return error_page(failure)


@router.get("/download-progress")
async def download_progress(request: Request) -> Response:
    """For the script, while its own request is held."""
    downloads: Downloads = request.app.state.downloads
    progress = {"awaited": downloads.waiting > 0, "megabytes": downloads.megabytes}
    return JSONResponse(progress | {"cards": _cards_of(downloads.running)})


def _cards_of(games: Sequence[str]) -> str:
    return f"{GAMES[games[0]].title}\u2019s cards" if len(games) == 1 else "the card data"


async def waiting_page(request: Request, error: Exception) -> Response:
    """It stands in for a link's page, and loads that again until it has the answer."""
    assert isinstance(error, DownloadPendingError)
    cards, megabytes = _cards_of([error.game]), request.app.state.downloads.megabytes
    html = render("waiting", cards=cards, megabytes=megabytes, shared={}, **frame_of(request))
    return HTMLResponse(html, HTTPStatus.ACCEPTED, {"Refresh": "1"})
