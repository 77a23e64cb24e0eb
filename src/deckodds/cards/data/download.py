"""The one client for every card service. It fetches whole files, and takes no text to send."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import IO, Any

import httpx

from deckodds.cards.data import freshness
from deckodds.cards.data.progress import Progress
from deckodds.cards.data.source import Bulk, Part, Source
from deckodds.model.errors import ServiceError

TIMEOUT_SECONDS = 5.0
"""The longest silence from a service. A small reply may take twice that in all."""
_PATIENCE = 12
"""Multiplies the time-out of a download, since all but Scryfall may build the file on request."""
_TRIES = 3
_SECONDS_BETWEEN_REQUESTS = 0.2
_LARGEST_REPLY = 20_000_000
_LARGEST_DOWNLOAD = 1_000_000_000


class BlockedError(ServiceError):
    """The service refused the request, and waiting will not help."""


class LimitedError(ServiceError):
    """The service has asked for a pause."""


class Client:
    def __init__(self, source: Source, http: httpx.Client) -> None:
        self._source = source
        self._http = http

    def json(self, part: Part) -> Any:
        deadline = time.monotonic() + 2 * TIMEOUT_SECONDS
        body = bytearray()
        with self._reply(part, tries=_TRIES) as reply:
            for chunk in reply.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:
                    raise _too_slow(self._source)
                if len(body) > _LARGEST_REPLY:
                    raise self.nonsense()
        try:
            return json.loads(body)
        except (ValueError, RecursionError):
            raise self.nonsense() from None

    def final_address(self, address: str) -> str:
        """The address at which the redirects from `address` end. The file itself is not read."""
        with self._reply(Part(address), tries=_TRIES) as reply:
            return str(reply.url) if reply.history else address

    def download(self, bulk: Bulk, into: IO[bytes], progress: Progress) -> None:
        """Write the bulk's parts to `into`. A lone file stays gzipped, so that a cut shows."""
        is_lone, title = len(bulk.parts) == 1, self._source.title
        headers = {"Accept": "*/*", "Accept-Encoding": "gzip"}
        timeout = TIMEOUT_SECONDS * (1 if self._source.game == "magic" else _PATIENCE)
        for at, part in enumerate(bulk.parts):
            time.sleep(_SECONDS_BETWEEN_REQUESTS if at else 0)
            with self._reply(part, 1 if is_lone else _TRIES, headers, timeout) as reply:
                stated = reply.headers.get("Content-Length", "")
                size = int(stated) if stated.isdecimal() and is_lone else bulk.size
                if not at:
                    progress(title, 0, size)
                for chunk in reply.iter_raw() if is_lone else reply.iter_bytes():
                    into.write(chunk)
                    if into.tell() > _LARGEST_DOWNLOAD:
                        raise ServiceError("The download is far larger than any file of cards.")
                    progress(title, into.tell(), size)

    def nonsense(self) -> ServiceError:
        return ServiceError(
            f"{self._source.service}'s reply made no sense; is a sign-in page in the way?"
        )

    @contextmanager
    def _reply(
        self,
        part: Part,
        tries: int,
        headers: dict[str, str] | None = None,
        timeout: float | None = None,
    ) -> Iterator[httpx.Response]:
        for tries_left in reversed(range(tries)):
            with self._http.stream(
                "POST" if part.query else "GET",
                part.address,
                json={"query": part.query} if part.query else None,
                headers=headers,
                timeout=timeout or TIMEOUT_SECONDS,
            ) as reply:
                if not (reply.is_server_error and tries_left):
                    self._check(reply)
                    yield reply
                    return
            time.sleep(_SECONDS_BETWEEN_REQUESTS)

    def _check(self, reply: httpx.Response) -> None:
        source, status = self._source, reply.status_code
        if status == httpx.codes.TOO_MANY_REQUESTS:
            raise LimitedError(freshness.pause(source, freshness.REST_SECONDS))
        if reply.is_server_error:
            raise ServiceError(f"{source.service} answered with error {status}; try again later.")
        if not reply.is_success:
            cause = (
                "It may have blocked this network or this program."
                if status in (httpx.codes.BAD_REQUEST, httpx.codes.FORBIDDEN)
                else f"Its address may have changed; check {source.variable}, or upgrade deckodds."
            )
            raise BlockedError(
                f"{source.service} refused the request with error {status}. {cause} Get "
                f"{source.file} in a browser, for `deckodds cards import FILE{source.flag}`."
            )


@contextmanager
def client_for(source: Source) -> Iterator[Client]:
    headers = {"User-Agent": f"deckodds/{version('deckodds')}", "Accept": "application/json"}
    try:
        with httpx.Client(headers=headers, follow_redirects=True) as http:
            yield Client(source, http)
    except httpx.TimeoutException:
        raise _too_slow(source) from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, ImportError) as error:
        # The last two come from an odd address, and from a proxy that needs another package.
        raise ServiceError(f"The connection to {source.service} failed ({error}).") from None


def _too_slow(source: Source) -> ServiceError:
    return ServiceError(f"{source.service} did not answer in time.")
