"""Hands where a natural mistake costs the goal. The player has to avoid it."""

from fractions import Fraction

import pytest
from helpers import hyper
from scenarios import (
    artifact,
    can,
    check,
    creature,
    each_of,
    games_of,
    land,
    odds,
    question_of,
    spell,
    tables_of,
)

from deckodds.sim.traces import story_of

CARDS = {
    "Altar": artifact("sacrifice 1 creature: add {C}{C}", "{3}"),
    "Rat": creature(cost="{1}"),
    "Priest": creature("tap: add {G} times (Elf you control)", "{1}{G}"),
    "Chalice": artifact("enters, {2}: +1 counter | tap: add {C} times (counters)"),
    "Innkeeper": creature("enters: create 1 Treasure", "{2}"),
    "Sandbar": land("enters tapped | tap: add {U} | cycling {U}"),
    "Landscape": land(
        "enters tapped | tap: add {C} | "
        "{2}, tap, sacrifice: search 2 basic land to battlefield tapped"
    ),
    "Triome": land("enters tapped", "Land — Plains Swamp Forest"),
    "Bosk": land("tap: add {W} or {B}"),
    "Pilgrim": creature("enters: search 1 land to battlefield tapped", "{5}"),
    "Cruise": spell("delve", "{5}{U}"),
    "Windfall": spell("draw 3", "{2}{U}"),
    "Spire": land("cost to enter: {1} | enters tapped | tap: add any colour"),
    "Worker": creature("tap: add {C}{C} times (artifact in hand)", "{3}"),
    "Colossus": artifact(cost="{5}"),
    "Lord": creature("each creature has tap: add {C} times (card in hand)", "{1}"),
    "Tomb": land("tap: add {C}{C}"),
    "Ritual": spell("add {B}{B}{B}", "{B}"),
    "Workshop": land("tap: add {C}{C}{C} only for artifact"),
    "Dynamo": artifact("tap: add {C}{C}{C}", "{4}"),
    "Ziggurat": land("tap: add any colour only for creature"),
    "Seek": spell("draw 5", "{G}"),
    "Prairie": land("{1}, tap: add {G}{W}"),
    "Tower": land("tap: add {C}"),
}


@each_of(
    can("the outlet eats every creature", "7 mana by turn 4", "Altar, 2 Rat, 3 Forest"),
    can("and one cast on the day", "6 mana by turn 4", "Altar, 2 Forest, Mind Stone", "20 Rat"),
    can("more Elves for the Priest", "6 mana by turn 4", "Priest, 2 Rat, Opt, 3 Forest"),
    can("the Chalice waits for its kicker", "4 mana by turn 3", "Chalice, 3 Forest"),
    can(
        "a land pays before a Treasure",
        "cast {3} by turn 3 and 5 mana by turn 4",
        "Innkeeper, 4 Forest",
    ),
    can(
        "fetch lands fill the graveyard",
        "cast Cruise by turn 3",
        "Cruise, 3 Misty Rainforest, Island",
        "5 Island, 9 Blank",
    ),
    can(
        "a bounce land is no land more",
        "3 land in play by turn 3",
        "Simic Growth Chamber, 3 Forest",
    ),
    can(
        "a land cannot pay for its own search",
        "5 mana by turn 4",
        "Landscape, 2 Sandbar, 2 Island",
        "4 Island, 9 Blank",
    ),
    can(
        "a fetch finds an untapped land for today's ramp",
        "5 mana by turn 4",
        "Sakura-Tribe Elder, Pilgrim, 3 Tower, Misty Rainforest",
        "Triome, 4 Forest, 9 Blank",
    ),
    can(
        "one land cannot pay two colours",
        "cast {2}{W}{B}{G} by turn 5",
        "Cultivate, Bosk, 2 Forest, Tower",
        "9 Forest, Plains, 9 Blank",
    ),
    can(
        "the lands in hand cannot all be played",
        "cast {U}{U} by turn 2",
        "Evolving Wilds, 2 Island, Cultivate",
        "Island, Forest, 9 Blank",
    ),
    can("a land's toll waits for mana", "3 mana by turn 3", "Spire, 2 Forest"),
    can(
        "a spell is not in hand as it is paid for",
        "cast Colossus by turn 4",
        "Worker, Colossus, Sol Ring, 3 Tower",
    ),
    can(
        "and not for mana that another card grants",
        "cast {5} by turn 3",
        "Lord, 2 Forest, Blank",
    ),
    odds(
        "a rich land and a ritual together",
        Fraction(1, 2),
        "cast {5} by turn 2",
        "2 Swamp, Ritual",
        "10 Tomb, 10 Blank",
    ),
    can("restricted mana pays for the ramp", "5 mana by turn 3", "Workshop, Dynamo, 2 Forest"),
    odds(
        "and is a land in play like any other",
        hyper(1, 10, 20, 5),
        "4 land in play by turn 4",
        "Ziggurat, Forest, Island, Opt",
        "10 Ziggurat, 10 Blank",
    ),
    can("a Star is kept for its colour", "cast {2}{G} by turn 3", "Chromatic Star, 3 Tower"),
    odds(
        "a spare search finds the colour for a dig",
        hyper(1, 1, 20, 8),
        "Key by turn 4",
        "Expedition Map, Seek, 3 Tower",
        "Forest, Key, 19 Blank",
    ),
    odds(
        "the earlier goal is dug for first",
        hyper(1, 1, 20, 3),
        "Key by turn 2 and cast {2} by turn 4",
        "Opt, Forest, Thornwood Falls",
        "Key, 19 Blank",
    ),
)
def test_the_best_line_is_found(expected, asked, options):
    check(CARDS, expected, asked, options)


LANDS = "12 Forest, 3 Mind Stone, 25 Blank"


@pytest.mark.parametrize(
    ("asked", "turn", "play"),
    [
        (("7 mana by turn 5", "Simic Growth Chamber, Forest, Priest", LANDS), 1, "Play Forest"),
        (("5 mana by turn 4", "Mind Stone, Windfall, Island, 2 Tower", LANDS), 2, "Cast Mind"),
        (("6 mana by turn 4", "4 Forest", LANDS), 1, "Play Forest"),
        (("cast {G}{W} by turn 3", "Prairie, 2 Tower", LANDS), 1, "Play"),
    ],
    ids=[
        "no bounce land alone",
        "a rock before the draw spell",
        "no land is held",
        "nor beside a filter land",
    ],
)
def test_the_plain_play_is_made(asked, turn, play):
    tables = tables_of(question_of(*asked, cards=CARDS))
    for played in games_of(tables, 20):
        assert play in story_of(tables, played)[turn]


def test_a_search_leaves_the_other_cards_in_their_order():
    """So two decks that differ in a fetch land are compared on nearly the same draws."""
    library = ", ".join(["Island", *[f"Card{number}" for number in range(19)]])
    query = "any 20 of (" + ", ".join([f"Card{number}" for number in range(19)]) + ", Island)"

    def draws(first_land):
        question = question_of(f"{query} by turn 4 and 1 mana by turn 1", first_land, library)
        tables = tables_of(question)
        for played in games_of(tables, 50):
            story = story_of(tables, played)
            yield [story[turn].split(".")[0] for turn in (2, 3, 4)]

    for plain, fetched in zip(draws("Forest"), draws("Misty Rainforest"), strict=True):
        others = [draw for draw in plain if draw != "Draw Island"]
        assert fetched[: len(others)] == others
