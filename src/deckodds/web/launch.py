"""Listens, and runs the workers until it is told to stop."""

import contextlib
import errno
import logging
import multiprocessing
import os
import signal
import socket
import threading
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from deckodds.accounts.location import database_url
from deckodds.model.errors import InputError
from deckodds.model.words import quoted
from deckodds.web.app import create_app
from deckodds.web.server.connections import BACKLOG, AcceptFailures, Connection
from deckodds.web.server.host import HOSTED, NO_SIGNUP, is_loopback

_LONGEST_HEAD = 128 * 1024
"""Room for an address that holds a query at its limit."""


class _Quiet(logging.Filter):
    """Stopping questions on the way out is no error: each is told so."""

    def filter(self, record: logging.LogRecord) -> bool:
        return "timeout graceful shutdown exceeded" not in str(record.msg)


_LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"quiet": {"()": _Quiet}, "accepts": {"()": AcceptFailures}},
    "handlers": {"errors": {"class": "logging.StreamHandler", "filters": ["quiet", "accepts"]}},
    "loggers": {
        name: {"handlers": ["errors"], "level": level, "propagate": False}
        for name, level in {"uvicorn": "ERROR", "asyncio": "WARNING", "deckodds": "INFO"}.items()
    },
}


def serve(host: str, port: int, workers: int, *, hosted: bool, no_signup: bool = False) -> None:
    database_url()  # a mistake in it would never mend itself, so it stops the start
    if no_signup:
        os.environ[NO_SIGNUP] = "1"
    with _listening(host, port) as listener, contextlib.suppress(KeyboardInterrupt):
        bound, port = listener.getsockname()[:2]
        if hosted or not is_loopback(bound):
            os.environ[HOSTED] = "1"
        config = uvicorn.Config(
            "deckodds.web.launch:worker_app",
            factory=True,
            workers=workers,
            log_config=_LOGGING,
            access_log=False,
            server_header=False,
            http=Connection,
            backlog=BACKLOG,
            ws="none",
            lifespan="on",
            h11_max_incomplete_event_size=_LONGEST_HEAD,
            timeout_graceful_shutdown=1,
            timeout_worker_healthcheck=30,
        )
        print(_greeting(bound, port), flush=True)
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])


def worker_app() -> FastAPI:
    """A worker stops with its supervisor, even one that is killed, or it would hold the port."""
    if supervisor := multiprocessing.parent_process():

        def follow() -> None:
            supervisor.join()
            os.kill(os.getpid(), signal.SIGTERM)

        threading.Thread(target=follow, daemon=True).start()
    return create_app()


def _greeting(bound: str, port: int) -> str:
    own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound)
    address = f"http://[{own}]:{port}" if ":" in own else f"http://{own}:{port}"
    others = "\nOther machines can reach it too, but need HTTPS to sign in."
    return f"deckodds is at {address} (Ctrl-C stops it).{'' if is_loopback(bound) else others}"


def _listening(host: str, port: int) -> socket.socket:
    """Opened here and not by uvicorn, to say plainly why it cannot be."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
    except (OSError, UnicodeError):
        raise _not_ours(host) from None
    family, kind, protocol, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    with contextlib.ExitStack() as cleanup:
        try:
            # asyncio turns off Nagle's delay only on a socket that names its protocol.
            listener = cleanup.enter_context(socket.socket(family, kind, protocol))
            if os.name != "nt":  # there it would let two servers share the port
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(address)
            listener.listen()
        except OSError as error:
            raise _cannot_listen(error, host, port) from None
        cleanup.pop_all()
    return listener


def _cannot_listen(error: OSError, host: str, port: int) -> InputError:
    if error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
        return _not_ours(host)
    other = f"--port {port + 1 if 1024 <= port < 65535 else 8000}"
    if error.errno == errno.EADDRINUSE:
        message = f"Port {port} is in use. Stop what is listening there, or give {other}."
    else:
        message = f"Port {port} cannot be used: {error.strerror}. Give another, as in {other}."
    return InputError(message, "port")


def _not_ours(host: str) -> InputError:
    return InputError(
        f"{quoted(host)} is not an address of this machine. Give --host 127.0.0.1 for yourself, or "
        "--host 0.0.0.0 to let others in.",
        "host",
    )
