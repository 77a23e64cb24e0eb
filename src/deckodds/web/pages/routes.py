"""The pages' addresses. A form is POSTed, and answered at an address that holds its state."""

import gzip
from collections.abc import Awaitable, Callable
from dataclasses import replace
from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException

from deckodds.cards.data.lookup import Lookup
from deckodds.decklists.files import read_stream
from deckodds.model import limits
from deckodds.model.errors import DeckoddsError, InputError
from deckodds.model.games import game_named
from deckodds.model.notes import Notes
from deckodds.web.account.name_page import naming_page
from deckodds.web.account.opened import Opened, open_save
from deckodds.web.account.visit import Visit
from deckodds.web.forms.deck_links import EXAMPLES, unpack
from deckodds.web.forms.decks import open_deck
from deckodds.web.forms.form import LONGEST_ADDRESS, VERSION, Form, Values, address
from deckodds.web.forms.rows import keys_for, read_keys
from deckodds.web.pages.actions import (
    MARKS,
    MOST_UNDONE,
    Edited,
    Sent,
    edit,
    edit_and_view,
    view_after,
)
from deckodds.web.pages.exports import DECK_FILE, as_csv
from deckodds.web.pages.how import lesson
from deckodds.web.pages.page import Page, shared_of
from deckodds.web.pages.renderer import frame_of, render
from deckodds.web.pages.slow_replies import is_live, with_progress
from deckodds.web.pages.views import PAGES, View, view_of
from deckodds.web.server.desk import ask
from deckodds.web.server.errors import Refused, headers_of

router = APIRouter(include_in_schema=False)

_MOST_FIELDS = 5_000
_MOST_REMARKS = 50
_MOST_NAMES = 15
_NEWCOMER = ("newcomer", "newcomer_copies")


def _reply(
    request: Request,
    page: Page,
    view: View,
    draft: FormData | None = None,
    *,
    action: str = "",
    listing: str = "",
) -> Response:
    """`draft` holds what was typed about the deck but is not yet part of it."""
    link = address(page.path, view.form.values)
    html = render(
        page.key,
        page=page,
        view=view,
        form=view.form,
        result=view.result,
        keys=keys_for(view.form, view.keys),
        draft=draft or FormData(),
        action=action,
        listing=listing,
        opened=getattr(request.state, "opened", Opened()),
        link=link,
        back=link,
        is_too_long=len(link) > LONGEST_ADDRESS,
        shared=shared_of(view.form.values),
        **frame_of(request),
    )
    # A mistake half way through typing is no failure for the browser to report.
    return HTMLResponse(html, HTTPStatus.OK if is_live(request) else view.status)


def _refusal(
    request: Request, page: Page, sent: Sent, error: DeckoddsError, draft: FormData | None
) -> Response:
    """The server is busy. The form comes back as it was typed."""
    view = View(Form(sent.values or {"v": VERSION} | page.example(None)))
    view.remarks, view.keys, view.undo = sent.remarks, sent.keys, sent.undo
    if draft:
        view.undone = {"do": sent.action, "was": sent.was}
    view.refuse(page, error)
    response = _reply(request, page, view, draft)
    response.headers.update(headers_of(error))
    return response


async def _remembered(request: Request, make: Callable[[], Awaitable[Response]]) -> Response:
    """A bare address is the same for all who are signed out, so it is rendered only once."""
    if request.scope["query_string"] or frame_of(request)["owner"]:
        return await make()
    if not hasattr(request.app.state, "examples"):
        request.app.state.examples = {}
    kept, key = request.app.state.examples, tuple(frame_of(request).values())
    if key not in kept:
        response = await make()
        if response.status_code == HTTPStatus.OK and not is_live(request):
            kept[key] = response.body, gzip.compress(response.body)
        return response
    plain, compressed = kept[key]
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return HTMLResponse(plain)
    return HTMLResponse(compressed, headers={"Content-Encoding": "gzip", "Vary": "Accept-Encoding"})


def download(content: bytes, name: str, kind: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=kind, headers=headers)


async def show_values(request: Request, page: Page, values: Values) -> Response:
    try:
        view = await ask(request, view_of, key=page.key, values=values)
    except DeckoddsError as error:
        return _refusal(request, page, Sent(values), error, None)
    wanted = request.query_params.get("csv")
    if wanted is None or view.form.mistakes:
        return _reply(request, page, view)
    for panel in view.result.panels:
        if panel.key == wanted:
            return download(as_csv(panel.table), f"{page.key}-{panel.key}.csv", "text/csv")
    raise Refused("This answer has no such table.", HTTPStatus.NOT_FOUND)


def _sent(request: Request, page: Page, data: FormData) -> Sent:
    texts = {name: value for name, value in data.items() if isinstance(value, str)}
    # The box shows the form's own query until it is edited.
    if texts.get("query", "").split() == texts.get("shown", "").split():
        texts["query"] = ""
    remarks = [each for each in data.getlist("remark") if isinstance(each, str)]
    return Sent(
        {"v": VERSION} | page.state_of(texts),
        texts.get("do", ""),
        texts.get("list", ""),
        [each for each in data.getlist("tick") if isinstance(each, str)],
        texts.get("tag", ""),
        remarks[:_MOST_REMARKS] if is_live(request) else [],
        read_keys(texts),
        texts.get("was", ""),
        {name: texts.get(name, "") for name in _NEWCOMER},
        [each for each in data.getlist("undo") if isinstance(each, str)][-MOST_UNDONE:],
    )


def _with_upload(sent: Sent, data: FormData) -> Sent:
    file = data.get("file")
    if not isinstance(file, UploadFile) or not file.filename:
        return sent
    if sent.decklist.strip():
        raise InputError("There is both a file and a pasted list. Give one of them.", "deck")
    return replace(sent, decklist=read_stream(file.file, "deck"), action=sent.action or "load")


async def _submit(request: Request, page: Page) -> Response:
    limit = 2 * limits.FILE_BYTES  # so that a list a little too long is refused beside its field
    try:
        async with request.form(max_files=1, max_fields=_MOST_FIELDS, max_part_size=limit) as data:
            return await _answer_form(request, page, data)
    except HTTPException:
        error = InputError(
            "The form could not be read; it may be too large. The limit for a list is 1 MB. Go "
            "back and try again."
        )
        return _refusal(request, page, Sent({}), error, None)


async def _answer_form(request: Request, page: Page, data: FormData) -> Response:
    """The script gets the page at once. A browser is sent to the link, if that holds it all."""
    sent, edited, view = _sent(request, page, data), None, None
    opened = await open_save(request, str(data.get("opened", "")), is_named=is_live(request))
    try:
        sent = _with_upload(sent, data)
    except InputError as error:
        edited = Edited(sent.values, sent.remarks, sent.keys, error, sent.undo)
    try:
        if edited is None and is_live(request):
            edited, view = await ask(request, edit_and_view, key=page.key, sent=sent)
        elif edited is None:
            edited = await ask(request, edit, key=page.key, sent=sent)
        draft = data if edited.error else _left_of(data, sent)
        link = address(page.path, edited.values)
        if view is None and "save" in data and not edited.error:
            updated = opened if data["save"] == "update" else Opened()
            return naming_page(Visit(request), link, remarks=edited.remarks, opened=updated)
        is_typed = draft.get("tick") or draft.get("newcomer")
        is_all_in_link = not (edited.error or edited.remarks or edited.listing or is_typed)
        if view is None and is_all_in_link and len(link) <= LONGEST_ADDRESS:
            return RedirectResponse(opened.added_to(link), HTTPStatus.SEE_OTHER)
        view = view or await ask(request, view_after, key=page.key, edited=edited)
    except DeckoddsError as error:
        return _refusal(request, page, sent, error, data)
    if edited.error and view.status == HTTPStatus.SERVICE_UNAVAILABLE:
        view.undone = {"do": sent.action}
    return _reply(request, page, view, draft, action=sent.action, listing=edited.listing)


def _left_of(data: FormData, sent: Sent) -> FormData:
    """What was typed about the deck, without the fields that the button has used up."""
    used = {"list"} if sent.decklist.strip() else set[str]()
    if used or sent.action in (*MARKS, *EXAMPLES):
        used |= {"tick", "tag"}
    if sent.action == "add-card":
        used |= {*_NEWCOMER}
    return FormData([(name, value) for name, value in data.multi_items() if name not in used])


def _add_routes(page: Page) -> None:
    @router.api_route(page.path, methods=["GET", "HEAD"])
    async def show(request: Request) -> Response:
        values = page.state_of(request.query_params)
        await open_save(request, request.query_params.get("opened", ""))
        reply = _remembered(request, lambda: show_values(request, page, values))
        return await with_progress(request, page, reply)

    @router.post(page.path)
    async def submit(request: Request) -> Response:
        return await with_progress(request, page, _submit(request, page))


for _page in PAGES.values():
    _add_routes(_page)


@router.api_route("/how-it-works", methods=["GET", "HEAD"])
async def how_it_works(request: Request) -> Response:
    async def make() -> Response:
        shared = shared_of(dict(request.query_params))
        figures = await ask(request, lesson)
        back = address(request.scope["path"], shared)
        return HTMLResponse(render("how", **figures, shared=shared, back=back, **frame_of(request)))

    return await _remembered(request, make)


@router.get(f"/{DECK_FILE}")
async def deck_file(request: Request) -> Response:
    """The list that the command shown reads."""
    text = unpack(request.query_params.get("deck", ""))
    return download(text.encode(), DECK_FILE, "text/plain")


@router.get("/deck-export")
async def deck_export(request: Request) -> Response:
    """The list in the format of its game's usual sites."""
    packed, game = (request.query_params.get(name, "") for name in ("deck", "game"))
    deck = await ask(request, open_deck, packed=packed, game=game_named(game or "magic"))
    if deck is None:
        raise InputError("This link has no deck. Download the list from its page again.", "deck")
    return download(deck.view.export.text.encode(), deck.view.export.file, "text/plain")


@router.get("/card-names")
async def card_names(request: Request) -> Response:
    """For the completion of Add a card."""
    game = game_named(request.query_params.get("game") or "magic")
    text = request.query_params.get("text", "")[: limits.NAME_LENGTH]

    def names() -> list[str]:
        return Lookup(Notes()).for_game(game).names_like(text, _MOST_NAMES)

    return JSONResponse(await ask(request, names) if game.has_turns else [])
