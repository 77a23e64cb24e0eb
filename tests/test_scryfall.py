"""The client, against a real HTTP server on loopback."""

import os
import socket
import subprocess
import sys
import time

import pytest
from helpers import hyper, refusal, says
from made_up_cards import card

import deckodds
from deckodds.questions.cards import show_card, sync_cards

DECK = "20 Forest\n4 Warden’s Rest\n4 Ebb // Flow\n32 Moss Tender"
LANDS = hyper(2, 24, 60, 7)


def no_data(deck=DECK):
    return str(refusal(deckodds.chance, "2 land", deck=deck, kind=deckodds.CardDataError))


def sync():
    return sync_cards(lambda done, size: None)


def many_lands(server, number, start=0):
    names = [f"Plot No{n}" for n in range(start, start + number)]
    server.cards += [card(name, "Land") for name in names]
    return "\n".join(f"1 {name}" for name in names)


def test_only_the_decks_cards_are_fetched_and_only_once(scryfall, monkeypatch):
    deck = f"My secret brew\n\n{DECK} #private\n\nSideboard\n2 Gust"
    assert deckodds.probability("2 land", deck=deck) == LANDS
    assert deckodds.probability("type:creature", deck=deck) == hyper(1, 32, 60, 7)
    assert scryfall.asked == [["Warden's Rest", "Ebb", "Moss Tender"]]
    monkeypatch.setenv("DECKODDS_OFFLINE", "1")
    assert deckodds.probability("2 land", deck=deck) == LANDS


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


def test_batches_of_75_keep_the_pace(scryfall, monkeypatch):
    monkeypatch.setattr("deckodds.cards.pace.GAP_SECONDS", 0.75)
    scryfall.least_gap = 0.5
    assert deckodds.chance("7 land", deck=many_lands(scryfall, 160)).exact == 1
    assert list(map(len, scryfall.asked)) == [75, 75, 10]


def test_two_processes_share_the_pace_and_the_store(scryfall, monkeypatch):
    scryfall.least_gap = 0.3
    decks = [many_lands(scryfall, 80, start) for start in (0, 100)]
    code = "import deckodds, sys; print(deckodds.chance('7 land', deck=sys.argv[1]).exact)"
    children = [
        subprocess.Popen([sys.executable, "-c", code, deck], stdout=subprocess.PIPE, text=True)
        for deck in decks
    ]
    assert [child.communicate()[0] for child in children] == ["1\n", "1\n"]
    monkeypatch.setenv("DECKODDS_OFFLINE", "1")
    assert deckodds.chance("7 land", deck="\n".join(decks)).exact == 1


def test_a_fetched_face_does_not_stand_in_for_the_card_of_that_name(scryfall):
    deckodds.chance("creature", deck="60 Sky Scholar")
    assert deckodds.probability("instant", deck="60 Gust") == 1


def test_a_misspelt_card_is_suggested_and_not_asked_for_again(scryfall):
    deck = DECK.replace("Tender", "Tendr")
    assert says([no_data(deck)], "none for Moss Tendr", 'did you mean "Moss Tender"')
    no_data(deck)
    assert len(scryfall.asked) == 1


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
        hurried.setattr("deckodds.cards.scryfall.TIMEOUT_SECONDS", 1 if "time" in words else 5)
        scryfall.faults = list(faults)
        assert says([no_data()], words, "Moss Tender")
    assert len(scryfall.requests) == len(faults)
    assert deckodds.probability("2 land", deck=DECK) == LANDS


def test_after_a_429_nothing_is_sent_for_a_minute(scryfall, monkeypatch):
    scryfall.faults = [429]
    assert "60 seconds" in no_data()
    assert "pause" in no_data()
    assert len(scryfall.requests) == 1
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() + 61)
    assert deckodds.probability("2 land", deck=DECK) == LANDS


def test_batches_that_arrived_are_kept(scryfall):
    deck = many_lands(scryfall, 80)
    scryfall.faults = [None, "html"]
    no_data(deck)
    deckodds.chance("land", deck=deck)
    assert list(map(len, scryfall.asked)) == [75, 5, 5]


def test_no_network(scryfall, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DECKODDS_SCRYFALL_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert says([no_data()], "connection to Scryfall failed", "cards import")
        assert says(deckodds.deck(DECK).warnings, "no card data", "Moss Tender")
        assert says(deckodds.chance("land", copies="9 Forest, 4 Gust").warnings, "blanks", "failed")


def test_a_home_that_cannot_be_written_still_answers(scryfall, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("DECKODDS_HOME", os.fspath(tmp_path / "file" / "home"))
    answer = deckodds.chance("2 land", deck=DECK)
    assert answer.exact == LANDS
    assert says(answer.warnings, "DECKODDS_HOME")


def test_sync_downloads_only_what_is_new(scryfall):
    seen = []
    assert sync_cards(lambda done, size: seen.append((done, size))).cards == 17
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
    many_lands(scryfall, 5000)
    scryfall.faults = [None, fault]
    assert "unchanged" in str(refusal(sync, kind=deckodds.CardDataError))
    assert show_card("Gust").mana_value == 1
    assert fault == 429 or sync().cards == 5001


def test_a_fetched_card_is_found_by_either_face_offline(scryfall, monkeypatch):
    show_card("Ebb/Flow")
    monkeypatch.setenv("DECKODDS_OFFLINE", "1")
    assert [show_card(face).name for face in ("ebb", "flow")] == ["Ebb // Flow"] * 2


def test_text_that_is_no_name_is_not_sent(scryfall):
    deckodds.deck("30 Gust // from a friend\n30 Ask sam@mail.example")
    assert (scryfall.asked, len(scryfall.requests)) == ([["Gust"]], 1)
