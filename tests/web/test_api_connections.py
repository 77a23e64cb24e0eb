"""Connections that send nothing, or too little."""

import logging

import pytest
from api_site import connect, site  # noqa: F401

from deckodds.web.server import connections

HEAD = b"POST /api/deck HTTP/1.1\r\nHost: localhost\r\n"


@pytest.mark.parametrize(
    "sent",
    [b"", HEAD, HEAD + b"Content-Length: 9\r\n\r\n{"],
    ids=["nothing", "half a head", "half a body"],
)
def test_a_silent_connection_is_closed(site, monkeypatch, sent):
    monkeypatch.setattr(connections, "SILENT_SECONDS", 0.3)
    with connect(site) as connection:
        connection.sendall(sent)
        assert is_closed(connection)


def is_closed(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionResetError:  # the time was up before the server had read what was sent
        return True


def test_only_a_connection_that_the_server_waits_for_is_timed(site, monkeypatch):
    monkeypatch.setattr(connections.Connection, "_silent", {})
    monkeypatch.setattr(connections, "SILENT_SECONDS", 600)

    async def timed() -> int:
        return len(connections.Connection._silent)

    site.app.add_api_route("/timed", timed)
    assert site.get("/timed").json() == 0
    with connect(site):
        site.get("/healthz")  # by its end the other has been accepted
        site.get("/healthz")
        assert site.get("/timed").json() == 1


def test_running_out_of_files_is_one_line(caplog, monkeypatch):
    monkeypatch.setattr(connections._OUT_OF_FILES, "_quiet_until", 0)
    records = ["socket.accept() out of system resource\nsocket: <>"] * 3 + ["Another fault"]
    kept = [connections.AcceptFailures().filter(logging.makeLogRecord({"msg": m})) for m in records]
    assert kept == [False, False, False, True]
    assert ["ulimit -n" in line for line in caplog.messages] == [True]
