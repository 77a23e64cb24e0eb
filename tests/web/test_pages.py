"""The pages over plain HTTP: links, mistakes, downloads and the command shown."""

import base64
import csv
import io
import json
import re
import shlex
import zlib
from math import comb
from urllib.parse import unquote

import pytest
from api_site import running
from replies import DECK, figure, mistakes, none_of, run_commands, some, texts
from typer.testing import CliRunner

from deckodds.cli.app import app
from deckodds.web.forms.deck_links import pack, unpack

ROW = "/?v=1&rows=1&name1=A&copies1=4"


BOTH = 1 - 2 * none_of(4, 60, 10) + none_of(8, 60, 10)

# People have shared links like these. Add to them, and never change one.
LINKS = {
    ROW: some(4, 60, 7),
    f"{ROW}&turn=3&seat=draw&game=limited&extra_draws=1&looks=2": some(4, 40, 13),
    f"{ROW}&size=50&hand_size=6&players=3&by1=2&most1=0": none_of(4, 50, 8),
    f"{ROW}&game=pokemon&basic1=1&basics=6": some(4, 60, 7) / some(10, 60, 7),
    f"{ROW}&query=no+A+by+turn+2": none_of(4, 60, 8),
    f"{ROW}&keep=A&max_mulligans=1&free=yes": 1 - none_of(4, 60, 7) ** 2,
    "/?v=1&turn=4&rows=2&name1=A&copies1=4&least1=1&name2=B&copies2=4": BOTH,
    "/?v=1&rows=2&join=any&name1=A&copies1=4&name2=B&copies2=3": some(7, 60, 7),
    "/?v=1&game=poker&rows=1&name1=%23ace": some(4, 52, 5),
    f"/?v=1&rows=1&name1=%23cantrip&deck={DECK}&game=magic": some(8, 60, 7),
    f"/?v=1&rows=1&name1=Opt,+Ulamog,+the+Ceaseless+Hunger&deck={DECK}": some(6, 60, 7),
    "/?v=1&rows=1&name1=Karn+Liberated&deck=example:tron": some(4, 60, 7),
    "/combos?v=1&turn=4&rows=2&combos=1&copies1=4&copies2=4&need1_1=1&need1_2=1": BOTH,
    "/outs?v=1&outs=9&drawn=2&seen=5": some(9, 47, 2),
    "/outs?v=1&outs=4&drawn=2&size=38&jokers=2&replace=1": 1 - 0.9**2,
    f"/outs?v=1&cards=Opt&drawn=3&deck={DECK}": some(4, 60, 3),
    "/mana?v=1&lands=4&size=12&target=80": comb(8, 6) / comb(12, 10),
}


@pytest.fixture(scope="module")
def site():
    with running() as client:
        yield client


@pytest.mark.parametrize("link", LINKS)
def test_a_shared_link_opens_and_its_command_agrees(site, link, tmp_path):
    reply = site.get(link)
    assert figure(reply) == f"{LINKS[link]:.1%}"
    assert run_commands(site, reply, tmp_path)[0].startswith(figure(reply))


def test_a_simulations_link_opens_and_its_command_agrees(site):
    reply = site.get(
        "/simulation?v=1&rows=2&verb1=have&name1=Opt&by1=2&verb2=mana&least2=2&by2=3&join=all"
        f"&keep_from=2&keep_to=7&destroy_land_on=2&discard_on=1&games=300&seed=7&deck={DECK}"
    )
    [command] = texts(r'class="command">(.*?)<', reply)
    assert command.startswith('deckodds simulate "Opt by turn 2 and 2 mana by turn 3" --deck')
    words = [word.replace("deck.txt", "-") for word in shlex.split(command)[1:]]
    answer = json.loads(CliRunner().invoke(app, [*words, "--json"], input=unpack(DECK)).output)
    assert (answer["games"], answer["seed"]) == (300, 7)
    assert figure(reply) == f"{answer['probability']:.1%}"


def test_a_card_that_fits_two_pieces_is_only_one_of_them(site):
    pieces = "rows=2&name1=%23cantrip&name2=Opt&need1_1=1&need1_2=1"
    lone_opt = 4 * comb(52, 6) / comb(60, 7)
    assert (
        figure(site.get(f"/combos?v=1&{pieces}&deck={DECK}")) == f"{some(4, 60, 7) - lone_opt:.1%}"
    )


@pytest.mark.parametrize(
    "names", [("A", "B", "A and B"), ("No", "2", "by turn 3"), ("#x", "x", "(")]
)
def test_a_name_is_never_read_as_a_query(site, names):
    values = {"v": 1, "rows": 3, "join": "any"}
    for row, name in enumerate(names, start=1):
        values |= {f"name{row}": name, f"copies{row}": row}
    assert figure(site.get("/", params=values)) == f"{some(6, 60, 7):.1%}"


@pytest.mark.parametrize(
    ("link", "name", "words"),
    [
        (f"{ROW}&turn=1.5", "turn", "whole number"),
        (f"{ROW}&least1=3&most1=2", "most1", "cannot be less"),
        (f"{ROW}&size=3", "size", "set “Cards in deck” to 4"),
        (f"{ROW}&target=120", "target", "“Target chance” is 120"),
        (f"{ROW}&compare=-5+A", "compare", "“Compare with” takes out 5"),
        (f"{ROW}&game=yugioh&mulligans=1", "mulligans", "no mulligan"),
        (f"{ROW}&game=chess", "game", "not one of the choices"),
        (f"{ROW}&game=pokemon&basic1=1", "basics", "all your Basics"),
        (f"{ROW}&query=cast+A", "query", "the Simulation page"),
        (f"{ROW}&name2=B&copies2=4", "rows", "no such row"),
        (f"{ROW}&rows=2&name2=a&copies2=3", "copies2", "4 copies above"),
        (f"/?v=1&name1=Pondr&deck={DECK}", "name1", 'Did you mean "Ponder"'),
        (f"/?v=1&name1=[&deck={DECK}", "name1", "This ends too early"),
        (f"/?v=1&name1=Opt+and+Ponder&deck={DECK}", "name1", "its own row"),
        (f"/?v=1&name1=Opt&deck={DECK[:40]}", "deck", "cut short"),
        ("/?v=1&name1=Opt&deck=example:../tron", "deck", "damaged"),
        ("/combos?v=1&copies1=4", "need1_1", "how many of each piece"),
        ("/outs?v=1&outs=60&drawn=1", "outs", "only 52"),
        (f"/outs?game=poker&deck={DECK}", "game", "Put your list away"),
        ("/mana?v=1&lands=61", "lands", "only 60"),
        ("/simulation?v=1&verb1=cast&name1=Forest", "by1", "Type the turn"),
    ],
)
def test_a_mistake_is_beside_its_field_in_the_pages_words(site, link, name, words):
    reply = site.get(link)
    assert (reply.status_code, figure(reply)) == (422, "")
    assert words in mistakes(reply)[name]
    assert not re.search("--[a-z]|`", mistakes(reply)[name])


def test_a_link_from_a_later_release_is_not_guessed_at(site):
    reply = site.get("/outs?v=2&outs=9&drawn=2")
    assert not figure(reply)
    assert "newer deckodds" in reply.text


def test_unpacking_is_capped(site):
    bomb = base64.urlsafe_b64encode(zlib.compress(b"1 Opt\n" * 500_000)).decode()
    assert "too large" in mistakes(site.get("/", params={"deck": bomb}))["deck"]


def test_the_address_holds_only_names_counts_and_tags(site):
    decklist = "// Ada's list, 555-0100\n4 Opt (XLN) 65 #cantrip\n56 Island\n\nMaybeboard\n1 Secret"
    reply = site.post("/outs", data={"list": decklist, "outs": "1", "drawn": "1"})
    [packed] = texts(r'data-link=".*?deck=([\w-]+)', reply)
    assert unpack(unquote(packed)) == "Count,Name,Section,Tags\n4,Opt,,cantrip\n56,Island,,\n"
    assert "no part of the deck: Secret" in reply.text


@pytest.mark.parametrize(
    ("decklist", "words"),
    [("https://decks.example/1", "never visited"), ("x" * 1_000_001, "1 MB")],
    ids=["an address", "too long"],
)
def test_a_refused_list_is_kept_with_the_rest_of_the_form(site, decklist, words):
    reply = site.post("/outs", data={"list": decklist, "outs": "13", "drawn": "1"})
    assert words in mistakes(reply)["deck"]
    assert decklist in reply.text
    assert 'name="outs" value="13"' in reply.text


def test_a_form_is_answered_at_its_own_address(site):
    reply = site.post("/outs", data={"outs": "4", "drawn": "1", "seen": "", "other": "x"})
    assert (reply.status_code, reply.headers["Location"]) == (303, "/outs?v=1&outs=4&drawn=1")


def test_the_untouched_example_follows_the_game_to_poker(site):
    [link] = texts(r'data-link="(.*?)"', site.get("/"))
    values = dict(pair.split("=") for pair in link[2:].replace("+", " ").split("&"))
    reply = site.post("/", data=values | {"game": "poker"}, follow_redirects=True)
    assert figure(reply) == f"{some(4, 52, 5):.1%}"


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "-1", "@x", "a;=1+1"])
def test_a_download_holds_no_formula(site, name):
    deck = pack(f"Count,Name\n4,{name}\n56,Island\n")
    query = f'"{name}" or Island'
    reply = site.get("/", params={"v": 1, "deck": deck, "query": query, "csv": "conditions"})
    assert reply.headers["Content-Type"].startswith("text/csv")
    _, row, _ = csv.reader(io.StringIO(reply.content.decode("utf-8-sig")))
    assert float(row[1].rstrip("%")) == pytest.approx(100 * some(4, 60, 7))
    assert not any(cell.lstrip('" ')[0] in "=+-@" for cell in row[0].split(";"))


def test_the_command_keeps_a_name_from_the_shell(site):
    reply = site.get("/", params={"v": 1, "name1": "$(id)`id`!\\'", "copies1": 4})
    command = texts(r'class="command">(.*?)<', reply)[0]
    assert command.startswith("""deckodds chance '"$(id)`id`!\\'"'"'"' --copies '4 "$(id)""")


def test_the_default_page_weighs_under_100_kb_even_uncompressed(site):
    page = site.get("/")
    files = [site.get(address) for address in set(texts(r'"(/static/.*?)"', page))]
    assert {file.status_code for file in files} == {200}
    assert sum(len(each.content) for each in (page, *files)) < 100_000


def test_the_privacy_line_is_true_behind_a_proxy(site):
    assert "your own machine" in site.get("/").text
    assert "receives your question" in site.get("/", headers={"X-Forwarded-For": "192.0.2.1"}).text


def test_a_colour_is_offered_and_counts_fetch_lands(site):
    deck = pack("10 Forest\n4 Evolving Wilds\n46 Island\n")
    row = {"v": 1, "rows": 1, "name1": "source:green", "least1": 2, "deck": deck}
    reply = site.get("/", params=row)
    assert texts(r'<option value="(source:\w+)"', reply) == ["source:blue", "source:green"]
    assert figure(reply) == f"{some(14, 60, 7) - 14 * comb(46, 6) / comb(60, 7):.1%}"
    assert "at least 2 green sources" in reply.text
    mana = site.get("/mana", params={"v": 1, "deck": deck})
    counted = re.findall(r"make or fetch (\w+)<.*?>([0-9]+)<", mana.text, re.S)
    assert counted == [("blue", "50"), ("green", "14")]
