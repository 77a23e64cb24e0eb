"""Each game's download, from a stand-in on loopback that follows the service's documents."""

import gzip
import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from api_site import running
from helpers import hyper, refusal, says
from other_games import FILES, LISTS, POKEMON, POKEMON_SETS

import deckodds
from deckodds.cards.data.store import Store
from deckodds.questions.cards import sync_cards

WITHOUT_CODES = [{k: v for k, v in each.items() if k != "abbreviation"} for each in POKEMON_SETS]
REPLIES = {
    "yugioh": {
        "/checkDBVer.php": [{"database_version": "1.5", "last_update": "2026-08-01 10:00:00"}],
        "/cardinfo.php": FILES["yugioh"],
    },
    "pokemon": {
        "/graphql sets": {"data": {"sets": WITHOUT_CODES}},
        "/graphql cards": {"data": {"cards": [None, *POKEMON]}},
        "/en/sets/new1": POKEMON_SETS[2],
        "/en/sets/new1gg": POKEMON_SETS[3],
    },
    "lorcana": {
        "/metadata.json": {"formatVersion": "2.3.5", "generatedOn": "2026-02-14T16:07:39"},
        "/allCards.json": FILES["lorcana"],
    },
    "hearthstone": {
        "/cards.json": "/255790/cards.json",
        "/255790/cards.json": FILES["hearthstone"],
    },
    "starwars": {
        "/sets": [{"setId": "AAA", "numberCards": 9}, {"setId": "BBB", "numberCards": None}],
        "/cards/aaa": FILES["starwars"],
        "/cards/bbb": {"total_cards": 0, "data": []},
    },
    "onepiece": {
        "/manifest.json": {"generated_at": 1784000000},
        "/index/cards_by_id.json": FILES["onepiece"],
    },
}
QUESTIONS = {
    "yugioh": ("Ember & Spring", hyper(1, 3, 40, 5)),
    "pokemon": ("Eft", hyper(1, 4, 60, 7) / hyper(1, 10, 60, 7)),
    "lorcana": ("#inkable", hyper(1, 26, 60, 7)),
    "hearthstone": ("Old Mage", hyper(1, 1, 29, 2)),
    "starwars": ("Marine", hyper(1, 3, 50, 6)),
    "onepiece": ("Navi", hyper(1, 6, 50, 5)),
}
each_game = pytest.mark.parametrize("game", REPLIES)


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        query = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["query"]
        self.server.queries.append(query)
        self.reply(f"{self.path} {query[1:].split()[0]}")

    def do_GET(self):
        self.reply(self.path)

    def reply(self, asked):
        self.server.requests.append(asked)
        body = self.server.replies.get(asked, 404)
        data = gzip.compress(body if isinstance(body, bytes) else json.dumps(body).encode())
        self.send_response({int: body, str: 302}.get(type(body), 200))
        if isinstance(body, str):
            self.send_header("Location", body)
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)


@pytest.fixture
def service(game, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.requests, server.queries = dict(REPLIES[game]), [], []
        monkeypatch.delenv("DECKODDS_OFFLINE")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        for each in ("scryfall", *REPLIES):
            address = f"http://127.0.0.1:{server.server_port}{'' if each == game else '/other'}"
            monkeypatch.setenv(f"DECKODDS_{each.upper()}_URL", address)
        monkeypatch.setattr("deckodds.cards.data.download._SECONDS_BETWEEN_REQUESTS", 0)
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def chance(game):
    return deckodds.chance(QUESTIONS[game][0], deck=LISTS[game], game=game)


def file_of(game):
    return {"pokemon": "/graphql cards", "starwars": "/cards/aaa"}.get(game, [*REPLIES[game]][-1])


@each_game
def test_the_first_question_fetches_every_card_and_sends_nothing_typed(game, service, capsys):
    answer = chance(game)
    assert (answer.exact, answer.warnings) == (QUESTIONS[game][1], [])
    assert set(service.requests) == REPLIES[game].keys()
    assert not any('"' in query or "(" in query for query in service.queries)
    assert capsys.readouterr().err.count("Nothing that you typed is sent") == 1
    service.requests.clear()
    assert (chance(game).exact, service.requests) == (QUESTIONS[game][1], [])


@each_game
def test_current_data_is_not_stored_again(game, service):
    assert sync_cards(game).cards > 0
    assert sync_cards(game).headline.startswith("The card data is current")


@each_game
@pytest.mark.parametrize(
    ("fault", "words"),
    [(503, "error 503"), (429, "pause"), (403, "blocked"), (b'{"data": [{"id', "cut short")],
)
def test_a_failed_download_keeps_nothing(game, service, fault, words):
    service.replies[file_of(game)] = fault
    assert words in refusal(sync_cards, game, kind=deckodds.CardDataError).message
    assert not Store(game).names()


@each_game
def test_a_reply_of_another_kind_is_named(game, service):
    service.replies[next(iter(REPLIES[game]))] = b"<html>Sign in</html>"
    message = refusal(sync_cards, game, kind=deckodds.CardDataError).message
    assert says([message], "unchanged", f"cards import FILE --game {game}")


@pytest.mark.parametrize("game", ["yugioh"])
def test_numbers_still_count_when_the_service_is_down(game, service):
    service.replies["/checkDBVer.php"] = 500
    answer = deckodds.chance("11110001", deck=LISTS[game])
    assert answer.exact == hyper(1, 2, 40, 5)
    assert says(answer.warnings, "YGOPRODeck answered with error 500")
    assert says(answer.warnings, "11110001 and 11110002 may be artworks")


@pytest.mark.parametrize("game", ["lorcana"])
def test_a_new_format_is_not_misread(game, service):
    service.replies["/metadata.json"] = {"formatVersion": "3.0.0", "generatedOn": "2027"}
    assert "upgrade" in refusal(sync_cards, game, kind=deckodds.CardDataError).message


@each_game
def test_labels_cause_no_download(game, service):
    deckodds.chance("A", copies="3 A, 9 Starter #basic" if game == "pokemon" else "3 A", game=game)
    assert service.requests == []


@pytest.mark.parametrize("game", ["yugioh"])
def test_a_server_fetches_the_game_that_a_visitor_needs(game, service):
    with running() as site:
        reply = site.post("/api/chance", json={"query": "Ember & Spring", "deck": LISTS[game]})
    assert reply.json()["probability"] == pytest.approx(hyper(1, 3, 40, 5))
    assert service.requests == [*REPLIES[game]]
