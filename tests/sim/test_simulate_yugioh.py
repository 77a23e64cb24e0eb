"""Yu-Gi-Oh's turn and its cards' text, from fixed hands. The first turn has no draw."""

from fractions import Fraction
from math import comb

import pytest
from playable_cards import store
from scenarios import (
    can,
    cannot,
    card,
    check,
    each_of,
    first_on,
    from_hand,
    is_near,
    most_keys,
    odds,
    only,
)

import deckodds


@pytest.fixture(autouse=True)
def _cards(tmp_path):
    store(tmp_path, "yugioh")


@each_of(
    first_on("one Normal Summon a turn", 2, "2 Squire in play", "2 Squire"),
    first_on("a Tribute for Level 6", 2, "Knight in play", "Squire, Knight"),
    cannot("which is gone", "Knight in play and Squire in play by turn 4", "Squire, Knight"),
    first_on("two for Level 8", 3, "King in play", "2 Squire, King"),
    cannot("one is too few", "King in play by turn 4", "Squire, King"),
    only("five zones", "5 Squire in play by turn 6", "6 Squire in play by turn 6", "6 Squire"),
    cannot("some have no Normal Summon", "Ghost in play by turn 2", "Ghost"),
    most_keys("Spells have no limit, and Traps are not played", 4, 1, "2 Jar"),
    most_keys("once a turn", 2, 1, "2 Rare Jar"),
    most_keys("and again the next", 5, 2, "2 Rare Jar"),
    most_keys("a card that comes first and bars later draws", 2, 1, "Proud Jar, Jar"),
    most_keys("a cost", 2, 1, "2 Swap, King"),
    most_keys("that nothing can pay", 0, 1, "Swap, Knight"),
    most_keys("a lock that is not understood stops the card", 0, 1, "Dare"),
    only("a search", "Squire by turn 1", "Knight by turn 1", "Muster", "Squire, Knight, 9 Blank"),
    can("on a summon", "Moss Sprout by turn 1", "Moss Scout", "Moss Sprout, 9 Blank"),
    cannot("by archetype", "Squire by turn 1", "Moss Scout", "Squire, Moss Sprout, 9 Blank"),
    cannot("but not itself", "2 Moss Scout by turn 1", "Moss Scout", "Moss Scout, 9 Blank"),
    cannot("one summon, one search", "2 Moss Sprout by turn 1", "2 Moss Scout", "9 Moss Sprout"),
    can("a chain", "Moss Sprout and Moss Scout by turn 1", "Muster", "Moss Scout, Moss Sprout"),
    odds(
        "excavating",
        1 - Fraction(comb(17, 3), comb(20, 3)),
        "Key by turn 1",
        "Dig",
        "3 Key, 17 Blank",
    ),
)
def test_the_rules_and_the_text(expected, asked, options):
    check({}, expected, asked, options | {"game": "yugioh"})


@each_of(
    most_keys("a monster takes the Normal Summon", 2, 1, "2 Seer"),
    most_keys("which it shares with real ones", 0, 1, "Lord, Squire"),
    most_keys("bare steps are played from the hand, like a Spell", 2, 1, "2 Imp"),
)
def test_custom_cards(expected, asked, options):
    cards = {
        "Seer": card("Monster", "", "enters: draw 2"),
        "Lord": card("Monster", "", "cast only if you control 1 monster | enters: draw 2"),
        "Imp": card("Monster", "", "draw 1"),
    }
    check(cards, expected, asked, options | {"game": "yugioh"})


def test_with_no_effects_it_agrees_with_chance():
    query, deck = "Squire and no King by turn 2", {"copies": "9 Squire, 3 King", "game": "yugioh"}
    played = deckodds.simulate(query, games=8_000, seed=1, **deck)
    assert is_near(played.probability, deckodds.chance(query, **deck).probability, 8_000)


def test_the_answer_says_that_special_summons_are_left_out():
    asked = "Herald in play and Squire in play by turn 1", "Herald, Squire"
    answer = from_hand(*asked, game="yugioh", games=50)
    assert "Herald was not played in full" in answer.headline
    assert any("Special Summon lines are not played" in each for each in answer.assumptions)


def test_a_trace_is_in_the_games_words():
    asked = "Knight in play by turn 2", "Squire, Knight"
    (trace,) = from_hand(*asked, game="yugioh", games=10, trace=1).traces
    story = " ".join(turn.text for turn in trace.turns)
    assert "Normal Summon Squire" in story
    assert "Tribute Squire" in story
