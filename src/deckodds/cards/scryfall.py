"""A small client for Scryfall. It sends card names and nothing else."""

import json
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from typing import IO, Any, NamedTuple

import httpx

from deckodds.cards.pace import Pace
from deckodds.cards.record import is_card_object
from deckodds.model.errors import ServiceError

BATCH = 75
TIMEOUT_SECONDS = 5.0
"""Of silence. A whole reply may take twice that."""
_TRIES = 3
_LARGEST_REPLY = 20_000_000
_LARGEST_DOWNLOAD = 1_000_000_000

Progress = Callable[[int, int | None], None]
"""Told the bytes done, and of how many if that is known."""


class Bulk(NamedTuple):
    address: str
    date: str
    size: int | None


class Scryfall:
    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self._base = (os.environ.get("DECKODDS_SCRYFALL_URL") or "https://api.scryfall.com").rstrip(
            "/"
        )

    def cards(self, names: Sequence[str]) -> list[dict[str, Any]]:
        """Those of up to BATCH names that are cards, in no set order."""
        identifiers = [{"name": name} for name in names]
        return [
            card
            for card in self._list("/cards/collection", {"identifiers": identifiers})
            if is_card_object(card)
        ]

    def nearest(self, name: str) -> str | None:
        reply = self._ask("/cards/named", params={"fuzzy": name})
        return reply["name"] if is_card_object(reply) else None

    def bulk(self) -> Bulk:
        for item in self._list("/bulk-data"):
            if isinstance(item, dict) and item.get("type") == "oracle_cards":
                address = item.get("jsonl_download_uri") or item.get("download_uri")
                size = item.get("compressed_size")
                if isinstance(address, str):
                    date = str(item.get("updated_at") or address)
                    return Bulk(address, date, size if isinstance(size, int) else None)
        raise ServiceError("Scryfall's list of bulk files has no Oracle Cards file.")

    def download(self, bulk: Bulk, into: IO[bytes], progress: Progress) -> None:
        """Undecoded, since only a whole gzip stream proves that nothing was cut off."""
        headers = {"Accept": "*/*", "Accept-Encoding": "gzip"}
        with _client() as client, client.stream("GET", bulk.address, headers=headers) as reply:
            self._check(reply)
            stated = reply.headers.get("Content-Length", "")
            for chunk in reply.iter_raw():
                into.write(chunk)
                if into.tell() > _LARGEST_DOWNLOAD:
                    raise ServiceError("The download is far larger than any Oracle Cards file.")
                progress(into.tell(), int(stated) if stated.isdecimal() else bulk.size)

    def _list(self, path: str, body: object = None) -> list[Any]:
        reply = self._ask(path, body)
        if not isinstance(reply, dict) or not isinstance(reply.get("data"), list):
            raise _nonsense()
        return list(reply["data"])

    def _ask(self, path: str, body: object = None, params: dict[str, str] | None = None) -> Any:
        method = "GET" if body is None else "POST"
        with _client() as client:
            for tries_left in reversed(range(_TRIES)):
                self._pace.wait()
                with client.stream(method, self._base + path, json=body, params=params) as reply:
                    if reply.is_server_error and tries_left:
                        continue
                    if reply.status_code == httpx.codes.NOT_FOUND and params:
                        break
                    self._check(reply)
                    return _json(reply)
        return None

    def _check(self, reply: httpx.Response) -> None:
        if reply.status_code == httpx.codes.TOO_MANY_REQUESTS:
            raise self._pace.rest()
        if not reply.is_success:
            raise ServiceError(
                f"Scryfall answered with error {reply.status_code}; try again later."
            )


@contextmanager
def _client() -> Iterator[httpx.Client]:
    headers = {"User-Agent": f"deckodds/{version('deckodds')}", "Accept": "application/json"}
    try:
        with httpx.Client(
            headers=headers, timeout=TIMEOUT_SECONDS, follow_redirects=True
        ) as client:
            yield client
    except httpx.TimeoutException:
        raise _too_slow() from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, ImportError) as error:
        # The last two come from an odd address, and from a proxy that needs another package.
        raise ServiceError(f"The connection to Scryfall failed ({error}).") from None


def _json(reply: httpx.Response) -> Any:
    deadline = time.monotonic() + 2 * TIMEOUT_SECONDS
    body = bytearray()
    for chunk in reply.iter_bytes():
        body += chunk
        if time.monotonic() > deadline:
            raise _too_slow()
        if len(body) > _LARGEST_REPLY:
            raise _nonsense()
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise _nonsense() from None


def _too_slow() -> ServiceError:
    return ServiceError("Scryfall did not answer in time.")


def _nonsense() -> ServiceError:
    return ServiceError("Scryfall's reply made no sense; is a sign-in page in the way?")
