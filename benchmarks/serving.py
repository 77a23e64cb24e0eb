"""`deckodds serve` over loopback: the default page beside /healthz, and 20 clients at once."""

import gzip
import html
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.workloads import WORKLOADS

_PAIRS = 500
_CLIENTS, _HEAVY_CLIENTS = 20, 2
_SECONDS = 10
_MOST_TIMES, _MOST_BYTES = 10, 100_000
_LOADED = re.compile(r'(?:href|src)="(/static/[^"#]+)')


class Call(NamedTuple):
    path: str
    body: dict[str, object] | None = None


class Reply(NamedTuple):
    call: Call
    is_answer: bool
    seconds: float
    body: bytes


_SIMULATION: dict[str, object] = {"query": "cast Karn Liberated by turn 3", "deck": "example:tron"}
_TANGLE = next(each for each in WORKLOADS if each.name == "50 tangled combos of 40 cards")
_LIGHT = {
    "`/`": Call("/"),
    "a page with a question": Call("/?turn=5"),
    "`/api/chance`": Call("/api/chance", {"query": "A and B", "copies": "4 A, 4 B", "turn": 4}),
}
_HEAVY = {
    "ask the same": None,
    "simulate": Call("/api/simulate", _SIMULATION),
    "count a tangle": Call("/api/chance", {"query": _TANGLE.query, **_TANGLE.keywords}),
}


@contextmanager
def _server() -> Iterator[int]:
    command = [sys.executable, "-m", "deckodds", "serve", "--hosted", "--port", "0"]
    with tempfile.TemporaryDirectory() as home:
        settings = os.environ | {"DECKODDS_HOME": home, "DECKODDS_OFFLINE": "1"}
        with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                yield int(re.findall(r":([0-9]+) ", server.stdout.readline())[0])
            finally:
                server.terminate()


def _send(connection: HTTPConnection, call: Call) -> Reply:
    method, body = ("POST", json.dumps(call.body).encode()) if call.body else ("GET", None)
    start = time.perf_counter()
    try:
        connection.request(method, call.path, body, {"Accept-Encoding": "gzip"})
        reply = connection.getresponse()
        status, content = reply.status, reply.read()
    except (OSError, HTTPException):
        connection.close()
        status, content = 0, b""
    return Reply(call, status == 200, time.perf_counter() - start, content)


def _unpacked(body: bytes) -> bytes:
    return gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body


def _default_page(connection: HTTPConnection) -> bool:
    # In turns, so that both meet the same noise.
    replies = [_send(connection, Call(path)) for path in ("/healthz", "/") * _PAIRS]
    health, page = (median(each.seconds for each in replies[at::2]) for at in (0, 1))
    loaded = set(_LOADED.findall(_unpacked(replies[1].body).decode()))
    files = [replies[1], *(_send(connection, Call(html.unescape(path))) for path in loaded)]
    sent = sum(len(each.body) for each in files)
    whole = sum(len(_unpacked(each.body)) for each in files)
    print("| one client | |\n| --- | ---: |")
    print(f"| `/healthz` | {health * 1000:.2f} ms |")
    print(f"| the default page | {page * 1000:.2f} ms, {page / health:.1f} times that |")
    for name, call in list(_LIGHT.items())[1:]:
        seconds = median(_send(connection, call).seconds for _ in range(_PAIRS // 5))
        print(f"| {name} | {seconds * 1000:.1f} ms |")
    print(
        f"| the default page and its {len(loaded)} files | "
        f"{sent / 1000:.1f} kB sent, {whole / 1000:.1f} kB unpacked |"
    )
    is_whole = all(each.is_answer for each in replies + files)
    return is_whole and page <= _MOST_TIMES * health and sent < _MOST_BYTES


def _client(port: int, calls: Iterator[Call], end: float) -> list[Reply]:
    replies = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        while time.monotonic() < end:
            replies.append(_send(connection, next(calls))._replace(body=b""))
    return replies


def _times(replies: Sequence[Reply], call: Call) -> str:
    times = [each.seconds * 1000 for each in replies if each.call == call]
    return f"{median(times):,.0f} / {quantiles(times, n=20, method='inclusive')[-1]:,.0f}"


def _crowd(port: int, name: str, heavy: Call | None) -> bool:
    plans: list[Iterator[Call]] = [
        cycle([heavy])
        if heavy and at < _HEAVY_CLIENTS
        else islice(cycle(_LIGHT.values()), at, None)
        for at in range(_CLIENTS)
    ]
    end = time.monotonic() + _SECONDS
    with ThreadPoolExecutor(_CLIENTS) as pool:
        clients = [pool.submit(_client, port, calls, end) for calls in plans]
    replies = [reply for client in clients for reply in client.result()]
    failed = sum(not each.is_answer for each in replies)
    times = [_times(replies, call) if call else "-" for call in (*_LIGHT.values(), heavy)]
    print(f"| {name} | {len(replies):,} | {failed} | {' | '.join(times)} |")
    return not failed


def main() -> None:
    with _server() as port:
        with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
            _send(connection, Call("/api/simulate", _SIMULATION))  # waits for the warm-up
            met = [_default_page(connection)]
        print(
            f"\n| two of {_CLIENTS} clients | requests | failed | {' | '.join(_LIGHT)} | theirs |"
        )
        print("| --- |" + " ---: |" * (len(_LIGHT) + 3))
        met += [_crowd(port, name, heavy) for name, heavy in _HEAVY.items()]
    if not all(met):
        sys.exit("A request failed, or the default page is too slow or too large.")
