"""The store, bulk files, and what queries make of cards' data."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from helpers import hyper, refusal, says
from hypothesis import given
from hypothesis import strategies as st
from made_up_cards import CARDS, card, json_lines

import deckodds
from deckodds.cards.data.store import Store
from deckodds.questions.cards import import_cards, show_card

DECK = """1 Moss Tender
2 Tin Bear
4 seance of aeons
8 Warden's Rest
3 Old Trailhead
5 Ebb/Flow
6 Dawn Call
7 Buried Map
9 Sky Scholar
15 Tin Gate // Tin Gate"""


def imported(tmp_path, data):
    (tmp_path / "bulk").write_bytes(data)
    return import_cards(tmp_path / "bulk")


@pytest.mark.usefixtures("stored_cards")
@pytest.mark.parametrize(
    ("query", "copies"),
    [
        ("land", 8 + 3 + 6 + 15),
        ("creatures", 1 + 2 + 9),
        ("type:sorcery", 4 + 5 + 6),
        ("instant", 5),
        ("elves", 1),
        ('"bear"', 2),
        ("[type:creature mv<=2]", 3),
        ("mv=4", 5),
        ("mv!=0", 60 - 8 - 3 - 15),
        ("mv≠0", 60 - 8 - 3 - 15),
        ("mv ≥ 4", 5 + 9),
        ("[type:creature mv≤2]", 3),
        ("type:noncreature", 60 - 1 - 2 - 9),
        ("produces:G", 1 + 8),
        ("produces:W", 8 + 6),
        ("[produces:U, produces:B, Tin Bear]", 2),
        ("Lost Cove", 7),
        ("Buried Map // Lost Cove", 7),
        ("Dawn Call /// Dawn Field", 6),
        ("Flow", 5),
    ],
)
def test_queries_use_the_data(query, copies):
    assert deckodds.probability(query, deck=DECK) == hyper(1, copies, 60, 7)


@pytest.mark.usefixtures("stored_cards")
class TestWithStoredCards:
    def test_a_spell_with_a_land_on_its_back_is_spoken_of(self):
        answer = deckodds.chance("3 land", deck=DECK)
        assert says(answer.assumptions, "counts both as a land", "Dawn Call")

    def test_colours_that_depend_on_other_cards(self):
        deck = "Commander\n1 Zora, First Light\nDeck\n9 Banner Hill\n10 Mimic Pond\n80 Gust"
        answer = deckodds.chance("produces:G and no produces:U", deck=deck)
        assert answer.exact == hyper(1, 9, 99, 7)
        assert says(answer.warnings, "Mimic Pond", "do not count")

    @pytest.mark.parametrize(
        ("typed", "name", "value"),
        [
            ("MOSS TENDER", "Moss Tender", 1),
            ("Gust", "Gust", 1),
            ("flow", "Ebb // Flow", 4),
            ("Ebb /// Flow", "Ebb // Flow", 4),
            ("Warden’s Rest", "Warden's Rest", 0),
            ("A-Tin Bear", "Tin Bear", 2),
            ("Sol Ring", "Sol Ring", 1),
        ],
    )
    def test_the_real_card_is_found(self, typed, name, value):
        shown = show_card(typed)
        assert (shown.name, shown.mana_value) == (name, value)

    def test_a_near_miss_is_suggested_and_never_used(self):
        deck = "24 Forest\n36 Tin Baer"
        error = refusal(deckodds.chance, "land", deck=deck, kind=deckodds.CardDataError)
        assert 'did you mean "Tin Bear"' in str(error)
        assert says(deckodds.chance("land", copies="9 Forest, 1 Tin Ga").warnings, '"Tin Gate"')

    def test_a_custom_card_corrects_a_real_one(self):
        custom = '["Tin Bear"]\ntype = "Land"'
        assert deckodds.probability("land", deck=DECK, custom=custom) == hyper(1, 34, 60, 7)

    def test_data_wins_over_headings_and_a_tag_that_differs_is_pointed_out(self):
        deck = "Lands\n20 Forest\n2 Gust\n\nFetch\n4 Old Trailhead\n34 Tin Bear"
        assert deckodds.probability("type:land", deck=deck) == hyper(1, 24, 60, 7)
        warnings = deckodds.chance("land", deck=deck).warnings
        assert says(warnings, "leaves out Old Trailhead")
        assert says(warnings, "takes in Gust")

    def test_the_usual_keep_counts_every_land(self):
        deck = "Lands\n20 Forest\n\nFetch\n4 Old Trailhead\n36 Tin Bear"
        assert deckodds.hands(deck=deck).rows[0].this_hand == float(hyper(2, 24, 60, 7, 5))

    def test_compare_brings_in_a_real_card(self):
        answer = deckodds.chance("land", deck="20 Forest\n40 Gust", compare="+3 Old Trailhead")
        assert (answer.exact, answer.compare.exact) == (hyper(1, 20, 60, 7), hyper(1, 23, 60, 7))

    def test_a_question_reads_only_its_own_cards(self, monkeypatch):
        read = []
        monkeypatch.setattr("deckodds.cards.data.store.json.loads", _noting(json.loads, read))
        deckodds.chance("land", deck="30 Gust\n30 Tin Gate")
        assert sorted(record["name"] for record in read) == ["Gust", "Tin Gate"]


def _noting(function, results):
    return lambda text: results.append(function(text)) or results[-1]


@pytest.mark.parametrize("name", ["tron", "cantrips", "commander"])
def test_the_examples_need_no_card_data(name):
    assert deckodds.deck(f"example:{name}").warnings == []
    by_type, by_heading = (
        deckodds.probability(query, deck=f"example:{name}") for query in ("type:land", "#lands")
    )
    assert by_type == by_heading
    assert not Store().path.exists()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "data",
    [
        json_lines(),
        json_lines(CARDS[::-1]),
        b"\xef\xbb\xbf" + json_lines().replace(b"\n", b"\r\n\r\n"),
        json.dumps(CARDS).encode(),
        json.dumps(CARDS, indent=2, ensure_ascii=False).encode("utf-16"),
    ],
    ids=["lines", "reversed", "Windows", "array", "UTF-16"],
)
def test_bulk_files(tmp_path, monkeypatch, data, pack):
    monkeypatch.setattr("deckodds.cards.data.bulk._CHUNK", 97)
    assert imported(tmp_path, pack(data)).cards == 17
    assert [show_card(name).mana_value for name in ("Moss Tender", "Gust")] == [1, 1]


NEWER = [card("Gust", "Instant", 7), card("Other", "Land")]


@pytest.mark.usefixtures("stored_cards")
@pytest.mark.parametrize(
    ("data", "words"),
    [
        (json_lines(NEWER)[:-9], "cut short at item 2"),
        (json.dumps(NEWER).encode()[:-1], "cut short"),
        (gzip.compress(json_lines(NEWER))[:-4], "cut short"),
        (json_lines([*NEWER, {"object": "ruling"}]), "item 3"),
        (json_lines([card("Gust", "Instant", "7")]), "item 1"),
        (b"", "no cards"),
        (b"4 Opt", "item 1"),
    ],
)
def test_a_bad_bulk_file_changes_nothing(tmp_path, data, words):
    assert words in str(refusal(imported, tmp_path, data))
    assert show_card("Gust").mana_value == 1


values = st.recursive(
    st.none() | st.floats() | st.text(max_size=3) | st.just("split"),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["name", "cmc", "type_line"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from([*CARDS[1], "card_faces", "legalities"]), values))
def test_an_odd_card_object_is_stored_or_refused(tmp_path, changes):
    try:
        imported(tmp_path, json_lines([card("Odd", "Land") | changes]))
        assert show_card("Odd").mana_value >= 0
    except deckodds.DeckoddsError:
        pass


def test_a_reader_is_not_held_up_by_an_import(stored_cards):
    def rows():
        yield "gust", 0, card("Gust", "Instant", 7)
        assert show_card("Gust").mana_value == 1
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Store().load(rows(), None, is_whole=False)
    assert show_card("Gust").mana_value == 1


def test_a_damaged_store_is_reported_and_replaced(stored_cards, tmp_path):
    Store().path.write_bytes(b"not a database" * 100)
    assert says(deckodds.deck("60 Gust").warnings, "damaged", "cards sync")
    assert says(imported(tmp_path, json_lines()).warnings, "cards.damaged")
    assert show_card("Gust").mana_value == 1


def test_a_newer_store_is_left_alone(stored_cards, tmp_path):
    with closing(sqlite3.connect(Store().path)) as db:
        db.execute("PRAGMA user_version = 3")
    before = Store().path.read_bytes()
    assert "newer" in str(refusal(imported, tmp_path, json_lines(), kind=deckodds.CardDataError))
    assert Store().path.read_bytes() == before


def test_a_store_of_version_1_opens():
    Store().path.parent.mkdir()
    with closing(sqlite3.connect(Store().path)) as db:
        db.executescript((Path(__file__).parents[1] / "stored/cards-1.sql").read_text("utf-8"))
    assert deckodds.probability("land", deck=DECK) == hyper(1, 32, 60, 7)
