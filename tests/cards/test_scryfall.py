"""The client, against a real HTTP server on loopback."""

import os
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from helpers import hyper, refusal, says
from made_up_cards import card

import deckodds
from deckodds.cards.data.progress import PROGRESS
from deckodds.cards.data.store import Store
from deckodds.questions.cards import show_card
from deckodds.questions.cards import sync_cards as sync

DOWNLOAD = ["/bulk-data", "/files/oracle_cards"]
HOUR = 3600
DECK = "20 Forest\n4 Warden’s Rest\n4 Ebb // Flow\n32 Moss Tender"
LANDS = hyper(2, 24, 60, 7)


def no_data(deck=DECK):
    return str(refusal(deckodds.chance, "2 land", deck=deck, kind=deckodds.CardDataError))


@pytest.fixture
def later(monkeypatch):
    """Puts the clock forward."""

    def later(seconds):
        before = time.time
        monkeypatch.setattr(time, "time", lambda: before() + seconds)

    return later


def test_every_card_is_downloaded_once_when_first_needed(scryfall, monkeypatch, capsys):
    assert deckodds.probability("2 land", deck=DECK) == LANDS
    assert "Downloading" in capsys.readouterr().err
    assert deckodds.probability("creature", deck="4 Tin Bear\n56 Gust") == hyper(1, 4, 60, 7)
    assert scryfall.requests == DOWNLOAD
    monkeypatch.setenv("DECKODDS_OFFLINE", "1")
    assert [show_card(face).name for face in ("ebb", "flow")] == ["Ebb // Flow"] * 2


@pytest.mark.parametrize(
    "ask",
    [
        lambda: deckodds.deck("Dear diary\nZzyzx is my password\nDo not tell"),
        lambda: deckodds.deck(f"{DECK}\n1 ask Zzyzx for these"),
        lambda: deckodds.chance("land", copies="9 Forest, 4 Zzyzx plan"),
        lambda: refusal(show_card, "Zzyzx", kind=deckodds.CardDataError),
    ],
    ids=["a wrong file", "a note", "a label", "cards show"],
)
def test_nothing_typed_is_sent_or_written_down(scryfall, ask):
    ask()
    assert scryfall.requests == DOWNLOAD
    assert b"zzyzx" not in Store().path.read_bytes().lower()


def test_names_tags_typos_examples_and_other_games_send_nothing(scryfall):
    deckodds.chance("Moss Tender and x", deck=DECK, group=["x=Ebb"])
    deckodds.chance("3 type:land and produces:G", deck="example:commander")
    deckodds.deck(DECK, game="lorcana")
    refusal(deckodds.chance, "Moss Tendr", deck=DECK)
    assert scryfall.requests == []


def test_offline_sends_nothing(scryfall, monkeypatch):
    monkeypatch.setenv("DECKODDS_OFFLINE", "1")
    assert says([no_data()], "Moss Tender", "DECKODDS_OFFLINE", "cards import", "--allow-unknown")
    assert "DECKODDS_OFFLINE" in str(refusal(sync, kind=deckodds.CardDataError))
    assert scryfall.requests == []


def test_two_processes_share_one_download(scryfall):
    code = "import deckodds, sys; print(deckodds.chance('2 land', deck=sys.argv[1]).exact)"
    children = [
        subprocess.Popen([sys.executable, "-c", code, DECK], stdout=subprocess.PIPE, text=True)
        for _ in range(2)
    ]
    assert [child.communicate()[0] for child in children] == [f"{LANDS}\n"] * 2
    assert scryfall.requests == DOWNLOAD


def test_the_command_announces_the_download_apart_from_its_json(scryfall):
    command = [sys.executable, "-m", "deckodds", "cards", "show", "Gust", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("{")
    assert done.stderr.count("Downloading") == 1


def test_a_missing_card_refreshes_data_that_is_over_a_day_old_once(scryfall, later):
    sync()
    scryfall.date, scryfall.cards = "2026-10-01", [card("New Moon", "Land")]
    later(23 * HOUR)
    assert "none for New Moon" in no_data("60 New Moon")
    later(2 * HOUR)
    assert deckodds.probability("2 land", deck=DECK) == LANDS
    assert scryfall.requests == DOWNLOAD
    assert deckodds.probability("2 land", deck="60 New Moon") == 1
    assert 'did you mean "New Moon"' in no_data("60 New Mon")
    assert scryfall.requests == DOWNLOAD * 2


def test_a_file_that_has_not_changed_counts_as_a_refresh(scryfall, later):
    sync()
    later(25 * HOUR)
    for _ in range(2):
        assert 'did you mean "Moss Tender"' in no_data("60 Moss Tendr")
    assert scryfall.requests == [*DOWNLOAD, "/bulk-data"]


def test_an_import_is_fresh_for_a_day(scryfall, stored_cards):
    no_data("60 New Moon")
    assert scryfall.requests == []


def test_a_failed_refresh_is_not_repeated_for_an_hour(scryfall, later):
    sync()
    later(25 * HOUR)
    scryfall.faults = ["html"]
    for _ in range(2):
        answer = deckodds.chance("creature", copies="4 Tin Bear, 4 My plan")
        assert answer.exact == hyper(1, 4, 60, 7)
        assert says(answer.warnings, "My plan", "made no sense")
    assert len(scryfall.requests) == 3
    later(HOUR)
    no_data("60 New Moon")
    assert len(scryfall.requests) == 4


def test_a_store_of_version_1_is_used_until_it_misses_a_card(scryfall):
    Store().path.parent.mkdir()
    with closing(sqlite3.connect(Store().path)) as db:
        db.executescript((Path(__file__).parents[1] / "stored/cards-1.sql").read_text("utf-8"))
    scryfall.cards.append(card("New Moon", "Land"))
    assert deckodds.probability("2 land", deck=DECK) == LANDS
    assert scryfall.requests == []
    assert deckodds.probability("2 land", deck="60 New Moon") == 1


def test_a_server_error_is_tried_again(scryfall):
    scryfall.faults = [500, 503]
    assert deckodds.probability("2 land", deck=DECK) == LANDS


@pytest.mark.parametrize(
    ("faults", "words"),
    [
        ([500] * 3, "error 500"),
        ([404], "error 404"),
        (["html"], "made no sense"),
        (["cut"], "connection"),
        (["stall"], "in time"),
        (["drip"], "in time"),
    ],
)
def test_a_failing_service_is_named_and_not_remembered(scryfall, monkeypatch, faults, words):
    with monkeypatch.context() as hurried:
        hurried.setattr("deckodds.cards.data.download.TIMEOUT_SECONDS", 1 if "time" in words else 5)
        scryfall.faults = list(faults)
        assert says([no_data()], words, "Moss Tender")
    assert len(scryfall.requests) == len(faults)
    assert deckodds.probability("2 land", deck=DECK) == LANDS


@pytest.mark.parametrize("faults", [[400], [403], [None, 403]])
def test_a_refusal_may_be_a_block_so_waiting_is_not_advised(scryfall, faults):
    scryfall.faults = faults * 2
    for message in (no_data(), str(refusal(sync, kind=deckodds.CardDataError))):
        assert says([message], f"error {faults[-1]}", "blocked", "cards import")
        assert "later" not in message
        assert "again" not in message


def test_after_a_429_nothing_is_sent_for_a_minute(scryfall, later):
    scryfall.faults = [429]
    assert "60 seconds" in no_data()
    assert "pause" in no_data()
    assert "pause" in str(refusal(sync, kind=deckodds.CardDataError))
    assert len(scryfall.requests) == 1
    later(61)
    assert deckodds.probability("2 land", deck=DECK) == LANDS


def test_no_network(scryfall, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DECKODDS_SCRYFALL_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert says([no_data()], "connection to Scryfall failed", "cards import")
        assert says(deckodds.deck(DECK).warnings, "no card data", "Moss Tender")
        assert says(deckodds.chance("land", copies="9 Forest, 4 Gust").warnings, "blanks", "failed")


def test_a_home_that_cannot_be_written_is_named_before_any_request(scryfall, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("DECKODDS_HOME", os.fspath(tmp_path / "file" / "home"))
    assert "DECKODDS_HOME" in no_data()
    assert scryfall.requests == []


def test_sync_downloads_only_what_is_new(scryfall):
    seen = []
    token = PROGRESS.set(lambda _game, done, size: seen.append((done, size)))
    assert sync().cards == 17
    PROGRESS.reset(token)
    assert seen[-1] == (len(scryfall.bulk()),) * 2
    assert "current" in sync().headline
    assert scryfall.requests == ["/bulk-data", "/files/oracle_cards", "/bulk-data"]
    scryfall.date, scryfall.cards = "2026-10-01", [card("Gust", "Instant", 7)]
    assert sync().cards == 1
    assert show_card("gust").mana_value == 7


@pytest.mark.parametrize("fault", ["cut", "cut unannounced", "html", 500, 429])
def test_a_bad_download_leaves_the_old_data_whole(scryfall, fault):
    sync()
    scryfall.date, scryfall.cards = "2026-10-01", [card("Gust", "Instant", 7)]
    scryfall.cards += [card(f"Plot No{n}", "Land") for n in range(5000)]
    scryfall.faults = [None, fault]
    assert "unchanged" in str(refusal(sync, kind=deckodds.CardDataError))
    assert show_card("Gust").mana_value == 1
    assert fault == 429 or sync().cards == 5001
    assert not Store().download_path.exists()
