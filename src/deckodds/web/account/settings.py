"""The Account page: the password, export and import, and deleting it all."""

from collections.abc import Callable

from fastapi import Response
from fastapi.responses import JSONResponse

from deckodds.accounts import users
from deckodds.accounts.errors import ThrottledError
from deckodds.accounts.export import read_export, write_export
from deckodds.accounts.tokens import proof_of
from deckodds.model.errors import InputError
from deckodds.model.words import counted
from deckodds.web.account.cookies import KNOWN
from deckodds.web.account.routing import ask_clerk, get, post
from deckodds.web.account.visit import Visit, redirect
from deckodds.web.guard import IMPORT_PATH
from deckodds.web.pages.routes import download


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
    return JSONResponse({"user": user.name, "token": proof_of(visit.token)})


@post("/account/password")
async def change_password(visit: Visit) -> Response:
    def work() -> Response:
        given = visit.text("current_password"), visit.text("new_password")
        welcome = users.change_password(visit.database, visit.user, *given)
        return visit.welcomed(welcome, "/account?done=password")

    return await _change(visit, work)


@post("/account/delete")
async def close_account(visit: Visit) -> Response:
    def work() -> Response:
        users.close_account(visit.database, visit.user, visit.text("password"))
        response = visit.signed_out(redirect("/saves?done=closed"))
        KNOWN.take(visit.request, response)
        return response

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
        had = f" The account already had {len(given) - new:,}." if new < len(given) else ""
        return visit.page("account", user=visit.user, done=f"Imported {counted(new, 'save')}.{had}")

    return await _change(visit, work)
