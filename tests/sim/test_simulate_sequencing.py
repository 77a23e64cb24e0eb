"""Hands whose best line takes some foresight, and searches that once found a card twice."""

from fractions import Fraction

import pytest
from helpers import hyper
from scenarios import (
    artifact,
    can,
    cannot,
    check,
    creature,
    each_of,
    from_hand,
    is_near,
    land,
    odds,
    spell,
)

import deckodds

CARDS = {
    "Triome": land("enters tapped", "Land — Plains Island"),
    "Slowland": land("enters tapped unless you control 2 other land | tap: add {G} or {U}"),
    "Snarl": land("enters tapped unless you have 1 Forest in hand | tap: add {G} or {U}"),
    "Fleeting": land("tap: add {C} | end step: sacrifice this"),
    "Lantern": artifact("each land has tap: add any colour", "{3}"),
    "Arbor": creature("tap: untap 1 Forest", "{G}"),
    "Stone": artifact("enters tapped | tap: add {C}{C}", "{3}"),
    "Top": artifact("{1}: reorder 3 | tap: draw 1; move this to top", "{1}"),
    "Seer": {"type": "Instant", "cost": "{G}", "effects": "search 1 card to top"},
    "Gather": spell("search 3 creature to top"),
    "Bury": spell("search 2 creature to bottom; shuffle; draw 9"),
    "Muster": spell("search all creature to top"),
    "Gamble": spell("search 1 card; discard 1 at random"),
    "Inquiry": spell("draw 3; discard 3 at random"),
    "Flood": artifact("you cast card: look 20; take all"),
}


@each_of(
    can(
        "a tapped target is fetched early",
        "cast {W}{G} by turn 2",
        "Misty Rainforest, Forest",
        "Triome, 3 Island, 9 Blank",
    ),
    can(
        "a second tapped fetch is too late",
        "cast {G}{U} by turn 2",
        "2 Evolving Wilds, Forest",
        "4 Forest, 4 Island",
    ),
    can("the slow land goes first", "cast {U}{U} by turn 2", "Swamp, Slowland, Breeding Pool"),
    can(
        "and makes room for the ramp",
        "cast {3}{U}{U} by turn 4",
        "Island, Slowland, Stone, Simic Signet",
    ),
    can("the reveal land goes first", "2 mana by turn 2", "Forest, Snarl"),
    can("a land that leaves goes last", "2 mana by turn 2", "Fleeting, Forest"),
    can("colours for every land", "cast {1}{U}{U}{U} by turn 4", "Lantern, 4 Mountain"),
    can("the enchanted land is untapped", "4 mana by turn 2", "Wild Growth, Arbor, 2 Forest"),
    cannot("but only once", "5 mana by turn 2", "Wild Growth, Arbor, 2 Forest"),
    can("a tutor in the upkeep", "Key by turn 2", "Seer, Thornwood Falls", "Key, 19 Blank"),
    can(
        "a fetch serves today's goal",
        "cast Llanowar Elves by turn 1 and (Key by turn 3 or Island)",
        "Island, Misty Rainforest, Llanowar Elves",
        "Forest, Island, Key, 9 Blank",
    ),
    odds(
        "reorder, then draw", hyper(1, 1, 20, 4), "Key by turn 2", "Top, 2 Island", "Key, 19 Blank"
    ),
    odds("a gamble is taken", Fraction(3, 4), "Key by turn 1", "Gamble, 3 Blank", "Key, 19 Blank"),
    can(
        "but not with the card in hand",
        "Key by turn 2 and 2 mana by turn 2",
        "Inquiry, Key, 2 Forest",
    ),
    cannot(
        "no card is found twice", "2 Llanowar Elves by turn 5", "Gather", "Llanowar Elves, 9 Blank"
    ),
    cannot("nor on the bottom", "2 Llanowar Elves by turn 1", "Bury", "Llanowar Elves, 9 Blank"),
    can("a search for all ends", "Llanowar Elves by turn 2", "Muster", "Llanowar Elves, 9 Blank"),
)
def test_sequencing(expected, asked, options):
    check(CARDS, expected, asked, options)


def test_a_plan_may_see_more_cards_than_there_are():
    answer = from_hand("Key by turn 1", "60 Flood", "Key, 200 Blank", cards=CARDS, games=3)
    assert answer.probability == 1


def test_a_tutor_is_cast_when_that_leaves_mana_for_another():
    # On turn 2 it finds the Key. Turn 3's card then has to be a Lock or a second tutor.
    cards = {"Tutor": spell("search 1 card", "{1}{B}")}
    library = "3 Tutor, 2 Key, 2 Lock, 46 Blank"
    answer = from_hand(
        "(Key and Lock) by turn 3", "2 Swamp, Tutor", library, cards=cards, games=40_000
    )
    assert is_near(answer.probability, 7 / 53 + 46 / 53 * 5 / 51, 40_000)


@pytest.mark.parametrize("query", ["cast my commander", "cast the commander", "commander in play"])
def test_the_commander_by_its_role(query):
    options = {"cards": {"Lord": creature(cost="{G}")}, "commander": "Lord", "games": 10}
    assert from_hand(f"{query} by turn 1", "Forest", **options).probability == 1


def _said(query, **options):
    answer = deckodds.simulate(query, games=50, seed=1, **options)
    return " ".join(answer.warnings + answer.assumptions)


def _yugioh(card):
    return {"copies": "3 A #starter, 3 S", "game": "yugioh", "custom": f"[S]\n{card}"}


@pytest.mark.parametrize(
    ("query", "options", "words"),
    [
        ("cast Opt by turn 2", {"copies": "24 land, 4 Opt"}, "needs {U}, which no card here makes"),
        (
            "Forest and Island in play by turn 2",
            {"copies": "9 Forest, 9 Island"},
            '"Forest in play"',
        ),
        ("A", _yugioh('effects = "draw 2"'), "No turn is played"),
        ("A by turn 1", _yugioh('text = "Banish ten cards; draw 2 cards."'), "was not understood"),
        ("A by turn 1", _yugioh('cost = "{2}"\neffects = "draw 2"'), "Leave `cost` out"),
        ("A by turn 1", _yugioh('once_a_turn = true\neffects = "draw 2"'), "used once a turn: S"),
    ],
)
def test_what_may_not_be_meant_is_said(query, options, words):
    assert words in _said(query, **options)


def test_a_pokemon_supporter_is_limited_by_its_type():
    cards = {"Research": {"type": "Supporter", "effects": "draw 7"}}
    options = {"cards": cards, "game": "pokemon", "games": 50}
    assert from_hand("3 Key by turn 1", "Research", "30 Key", **options).probability == 0
    assert (
        from_hand("3 Key by turn 1", "Research", "30 Key", on_the_draw=True, **options).probability
        == 1
    )


def test_outside_magic_a_search_may_put_any_card_into_play():
    cards = {"Ball": {"type": "Item", "effects": "search 1 card to battlefield"}}
    assert (
        from_hand(
            "Key by turn 1", "Ball", "Key, 30 Blank", cards=cards, game="yugioh", games=50
        ).probability
        == 1
    )
