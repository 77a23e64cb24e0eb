"""Which lands `manabase` may bring in and take out. No game is played here."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from helpers import refusal, says
from made_up_cards import json_lines
from made_up_lands import LANDS

import deckodds
from deckodds.cards.data.store import VERSION, Store
from deckodds.model.notes import Notes
from deckodds.questions.cards import import_cards, sync_cards
from deckodds.questions.manabase.cuts import Cuts
from deckodds.questions.manabase.request import ManabaseRequest
from deckodds.questions.manabase.supply import Supply
from deckodds.questions.manabase.trial_deck import trial_deck_of

DECK = "12 Island\n12 Plains\n18 Sprite\n18 Squire"
COMMANDER = "Commander\n1 Ila, Tide Judge\n\nDeck\n20 Island\n19 Plains\n1 Fair Shore\n59 Sprite"
BASICS = {"Plains", "Island", "Swamp", "Mountain", "Forest"}


@pytest.fixture
def cards(tmp_path):
    (tmp_path / "lands.jsonl").write_bytes(json_lines(LANDS))
    import_cards(tmp_path / "lands.jsonl")


def stored(version):
    Store().path.parent.mkdir()
    with closing(sqlite3.connect(Store().path)) as db:
        db.executescript(
            (Path(__file__).parents[1] / f"stored/cards-{version}.sql").read_text("utf-8")
        )


def offered(deck=DECK, **options):
    """The most copies of each land that is not basic, and the notes."""
    request, notes = ManabaseRequest(deck=deck, **options), Notes()
    most = Supply(request, trial_deck_of(request, notes).situation, {"W", "U"}, notes).most
    return {name: copies for name, copies in most.items() if name not in BASICS}, notes


def cuts(deck, **options):
    request = ManabaseRequest(deck=deck, **options)
    trial = trial_deck_of(request, Notes())
    found = Cuts(request, trial.situation, trial.cards, {"W", "U"})
    return found.most, {land.name: land.reason for land in found.kept}


def test_a_new_land_is_legal_wherever_the_list_is(cards):
    lands, notes = offered()
    assert lands["Fair Shore"] == 4
    assert "Old Shore" not in lands
    assert says(notes.assumptions, "Standard, Pioneer, Modern, Legacy and Vintage", "--format")
    assert "Old Shore" in offered(DECK + "\nSideboard\n1 Old Squire")[0]
    assert "Old Shore" in offered(format="Legacy")[0]


def test_a_list_that_one_card_keeps_out_of_a_format_is_warned(cards):
    names = ["Sprite", "Twin Sprite", "Squire", "Twin Squire", "Imp", "Gate Warden", "Old Squire"]
    names += ["Fair Shore", "Dear Shore", "Slow Shore", "Salt Shore", "Old Gate"]
    _, notes = offered("\n".join(f"4 {name}" for name in names) + "\n12 Island")
    assert says(notes.warnings, "But for Old Squire", "--format standard")


def test_copies_count_the_sideboard_and_restrictions(cards):
    deck = DECK.replace("12 Island", "11 Island\n1 Fair Shore") + "\nSideboard\n2 Fair Shore"
    lands, _ = offered(deck, format="vintage")
    assert (lands["Fair Shore"], lands["Rare Shore"]) == (1, 1)
    assert offered(deck, pool="4 Fair Shore")[0] == {"Fair Shore": 1}


def test_a_commander_keeps_to_its_colours_and_single_copies(cards):
    lands, _ = offered(COMMANDER)
    assert set(lands.values()) == {1}
    assert "Old Shore" in lands
    assert not lands.keys() & {"Fair Shore", "Wide Shore", "Ash Field", "Rare Shore"}


def test_lands_that_the_games_would_flatter_are_left_out(cards):
    assert not offered()[0].keys() & {"Cursed Shore", "Brief Spring", "Dawn Call // Dawn Field"}
    assert "Watch Post" in offered()[0]
    assert offered(pool="2 Brief Spring\n2 Cursed Shore")[0] == {"Brief Spring": 2}


def test_limited_has_the_basics_and_the_pool_only(cards):
    deck = "9 Island\n8 Plains\n23 Sprite"
    assert offered(deck)[0] == {}
    assert offered(deck, pool="5 Old Shore")[0] == {"Old Shore": 5}


def test_a_guessed_format_does_not_bind_the_pool(cards):
    assert offered(pool="3 Old Shore")[0] == {"Old Shore": 3}
    lands, notes = offered(pool="3 Old Shore", format="modern")
    assert lands == {}
    assert says(notes.warnings, "not legal in Modern", "Old Shore")


def test_nothing_in_a_pool_is_dropped_in_silence(cards):
    reasons = {
        "Wide Shore": "commander's colours",
        "Swamp": "commander's colours",
        "Rare Shore": "not legal in Commander",
        "Fair Shore": "as often as it may be",
        "Squire": "no land",
        "Dawn Call": "a spell too",
        "Cursed Shore": "drawback",
        "Old Shore": "--max-price",
        "Nowhere": "no card data",
    }
    pool = "".join(f"1 {name}\n" for name in reasons) + "\nSideboard\n1 Lost Shore"
    lands, notes = offered(COMMANDER, pool=pool, max_price=50, allow_unknown=True)
    assert lands == {"Lost Shore": 1}
    for name, reason in (reasons | {"Lost Shore": "no price"}).items():
        assert says(notes.warnings, name, reason), name


def test_a_misspelt_pool_land_is_refused(cards):
    error = refusal(offered, pool="4 Fair Shoer", kind=deckodds.CardDataError)
    assert error.field == "pool"
    assert '"Fair Shore"' in error.message


def test_a_price_limit_leaves_out_the_dear_and_the_unpriced(cards):
    lands, notes = offered(max_price=2)
    assert {"Fair Shore", "Salt Shore"} <= lands.keys()
    assert not lands.keys() & {"Dear Shore", "Lost Shore"}
    assert says(notes.warnings, "1 land with no price")


def test_lands_whose_worth_the_games_miss_are_kept(cards):
    deck = "8 Island\n4 Swamp\n4 Watch Post\n2 Old Gate\n2 Slow Shore\n2 Dawn Call\n38 Gate Warden"
    most, kept = cuts(deck)
    assert most == {"Island": 7, "Swamp": 4, "Slow Shore": 2}
    assert kept.keys() == {"Island", "Watch Post", "Old Gate", "Dawn Call"}
    assert "sideboard" in cuts(deck + "\nSideboard\n2 Imp")[1]["Swamp"]
    most, kept = cuts(deck, may_cut=["Watch Post"], protect=["Slow Shore"])
    assert most == {"Island": 7, "Swamp": 4, "Watch Post": 4}
    assert cuts(deck, may_cut=["land"], protect=["Swamp"])[1] == {"Swamp": "--protect"}


def test_a_store_of_version_2_opens():
    stored(2)
    lands, _ = offered(format="vintage", max_price=2)
    assert (lands["Fair Shore"], lands["Rare Shore"]) == (4, 1)
    assert "Dear Shore" not in lands


def test_a_store_of_version_1_gives_the_basics_and_says_how_to_get_more():
    stored(1)
    before = Store().path.read_bytes()
    lands, notes = offered("24 Forest\n36 Tin Bear")
    assert lands == {}
    assert says(notes.warnings, "Only basic lands", "cards sync")
    assert offered("24 Forest\n36 Tin Bear", pool="2 Warden's Rest")[0] == {"Warden's Rest": 2}
    assert Store().path.read_bytes() == before


@pytest.mark.parametrize("upgrade", [sync_cards, lambda: offered("24 Island\n36 Tin Bear")])
def test_a_store_of_version_1_is_upgraded_whole_even_if_it_was_current(scryfall, upgrade):
    stored(1)
    names = Store().names()
    with closing(sqlite3.connect(Store().path)) as db, db:
        db.execute("REPLACE INTO state VALUES ('bulk_date', ?)", [scryfall.date])
        db.execute("REPLACE INTO state VALUES ('checked_at', strftime('%s', 'now') - 60)")
    scryfall.cards = LANDS
    upgrade()
    assert "Fair Shore" in offered()[0]
    assert len(scryfall.requests) == 2
    assert names.items() <= Store().names().items()
    Store().check()
    with closing(sqlite3.connect(Store().path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (VERSION,)
