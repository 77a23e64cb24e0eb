"""The Account page: the password, export and import, and deleting it all."""

from collections.abc import Callable
from functools import partial

from fastapi import Response
from fastapi.responses import JSONResponse

from deckodds.accounts import users
from deckodds.accounts.errors import ThrottledError
from deckodds.accounts.export import read_export, write_export
from deckodds.accounts.tokens import proof_of
from deckodds.model.errors import InputError
from deckodds.web.account.cookies import KNOWN
from deckodds.web.account.news import News
from deckodds.web.account.router import ask_clerk, get, post
from deckodds.web.account.visit import Visit
from deckodds.web.pages.routes import download
from deckodds.web.server.guard import IMPORT_PATH


async def _change(visit: Visit, work: Callable[[], Response]) -> Response:
    try:
        return await ask_clerk(visit, work, is_heavy=True)
    except (InputError, ThrottledError) as error:
        return visit.page("account", error, user=await ask_clerk(visit, lambda: visit.user))


@get("/account")
async def account(visit: Visit) -> Response:
    return visit.page("account", user=await ask_clerk(visit, lambda: visit.user))


@get("/account/session")
async def session(visit: Visit) -> Response:
    """The script asks this before it sends any save."""
    user = await ask_clerk(visit, lambda: visit.user)
    return JSONResponse({"user": user.name, "owner": user.id, "token": proof_of(visit.token)})


def _password_changed(visit: Visit, welcome: users.Welcome) -> Response:
    return visit.welcomed(welcome, visit.go_to("/account", News("password")))


async def _password_changed_again(visit: Visit) -> Response | None:
    """If the new password signs in, it has been set. That try is throttled like any other."""

    def work() -> Response | None:
        user, password = users.with_id(visit.database, visit.owner), visit.text("new_password")
        if user is None:
            return None
        try:
            welcome = users.sign_in(visit.database, user.name, password, visit.address)
        except InputError:
            return None
        return _password_changed(visit, welcome)

    # With no cookie at all, it would be a way to sign in that needs no token.
    return await ask_clerk(visit, work, is_heavy=True) if visit.token and visit.owner else None


@post("/account/password", has_password=True, again=_password_changed_again)
async def change_password(visit: Visit) -> Response:
    def work() -> Response:
        given = visit.text("current_password"), visit.text("new_password")
        return _password_changed(visit, users.change_password(visit.database, visit.user, *given))

    return await _change(visit, work)


def _closed(visit: Visit) -> Response:
    response = visit.signed_out(visit.go_to("/saves", News("closed")))
    KNOWN.take(visit.request, response)
    return response


async def _closed_again(visit: Visit) -> Response | None:
    find = partial(users.with_id, visit.database, visit.owner)
    return _closed(visit) if visit.owner and not await ask_clerk(visit, find) else None


@post("/account/delete", has_password=True, again=_closed_again)
async def close_account(visit: Visit) -> Response:
    def work() -> Response:
        users.close_account(visit.database, visit.user, visit.text("password"))
        return _closed(visit)

    return await _change(visit, work)


@get("/account/export")
async def export(visit: Visit) -> Response:
    data = await ask_clerk(visit, lambda: write_export(visit.shelf.everything()), is_heavy=True)
    return download(data, "deckodds-saves.json", "application/json")


@post(IMPORT_PATH)
async def import_(visit: Visit) -> Response:
    def work() -> Response:
        shelf = visit.shelf
        if visit.upload is None:
            raise InputError("Choose a file first.", "file")
        try:
            given = read_export(visit.upload)
            new = shelf.restore(given)
        except InputError as error:
            raise type(error)(f"Nothing was imported. {error.message}", "file") from None
        return visit.go_to("/account", News("imported", (str(new), str(len(given)))))

    return await _change(visit, work)
