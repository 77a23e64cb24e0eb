"""Signing up, in and out."""

from collections.abc import Callable
from functools import partial

from fastapi import Response

from deckodds.accounts import sessions, users
from deckodds.accounts.tokens import new_token, proof_of
from deckodds.model.errors import DeckoddsError
from deckodds.web.account.cookies import FORM, KNOWN
from deckodds.web.account.news import News
from deckodds.web.account.router import ask_clerk, check_safe_for_passwords, get, post
from deckodds.web.account.visit import Visit, own_link, redirect
from deckodds.web.forms.form import address
from deckodds.web.server.errors import Refused
from deckodds.web.server.host import is_signup_open


def _check_open() -> None:
    if not is_signup_open():
        raise Refused(
            "This site is closed to new accounts. You can still sign in, or save in this browser.",
            403,
        )


def _next(visit: Visit) -> str:
    return own_link(visit.text("next") or visit.request.query_params.get("next", ""))


def _form(visit: Visit, name: str, error: DeckoddsError | None = None) -> Response:
    secret = FORM.of(visit.request) or new_token()
    typed = visit.text("username")[:200]
    onward = {"next": _next(visit), "from": "" if visit.back == _next(visit) else visit.back}
    own = {"reload_at": address(f"/{name}", onward)} if visit.request.method == "POST" else {}
    response = visit.page(name, error, token=proof_of(secret), onward=onward, username=typed, **own)
    if not FORM.of(visit.request):
        FORM.give(visit.request, response, secret)
    return response


async def _blank_form(visit: Visit, name: str) -> Response:
    check_safe_for_passwords(visit)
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
    wanted = _next(visit) or "/saves"
    is_whole = wanted == visit.back or "?" in wanted
    return visit.welcomed(welcome, redirect(wanted) if is_whole else visit.go_to(wanted))


@get("/signup")
async def sign_up_page(visit: Visit) -> Response:
    _check_open()
    return await _blank_form(visit, "signup")


@post("/signup", FORM, has_password=True)
async def sign_up(visit: Visit) -> Response:
    _check_open()
    given = visit.text("username"), visit.text("password"), visit.address, visit.text("token")
    return await _enter(visit, "signup", lambda: users.sign_up(visit.database, *given))


@get("/signin")
async def sign_in_page(visit: Visit) -> Response:
    return await _blank_form(visit, "signin")


@post("/signin", FORM, has_password=True)
async def sign_in(visit: Visit) -> Response:
    given = visit.text("username"), visit.text("password"), visit.address, KNOWN.of(visit.request)
    return await _enter(visit, "signin", lambda: users.sign_in(visit.database, *given))


async def _signed_out_again(visit: Visit) -> Response | None:
    return None if visit.token else visit.go_to("/signin", News("signed-out"))


@post("/signout", again=_signed_out_again)
async def sign_out(visit: Visit) -> Response:
    """Whoever is leaving a shared computer cannot wait for the database."""
    try:
        await ask_clerk(visit, lambda: sessions.sign_out(visit.database, visit.token))
    except Refused as error:
        error.message = (
            f"This browser is signed out, but the site could not record it. {error.message}"
        )
        return visit.signed_out(visit.page("trouble", error, is_signed_in=False))
    return visit.signed_out(visit.go_to("/signin", News("signed-out")))


def _signed_out_everywhere(visit: Visit) -> Response:
    return visit.signed_out(visit.go_to("/signin", News("signed-out-everywhere")))


async def _signed_out_everywhere_again(visit: Visit) -> Response | None:
    check = partial(sessions.is_signed_out_everywhere, visit.database, visit.owner)
    is_done = bool(visit.owner) and await ask_clerk(visit, check)
    return _signed_out_everywhere(visit) if is_done else None


@post("/signout-everywhere", again=_signed_out_everywhere_again)
async def sign_out_everywhere(visit: Visit) -> Response:
    await ask_clerk(visit, lambda: sessions.sign_out_everywhere(visit.database, visit.user))
    return _signed_out_everywhere(visit)
