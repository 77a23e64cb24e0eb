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
from deckodds.web.account.forgery import StaleFormError, check_sender, check_token
from deckodds.web.account.news import News
from deckodds.web.account.visit import Visit, as_refusal, page_of
from deckodds.web.server.errors import Refused, reply_to
from deckodds.web.server.host import is_local, is_safe_for_passwords, visitor_of

Result = TypeVar("Result")
Handler = Callable[[Visit], Awaitable[Response]]
Repeat = Callable[[Visit], Awaitable[Response | None]]

router = APIRouter(include_in_schema=False)

_MOST_FIELDS = 20
_NO_PASSWORDS = (
    "Passwords are not taken here: over plain HTTP, others on the network could read them. The "
    "calculator and the saves in this browser still work. For an account, use an https:// address, "
    "or open localhost on the machine that runs deckodds."
)


def get(path: str) -> Callable[[Handler], Handler]:
    return lambda handler: _add(path, ["GET", "HEAD"], handler)


def post(
    path: str, secret: Cookie = SESSION, *, has_password: bool = False, again: Repeat | None = None
) -> Callable[[Handler], Handler]:
    """The form's token must have been made from the cookie `secret`.

    A form that ends or renews the session fails that test when a double click sends it twice.
    `again` then answers for it, if it finds the work done.
    """

    def add(handler: Handler) -> Handler:
        async def checked(visit: Visit) -> Response:
            check_sender(visit.request)
            if has_password:
                check_safe_for_passwords(visit)
            if again or visit.token or secret is not SESSION:
                await _read_form(visit)
            try:
                if secret is SESSION and not visit.token:
                    raise SignedOutError
                check_token(visit.text("token"), secret.of(visit.request))
                return await handler(visit)
            except (SignedOutError, StaleFormError):
                if again and (response := await again(visit)):
                    return response
                raise

        _add(path, ["POST"], checked)
        if page_of(path) != path:
            _add(path, ["GET", "HEAD"], _to_its_page)
        return handler

    return add


def check_safe_for_passwords(visit: Visit) -> None:
    if not is_safe_for_passwords(visit.request):
        raise Refused(_NO_PASSWORDS, 403)


async def _to_its_page(visit: Visit) -> Response:
    """A form's address may be opened from the history, or from a bookmark."""
    return visit.go_to(page_of(visit.request.scope["path"]))


async def ask_clerk(visit: Visit, work: Callable[[], Result], *, is_heavy: bool = False) -> Result:
    """Whatever uses the database goes through this, as a question goes through `ask`."""
    clerk: Clerk = visit.request.app.state.clerk
    return await clerk.do(
        visitor_of(visit.request), work, is_heavy=is_heavy, is_owner=is_local(visit.request)
    )


def _add(path: str, methods: list[str], handler: Handler) -> Handler:
    async def endpoint(request: Request) -> Response:
        visit = Visit(request)
        try:
            response = await handler(visit)
        except DeckoddsError as error:
            response = _failure(visit, error)
        response.headers["Cache-Control"] = "no-store"
        return response

    router.add_api_route(path, endpoint, methods=methods)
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
        path, is_form = request.scope["path"], request.method == "POST"
        is_save = not is_form and path.startswith("/saves/")
        news = News("ended") if visit.token or is_form else None
        response = visit.go_to("/signin", news, next=path if is_save else page_of(path))
    else:
        response = visit.page("trouble", error)
    return visit.signed_out(response) if isinstance(error, SignedOutError) else response
