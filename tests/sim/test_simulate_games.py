"""The rules of other games, the opponent, and games at the limits."""

from fractions import Fraction

from helpers import hyper
from scenarios import can, cannot, check, each_of, first_on, odds, only
from test_simulate_selection import CARDS, KEYS, ONE_KEY, draws, sees

POKEMON, YUGIOH = {"game": "pokemon"}, {"game": "yugioh"}
SECOND = {"on_the_draw": True}


@each_of(
    draws("once a turn", 1, 1, "3 Lone", **YUGIOH),
    draws("once each turn", 3, 2, "3 Lone", **YUGIOH),
    draws("each name has its limit", 2, 1, "2 Lone, 2 Solo", **YUGIOH),
    draws("going second", 2, 1, "Lone", **YUGIOH, **SECOND),
    draws("a tagged cost", 2, 1, "Trade, Lock", group="starter=[Lock]", **YUGIOH),
    cannot(
        "a tagged cost unpaid",
        "Key by turn 1",
        "Trade, Lock",
        KEYS,
        group="starter=[Key]",
        **YUGIOH,
    ),
    draws("no Supporter on the first turn", 1, 1, "Research, Hop", **POKEMON),
    draws("one Supporter going second", 4, 1, "Research, Hop", **POKEMON, **SECOND),
    draws("one Supporter a turn", 5, 2, "Research, Hop", **POKEMON),
    draws("an Item on the first turn", 2, 1, "Ball, 2 Blank", **POKEMON),
    odds(
        "a prized card cannot be found",
        Fraction(14, 20),
        "Key by turn 1",
        "Tutor",
        "Key, 19 Blank",
        **POKEMON,
    ),
    odds(
        "one of two is not prized",
        1 - hyper(2, 2, 10, 6),
        "Key by turn 1",
        "Tutor",
        "2 Key, 8 Blank",
        **POKEMON,
    ),
    odds(
        "a search shows what is prized",
        1 - hyper(2, 2, 10, 6),
        "(Key or Lock) by turn 1",
        "Tutor",
        "Key, Lock, 8 Blank",
        **POKEMON,
    ),
    odds(
        "a search leaves the prizes alone",
        Fraction(6, 20),
        "Key in prizes and Lock by turn 1",
        "Tutor",
        "Key, 19 Lock",
        **POKEMON,
    ),
    draws("two cards a turn", 2, 2, "Blank", game="starwars"),
    draws("a draw on the first turn", 1, 1, "Blank", game="commander"),
    draws("extra draws", 5, 2, "Draw", extra_draws=2),
)
def test_other_games(expected, asked, options):
    check(CARDS, expected, asked, options)


@each_of(
    first_on("a land is destroyed", 4, "3 land in play", "4 Forest", destroy_land_on=2),
    first_on("two are", 5, "3 mana", "5 Forest", destroy_land_on=[2, 3]),
    can("no land to destroy yet", "2 mana by turn 2", "2 Forest", destroy_land_on=1),
    cannot(
        "the land needed most",
        "cast {2}{U} by turn 4 and cast {U} by turn 1",
        "4 Forest, Island",
        destroy_land_on=3,
    ),
    cannot(
        "the land that makes two",
        "4 mana by turn 3 and 2 mana by turn 1",
        "Tomb, 3 Forest",
        destroy_land_on=3,
    ),
    cannot(
        "a destroyed land is not counted",
        "Forest by turn 2 and 1 mana by turn 1",
        "Forest",
        destroy_land_on=2,
    ),
    can(
        "an earlier deadline stands",
        "land in play by turn 1 and Lock by turn 2",
        "Forest, Lock",
        destroy_land_on=2,
    ),
    cannot("the card needed most", "Lock by turn 1", "Lock, 3 Blank, Sprite", discard_on=1),
    can("one of two", "Lock by turn 1", "2 Lock, Blank", discard_on=1),
    cannot("twice", "Lock by turn 2", "2 Lock, Blank", discard_on=[1, 2]),
    cannot("the tutor", "Key by turn 1", "Tutor, 2 Blank", ONE_KEY, discard_on=1),
    can("lands are not discarded", "2 land by turn 2", "2 Forest", discard_on=[1, 2]),
    can("the discard comes before the draw", "Key by turn 2", "Forest", KEYS, discard_on=2),
    can("cast before the discard", "cast {G} by turn 2", "Forest", discard_on=2),
    cannot("discarded before it is cast", "cast {G}{G} by turn 2", "2 Forest, Blank", discard_on=2),
)
def test_the_opponent(expected, asked, options):
    check(CARDS, expected, asked, options)


@each_of(
    sees("endless draws", 10, 1, "Spring"),
    cannot("endless draws of nothing", "Key by turn 2", "Spring", ONE_KEY, gone="Key"),
    sees("endless scries", 10, 2, "Eye"),
    can("endless mana", "cast {7} by turn 1", "Font"),
    cannot("endless mana of no colour", "cast {G} by turn 2", "Font"),
    can("endless untapping", "cast {3} by turn 1", "Coil"),
    cannot("an endless spell", "Key by turn 1", "Yoyo, Trinket", KEYS),
    only("drawing past the end", "3 Key by turn 1", "4 Key by turn 1", "3 Draw", "3 Key"),
    can("digging past the end", "Key by turn 1", "Dig", "Key, Blank"),
    can("the bottom comes back", "4 Key by turn 4", "Dig", "4 Key"),
    can(
        "an emptied library",
        "cast {G}{G}{G} by turn 3 and 3 Key by turn 1",
        "3 Forest, 2 Draw",
        "3 Key",
    ),
    only(
        "turn 100",
        "100 land in play by turn 100",
        "101 land in play by turn 100",
        "Forest",
        "999 Forest",
    ),
    can("100 mana", "100 mana by turn 100", "Forest", "999 Forest"),
    can("a search of 1,000 cards", "Key by turn 1", "Tutor", "Key, 998 Blank"),
    odds("the draws of 100 turns", Fraction(99, 999), "Key by turn 100", "Blank", "Key, 998 Blank"),
)
def test_endless_abilities_and_the_limits(expected, asked, options):
    check(CARDS, expected, asked, options)
