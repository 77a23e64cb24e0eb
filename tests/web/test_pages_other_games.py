"""The other games' lists on the pages: a link keeps all that bears on the deal."""

import pytest
from api_site import running
from helpers import hyper
from other_games import LISTS, store, swu_list
from replies import panel, words_of

import deckodds
from deckodds.model.games import GAMES
from deckodds.web.forms.deck_links import unpack
from deckodds.web.forms.decks import read_list
from deckodds.web.forms.form import address


@pytest.fixture(autouse=True)
def _cards(tmp_path):
    store(tmp_path)


def linked(text, game):
    return read_list(text, GAMES[game], "")[0]


@pytest.mark.parametrize(
    ("game", "text", "query", "expected"),
    [
        ("yugioh", LISTS["yugioh"], "11110002", hyper(1, 3, 40, 5)),
        ("hearthstone", LISTS["hearthstone"], "Old Mage", hyper(1, 1, 29, 2)),
        (
            "starwars",
            swu_list("AAA_21", {"AAA_95": 3, "AAA_100": 47}),
            "Marine",
            hyper(1, 3, 50, 5),
        ),
        ("onepiece", "1xOP13-079\n1xOP13-099\n4xOP01-016\n45xOP01-030", "Navi", hyper(1, 4, 49, 5)),
        (
            "pokemon",
            "4 Eft NEW 1\n1 Husk RR 7\n3 Husk NEW 4\n52 Fire Energy NEW 7",
            "Eft",
            hyper(1, 4, 60, 7) / hyper(1, 7, 60, 7),
        ),
    ],
)
def test_a_link_gives_the_lists_own_chance(game, text, query, expected):
    assert deckodds.probability(query, deck=unpack(linked(text, game)), game=game) == expected


def test_a_counted_report_has_a_page_and_a_route():
    with running() as site:
        values = {"v": "1", "game": "pokemon", "deck": linked(LISTS["pokemon"], "pokemon")}
        reply = site.get(address("/report", values))
        keys = site.post("/api/report", json={"deck": LISTS["pokemon"]}).json()
        assert "CountedReportAnswer" in site.get("/openapi.json").text
    assert "53.9%" in panel(reply, "counted-starters")
    assert "--" not in words_of(reply)
    assert keys["counts"][0]["rows"][0]["chances"] == [pytest.approx(1 - hyper(1, 10, 60, 7))]
