"""The real app under a real uvicorn on loopback, in this process so that tests can see into it."""

import socket
import threading
import time
from contextlib import contextmanager

import httpx
import pytest
import uvicorn

from deckodds.web.app import create_app
from deckodds.web.server.connections import Connection


def eventually(holds):
    """The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + 180
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def running(lifespan="off"):
    app = create_app()
    app.state.desk.slow_seconds = app.state.desk.queue_seconds = 600
    server = uvicorn.Server(
        uvicorn.Config(
            app, http=Connection, log_config=None, lifespan=lifespan, timeout_graceful_shutdown=1
        )
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or replies wait 40 ms
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            eventually(lambda: server.started)
            with httpx.Client(base_url=address, timeout=180, trust_env=False) as client:
                client.app = app
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def site():
    with running() as client:
        yield client


def connect(site):
    return socket.create_connection(("127.0.0.1", site.base_url.port), timeout=180)


def failure(reply, status):
    assert reply.status_code == status
    assert reply.headers["Content-Type"] == "application/json"
    [(key, error)] = reply.json().items()
    assert (key, list(error)) == ("error", ["message", "field"])
    return error
