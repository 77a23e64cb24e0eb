"""One request to an account page: what it sent, who sent it, and how it is answered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from http import HTTPStatus
from urllib.parse import parse_qsl

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from deckodds.accounts import sessions
from deckodds.accounts.database import Database
from deckodds.accounts.errors import FullError, NoSuchSaveError, SignedOutError, ThrottledError
from deckodds.accounts.save import LINK
from deckodds.accounts.shelf import Shelf
from deckodds.accounts.tokens import proof_of
from deckodds.accounts.users import Welcome
from deckodds.model.errors import DeckoddsError
from deckodds.web.account.cookies import KNOWN, NEWS, SESSION
from deckodds.web.account.news import News
from deckodds.web.forms.form import LONGEST_ADDRESS, Values, address
from deckodds.web.pages.page import shared_of
from deckodds.web.pages.renderer import frame_of, render
from deckodds.web.server import errors
from deckodds.web.server.host import is_private, is_safe_for_passwords, visitor_of

_ACCOUNT_PAGES = ("/account", "/saves", "/sign")

_STATUSES = {SignedOutError: 401, NoSuchSaveError: 404, FullError: 409, ThrottledError: 429}


@dataclass
class Visit:
    request: Request
    fields: dict[str, str] = field(default_factory=dict, repr=False)
    upload: bytes | None = field(default=None, repr=False)

    @property
    def database(self) -> Database:
        database: Database = self.request.app.state.clerk.database
        return database

    @property
    def address(self) -> str:
        """A server that is not hosted has no proxy, so it believes no X-Forwarded-For."""
        return "this machine" if is_private(self.request) else visitor_of(self.request)

    @property
    def token(self) -> str:
        return SESSION.of(self.request)

    @cached_property
    def user(self) -> sessions.User:
        if not self.token:
            raise SignedOutError
        return sessions.user_of(self.database, self.token)

    @property
    def shelf(self) -> Shelf:
        return Shelf(self.database, self.user)

    @property
    def wants_json(self) -> bool:
        return self.request.headers.get("accept") == "application/json"

    def text(self, name: str) -> str:
        return self.fields.get(name, "")

    @property
    def owner(self) -> str:
        """The user whom the form was drawn for, unless the browser has another's session by now."""
        named = sessions.owner_of(self.text("owner"))
        return named if sessions.owner_of(self.token) in ("", named) else ""

    @property
    def back(self) -> str:
        """The link of the calculation that the visitor came from, if any."""
        return way_back({**self.request.query_params, **self.fields})

    @property
    def news(self) -> News:
        return News.read(NEWS.of(self.request))

    def page(self, name: str, error: DeckoddsError | None = None, **context: object) -> Response:
        """It never touches the database, so it can also say that the database is down."""
        usual: dict[str, object] = {
            "back": self.back,
            "shared": shared_of(values_in(self.back)),
            "token": proof_of(self.token) if self.token else "",
            "error": error,
            "done": self.news.words,
            "takes_passwords": is_safe_for_passwords(self.request),
            "reload_at": "",
        }
        if self.request.method == "POST" and name != "naming":
            usual["reload_at"] = self.address_of(page_of(self.request.scope["path"]))
        html = render(f"account/{name}", **frame_of(self.request) | usual | context)
        response = HTMLResponse(html, headers={"Cache-Control": "no-store"})
        if error:
            refusal = as_refusal(error)
            response = HTMLResponse(html, refusal.status, errors.headers_of(refusal))
        NEWS.take(self.request, response)
        return response

    def address_of(self, path: str, **values: str) -> str:
        return address(path, values | {"from": self.back})

    def go_to(self, path: str, news: News | None = None, **values: str) -> Response:
        """To an account page, which tells the `news` once."""
        response = redirect(self.address_of(path, **values))
        if news:
            NEWS.give(self.request, response, news.cookie)
        return response

    def welcomed(self, welcome: Welcome, response: Response) -> Response:
        SESSION.give(self.request, response, welcome.token)
        KNOWN.give(self.request, response, welcome.known_by)
        return response

    def signed_out(self, response: Response) -> Response:
        SESSION.take(self.request, response)
        return response


def page_of(path: str) -> str:
    """The page whose form is sent to this path."""
    if path.startswith(("/account", "/signout")):
        return "/account"
    return "/saves" if path.startswith("/saves") else path


def redirect(address: str) -> Response:
    return RedirectResponse(address, HTTPStatus.SEE_OTHER)


def as_refusal(error: DeckoddsError) -> errors.Refused:
    if isinstance(error, errors.Refused):
        return error
    status = _STATUSES.get(type(error)) or errors.status_of(error)
    refusal = errors.Refused(error.message, status)
    if isinstance(error, ThrottledError):
        refusal = errors.Busy(error.message, status, error.seconds)
    refusal.field = error.field
    return refusal


def own_link(wanted: str) -> str:
    """Only ever a page of this site."""
    return wanted if len(wanted) <= LONGEST_ADDRESS and LINK.fullmatch(wanted) else ""


def way_back(given: Mapping[str, str]) -> str:
    links = (own_link(given.get(name, "")) for name in ("from", "next"))
    return next((link for link in links if link and not link.startswith(_ACCOUNT_PAGES)), "")


def values_in(link: str) -> Values:
    return dict(parse_qsl(link.partition("?")[2]))
