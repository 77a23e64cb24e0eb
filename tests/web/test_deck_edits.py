"""The list on the pages: editing it, applying advice, copying it out, and its game's questions."""

import csv
import io
from urllib.parse import parse_qsl, urlsplit

import pytest
from account_site import hidden_fields
from api_site import running
from helpers import hyper
from made_up_cards import json_lines
from made_up_lands import LANDS, creature
from other_games import LISTS, deck_code, store, swu_list
from replies import (
    asked,
    commands_of,
    figure,
    hand_of,
    mistakes,
    none_of,
    panel,
    some,
    texts,
    words_of,
)

import deckodds
from deckodds.model.games import GAMES
from deckodds.questions.cards import import_cards
from deckodds.show.numbers import percent
from deckodds.web.forms.deck_links import pack, unpack
from deckodds.web.forms.decks import read_list
from deckodds.web.forms.form import address

LEGEND = "Legendary Creature — Bird"
LEADERS = [
    creature("Ada", "{W}", type_line=LEGEND, text="Partner (You can have two commanders.)"),
    creature("Bo", "{U}", type_line=LEGEND, text="Flying\nPartner"),
    creature("Cy", "{U}", type_line=LEGEND, text="Partner with Di (When this enters, look.)"),
    creature("Di", "{U}{U}{U}", type_line=LEGEND, text="Partner with Cy"),
    creature("Ed", "{U}", type_line=LEGEND, text="Choose a Background (As a second commander.)"),
    creature("Sage", "{U}", type_line="Legendary Enchantment — Background"),
]
BLUE = (
    "6 Island #mana\n18 Plains #mana\n18 Sprite #blue\n18 Twin Sprite\n\nSideboard\n2 Twin Sprite"
)
SPRITE = {"v": "1", "name1": "Sprite", "deck": pack(BLUE)}


@pytest.fixture(scope="module")
def site():
    with running() as client:
        yield client


@pytest.fixture(autouse=True)
def _cards(tmp_path):
    (tmp_path / "cards.jsonl").write_bytes(json_lines(LANDS + LEADERS))
    import_cards(tmp_path / "cards.jsonl")


def link_of(reply):
    return urlsplit(texts(r'data-link="(.*?)"', reply)[0])


def press(site, reply, action, headers=None, **more):
    """As the form sends it, with the versions that Undo holds."""
    fields = dict(parse_qsl(link_of(reply).query)) | {"was": hidden_fields(reply)["was"]}
    fields |= {"undo": texts(r'name="undo" value="(.*?)"', reply), "do": action} | more
    return site.post(link_of(reply).path, data=fields, headers=headers, follow_redirects=True)


def deck_in(reply):
    values = dict(parse_qsl(link_of(reply).query))
    return deckodds.deck(unpack(values["deck"]), game=values.get("game"))


def cards_in(reply):
    return {card.name: (card.copies, *card.tags) for card in deck_in(reply).cards}


def apply(site, reply):
    return press(site, reply, texts(r'value="(apply:.*?)"', reply)[0])


def test_counts_change_groups_stay_and_undo_goes_back_step_by_step(site):
    reply, seen = site.get(address("/", SPRITE)), []
    for action, typed, chance in (
        ("more:cards:Sprite", {}, some(19, 61, 7)),
        ("fewer:cards:Plains", {}, some(19, 60, 7)),
        ("remove-card:cards:Twin Sprite", {}, some(19, 42, 7)),
        ("add-card", {"newcomer": "fair shore", "newcomer_copies": "3"}, some(19, 45, 7)),
        ("add-card", {"newcomer": "sprite"}, some(20, 46, 7)),
        ("fewer:sideboard:Twin Sprite", {}, some(20, 46, 7)),
    ):
        seen.append(link_of(reply).query.replace("&game=magic", ""))
        reply = press(site, reply, action, **typed)
        assert figure(reply) == percent(chance)
    lands = {"Island": (6, "mana"), "Plains": (17, "mana"), "Fair Shore": (3, "mana")}
    assert (cards_in(reply), deck_in(reply).sideboard_size) == (lands | {"Sprite": (20, "blue")}, 1)
    for earlier in reversed(seen):
        reply = press(site, reply, "undo")
        assert link_of(reply).query.replace("&game=magic", "") == earlier
    assert 'id="do-undo"' not in reply.text


def test_a_card_that_cannot_be_added_stays_in_its_field(site, monkeypatch):
    monkeypatch.setattr("deckodds.cards.data.lookup._WHOLE_CATALOGUE", 0)
    start = site.get(address("/", SPRITE))
    reply = press(site, start, "add-card", newcomer="Squyre")
    assert 'Did you mean "Squire"?' in mistakes(reply)["newcomer"]
    assert ('value="Squyre"' in reply.text, cards_in(reply)) == (True, cards_in(start))
    reply = press(site, start, "add-card", newcomer="Imp", newcomer_copies="many")
    assert "whole number" in mistakes(reply)["newcomer"]
    assert "allows 4 copies of Imp" in words_of(
        press(site, start, "add-card", newcomer="Imp", newcomer_copies="5")
    )


def test_the_script_gets_a_changed_list_before_any_games(site, monkeypatch):
    start = site.get(address("/", SPRITE))
    monkeypatch.setattr(deckodds, "report", None)
    fields = {"v": "1", "deck": SPRITE["deck"], "do": "more:cards:Island"}
    reply = site.post("/report", data=fields, headers={"Deckodds-Live": "1"})
    assert "data-unanswered" in reply.text
    assert cards_in(reply) == cards_in(start) | {"Island": (7, "mana")}


def test_names_are_completed_and_cards_show_their_text(site):
    assert site.get("/card-names?text=spri").json() == ["Sprite", "Twin Sprite", "Brief Spring"]
    reply = site.get(address("/", SPRITE | {"deck": pack("1 Slow Shore\n59 Sprite")}))
    land, spell = texts(r'class="printed">(.*?)</div>', reply)
    assert "This land enters tapped." in land
    assert all(part in spell for part in ("{U}", "Creature — Bear · 2/2"))


@pytest.mark.parametrize(
    ("present", "ticked", "after"),
    [
        ("Ada", ["Bo"], ["Ada", "Bo"]),
        ("Cy", ["Di"], ["Cy", "Di"]),
        ("Ed", ["Sage"], ["Ed", "Sage"]),
        ("Ada", ["Cy"], ["Cy"]),
        ("Ed", ["Ada", "Bo"], ["Ada", "Bo"]),
        ("Ada", ["Island"], "Island cannot be a commander"),
        ("Ada", ["Sage"], "Sage cannot be a commander"),
        ("Ada", ["Bo", "Ed"], "are not partners"),
    ],
)
def test_make_commander(site, present, ticked, after):
    others = "".join(f"1 {card['name']}\n" for card in LEADERS if card["name"] != present)
    deck = pack(f"Commander\n1 {present}\n\nDeck\n{others}94 Island")
    start = site.get(address("/", {"v": "1", "name1": "Island", "deck": deck, "game": "commander"}))
    reply = press(site, start, "commander", tick=ticked)
    if isinstance(after, str):
        assert after in mistakes(reply)["tag"]
        after = [present]
    assert (deck_in(reply).commanders, deck_in(reply).deck_size) == (after, 100 - len(after))


def test_a_commander_list_opens_on_casting_its_commander_on_time(site):
    deck = pack("Commander\n1 Di\n\nDeck\n40 Island\n59 Sprite")
    reply = site.get(address("/simulation", {"deck": deck, "game": "commander", "games": "50"}))
    assert commands_of(reply)[0][1] == "cast Di by turn 3"


def test_applied_counts_show_their_exact_before_and_after(site):
    advice = site.get(address("/tune", SPRITE | {"name1": "Island", "from1": "6", "to1": "8"}))
    reply = apply(site, advice)
    assert figure(reply) == f"{some(6, 60, 7):.1%} → {some(8, 62, 7):.1%}"
    assert "The deck has 62 cards" in words_of(reply)
    assert figure(press(site, reply, "undo")) == figure(advice)


@pytest.mark.parametrize(
    ("path", "values"),
    [
        ("/manabase", {"turns": "4", "swaps": "2"}),
        ("/manabase", {"aim": "goal", "goal": "cast Sprite by turn 1", "pool": "2 Fair Shore"}),
        ("/curve", {}),
    ],
)
def test_applied_lands_show_their_gain(site, path, values):
    advice = site.get(address(path, {"v": "1", "deck": pack(BLUE), "games": "400"} | values))
    reply = apply(site, advice)
    before, after = (float(each.strip("% ")) for each in figure(reply).split("→"))
    assert after > before
    assert (deck_in(reply).deck_size, cards_in(reply).get("Plains", [0])[0] < 18) == (60, True)
    assert "→" not in figure(press(site, reply, "forget"))


def test_a_report_leads_on_and_shows_an_edit_beside_the_list_before(site):
    values = {"v": "1", "deck": pack(BLUE), "games": "400", "turns": "4"}
    start = site.get(address("/report", values))
    links = texts(r'<a href="(/.*?)"', panel(start, "findings"))
    assert "/manabase" in [urlsplit(link).path for link in links]
    assert all(dict(parse_qsl(urlsplit(link).query))["deck"] == values["deck"] for link in links)
    reply = press(site, start, "add-card", newcomer="Island", newcomer_copies="6")
    reply = press(site, reply, "remove-card:cards:Plains")
    now = "12 Island #mana\n18 Sprite #blue\n18 Twin Sprite\n\nSideboard\n2 Twin Sprite"
    answer = deckodds.report(deck=now, against=BLUE, games=400, turns=4, seed=1)
    old, new = answer.compare.tempo.mean, answer.tempo.mean
    assert f"from about {old:.1f} to {new:.1f}: {new - old:+.2f}" in words_of(reply)


def names_in(text, game):
    read = deckodds.deck(text, game=game)
    return {card.name: card.copies for card in read.cards}


@pytest.mark.parametrize(
    ("game", "start"),
    [
        ("magic", "Deck\n6 Island\n"),
        ("yugioh", "#main\n11110001\n"),
        ("pokemon", "Pokémon: 14\n4 Eft NEW 1\n"),
        ("lorcana", "22 Hen - Boat Cook\n"),
        ("onepiece", "1xOP01-001\n4xOP01-016\n"),
        ("starwars", '{\n "leader": {\n  "id": "AAA_001"'),
    ],
)
def test_a_list_is_copied_out_and_edited_as_text_with_nothing_lost(site, tmp_path, game, start):
    store(tmp_path)
    text = (LISTS | {"magic": BLUE})[game]
    values = {"deck": read_list(text, GAMES[game], "")[0], "game": game}
    exported = site.get(address("/deck-export", values)).text
    assert exported.startswith(start)
    assert names_in(exported, None if game != "lorcana" else game) == names_in(text, game)
    first = site.get(address("/", values))
    [box] = texts(r'<textarea id="list".*?>(.*?)<', press(site, first, "edit-text"))
    again = press(site, first, "load", list=box)
    assert figure(again) == figure(first)
    assert all({*card} <= {*cards_in(again)[name]} for name, card in cards_in(first).items())
    [now] = texts(r'id="exported".*?>(.*?)<', again)
    assert now == exported


def test_hearthstone_is_copied_out_as_a_deck_code(site, tmp_path, monkeypatch):
    cards = [
        {"dbfId": 40_000, "name": "Old Mage", "cardClass": "MAGE"},
        {"dbfId": 500, "name": "Yeti"},
    ]
    more = {"cost": 4, "type": "MINION", "collectible": True}
    monkeypatch.setattr("other_games.FILES", {"hearthstone": [card | more for card in cards]})
    store(tmp_path)
    code = deck_code({40_000: 2, 500: 28})
    values = {"deck": read_list(code, GAMES["magic"], "")[0], "game": "hearthstone"}
    exported = site.get(address("/deck-export", values)).text.strip()
    # The same bytes but for the format, which is Wild, and the mark that no sideboard follows.
    assert exported.rstrip("A=") == code.replace("AAEC", "AAEB", 1).rstrip("A=")


@pytest.mark.parametrize(
    ("fields", "chance", "words"),
    [
        ("game=pokemon&name1=A&copies1=2&least1=2&prized1=1", hyper(2, 2, 60, 6), "in the prizes"),
        ("game=poker&name1=Flush", 4 * hyper(5, 13, 52, 5), "a flush"),
        ("game=poker&name1=pair&most1=0", 1287 * 4**5 / 2598960, "no pair"),
        (f"name1=Island+or+Plains&deck={pack(BLUE)}", 1 - none_of(24, 60, 7), "(Island or Plains)"),
        (f"name1=mv%3D2&least1=2&deck={pack(BLUE)}", hyper(2, 18, 60, 7), "2 cards costing 2"),
    ],
)
def test_a_row_asks_its_games_own_question(site, fields, chance, words):
    reply = site.get(f"/?v=1&{fields}")
    assert float(figure(reply)[:-1]) == pytest.approx(100 * float(chance), rel=0.02)
    assert words in asked(reply)


@pytest.mark.parametrize("game", GAMES)
def test_the_game_follows_to_each_of_its_pages_and_usual_questions(site, game):
    reply = site.get(f"/?game={game}")
    menu = texts(r'href="(.*?)"', texts(r"<nav.*?</nav>", reply)[0])
    paths = {urlsplit(link).path for link in menu}
    assert ("/manabase" in paths) == ("/mana" in paths) == GAMES[game].is_magic
    assert ("/mulligan" in paths) == (game not in ("yugioh", "pokemon", "poker"))
    assert ('name="players"' in reply.text) == GAMES[game].is_magic
    usual = texts(r'href="(.*?)"', texts(r'id="usual".*?</section>', reply)[0])
    plays = ("/simulation", "/curve") * GAMES[game].is_magic
    for link in [*usual, *(link for link in menu if not link.startswith(plays))]:
        page = site.get(link)
        assert (page.status_code, hidden_fields(page)["was"]) == (200, game), link


def test_a_base_that_deals_five_cards_has_a_hand_of_five(site, tmp_path):
    store(tmp_path, "starwars")
    text = swu_list("AAA_21", {"AAA_95": 3, "AAA_100": 47})
    values = {"deck": read_list(text, GAMES["starwars"], "")[0], "game": "starwars"}
    reply = site.get(address("/mulligan", values | {"mode": "hand"}))
    assert texts(r'name="card_(.)"', reply) == list("12345")


def test_practice_deals_a_quest_in_every_hand(site, tmp_path):
    store(tmp_path, "hearthstone")
    values = {"deck": read_list(LISTS["hearthstone"], GAMES["magic"], "")[0], "game": "hearthstone"}
    values |= {"v": "1", "mode": "practice", "aim": "goal", "name1": "Old Mage"}
    for deal in "123":
        assert "Open the Door" in hand_of(site.get(address("/mulligan", values | {"deal": deal})))


def test_no_csv_has_two_columns_of_one_name(site):
    titles = next(csv.reader(io.StringIO(site.get("/?csv=by-turn").text)))
    assert titles[2::2] == ["Cards seen (On the play)", "Cards seen (On the draw)"]


def test_how_it_works_opens_forms_that_can_be_changed(site):
    links = texts(r'href="(/[a-z]*\?v=1.*?)"><b>(.*?)<', site.get("/how-it-works"))
    assert len(links) > 8
    for link, chance in links:
        reply = site.get(link)
        assert (figure(reply), "readonly" in reply.text) == (chance, False), link


def test_a_number_that_is_none_is_refused_in_plain_words(site):
    assert mistakes(site.get("/?target=most"))["target"].endswith('must be a number, not "most".')


def test_a_destroyed_land_has_a_hint_beside_a_goal_to_have(site):
    values = SPRITE | {"name1": "Island", "by1": "3", "destroy_land_on": "2", "games": "50"}
    for verb, has_hint in (("have", True), ("play", False)):
        reply = site.get(address("/simulation", values | {"verb1": verb}))
        assert ("no land can be destroyed" in words_of(reply)) == has_hint
