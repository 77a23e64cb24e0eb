"""Signing up, in and out."""

from collections.abc import Callable

from fastapi import Response

from deckodds.accounts import sessions, users
from deckodds.accounts.save import LINK
from deckodds.accounts.tokens import new_token, proof_of
from deckodds.model.errors import DeckoddsError
from deckodds.web.account.cookies import FORM, KNOWN
from deckodds.web.account.routing import ask_clerk, get, post
from deckodds.web.account.visit import Visit, redirect
from deckodds.web.errors import Refused
from deckodds.web.hosting import is_signup_open
from deckodds.web.pages.form import LONGEST_ADDRESS


def _check_open() -> None:
    if not is_signup_open():
        raise Refused(
            "This site is closed to new accounts. You can still sign in, or save in this browser.",
            403,
        )


def _next(visit: Visit) -> str:
    """Only ever a page of this site."""
    wanted = visit.text("next") or visit.request.query_params.get("next", "")
    return wanted if len(wanted) <= LONGEST_ADDRESS and LINK.fullmatch(wanted) else ""


def _form(visit: Visit, name: str, error: DeckoddsError | None = None) -> Response:
    secret = FORM.of(visit.request) or new_token()
    typed = visit.text("username")[:200]
    response = visit.page(name, error, token=proof_of(secret), next=_next(visit), username=typed)
    if not FORM.of(visit.request):
        FORM.give(visit.request, response, secret)
    return response


async def _blank_form(visit: Visit, name: str) -> Response:
    try:
        await ask_clerk(visit, visit.database.prepare)
    except DeckoddsError as error:
        return _form(visit, name, error)
    return _form(visit, name)


async def _enter(visit: Visit, name: str, admit: Callable[[], users.Welcome]) -> Response:
    def work() -> users.Welcome:
        welcome = admit()
        if visit.token:
            sessions.sign_out(visit.database, visit.token)
        return welcome

    try:
        welcome = await ask_clerk(visit, work, is_heavy=True)
    except DeckoddsError as error:
        return _form(visit, name, error)
    return visit.welcomed(welcome, _next(visit) or "/saves")


@get("/signup")
async def sign_up_page(visit: Visit) -> Response:
    _check_open()
    return await _blank_form(visit, "signup")


@post("/signup", FORM)
async def sign_up(visit: Visit) -> Response:
    _check_open()
    given = visit.text("username"), visit.text("password"), visit.address
    return await _enter(visit, "signup", lambda: users.sign_up(visit.database, *given))


@get("/signin")
async def sign_in_page(visit: Visit) -> Response:
    return await _blank_form(visit, "signin")


@post("/signin", FORM)
async def sign_in(visit: Visit) -> Response:
    given = visit.text("username"), visit.text("password"), visit.address, KNOWN.of(visit.request)
    return await _enter(visit, "signin", lambda: users.sign_in(visit.database, *given))


@post("/signout")
async def sign_out(visit: Visit) -> Response:
    """Whoever is leaving a shared computer cannot wait for the database."""
    try:
        await ask_clerk(visit, lambda: sessions.sign_out(visit.database, visit.token))
    except Refused as error:
        error.message = (
            f"This browser is signed out, but the site could not record it. {error.message}"
        )
        return visit.signed_out(visit.page("trouble", error, is_signed_in=False))
    return visit.signed_out(redirect("/signin?done=signed-out"))


@post("/signout-everywhere")
async def sign_out_everywhere(visit: Visit) -> Response:
    await ask_clerk(visit, lambda: sessions.sign_out_everywhere(visit.database, visit.user))
    return visit.signed_out(redirect("/signin?done=signed-out-everywhere"))
