"""Lorcana, Hearthstone, Star Wars and One Piece, played from their cards' costs."""

from fractions import Fraction
from math import comb

import pytest
from other_games import LISTS, deck_code, store, swu_list
from scenarios import can, cannot, card, check, each_of, first_on, from_hand, is_near

import deckodds

COOK, SALT, EMBER = "Hen - Boat Cook", "Hen - Old Salt", "Té Kō - Ember"
LORCANA, HEARTHSTONE = {"game": "lorcana"}, {"game": "hearthstone"}
STARWARS, ONEPIECE = {"game": "starwars"}, {"game": "onepiece"}
SECOND = {"on_the_draw": True}
CUSTOM = {
    "Lamp": card("Item", "{1}", "tap: add {C}"),
    "Giant": card("Minion", "{11}"),
}


@pytest.fixture(autouse=True)
def _cards(tmp_path):
    store(tmp_path, "lorcana", "hearthstone", "starwars", "onepiece")


@each_of(
    first_on("one ink a turn", 3, f"cast {SALT}", f"{SALT}, 4 {COOK}", f"9 {EMBER}", **LORCANA),
    cannot("only inkable", f"cast {SALT} by turn 5", f"{SALT}, 2 {COOK}", f"9 {EMBER}", **LORCANA),
    first_on(
        "a custom Item", 2, f"cast {SALT}", f"{SALT}, Lamp, 2 {COOK}", f"9 {EMBER}", **LORCANA
    ),
    cannot("ink is no card", f"cast {COOK} by turn 3", COOK, f"9 {EMBER}", **LORCANA),
    can("ink is ready at once", f"cast {COOK} by turn 1", f"2 {COOK}", f"9 {EMBER}", **LORCANA),
    first_on("a crystal a turn", 4, "cast Yeti", "Yeti", "20 Old Mage", **HEARTHSTONE),
    first_on("The Coin", 3, "cast Yeti", "Yeti", "20 Old Mage", **HEARTHSTONE, **SECOND),
    first_on("is spent once", 4, "cast 2 Yeti", "2 Yeti", "20 Old Mage", **HEARTHSTONE, **SECOND),
    cannot("ten crystals", "cast Giant by turn 12", "Giant", "20 Yeti", **HEARTHSTONE),
    first_on("and The Coin", 10, "cast Giant", "Giant", "20 Yeti", **HEARTHSTONE, **SECOND),
    can(
        "two resources to start", "cast Marine by turn 1", "Marine, 2 Blast", "20 Blast", **STARWARS
    ),
    cannot("which are two cards", "cast Marine by turn 1", "Marine, Blast", "20 Blast", **STARWARS),
    first_on("then one a turn", 3, "cast Blast", "Blast, 5 Marine", "20 Marine", **STARWARS),
    first_on("1, 3, 5, 7 DON!!", 4, "cast Throne", "Throne", "20 Throne", **ONEPIECE),
    first_on("2, 4, 6, 8 going second", 4, "8 mana", "Throne", "20 Throne", **ONEPIECE, **SECOND),
    cannot("ten in all", "11 mana by turn 7", "Throne", "20 Throne", **ONEPIECE),
)
def test_the_rules(expected, asked, options):
    check(CUSTOM, expected, asked, options)


def test_ink_on_time_is_a_count_of_inkable_cards():
    deck = {"copies": f'20 "{COOK}", 40 "{EMBER}"', **LORCANA}
    # Two among the first eight cards.
    expected = 1 - Fraction(comb(40, 8) + 20 * comb(40, 7), comb(60, 8))
    found = deckodds.simulate("2 mana by turn 2", games=4_000, seed=1, **deck)
    assert is_near(found.probability, float(expected))


@pytest.mark.parametrize(
    ("query", "deck", "more"),
    [
        ("Under the Pier by turn 3", LISTS["lorcana"], LORCANA),
        ("Spark by turn 2", LISTS["hearthstone"], {}),
        ("Open the Door and Old Mage", LISTS["hearthstone"], SECOND),
        ("Marine by turn 2", LISTS["starwars"], {}),
        ("Marine", swu_list("AAA_21", {"AAA_95": 3, "AAA_100": 47}), {}),
        ("2 Marine by turn 2", swu_list("AAA_28", {"AAA_95": 6, "AAA_100": 44}), {}),
        ("2 Navi by turn 3", LISTS["onepiece"], SECOND),
    ],
    ids=["Lorcana", "Hearthstone", "a Quest", "Star Wars", "five cards", "nine cards", "One Piece"],
)
def test_a_plain_count_agrees_with_chance(tmp_path, query, deck, more):
    file = tmp_path / "list.txt"
    file.write_text(deck, "utf-8")
    played = deckodds.simulate(query, deck=file, games=8_000, seed=1, **more)
    assert is_near(played.probability, deckodds.chance(query, deck=file, **more).probability, 8_000)


def test_a_card_that_can_be_paid_for_is_cast_as_often_as_it_is_drawn(tmp_path):
    file = tmp_path / "list.txt"
    file.write_text(deck_code({2: 2, 500: 28}), "utf-8")
    found = deckodds.simulate("cast Spark by turn 1", deck=file, games=4_000, seed=1)
    assert is_near(found.probability, 1 - comb(28, 4) / comb(30, 4))


def test_tempo_is_the_sum_of_the_costs_played():
    # A Yeti on each of turns 4 to 7, and two on turn 8.
    answer = deckodds.report(copies="30 Yeti", games=50, seed=1, **HEARTHSTONE)
    assert answer.tempo.mean == 4 + 8 + 12 + 16 + 24


def test_a_swap_for_tempo_is_advised_however_small_its_gain():
    deck = {"copies": "10 Old Mage, 10 Spark, 10 Yeti", **HEARTHSTONE}
    answer = deckodds.mulligan(holding="Old Mage, Spark, Yeti", games=2_000, seed=1, **deck)
    assert answer.advice == "mulligan"
    assert answer.put_back == ["Old Mage"]
    assert answer.mulligan < 1.07 * answer.keep


def test_the_curve_goes_by_the_games_own_turns():
    answer = deckodds.curve(copies="25 Marine, 25 Blast", games=50, seed=1, **STARWARS)
    assert {row.name: row.turn for row in answer.spells} == {"Marine": 1, "Blast": 3}


def test_failures_and_traces_are_in_the_games_words():
    asked = f"cast {SALT} by turn 3", f"{SALT}, 2 {COOK}", f"9 {EMBER}"
    answer = from_hand(*asked, games=10, trace=1, **LORCANA)
    assert [each.reason for each in answer.failures] == ["too little ink"]
    story = " ".join(turn.text for turn in answer.traces[0].turns)
    assert "land" not in story
    assert "mana" not in story
