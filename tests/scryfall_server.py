"""A stand-in for Scryfall on loopback. It keeps the service's rules, and notes each breach."""

import gzip
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from made_up_cards import CARDS


class Scryfall(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.cards = list(CARDS)
        self.date = "2026-09-01T09:00:00+00:00"
        self.least_gap = 0.0
        self.faults = []
        """What to do to the next requests: a status, "stall", "drip", "cut", "html" or None."""
        self.requests = []
        self.asked = []
        self.breaches = []
        self.closing = threading.Event()
        self.last_lookup = -float("inf")

    def bulk(self):
        return gzip.compress("".join(json.dumps(card) + "\n" for card in self.cards).encode())

    def named(self, name):
        """Like the real one, it knows a two-faced card only by a face."""
        real = [card for card in self.cards if card["layout"] not in ("token", "art_series")]
        real.sort(key=lambda card: "card_faces" in card)
        for card in real:
            if name.lower() in [face["name"].lower() for face in card.get("card_faces", [card])]:
                return card
        return None


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        names = [identifier["name"] for identifier in body["identifiers"]]
        self.demand(self.path == "/cards/collection", "an unknown path")
        self.demand(self.headers["Content-Type"] == "application/json", "the content type")
        self.demand(len(names) <= 75, "more than 75 names")
        self.demand(body == {"identifiers": [{"name": n} for n in names]}, "more than names")
        self.server.asked.append(names)
        found = [card for card in map(self.server.named, names) if card]
        missed = [{"name": name} for name in names if not self.server.named(name)]
        self.reply({"object": "list", "not_found": missed, "data": found[::-1]})

    def do_GET(self):
        url = urlsplit(self.path)
        if url.path == "/cards/named":
            start = parse_qs(url.query)["fuzzy"][0][:5]
            near = [card for card in self.server.cards if card["name"].startswith(start)]
            self.reply(*([near[0]] if near else [{"object": "error", "status": 404}, 404]))
        elif url.path == "/bulk-data":
            items = [
                {"type": kind, "updated_at": self.server.date}
                | {"jsonl_download_uri": f"{self.server.address}/files/{kind}"}
                for kind in ("rulings", "oracle_cards")
            ]
            self.reply({"object": "list", "data": items})
        else:
            self.demand(url.path == "/files/oracle_cards", "the wrong file")
            self.reply(self.server.bulk())

    def demand(self, holds, rule):
        if not holds:
            self.server.breaches.append(rule)

    def reply(self, body, status=200):
        server = self.server
        server.requests.append(self.path)
        self.demand(self.headers["User-Agent"].startswith("deckodds/"), "the user agent")
        self.demand(self.headers["Accept"], "no Accept header")
        if self.path.startswith("/cards/"):
            self.demand(time.monotonic() - server.last_lookup >= server.least_gap, "too fast")
            server.last_lookup = time.monotonic()
        fault = server.faults.pop(0) if server.faults else None
        if fault == "stall":
            server.closing.wait(30)
            return
        if isinstance(fault, int):
            body, status = {"object": "error", "status": fault}, fault
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        data = b"<html>Sign in to the network</html>" if fault == "html" else data
        self.send_response(status)
        if fault != "cut unannounced":
            self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        try:
            while fault == "drip" and data and not server.closing.wait(0.05):
                self.wfile.write(data[:1])
                data = data[1:]
            self.wfile.write(data[:-20] if str(fault).startswith("cut") else data)
        except OSError:
            pass  # the client gave up
