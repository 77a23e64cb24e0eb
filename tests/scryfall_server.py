"""A stand-in for Scryfall on loopback. It keeps the service's rules, and notes each breach."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from made_up_cards import CARDS


class Scryfall(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.cards = list(CARDS)
        self.date = "2026-09-01T09:00:00+00:00"
        self.faults = []
        """What to do to the next requests: a status, "stall", "drip", "cut", "html" or None."""
        self.requests = []
        self.breaches = []
        self.closing = threading.Event()
        self.gate = threading.Event()
        """Cleared, it holds the download back."""
        self.gate.set()

    def bulk(self):
        return gzip.compress("".join(json.dumps(card) + "\n" for card in self.cards).encode())


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        self.demand(False, "a request with a body")

    def do_GET(self):
        if self.path == "/bulk-data":
            items = [
                {"type": kind, "updated_at": self.server.date}
                | {"jsonl_download_uri": f"{self.server.address}/files/{kind}"}
                for kind in ("rulings", "oracle_cards")
            ]
            self.reply({"object": "list", "data": items})
        else:
            self.demand(self.path == "/files/oracle_cards", f"a request for {self.path}")
            self.server.gate.wait(120)
            self.reply(self.server.bulk())

    def demand(self, holds, rule):
        if not holds:
            self.server.breaches.append(rule)

    def reply(self, body):
        server, status = self.server, 200
        server.requests.append(self.path)
        self.demand(self.headers["User-Agent"].startswith("deckodds/"), "the user agent")
        self.demand(self.headers["Accept"], "no Accept header")
        self.demand("Content-Length" not in self.headers, "a request with a body")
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
