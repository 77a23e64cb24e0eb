"""Played goals, and cards not played in full, on the pages."""

from pathlib import Path
from urllib.parse import urlencode

import pytest
from api_site import running
from made_up_cards import card, json_lines
from replies import commands_of, figure, mistakes, texts

from deckodds.questions.cards import import_cards

STORED = Path(__file__).parents[1] / "stored"
USUAL = {"v": 1, "deck": "example:cantrips", "games": 20}
TWO = {"rows": 2, "join": "turn", "verb1": "cast", "name1": "Opt", "verb2": "cast"}
TWO |= {"name2": "Ponder"}


@pytest.fixture(scope="module")
def site():
    with running() as client:
        yield client


def opened(site, path, **fields):
    return site.get(f"{path}?{urlencode(USUAL | fields)}")


def query_of(reply):
    return texts(r'name="shown" value="(.*?)"', reply)[0]


@pytest.mark.parametrize("path", ["/simulation", "/tune"])
@pytest.mark.parametrize(
    ("fields", "query"),
    [
        (TWO | {"by1": 2}, "(cast Opt and cast Ponder) in one turn by turn 2"),
        (TWO | {"by2": 2, "verb1": "turn"}, "(cast Opt and cast Ponder) in one turn by turn 2"),
        ({"verb1": "turn", "least1": 2, "by1": 2}, "cast 2 spells in one turn by turn 2"),
        ({"verb1": "cast", "name1": "Spells", "by1": 1, "join": "turn"}, "cast spell by turn 1"),
    ],
)
def test_the_query_of_the_rows(site, path, fields, query):
    tuned = {"method": "simulate", "range1_name": "Opt", "range1_from": 4, "range1_to": 4}
    reply = opened(site, path, **fields, **tuned)
    assert (reply.status_code, query_of(reply)) == (200, query)


@pytest.mark.parametrize(
    ("path", "fields", "field"),
    [
        ("/simulation", TWO | {"by1": 2, "by2": 3}, "by2"),
        ("/simulation", TWO, "by1"),
        ("/simulation", TWO | {"by1": 2, "verb1": "have", "verb2": "have"}, "rows"),
        ("/simulation", {"verb1": "turn", "by1": 2}, "least1"),
        ("/simulation", {"verb1": "graveyard", "name1": "Opt", "by1": 0}, "by1"),
        ("/simulation", {"verb1": "mana", "by1": 1, "opponents_pay": 101}, "opponents_pay"),
        ("/tune", {"verb1": "graveyard", "name1": "Opt", "by1": 2}, "verb1"),
        ("/", {"rows": 2, "join": "turn", "name1": "Opt", "name2": "Ponder"}, "rows"),
    ],
)
def test_mistakes(site, path, fields, field):
    assert list(mistakes(opened(site, path, **fields))) == [field]


def test_the_taxes_reach_the_command(site):
    reply = opened(site, "/simulation", verb1="mana", by1=1, opponents_pay=0)
    assert "--opponents-pay 0" in " ".join(commands_of(reply)[0])


def test_a_stored_link_of_one_turn(site):
    reply = site.get((STORED / "link-1-one-turn.txt").read_text("utf-8").strip())
    assert query_of(reply) == "(cast 2 spells and Island in play) in one turn by turn 2"
    assert "--opponents-pay 30" in " ".join(commands_of(reply)[0])


@pytest.mark.parametrize(
    ("path", "fields", "is_verdict"),
    [
        ("/simulation", {}, False),
        ("/curve", {}, False),
        ("/simulation", {"compare": "-1 Goat <b>Pen"}, True),
        ("/tune", {"method": "simulate", "range1_name": "Goat <b>Pen", "range1_to": 2}, True),
    ],
)
def test_the_headline_names_a_card_not_played_in_full(site, tmp_path, path, fields, is_verdict):
    text = "{T}: Add {G} for each goat an opponent has tickled."
    (tmp_path / "cards.jsonl").write_bytes(json_lines([card("Goat <b>Pen", "Land", 0, text)]))
    import_cards(tmp_path / "cards.jsonl")
    sent = USUAL | {"deck": "", "verb1": "mana", "by1": 1} | fields
    decklist = "54 Forest\n4 Llanowar Elves\n2 Goat <b>Pen"
    reply = site.post(path, data=sent | {"list": decklist}, follow_redirects=True)
    assert texts(r'id="caveat">(.*?)<', reply)[0].startswith("Goat <b>Pen was not played in full")
    assert "<b>Pen" not in reply.text
    assert text in reply.text
    assert ("No verdict" in reply.text) == is_verdict
    assert (figure(reply) == "No verdict") == (path == "/tune")
