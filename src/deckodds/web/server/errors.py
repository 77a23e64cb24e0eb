"""How failures look over HTTP."""

import html
import json
from dataclasses import asdict, dataclass
from http import HTTPStatus

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from deckodds.model.errors import DeckoddsError, OversizeError, ServiceError

_SERVICE_SECONDS = 60
_PAGE = (
    '<!doctype html><html lang="en"><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta name="color-scheme" content="light dark"><title>deckodds</title><body>'
    '<main><h1>That did not work</h1><p>{}</p><p><a href="/">Open the calculator</a></p></main>'
)


class Refused(DeckoddsError):  # noqa: N818 - it reads as what happened to the request
    """The server turns a request away, for a reason that the command never meets."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Busy(Refused):
    """429 if this visitor asks too much at once, 503 if everyone does or time ran out."""

    def __init__(self, message: str, status: int = 503, retry_after: int = 5) -> None:
        super().__init__(message, status)
        self.retry_after = retry_after


@dataclass(frozen=True)
class Problem:
    """The cause and the way out. `field` is the option at fault, if one is."""

    message: str
    field: str | None


@dataclass(frozen=True)
class ErrorReply:
    """The body of every reply that is not an answer."""

    error: Problem


def status_of(error: DeckoddsError) -> int:
    if isinstance(error, Refused):
        return error.status
    if isinstance(error, OversizeError):
        return HTTPStatus.REQUEST_ENTITY_TOO_LARGE.value
    if isinstance(error, ServiceError):
        return HTTPStatus.SERVICE_UNAVAILABLE.value
    return HTTPStatus.UNPROCESSABLE_ENTITY.value


def headers_of(error: DeckoddsError) -> dict[str, str]:
    """Retry-After, where waiting helps."""
    if isinstance(error, Busy):
        return {"Retry-After": str(error.retry_after)}
    return {"Retry-After": str(_SERVICE_SECONDS)} if isinstance(error, ServiceError) else {}


def error_page(error: DeckoddsError) -> bytes:
    return _PAGE.format(html.escape(error.message)).encode(errors="replace")


def reply_to(request: HTTPConnection, error: DeckoddsError) -> Response:
    """JSON, but for a browser that came for a page."""
    status, headers = status_of(error), headers_of(error)
    if "text/html" in request.headers.get("accept", "") and not is_api(request):
        return HTMLResponse(error_page(error), status, headers)
    body = json.dumps(asdict(ErrorReply(Problem(error.message, error.field))))
    return Response(body, status, headers, "application/json")


def is_api(request: HTTPConnection) -> bool:
    return f"{request.scope['path']}/".startswith("/api/")
