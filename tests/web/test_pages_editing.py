"""What the pages keep, and what they say, as lists are read and put away."""

import html
import re
from urllib.parse import parse_qsl

import pytest
from api_site import running
from helpers import hyper
from replies import DECK, figure, mistakes, some

import deckodds
from deckodds.model.games import GAMES
from deckodds.web.forms.deck_links import unpack
from deckodds.web.pages.views import PAGES
from deckodds.web.server.errors import Busy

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


def fields(reply):
    """Those of its link."""
    link = html.unescape(re.search(r'data-link="(.*?)"', reply.text)[1])
    return dict(parse_qsl(link.partition("?")[2]))


def remarks(reply):
    return html.unescape(" ".join(re.findall(r'name="remark" value="(.*?)"', reply.text)))


ABC = {"v": "1", "rows": "3"} | {f"name{n}": name for n, name in enumerate("ABC", 1)}


@pytest.mark.parametrize(("key", "left"), [("7", "AC"), ("2", "ABC")])
def test_a_row_is_removed_by_its_key_and_only_once(site, key, left):
    kept = fields(send(site, **ABC, rows_keys="5 7 1", do=f"remove-rows:{key}"))
    assert "".join(kept[name] for name in kept if name.startswith("name")) == left
    assert "rows_keys" not in kept


def test_a_corrected_list_keeps_its_groups(site):
    row = ASH | {"name1": "#cantrip"}
    reply = send(site, **row, deck=DECK, list="3 opt\n4 Shock #burn\n53 Island")
    assert figure(reply) == f"{some(3, 60, 7):.1%}"
    assert "Kept from the list before: #cantrip (opt)." in remarks(reply)
    reply = send(site, **row, deck=fields(reply)["deck"], list="4 Opt #dig\n56 Island")
    assert "4,Opt,,dig;cantrip" in unpack(fields(reply)["deck"])
    assert "Gone with the list before: #burn." in remarks(reply)


def test_a_card_moved_to_another_heading_leaves_the_first(site):
    before = "Count,Name,Section\n4,Opt,Draw\n4,Ponder,Draw\n52,Island,Mana"
    deck = fields(send(site, **ASH, list=before))["deck"]
    after = before.replace("Opt,Draw", "Opt,Mana")
    reply = send(site, **ASH | {"name1": "#draw"}, deck=deck, list=after)
    assert figure(reply) == f"{some(4, 60, 7):.1%}"


@pytest.mark.parametrize(
    ("text", "size", "words"),
    [
        ("1 Boss\n5 Ash\n94 Island", 99, "Kept from the list before: the commander Boss."),
        ("5 Ash\n95 Island", 100, "Gone with the list before: the commander Boss."),
        ("Commander\n1 Rival\n\nDeck\n1 Boss\n5 Ash\n93 Island", 99, ""),
    ],
)
def test_a_corrected_list_keeps_its_commander(site, text, size, words):
    marked = send(site, **ASH, list="1 Boss\n4 Ash\n95 Island", do="commander", tick="Boss")
    reply = send(site, **fields(marked), was="commander", list=text)
    assert figure(reply) == f"{some(5, size, 7):.1%}"
    assert words in remarks(reply)
    assert ("list before" in remarks(reply)) == bool(words)


@pytest.mark.parametrize("path", ["/", "/combos", "/mana", "/tune"])
def test_each_game_opens_on_its_own_example(site, path):
    values = fields(site.get(path))
    for game in [name for name in GAMES if name != "poker"][::-1]:
        own = site.get(path, params={"game": game})
        assert (game, mistakes(own), own.status_code) == (game, {}, 200)
        change = values | {"game": game, "was": values.get("game", "")}
        values = dict(parse_qsl(site.post(path, data=change).headers["Location"].split("?")[1]))
        assert values == fields(own)


@pytest.mark.parametrize("path", ["/simulation", "/curve"])
def test_a_page_with_its_own_deck_has_one_for_commander(site, path):
    values = {"v": "1"} | PAGES[path[1:]].example(None)
    for was, game, deck in (("", "commander", "example:commander"), ("commander", "magic", None)):
        reply = site.post(path, data=values | {"was": was, "game": game})
        values = dict(parse_qsl(reply.headers["Location"].split("?")[1]))
        assert values.get("deck") == deck


@pytest.mark.parametrize("typed", [{}, {"name1": "Sol Ring", "copies1": "1"}, {"keep": "2-5 land"}])
def test_commanders_usual_keep_is_for_its_own_lands(site, typed):
    reply = send(site, **fields(site.get("/")) | typed, game="commander", was="magic")
    if "keep" not in typed:
        reply = send(site, **fields(reply), was="commander", do="usual-keep")
    kept = sum(hyper(n, 37, 99, 7) * sign for n, sign in ((3, 1), (6, -1)))
    assert f"{float(kept):.1%} of opening hands" in reply.text
    assert fields(reply)["name1"] == typed.get("name1", "Key card")


@pytest.mark.parametrize(("was", "lands"), [("magic", "22"), ("commander", "24")])
def test_a_typed_number_of_lands_stays(site, was, lands):
    typed = fields(site.get("/")) | {"copies2": lands}
    assert fields(send(site, **typed, game="commander", was=was))["copies2"] == lands


def test_a_busy_server_offers_the_same_button_again(site, monkeypatch):
    async def busy(*_, **__):
        raise Busy("The server is busy.")

    monkeypatch.setattr("deckodds.web.pages.routes.ask", busy)
    page = send(site, **ASH, deck=DECK, do="group", tick="Opt", tag="dig").text
    assert '<button id="again" name="do" value="group">' in page
    assert 'name="tick" value="Opt"' in page
    assert 'name="tag" value="dig"' in page


@pytest.mark.parametrize("address", ["/?csv=none", "/deck.txt?deck=cut"])
def test_a_download_that_fails_leads_back_to_the_calculator(site, address):
    reply = site.get(address, headers={"Accept": "text/html"})
    assert (reply.is_client_error, '<a href="/">' in reply.text) == (True, True)
