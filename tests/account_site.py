"""A server with an empty database for each test, and visitors who use its forms."""

import html
import itertools
import json
import re
import secrets
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import httpx
import pytest
from api_site import running
from argon2 import PasswordHasher
from sqlalchemy import text

from deckodds.accounts import clock
from deckodds.accounts.tokens import proof_of
from deckodds.web.account.clerk import Clerk
from deckodds.web.server.host import HOSTED

PASSWORD = "seven lands in hand"
LINK = "/outs?v=1&outs=9&drawn=2&seen=5"
SESSION = "__Host-deckodds-session"
JSON = {"Accept": "application/json"}


def a_save(name="Flush draw", link=LINK, **changes):
    save = {"version": 1, "id": secrets.token_hex(16), "name": name, "link": link}
    return save | {"saved": "2026-01-31T18:30:00.000Z"} | changes


def an_export(saves):
    return json.dumps({"format": "deckodds-saves", "version": 1, "saves": saves}).encode()


def hidden_fields(reply):
    found = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', reply.text)
    return {name: html.unescape(value) for name, value in found}


def said(reply):
    return html.unescape(re.search(r'id="(?:mistake|done)".*?>(.*?)<', reply.text)[1])


def together(*works):
    """What each returns, or raises, when all start at once."""
    start = Barrier(len(works))

    def run(work):
        start.wait()
        try:
            return work()
        except Exception as error:
            return error

    with ThreadPoolExecutor(len(works)) as pool:
        return list(pool.map(run, works))


class Proxy(httpx.HTTPTransport):
    """As one that takes HTTPS, and passes plain HTTP on to the server."""

    def handle_request(self, request):
        headers = {"x-forwarded-proto": "https", **request.headers}
        address = request.url.copy_with(scheme="http")
        parts = {"stream": request.stream, "extensions": request.extensions}
        return super().handle_request(
            httpx.Request(request.method, address, headers=headers, **parts)
        )


class Visitor(httpx.Client):
    token = ""

    def __init__(self, address, transport=None, **options):
        """Over HTTPS, unless it has a transport of its own."""
        if transport is None:
            address, transport = httpx.URL(address).copy_with(scheme="https"), Proxy(verify=False)
        super().__init__(
            base_url=address, transport=transport, timeout=180, trust_env=False, **options
        )

    def enter(self, path, name="Jace", password=PASSWORD, **more):
        fields = hidden_fields(self.get(path)) | {"username": name, "password": password} | more
        reply = self.post(path, data=fields)
        if reply.status_code == 303:
            self.token = proof_of(self.cookies[SESSION])
        return reply

    def sign_up(self, name="Jace"):
        assert self.enter("/signup", name).status_code == 303
        return self

    def submit(self, path, **fields):
        return self.post(path, data={"token": self.token} | fields)

    def save(self, save):
        return self.post("/saves", data=save | {"token": self.token}, headers=JSON)

    def upload(self, data):
        files = {"file": ("saves.json", data)}
        return self.post(
            "/account/import", data={"token": self.token}, files=files, follow_redirects=True
        )

    def saves(self):
        return self.get("/account/export").json()["saves"]

    def is_signed_in(self):
        return {200: True, 401: False}[self.get("/account/session", headers=JSON).status_code]


class Site:
    def __init__(self, server, stack):
        self.app, self.address, self._stack = server.app, server.base_url, stack
        self._numbers = itertools.count(1)
        self.app.state.clerk = self.clerk = Clerk()
        self.database = self.clerk.database

    def visitor(self, address=None, **options):
        """Each is at an address of their own, as the proxy tells it."""
        headers = {"X-Forwarded-For": address or f"192.0.2.{next(self._numbers)}"}
        return self._stack.enter_context(Visitor(self.address, headers=headers, **options))

    def rows(self, query):
        with self.database.reading() as connection:
            return [tuple(row) for row in connection.execute(text(query))]

    def contents(self):
        tables = ("users", "sessions", "saves", "deleted_saves", "last_deleted")
        return [row for table in tables for row in sorted(self.rows(f"SELECT * FROM {table}"))]


@pytest.fixture(scope="module")
def server():
    with running() as client:
        yield client


@pytest.fixture
def any_site(server, monkeypatch):
    """On SQLite, unless the test has set another database first.

    The real hash and the waits for the disk are slow, and have tests of their own.
    """
    cheap = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
    monkeypatch.setattr("deckodds.accounts.passwords._HASHER", cheap)
    monkeypatch.setattr("deckodds.accounts.sqlite._SYNCHRONOUS", "OFF")
    monkeypatch.setenv(HOSTED, "1")
    with ExitStack() as stack:
        yield Site(server, stack)


@pytest.fixture
def site(database_url, any_site):
    return any_site


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on, by minutes."""

    def wait(minutes):
        before = clock.now
        monkeypatch.setattr(clock, "now", lambda: before() + minutes * 60_000)

    return wait


def from_elsewhere():
    """A client on loopback that is not at the proxy's address."""
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("This system has only one loopback address.")
    return httpx.HTTPTransport(local_address="127.0.0.2", verify=False)
