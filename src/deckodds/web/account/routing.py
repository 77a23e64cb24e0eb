"""Every account route is made here, so none can lack the checks against forgery."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException

from deckodds.accounts.errors import SignedOutError
from deckodds.accounts.save import LONGEST_LINK
from deckodds.model.errors import DeckoddsError
from deckodds.web.account.clerk import Clerk
from deckodds.web.account.cookies import SESSION, Cookie
from deckodds.web.account.forgery import check_sender, check_token
from deckodds.web.account.visit import Visit, as_refusal, redirect
from deckodds.web.errors import Refused, reply_to
from deckodds.web.hosting import is_local, visitor_of
from deckodds.web.pages.form import address

Result = TypeVar("Result")
Handler = Callable[[Visit], Awaitable[Response]]

router = APIRouter(include_in_schema=False)

_MOST_FIELDS = 20


def get(path: str) -> Callable[[Handler], Handler]:
    return lambda handler: _add(path, ["GET", "HEAD"], handler, SESSION)


def post(path: str, secret: Cookie = SESSION) -> Callable[[Handler], Handler]:
    """The form's token must have been made from the cookie `secret`."""
    return lambda handler: _add(path, ["POST"], handler, secret)


async def ask_clerk(visit: Visit, work: Callable[[], Result], *, is_heavy: bool = False) -> Result:
    """Whatever uses the database goes through this, as a question goes through `ask`."""
    clerk: Clerk = visit.request.app.state.clerk
    return await clerk.do(
        visitor_of(visit.request), work, is_heavy=is_heavy, is_owner=is_local(visit.request)
    )


def _add(path: str, methods: list[str], handler: Handler, secret: Cookie) -> Handler:
    async def endpoint(request: Request) -> Response:
        visit = Visit(request)
        try:
            if request.method == "POST":
                check_sender(request)
                if secret is SESSION and not visit.token:
                    raise SignedOutError
                await _read_form(visit)
                check_token(visit.text("token"), secret.of(request))
            response = await handler(visit)
        except DeckoddsError as error:
            response = _failure(visit, error)
        response.headers["Cache-Control"] = "no-store"
        return response

    router.add_api_route(path, endpoint, methods=methods, name=handler.__name__)
    return handler


async def _read_form(visit: Visit) -> None:
    most = 3 * LONGEST_LINK  # a form may escape each character
    try:
        async with visit.request.form(
            max_files=1, max_fields=_MOST_FIELDS, max_part_size=most
        ) as form:
            for name, value in form.items():
                if not isinstance(value, UploadFile):
                    visit.fields[name] = value
                elif value.filename:
                    visit.upload = await value.read()
    except HTTPException:
        message = "The form could not be read; it may be too large. Go back and try again."
        raise Refused(message, 400) from None


def _failure(visit: Visit, error: DeckoddsError) -> Response:
    request = visit.request
    if visit.wants_json:
        response = reply_to(request, as_refusal(error))
    elif isinstance(error, SignedOutError):
        back = request.scope["path"] if request.method == "GET" else ""
        why = "ended" if visit.token or not back else ""
        response = redirect(address("/signin", {"next": back, "done": why}))
    else:
        response = visit.page("trouble", error)
    return visit.signed_out(response) if isinstance(error, SignedOutError) else response
