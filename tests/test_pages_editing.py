"""What the pages keep, and what they say, as lists are read and put away."""

import pytest
from api_site import running
from helpers import hyper
from test_pages import DECK, figure, mistakes, some

import deckodds

PLAIN = "3 Ash\n" + "".join(f"3 Filler {letter}\n" for letter in "abcdefghijkl") + "1 Last\n"
ASH = {"v": "1", "rows": "1", "name1": "Ash"}


@pytest.fixture(scope="module")
def site():
    with running() as client:
        yield client


def send(site, **fields):
    return site.post("/", data=fields, follow_redirects=True)


@pytest.mark.parametrize("earlier", [{}, {"deck": DECK}])
@pytest.mark.parametrize(("text", "size"), [(PLAIN, 40), (PLAIN.replace("1 Last\n", ""), 39)])
def test_a_plain_list_keeps_the_game_chosen(site, earlier, text, size):
    reply = send(site, **ASH, **earlier, game="yugioh", list=text)
    assert figure(reply) == f"{some(3, size, 5):.1%}"


def test_a_list_of_magic_cards_changes_the_game_and_says_so(site):
    reply = send(site, **ASH | {"name1": "Opt"}, game="lorcana", list="4 Opt\n56 Island")
    assert "The game is now Magic" in reply.text


def test_a_typed_size_fills_up_part_of_a_list(site):
    reply = send(site, **ASH | {"name1": "Opt"}, size="60", list="4 Opt\n24 Island")
    assert figure(reply) == f"{some(4, 60, 7):.1%}"


def test_no_stale_copies_come_back_when_a_list_is_put_away(site):
    reply = send(site, **ASH | {"name1": "Opt"}, copies1="1", deck=DECK, do="unload")
    assert "copies1" in mistakes(reply)


@pytest.mark.parametrize("row", ["name1=Forest", "name1=Dual&land1=1"])
def test_a_row_of_lands_is_part_of_the_lands_in_the_deck(site, row):
    reply = site.get(f"/?v=1&rows=1&{row}&copies1=10&turn=2&lands=24&keep=2-5+land")
    copies = "10 A #land, 14 B #land"
    expected = deckodds.probability("A", copies=copies, turn=2, keep="2-5 #land")
    assert figure(reply) == f"{float(expected):.1%}"


def test_a_rule_about_lands_asks_for_their_number(site):
    assert "lands" in mistakes(site.get("/?v=1&rows=1&name1=A&copies1=4&keep=2-5+land"))


def test_each_condition_says_its_turn_once_they_differ(site):
    reply = site.get("/?v=1&rows=2&name1=A&copies1=4&name2=B&copies2=4&by2=6&turn=4")
    assert "at least 1 A by turn 4 and at least 1 B by turn 6" in reply.text
    assert f"{float(hyper(1, 4, 60, 10)):.1%}" in reply.text


def test_a_decimal_comma(site):
    assert not mistakes(site.get("/mana?v=1&lands=24&target=90,5"))
