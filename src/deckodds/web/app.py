"""Puts the server together."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartParser
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

import deckodds
from deckodds.model.errors import InputError
from deckodds.model.words import listed
from deckodds.questions.catalogue import QUESTIONS
from deckodds.web import api
from deckodds.web.account import saved, settings, sign_in  # noqa: F401 (each adds its routes)
from deckodds.web.account.clerk import Clerk
from deckodds.web.account.router import router as account_pages
from deckodds.web.pages import slow_replies
from deckodds.web.pages.routes import router as pages
from deckodds.web.server import upkeep
from deckodds.web.server.desk import Desk
from deckodds.web.server.downloads import DownloadPendingError, Downloads
from deckodds.web.server.errors import Refused, is_api, reply_to
from deckodds.web.server.guard import IMPORT_BYTES, Guard

_SWITCH_SECONDS = 0.0005
"""A reply needs the GIL many times, and waits this long for it each time that a count has it."""


@dataclass(frozen=True)
class Health:
    status: str
    version: str


def create_app() -> FastAPI:
    _keep_nothing()
    # FastAPI's own documentation pages load their scripts from another site.
    app = FastAPI(
        title="deckodds",
        summary="The chance that your deck does what you built it to do",
        version=deckodds.__version__,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        # Traces would hold addresses, and so questions, on a host that collects them.
        telemetry={"tracing": False, "logs": False, "auto_configure": False},
        lifespan=_lifespan,
        exception_handlers={HTTPException: _http_error, RequestValidationError: _invalid},
    )
    app.add_exception_handler(DownloadPendingError, slow_replies.waiting_page)
    app.state.downloads = Downloads(upkeep.sync_cards)
    app.state.desk = Desk()
    app.state.clerk = Clerk()
    app.add_api_route("/healthz", healthz, operation_id="healthz")
    app.add_api_route("/healthz", healthz, methods=["HEAD"], include_in_schema=False)
    app.include_router(api.router)
    app.mount("/static", Assets(), name="static")
    app.include_router(pages, include_in_schema=False)
    app.include_router(slow_replies.router)
    app.include_router(account_pages, include_in_schema=False)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Guard)
    return app


async def healthz() -> Health:
    """The server is up. It waits for no question."""
    return Health("ok", deckodds.__version__)


def _keep_nothing() -> None:
    """These libraries would log addresses or bits of a form, and put large uploads on disk."""
    for name in ("uvicorn.access", "httpx", "python_multipart"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    MultiPartParser.spool_max_size = IMPORT_BYTES


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    app.state.desk.warming = asyncio.create_task(upkeep.warm_up())
    chores = upkeep.keep_cards_current(app.state.downloads), app.state.clerk.prepare()
    tasks = [app.state.desk.warming, *map(asyncio.create_task, chores)]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await app.state.downloads.stop()
        sys.setswitchinterval(usual)


async def _http_error(request: Request, error: HTTPException) -> Response:
    headers = error.headers or {}
    if error.status_code == 404 and is_api(request):
        known = listed([f"/api/{question.__name__}" for question in QUESTIONS], "or")
        message = f"There is no such question. POST to {known}."
    elif error.status_code == 404:
        message = "There is no page at this address. Check that the link is whole."
    elif error.status_code == 405:
        message = f"This address does not take that method. Use {headers.get('Allow', 'GET')}."
    else:
        message = f"The request could not be read: {error.detail}"
    reply = reply_to(request, Refused(message, error.status_code))
    reply.headers.update(headers)
    return reply


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    field = str(first["loc"][-1])
    return reply_to(request, InputError(f"The {field} is wrong: {first['msg']}.", field))


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=Path(__file__).with_name("static"))

    async def get_response(self, path: str, scope: Scope) -> Response:
        reply = await super().get_response(path, scope)
        # An address with a version changes with its file. Others are checked by their ETag.
        is_versioned = scope["query_string"].startswith(b"v=")
        caching = "public, max-age=31536000, immutable" if is_versioned else "public, no-cache"
        reply.headers["Cache-Control"] = caching
        return reply
