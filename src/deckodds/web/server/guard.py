"""What every request passes first: whom it is for, how large it is, and the reply's headers."""

import asyncio
import logging
import traceback
from collections import Counter
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deckodds.accounts import export
from deckodds.model import limits
from deckodds.model.errors import DeckoddsError, is_lack_of_memory
from deckodds.web.server.errors import Busy, Refused, is_api, reply_to
from deckodds.web.server.host import HOST, is_loopback, is_private, visitor_of

BODY_BYTES = 4 * limits.FILE_BYTES
"""A list and a custom file at their limits, with room for escapes."""
IMPORT_PATH = "/account/import"
IMPORT_BYTES = export.MOST_BYTES + 10_000
"""The largest export, in its form."""
BODY_SECONDS = 30.0
HELD_BYTES = 32 * BODY_BYTES
"""Of all the bodies in memory at once; a visitor may have a quarter."""

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
}
_CONNECTION = "deckodds.connection"

log = logging.getLogger("deckodds")


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._held: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        visitor, chunks, has_begun = visitor_of(request), list[bytes](), False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun = True
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.append(name, value)
                caching = "no-store" if is_api(request) else "private, no-cache"
                headers.setdefault("Cache-Control", caching)
            await send(message)

        failure: DeckoddsError
        try:
            _check_origin(request)
            await self._read(request, visitor, chunks)
            scope[_CONNECTION] = receive
            return await self._app(scope, _replaying(chunks, receive), send_with_headers)
        except ClientDisconnect:
            return None
        except DeckoddsError as error:
            failure = error
        except asyncio.CancelledError:
            failure = Busy("The server is shutting down. Ask again once it is back.")
        except Exception as error:
            failure = failure_for(error)
        finally:
            if chunks:
                self._held -= Counter({visitor: sum(map(len, chunks))})
        if not has_begun:
            await reply_to(request, failure)(scope, receive, send_with_headers)
        return None

    async def _read(self, request: Request, visitor: str, chunks: list[bytes]) -> None:
        """Counted as it arrives, since a body need not say how long it is."""
        stated, size = request.headers.get("content-length", ""), 0
        most = IMPORT_BYTES if _is_import(request) else BODY_BYTES
        if stated.isdecimal() and float(stated) > most:
            raise _too_large(request)
        try:
            async with asyncio.timeout(BODY_SECONDS):
                async for chunk in request.stream():
                    if not chunk:
                        continue
                    chunks.append(chunk)
                    size += len(chunk)
                    self._held[visitor] += len(chunk)
                    if size > most:
                        raise _too_large(request)
                    if self._held[visitor] > HELD_BYTES // 4:
                        raise Busy("You are sending too much at once. Send one at a time.", 429)
                    if self._held.total() > HELD_BYTES:
                        raise Busy("The server is busy with uploads. Ask again in a few seconds.")
        except TimeoutError:
            message = f"The request did not arrive within {BODY_SECONDS:g} seconds. Send it again."
            raise Refused(message, 408) from None


def _check_origin(request: Request) -> None:
    """Another site's page can aim a browser at loopback, even under that site's own name."""
    if not is_private(request):
        return
    host = HOST.fullmatch(request.headers.get("host", ""))
    if not host or not is_loopback(host[1] or host[2]):
        raise Refused(
            "This server answers only to localhost. To put it behind a proxy, start it with "
            "`deckodds serve --hosted`.",
            421,
        )
    is_link = request.method == "GET" and request.headers.get("sec-fetch-dest") == "document"
    if request.headers.get("sec-fetch-site") == "cross-site" and not is_link:
        raise Refused(
            "Another site may link to this server, but not use it. Open it directly.", 403
        )


def _is_import(request: Request) -> bool:
    is_upload = request.headers.get("content-type", "").startswith("multipart/form-data")
    return is_upload and request.scope["path"] == IMPORT_PATH


def _too_large(request: Request) -> Refused:
    if _is_import(request):
        return Refused(export.TOO_LARGE, 413)
    return Refused(
        f"The request is past the limit of {BODY_BYTES / 1e6:g} MB, and a decklist's is "
        f"{limits.FILE_BYTES / 1e6:g} MB. Give one deck's cards, not a collection.",
        413,
    )


def _replaying(chunks: list[bytes], receive: Receive) -> Receive:
    is_read = False

    async def replay() -> Message:
        nonlocal is_read
        if is_read:
            return await receive()
        is_read = True
        return {"type": "http.request", "body": b"".join(chunks), "more_body": False}

    return replay


async def until_gone(request: Request) -> None:
    """Returns when the client hangs up."""
    while (await request.scope[_CONNECTION]())["type"] != "http.disconnect":
        pass


def failure_for(fault: Exception) -> Refused:
    """Logs it, and words it for the visitor."""
    log_fault(fault)
    if is_lack_of_memory(fault):
        return Busy("The server has too little memory. Ask a smaller question, or later.")
    return Refused(
        "deckodds has a fault here, and gives no answer rather than a wrong one. "
        "Please report the question that you asked.",
        500,
    )


def log_fault(error: BaseException) -> None:
    """Where it happened, without the error's message, which may quote what was typed."""
    places = [
        f"  {'/'.join(Path(frame.f_code.co_filename).parts[-3:])}:{line} in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    log.error("%s, at:\n%s", type(error).__name__, "\n".join(places[-12:]))
