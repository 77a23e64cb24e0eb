"""Transactions on PostgreSQL, which end in time whatever becomes of the server."""

import socket
import threading
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError

_CONNECT_SECONDS = 4
_KEPT = 6
"""The connections in the pool: as many as a worker has threads for accounts."""

_connecting = threading.local()


class PostgreSQL:
    def __init__(self, url: URL) -> None:
        # No prepared statements, which a pooler in between may not keep.
        options: dict[str, object] = {"client_encoding": "utf8", "prepare_threshold": None}
        if "connect_timeout" not in url.query:
            options["connect_timeout"] = _CONNECT_SECONDS
        self._engine = create_engine(
            url, pool_size=_KEPT, hide_parameters=True, connect_args=options
        )
        event.listen(self._engine, "connect", _watch_new, insert=True)
        weakref.finalize(self, self._engine.dispose)

    @contextmanager
    def transaction(self, *, write: bool, seconds: float) -> Iterator[Connection]:
        """A transaction that is committed unless the block raises."""
        with ExitStack() as stack:
            try:
                connection = stack.enter_context(self._begun(seconds))
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                # The connection dates from before a restart. The pool has now dropped all such.
                connection = stack.enter_context(self._begun(seconds))
            yield connection

    @contextmanager
    def _begun(self, seconds: float) -> Iterator[Connection]:
        with ExitStack() as _connecting.watches:
            connection = self._engine.connect()
        with connection, _cut_off(connection.connection.fileno(), seconds + 1), connection.begin():
            # At a stricter level, whoever waited for a lock would not see what its holder wrote.
            connection.exec_driver_sql(
                "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; "
                f"SET LOCAL statement_timeout = {seconds * 1000:.0f}; "
                f"SET LOCAL idle_in_transaction_session_timeout = {seconds * 1000:.0f}"
            )
            yield connection


def _watch_new(driver_connection: Any, _: object) -> None:
    """Put a time limit on a new connection, which SQLAlchemy queries before handing it over."""
    _connecting.watches.enter_context(_cut_off(driver_connection.fileno(), _CONNECT_SECONDS))


@contextmanager
def _cut_off(descriptor: int, seconds: float) -> Iterator[None]:
    """Shut the socket if the block outlasts `seconds`: the driver would wait for ever."""
    borrowed = socket.socket(fileno=descriptor)
    try:
        borrowed.setblocking(False)  # as the driver has it; `dup` would change that
        line = borrowed.dup()
    finally:
        borrowed.detach()

    def cut() -> None:
        with suppress(OSError):
            line.shutdown(socket.SHUT_RDWR)

    timer = threading.Timer(seconds, cut)
    timer.daemon = True
    with line:
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
