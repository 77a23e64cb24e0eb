"""Pokémon's turn and its cards' text, from fixed hands. A library loses six cards to the prizes."""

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

SECOND = {"on_the_draw": True}


@pytest.fixture(autouse=True)
def _cards(tmp_path):
    store(tmp_path, "pokemon")


def most_in_play(name, most, cards, turn, *deck):
    goals = (f"{number} {cards} in play by turn {turn}" for number in (most, most + 1))
    return only(name, *goals, *deck)


@each_of(
    most_in_play("the Bench holds five", 6, "Eft", 1, "7 Eft"),
    most_in_play("a search minds the Bench", 6, "Eft", 1, "5 Eft, Crumbs", "30 Eft"),
    can("evolving needs no room", "Newt in play and 5 Eft in play by turn 2", "6 Eft, Newt"),
    first_on("nothing evolves on turn 1", 2, "Newt in play", "Eft, Newt"),
    first_on("nor going second", 2, "Newt in play", "Eft, Newt", **SECOND),
    first_on("one stage a turn", 3, "Drake in play", "Eft, Newt, Drake"),
    cannot("only from its own stage", "Newt in play by turn 3", "Ox, Newt"),
    cannot("no stage is skipped", "Drake in play by turn 4", "Eft, Drake"),
    first_on("but with a candy", 2, "Drake in play", "Eft, Candy, Drake"),
    most_in_play("each needs its own Basic", 1, "Newt", 3, "Eft, 2 Newt"),
    most_in_play("one Energy a turn", 2, "Fire Energy", 2, "Eft, 4 Fire Energy"),
    most_in_play("a Tool for each Pokémon", 2, "Hat", 1, "2 Eft, 3 Hat"),
    first_on("one Stadium a turn", 2, "cast Park and cast Beach", "Eft, Park, Beach"),
    cannot("it replaces the last", "Park in play and Beach in play by turn 3", "Eft, Park, Beach"),
    cannot("but not its namesake", "cast 2 Park by turn 3", "Eft, 2 Park"),
    most_keys("no Supporter on the first turn", 1, 1, "Eft, Friend"),
    most_keys("unless it says so", 3, 1, "Eft, Early Bird"),
    most_keys("one Supporter a turn", 4, 1, "Eft, Friend, Rival", **SECOND),
    most_keys("and one the next", 7, 2, "Eft, Friend, Rival", **SECOND),
)
def test_the_rules(expected, asked, options):
    check({}, expected, asked, options | {"game": "pokemon"})


@each_of(
    most_keys("each copy's Ability works once a turn", 3, 1, "2 Owl"),
    most_keys("a shared limit", 2, 1, "2 Crow"),
    most_keys("only the Active one", 3, 1, "2 Lark"),
    most_keys("a free retreat lets in another", 3, 1, "Moth, Lark"),
    most_keys("the starter was not played to the Bench", 1, 1, "Hare"),
    most_keys("a second copy is", 3, 1, "2 Hare"),
    most_keys("the hand is lost, with the turn's card", 7, 1, "Eft, Scholar", **SECOND),
    most_keys("nothing follows the end of the turn", 5, 1, "Eft, 2 Bike, Friend, Hat", **SECOND),
    most_keys("half a card is not played", 1, 1, "Eft, Riddle"),
    odds(
        "the prizes hide a card from a search",
        Fraction(14, 20),
        "Drake by turn 1",
        "Eft, Big Net, Blank",
        "Drake, 19 Blank",
    ),
    odds(
        "without two cards to discard, only the draw finds it",
        Fraction(1, 20),
        "Drake by turn 1",
        "Eft, Big Net",
        "Drake, 19 Blank",
    ),
    odds(
        "two flips",
        Fraction(1, 20) + Fraction(13, 20) * Fraction(3, 4),
        "Drake by turn 1",
        "Eft, 2 Coin Net",
        "Drake, 19 Blank",
    ),
    odds(
        "a search minds HP",
        Fraction(1, 20),
        "Ox in play by turn 1",
        "Eft, Crumbs",
        "Ox, 19 Blank",
    ),
    odds(
        "seven cards and the draw",
        1 - Fraction(comb(28, 8), comb(30, 8)),
        "Friend by turn 1",
        "Eft, Lens",
        "2 Friend, 28 Blank",
    ),
)
def test_the_text(expected, asked, options):
    check({}, expected, asked, options | {"game": "pokemon"})


def test_a_pokemon_that_came_this_turn_does_not_evolve():
    # The Eft has to be the first turn's card, not the second's.
    asked = "Newt in play by turn 2", "Ox, Newt", "Eft, 9 Blank"
    check({}, Fraction(1, 10), asked, {"game": "pokemon"})


def test_custom_cards_follow_the_rules():
    cards = {
        "Pal": card("Supporter", "", "draw 2"),
        "Toad": card("Stage 1 Pokémon", "", 'evolves from "Eft" | enters: draw 3'),
    }
    for keys, turn, hand in ((1, 1, "Eft, Pal"), (4, 2, "Eft, 2 Pal"), (5, 2, "Eft, Toad")):
        for number, expected in ((keys, 1), (keys + 1, 0)):
            asked = f"{number} Key by turn {turn}", hand, "30 Key"
            check(cards, expected, asked, {"game": "pokemon"})


@pytest.mark.parametrize("query", ["Newt and 2 Key by turn 2", "Ox", "Newt in prizes and Eft"])
def test_with_no_effects_it_agrees_with_chance(query):
    deck = {"copies": "4 Eft, 2 Ox, 3 Newt, 9 Key", "game": "pokemon"}
    played = deckodds.simulate(query, games=8_000, seed=1, **deck)
    assert is_near(played.probability, deckodds.chance(query, **deck).probability, 8_000)


def test_the_answer_names_unread_text_and_its_rules():
    answer = from_hand("4 Key by turn 1", "Eft, Riddle, Hat", "30 Key", game="pokemon", games=50)
    assert "Riddle was not played in full" in answer.headline
    assert any("Attacks are not played" in each for each in answer.assumptions)


def test_a_trace_is_in_the_games_words():
    asked = "Drake in play by turn 2", "Eft, Candy, Drake"
    (trace,) = from_hand(*asked, game="pokemon", games=10, trace=1).traces
    story = " ".join(turn.text for turn in trace.turns)
    assert "Active" in story
    assert "evolve Eft into Drake" in story
    assert "Cast" not in story


def test_a_label_that_the_card_data_lacks_is_asked_for():
    answer = from_hand("Ox by turn 1", "Eft, Fossil Map", "30 Ox", game="pokemon", games=10)
    assert any("No card is tagged #ancient" in each for each in answer.warnings)
