"""The list of saves, and adding, opening, updating, renaming and deleting one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from fastapi import Response
from fastapi.responses import JSONResponse

from deckodds.accounts.errors import SignedOutError
from deckodds.accounts.save import LINK, LONGEST_NAME, read_save
from deckodds.accounts.shelf import Entry
from deckodds.model.errors import InputError
from deckodds.model.names import key_of
from deckodds.web.account.name_page import naming_page
from deckodds.web.account.news import News
from deckodds.web.account.opened import Opened
from deckodds.web.account.router import ask_clerk, get, post
from deckodds.web.account.visit import Visit, redirect, values_in
from deckodds.web.forms.form import LONGEST_ADDRESS
from deckodds.web.pages.routes import show_values
from deckodds.web.pages.slow_replies import with_progress
from deckodds.web.pages.views import PAGES
from deckodds.web.server.errors import Refused

_PER_PAGE = 50


@dataclass(frozen=True)
class Listing:
    entries: Sequence[Entry]
    total: int
    find: str
    page: int
    pages: int


def place_in(asked: Mapping[str, str]) -> dict[str, str]:
    """What an address says of where in the list one is."""
    return {name: asked.get(name, "").strip()[:LONGEST_NAME] for name in ("find", "page")}


def _has(name: str, words: Sequence[str]) -> bool:
    plain = " ".join(key_of(name))
    return all(word in plain for word in words)


def listing_of(entries: Sequence[Entry], find: str, page: str) -> Listing:
    words = key_of(find)
    found = [each for each in entries if not words or _has(each.name, words)]
    pages = max(1, -(-len(found) // _PER_PAGE))
    number = min(max(1, int(page)), pages) if page.isdecimal() else 1
    return Listing(found[(number - 1) * _PER_PAGE :][:_PER_PAGE], len(entries), find, number, pages)


async def _list(visit: Visit, error: InputError | None = None) -> Response:
    def work() -> Response:
        place = place_in(visit.request.query_params)
        listing = listing_of(visit.shelf.entries(), **place)
        news = visit.news
        deleted = visit.shelf.undoable("".join(news.details)) if news.code == "deleted" else None
        shown = {"user": visit.user, "listing": listing, "place": place | {"from": visit.back}}
        return visit.page("saves", error, deleted=deleted, **shown)

    if not visit.token:
        return visit.page("saves", user=None)
    try:
        return await ask_clerk(visit, work)
    except SignedOutError:
        return visit.signed_out(visit.page("saves", user=None, is_signed_in=False))
    except Refused as refusal:
        return visit.page("saves", refusal, user=None)  # those in the browser still show


async def _change(visit: Visit, work: Callable[[], None], news: News) -> Response:
    try:
        await ask_clerk(visit, work)
    except InputError as error:
        return await _list(visit, error)
    return visit.go_to("/saves", news, **place_in(visit.request.query_params))


@get("/saves")
async def saves(visit: Visit) -> Response:
    return await _list(visit)


@post("/saves")
async def add(visit: Visit) -> Response:
    version, link = visit.text("version"), visit.text("link")
    number = int(version) if version.isdecimal() and len(version) < 10 else None
    is_renamed = visit.text("renamed") == "true"
    try:
        save = read_save({**visit.fields, "version": number})
        await ask_clerk(visit, lambda: visit.shelf.add(save, is_renamed=is_renamed))
    except (InputError, Refused, SignedOutError) as error:
        if visit.wants_json or not LINK.fullmatch(link):
            raise
        return naming_page(visit, link, error)
    if visit.wants_json:
        return JSONResponse({"id": save.id})
    return visit.go_to("/saves", News("saved"))


@get("/saves/{id}")
async def open_(visit: Visit) -> Response:
    save = await ask_clerk(visit, lambda: visit.shelf.get(visit.request.path_params["id"]))
    path = save.link.partition("?")[0]
    page = next((page for page in PAGES.values() if page.path == path), None)
    if page is None:
        raise InputError("This save is for a page that this deckodds lacks. It may need updating.")
    opened = Opened(save.id, save.name)
    if len(save.link) <= LONGEST_ADDRESS:
        return redirect(opened.added_to(save.link))
    visit.request.state.opened = opened
    reply = show_values(visit.request, page, page.state_of(values_in(save.link)))
    return await with_progress(visit.request, page, reply)


@post("/saves/{id}/update")
async def update(visit: Visit) -> Response:
    save_id, link = visit.request.path_params["id"], visit.text("link")
    await ask_clerk(visit, lambda: visit.shelf.update(save_id, link))
    return (
        JSONResponse({"id": save_id})
        if visit.wants_json
        else visit.go_to("/saves", News("updated"))
    )


@post("/saves/{id}/rename")
async def rename(visit: Visit) -> Response:
    save_id, name = visit.request.path_params["id"], visit.text("name")
    return await _change(visit, lambda: visit.shelf.rename(save_id, name), News("renamed"))


@post("/saves/{id}/delete")
async def delete(visit: Visit) -> Response:
    save_id = visit.request.path_params["id"]
    return await _change(visit, lambda: visit.shelf.remove(save_id), News("deleted", (save_id,)))


@post("/saves/{id}/undo")
async def undo(visit: Visit) -> Response:
    save_id = visit.request.path_params["id"]
    return await _change(visit, lambda: visit.shelf.undo(save_id), News("restored"))
