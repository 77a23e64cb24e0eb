"""Each game's own rules."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from helpers import hyper, refusal, says

import deckodds


@pytest.mark.parametrize(
    ("options", "size", "hand", "play", "draw"),
    [
        ({}, 60, 7, 9, 10),
        ({"players": 3}, 60, 7, 10, 10),
        ({"hand_size": 6}, 60, 6, 8, 9),
        ({"game": "limited"}, 40, 7, 9, 10),
        ({"game": "commander"}, 99, 7, 10, 10),
        ({"game": "commander", "players": 2}, 99, 7, 9, 10),
        ({"commander": ["Ravos", "Tymna"]}, 98, 7, 10, 10),
        ({"game": "brawl"}, 59, 7, 9, 10),
        ({"game": "Yu-Gi-Oh!"}, 40, 5, 7, 8),
        ({"game": "Pokémon"}, 60, 7, 10, 10),
        ({"game": "lorcana"}, 60, 7, 9, 10),
        ({"game": "hearthstone"}, 30, 3, 6, 7),
        ({"game": "onepiece"}, 50, 5, 7, 8),
        ({"game": "starwars"}, 50, 6, 10, 10),
    ],
)
def test_cards_seen_by_turn_3(options, size, hand, play, draw):
    answer = deckodds.chance("A", copies="2 A", **options)
    assert (answer.deck_size, answer.cards_seen) == (size, hand)
    row = answer.by_turn[2]
    assert (row.play, row.draw) == (float(hyper(1, 2, size, play)), float(hyper(1, 2, size, draw)))


@pytest.mark.parametrize(
    ("options", "cards"),
    [
        ({}, [7, 6, 5]),
        ({"players": 4}, [7, 7, 6]),
        ({"free_mulligan": True}, [7, 7, 6]),
        ({"game": "commander"}, [7, 7, 6]),
        ({"game": "commander", "free_mulligan": False}, [7, 6, 5]),
        ({"game": "commander", "players": 2}, [7, 6, 5]),
        ({"game": "brawl"}, [7, 7, 6]),
        ({"game": "onepiece"}, [5, 5]),
        ({"game": "starwars"}, [6, 6]),
        ({"game": "yugioh"}, [5]),
        ({"game": "hearthstone", "on_the_draw": True}, [4, 4]),
    ],
)
def test_hand_sizes_after_mulligans(options, cards):
    assert [row.cards for row in deckodds.hands("A", copies="4 A", **options).rows] == cards


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("yugioh", "no mulligan"),
        ("pokemon", "redraw"),
    ],
)
@pytest.mark.parametrize("option", [{"keep": "A"}, {"mulligans": 1}])
def test_games_with_no_mulligan_to_choose(game, words, option):
    assert words in str(refusal(deckodds.chance, "A", copies="2 A", game=game, **option))


def test_the_commander_leaves_the_library():
    options = {"copies": "40 Island, 1 Talrand, Sky Summoner", "commander": "talrand, sky summoner"}
    assert deckodds.probability("Island", **options) == hyper(1, 40, 99, 7)
    assert "command zone" in str(refusal(deckodds.chance, "Talrand, Sky Summoner", **options))
    options["commander"] = "Talrand"
    assert "Talrand, Sky Summoner" in str(refusal(deckodds.chance, "Island", **options))


def test_pokemon_redraws_for_a_basic():
    options = {"copies": "4 Star #basic, 6 Other #basic", "game": "pokemon"}
    assert deckodds.probability("Star", **options) == hyper(1, 4, 60, 7) / hyper(1, 10, 60, 7)


def test_pokemon_without_basics_says_what_to_add():
    answer = deckodds.chance("Star in prizes", copies="4 Star", game="pokemon")
    assert answer.exact == hyper(1, 4, 60, 6)
    assert answer.counts[0].mean == 0.4
    assert says(answer.warnings, '--group "basic=')


def test_prizes_cannot_be_drawn():
    assert "prizes" in str(refusal(deckodds.chance, "A", copies="4 A", game="pokemon", turn=48))


# The standard tables of how many five-card and seven-card hands rank as each poker hand.
@pytest.mark.parametrize(
    ("query", "draws", "hands"),
    [
        ("royal flush", 5, 4),
        ("straight flush", 5, 40),
        ("four of a kind", 5, 624),
        ("full house", 5, 3744),
        ("flush and not straight", 5, 5108),
        ("straight and not flush", 5, 10200),
        ("three of a kind and not full house and not four of a kind", 5, 54912),
        ("two pair and not full house", 5, 123552),
        ("pair and not two pair and not three of a kind", 5, 1098240),
        ("straight flush", 7, 41584),
        ("full house and not four of a kind", 7, 3473184),
        ("flush and not straight flush", 7, 4047644),
        ("straight and not flush", 7, 6180020),
        ("not (pair or straight or flush)", 7, 23294460),
    ],
)
def test_poker_hands(query, draws, hands):
    assert deckodds.probability(query, game="poker", draws=draws) == Fraction(
        hands, comb(52, draws)
    )


def test_poker_with_known_cards_against_every_river():
    held = ["Ah", "Kh", "Th", "2h", "Jc"]
    unseen = [r + s for r in "23456789TJQKA" for s in "cdhs" if r + s not in [*held, "Qd"]]
    hits = sum(
        max(Counter(card[1] for card in (*held, *come)).values()) >= 5
        or any(card[0] == "Q" for card in come)
        for come in combinations(unseen, 2)
    )
    options = {"game": "poker", "holding": "Ah Kh 10h 2h Jc", "gone": "Qd", "draws": 2}
    assert deckodds.probability("flush or straight", **options) == Fraction(hits, comb(46, 2))


@pytest.mark.parametrize(
    ("query", "least", "copies"),
    [
        ("2 aces", 2, 4),
        ("two", 1, 4),
        ("K", 1, 4),
        ("As", 1, 1),
        ("2 sixes", 2, 4),
        ("3 heart", 3, 13),
        ("[#ten #clubs]", 1, 1),
    ],
)
def test_poker_tags(query, least, copies):
    assert deckodds.probability(query, game="poker") == hyper(least, copies, 52, 5)


def test_poker_has_no_turns_and_its_own_deck():
    assert deckodds.chance("pair", game="poker").by_turn == []
    assert "--draws" in str(refusal(deckodds.chance, "pair by turn 2", game="poker"))
    assert "built in" in str(refusal(deckodds.chance, "A", game="poker", copies="4 A"))
    assert "built in" in str(refusal(deckodds.chance, "pair", game="poker", commander="2c"))
