"""What the server refuses, and what it never keeps or tells."""

import asyncio
import logging
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from api_site import connect, eventually, failure, running, site  # noqa: F401
from fastapi import Request
from made_up_cards import CARDS

import deckodds
from deckodds.cards.data.store import Store, home
from deckodds.web.server import guard, upkeep
from deckodds.web.server.desk import ask
from deckodds.web.server.downloads import Downloads
from deckodds.web.server.host import HOSTED, is_local, visitor_of

SECRET = "Zzyzx Secret Tech"
REAL = CARDS[0]["name"]
HEAD = b"POST /api/deck HTTP/1.1\r\nHost: localhost\r\n"


@pytest.mark.parametrize("path", ["/", "/healthz", "/api/chance", "/nowhere", "/static/none.js"])
def test_every_reply_has_the_headers_and_no_cookie(site, path):
    headers = site.get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert "public" not in headers["Cache-Control"]
    assert "Set-Cookie" not in headers
    assert "Access-Control-Allow-Origin" not in headers


def test_static_files_are_compressed_and_cacheable(site):
    folder = Path(guard.__file__).parents[1] / "static"
    path = f"/static/{max(folder.glob('*.css'), key=os.path.getsize).name}"
    reply = site.get(path)
    assert reply.headers["Content-Encoding"] == "gzip"
    assert site.get(path, headers={"If-None-Match": reply.headers["ETag"]}).status_code == 304
    assert "immutable" in site.get(f"{path}?v=1").headers["Cache-Control"]
    for outside in ("..%2Fapp.py", "%2e%2e/app.py", "%00"):
        failure(site.get(f"/static/{outside}"), 404)


@pytest.mark.parametrize(
    ("host", "status"),
    [(host, 200) for host in ("localhost:1", "[::1]:8000", "127.0.0.1")]
    + [(host, 421) for host in ("cards.example", "localhost.example", "127.0.0.1.example")],
)
def test_loopback_answers_only_to_its_own_names(site, host, status):
    assert site.get("/healthz", headers={"Host": host}).status_code == status


def test_another_site_may_link_to_loopback_but_not_use_it(site):
    foreign = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert site.get("/healthz", headers=foreign).status_code == 200
    failure(site.post("/api/sources", headers=foreign), 403)
    failure(site.get("/healthz", headers=foreign | {"Sec-Fetch-Dest": "image"}), 403)


def test_a_page_knows_whether_it_is_hosted(site, monkeypatch):
    @site.app.get("/where")
    def where(request: Request):
        return is_local(request)

    assert site.get("/where").json() is True
    assert site.get("/where", headers={"X-Forwarded-For": "192.0.2.1"}).json() is False
    monkeypatch.setenv(HOSTED, "1")
    assert site.get("/where", headers={"Host": "cards.example"}).json() is False


def test_who_counts_as_one_visitor():
    def visitor(host):
        return visitor_of(Request({"type": "http", "client": (host, 1)}))

    assert visitor("2001:db8::1") == visitor("2001:db8::2") != visitor("2001:db8:0:1::1")
    assert visitor("::ffff:192.0.2.1") == visitor("192.0.2.1") != visitor("::ffff:192.0.2.2")


def test_a_body_said_to_be_too_large_is_not_waited_for(site):
    with connect(site) as connection:
        connection.sendall(HEAD + b"Content-Length: 4000001\r\n\r\n")
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_body_with_no_end_is_cut_off(site):
    with connect(site) as connection:
        connection.sendall(HEAD + b"Transfer-Encoding: chunked\r\n\r\n")
        connection.sendall((b"186a0\r\n" + b" " * 100_000 + b"\r\n") * 41)
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_body_that_stalls(site, monkeypatch):
    monkeypatch.setattr(guard, "BODY_SECONDS", 0.01)
    with connect(site) as connection:
        connection.sendall(HEAD + b"Content-Length: 10\r\n\r\n{")
        assert connection.recv(12) == b"HTTP/1.1 408"


def test_a_visitors_share_of_the_memory_for_bodies(site, monkeypatch):
    monkeypatch.setattr(guard, "HELD_BYTES", 400)
    failure(site.post("/api/sources", content=b"{}".ljust(101)), 429)
    for _ in range(5):
        assert site.post("/api/sources", content=b"{}".ljust(100)).status_code == 200


@pytest.mark.parametrize("form", ["{}", "file://{}", "example:../../../../../../../..{}"])
@pytest.mark.parametrize("name", ["list.txt", "list"])
def test_no_field_is_opened_as_a_file(site, tmp_path, form, name):
    (tmp_path / name).write_text(f"60 {SECRET}")
    typed = form.format(tmp_path / name)
    for body in ({"deck": typed}, {"deck": "60 A", "custom": typed}):
        assert SECRET not in site.post("/api/deck", json=body).text


def test_no_field_is_fetched(site, scryfall):
    typed = f"{scryfall.address}/list.txt"
    for body in ({"deck": typed}, {"deck": "60 A", "custom": typed}):
        failure(site.post("/api/deck", json=body), 422)
    assert scryfall.requests == []


def test_a_page_cannot_pass_a_path_either(site, tmp_path):
    @site.app.get("/careless")
    async def careless(request: Request):
        return await ask(request, lambda: deckodds.deck(tmp_path / "list.txt"))

    assert "opens no files" in failure(site.get("/careless"), 422)["message"]


def test_a_broken_store_does_not_give_its_path_away(site, tmp_path):
    home().mkdir()
    Store().path.write_text("not a database" * 100)
    reply = site.post("/api/deck", json={"deck": f"60 {REAL}"})
    assert "card data cannot be used" in reply.text
    assert tmp_path.name not in reply.text


def test_questions_wait_for_one_download_and_send_no_name(site, scryfall):
    def post(_):
        return site.post("/api/deck", json={"deck": f"4 {REAL}\n4 {SECRET}"}).text

    scryfall.gate.clear()
    with ThreadPoolExecutor() as pool:
        replies = pool.map(post, range(4))
        eventually(lambda: site.app.state.downloads.waiting == 4)
        assert site.post("/api/chance", json={"query": "A", "copies": "4 A"}).is_success
        scryfall.gate.set()
        assert all(f"no card data for {SECRET}." in reply for reply in replies)
    assert scryfall.requests == ["/bulk-data", "/files/oracle_cards"]
    assert b"zzyzx" not in Store().path.read_bytes().lower()
    failure(site.post("/api/chance", json={"query": "type:creature", "deck": "60 Zzyzx"}), 422)


def test_a_download_that_takes_too_long_is_503(site, scryfall):
    scryfall.gate.clear()
    site.app.state.downloads.wait_seconds = 0
    reply = site.post("/api/deck", json={"deck": f"60 {REAL}"})
    assert "still being downloaded" in failure(reply, 503)["message"]


def test_a_service_that_is_down_is_503_and_is_left_alone(site, scryfall):
    scryfall.faults = [500] * 3
    for _ in range(2):
        reply = site.post("/api/chance", json={"query": "type:creature", "deck": f"60 {REAL}"})
        assert "error 500" in failure(reply, 503)["message"]
        assert reply.headers["Retry-After"]
    assert len(scryfall.requests) == 3


def test_a_lack_of_memory_is_called_that(site):
    @site.app.get("/api/greedy")
    async def greedy(request: Request):
        return await ask(request, lambda: bytearray(1 << 60))

    assert "too little memory" in failure(site.get("/api/greedy"), 503)["message"]


def test_a_fault_is_logged_without_what_was_typed(site, caplog):
    @site.app.get("/faulty")
    async def faulty(request: Request, typed: str):
        return await ask(request, lambda: int(typed))

    caplog.set_level(logging.DEBUG, "uvicorn")
    reply = site.get("/faulty", params={"typed": SECRET})
    assert "Zzyzx" not in failure(reply, 500)["message"]
    assert "ValueError, at:" in caplog.text
    assert "Zzyzx" not in caplog.text


def test_an_upload_stays_in_memory(site, monkeypatch):
    @site.app.post("/upload")
    async def upload(request: Request):
        async with request.form() as form:
            return form["file"].size

    monkeypatch.delattr(tempfile, "TemporaryFile")
    assert site.post("/upload", files={"file": b"x" * 3_000_000}).json() == 3_000_000


def test_the_bulk_file_is_kept_current_by_one_worker(scryfall, monkeypatch):
    with running("on"), running("on"):
        eventually(lambda: Store().state("bulk_date") == scryfall.date)
    assert scryfall.requests == ["/bulk-data", "/files/oracle_cards"]

    monkeypatch.setattr(upkeep, "SYNC_SECONDS", 0)
    with running("on"):
        eventually(lambda: scryfall.requests[2:])
        scryfall.date = "2026-09-02T09:00:00+00:00"
        eventually(lambda: Store().state("bulk_date") == scryfall.date)


def test_a_failed_update_changes_nothing(scryfall, stored_cards, caplog):
    before = Store().names()
    scryfall.faults = [None, "cut"]
    with running("on") as client:
        eventually(lambda: "was not updated" in caplog.text)
        assert "no card data" not in client.post("/api/deck", json={"deck": f"60 {REAL}"}).text
    assert (Store().names(), Store().state("bulk_date")) == (before, None)


def test_nothing_is_updated_offline(scryfall, monkeypatch):
    monkeypatch.setenv("DECKODDS_OFFLINE", "1")
    asyncio.run(upkeep.keep_cards_current(Downloads(upkeep.sync_cards)))
    assert scryfall.requests == []
    assert not home().exists()
