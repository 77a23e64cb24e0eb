"""Closes connections that send nothing, before they use up the files that a process may open."""

import asyncio
import logging
import sys
import time
from typing import Any, ClassVar

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from deckodds.web.server.guard import log

SILENT_SECONDS = 10.0
"""For a request's whole head, and for each pause in its body."""

_MOST_FILES = 16_384
_CROWD = 100
"""Browsers open a few connections that they never use, which is not worth a line in the log."""
_QUIET_SECONDS = 60


def _files() -> int:
    if sys.platform == "win32":
        return _MOST_FILES
    import resource

    most = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return _MOST_FILES if most == resource.RLIM_INFINITY else min(most, _MOST_FILES)


MOST_SILENT = _files() // 4
BACKLOG = _files() // 8
"""asyncio accepts this many at a time, and four such lots may be open before one is closed."""


class _Line:
    """A warning that is logged at most once a minute."""

    def __init__(self, words: str) -> None:
        self._words, self._quiet_until = words, 0.0

    def log(self) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _QUIET_SECONDS
            log.warning(self._words)


_CROWDED = _Line("Many connections are sending nothing, and are being closed.")
_OUT_OF_FILES = _Line("New connections must wait: too many files are open. Raise `ulimit -n`.")


class AcceptFailures(logging.Filter):
    """asyncio logs a traceback for each try to accept a connection that there is no room for."""

    def filter(self, record: logging.LogRecord) -> bool:
        if "out of system resource" not in str(record.msg):
            return True
        _OUT_OF_FILES.log()
        return False


class Connection(H11Protocol):
    """uvicorn's own time-out starts only after a first reply, and any byte cancels it."""

    _silent: ClassVar[dict["Connection", asyncio.TimerHandle]] = {}
    """Those that the server is waiting to hear from, the longest silent first."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._watch()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._is_mid_request():
            self._watch()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._watch()

    def connection_lost(self, exc: Exception | None) -> None:
        self._unwatch()
        super().connection_lost(exc)

    def _is_mid_request(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _watch(self) -> None:
        self._unwatch()
        if self._is_mid_request() and self.conn.their_state is not h11.SEND_BODY:
            return  # it is the client that waits
        self._silent[self] = self.loop.call_later(SILENT_SECONDS, self._close)
        if len(self._silent) > MOST_SILENT:
            next(iter(self._silent))._close()

    def _unwatch(self) -> None:
        if timer := self._silent.pop(self, None):
            timer.cancel()

    def _close(self) -> None:
        if len(self._silent) > min(_CROWD, MOST_SILENT):
            _CROWDED.log()
        self._unwatch()
        self.transport.close()
