"""A small client for Scryfall. It fetches the file of all cards, and takes no text to send."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import IO, Any, NamedTuple

import httpx

from deckodds.cards import freshness
from deckodds.cards.progress import Progress
from deckodds.model.errors import ServiceError

TIMEOUT_SECONDS = 5.0
"""Of silence. The list of files may take twice that."""
_TRIES = 3
_SECONDS_BETWEEN_TRIES = 0.2
_LARGEST_REPLY = 20_000_000
_LARGEST_DOWNLOAD = 1_000_000_000


class BlockedError(ServiceError):
    """Waiting does not help."""


class LimitedError(ServiceError):
    """The service has asked for a pause."""


class Bulk(NamedTuple):
    address: str
    date: str
    size: int | None


def latest() -> Bulk:
    reply = _bulk_files()
    if not isinstance(reply, dict) or not isinstance(reply.get("data"), list):
        raise _nonsense()
    for item in reply["data"]:
        if isinstance(item, dict) and item.get("type") == "oracle_cards":
            address = item.get("jsonl_download_uri") or item.get("download_uri")
            size = item.get("compressed_size")
            if isinstance(address, str):
                date = str(item.get("updated_at") or address)
                return Bulk(address, date, size if isinstance(size, int) else None)
    raise ServiceError("Scryfall's list of bulk files has no Oracle Cards file.")


def download(bulk: Bulk, into: IO[bytes], progress: Progress) -> None:
    """Undecoded, since only a whole gzip stream proves that nothing was cut off."""
    headers = {"Accept": "*/*", "Accept-Encoding": "gzip"}
    with _client() as client, client.stream("GET", bulk.address, headers=headers) as reply:
        _check(reply)
        stated = reply.headers.get("Content-Length", "")
        size = int(stated) if stated.isdecimal() else bulk.size
        progress(0, size)
        for chunk in reply.iter_raw():
            into.write(chunk)
            if into.tell() > _LARGEST_DOWNLOAD:
                raise ServiceError("The download is far larger than any Oracle Cards file.")
            progress(into.tell(), size)


def _bulk_files() -> Any:
    base = os.environ.get("DECKODDS_SCRYFALL_URL") or "https://api.scryfall.com"
    with _client() as client:
        for tries_left in reversed(range(_TRIES)):
            with client.stream("GET", f"{base.rstrip('/')}/bulk-data") as reply:
                if not (reply.is_server_error and tries_left):
                    _check(reply)
                    return _json(reply)
            time.sleep(_SECONDS_BETWEEN_TRIES)
    return None


def _check(reply: httpx.Response) -> None:
    status = reply.status_code
    if status == httpx.codes.TOO_MANY_REQUESTS:
        raise LimitedError(freshness.pause(freshness.REST_SECONDS))
    if reply.is_server_error:
        raise ServiceError(f"Scryfall answered with error {status}; try again later.")
    if not reply.is_success:
        cause = (
            "It may have blocked this network or this program."
            if status in (httpx.codes.BAD_REQUEST, httpx.codes.FORBIDDEN)
            else "Its address may have changed; check DECKODDS_SCRYFALL_URL, or upgrade deckodds."
        )
        raise BlockedError(
            f"Scryfall refused the request with error {status}. {cause} Get its Oracle Cards file "
            "in a browser, from scryfall.com/docs/api/bulk-data, for `deckodds cards import FILE`."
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
