"""Combat, the opponents and life. Keys count the cards drawn."""

from fractions import Fraction

from scenarios import (
    artifact,
    can,
    cannot,
    card,
    check,
    creature,
    each_of,
    first_on,
    land,
    most_keys,
    most_mana,
    odds,
    only,
    spell,
)

CARDS = {
    "Sprite": creature(),
    "Goblins": spell("create 2 1/1 red Goblin creature"),
    "Ogre": spell("create 1 3/3 Ogre creature"),
    "Wall": spell("create 1 3/3 Wall creature with (defender)"),
    "Plant": spell("create 1 0/1 Plant creature"),
    "Thief": spell("create 1 2/1 Monkey creature with (hits a player: create 1 Treasure)"),
    "Scout": creature("attacks: draw 1"),
    "Quick Scout": creature("haste | attacks: draw 1"),
    "Busy Scout": creature("attacks: draw 1 | tap: add {G}"),
    "Keen Scout": creature("vigilance | attacks: draw 1 | tap: add {G}"),
    "Idol": artifact("attacks: draw 1"),
    "Drums": artifact("your Goblin attacks: draw 1"),
    "Piracy": artifact("your creature hits a player: draw 1"),
    "Wisdom": artifact("your creature hits a player: draw (its power)"),
    "Mask": artifact("equip {1} | the host attacks: draw 1"),
    "Sword": artifact("equip {0} | the host hits a player: untap 9 land"),
    "Fang": card("Enchantment — Aura", "{0}", "enchant creature | the host hits a player: draw 1"),
    "Horn": artifact("combat: create 1 Treasure"),
    "Dusk": artifact("second main phase: add {G}"),
    "Dawn": artifact("draw step: add {B}"),
    "Sneak": spell("move 1 creature from hand to battlefield; that gains haste"),
    "Titan": creature("attacks: search 2 land to battlefield", "{9}"),
    "Tithe": artifact("an opponent draws: unless the opponent pays (create 1 Treasure)"),
    "Study": artifact("an opponent casts a spell: unless the opponent pays (draw 1)"),
    "Spy": artifact("an opponent draws: draw 1"),
    "Burgeon": artifact("an opponent plays a land: move up to 1 land from hand to battlefield"),
    "Tax": artifact("upkeep, if the opponent's lead in lands is at least 1: search 3"),
    "Survey": spell("draw (the opponent's land count)"),
    "Bauble": artifact("sacrifice: next upkeep (draw 1)"),
    "Bargain": artifact("pay 1 life: draw 1"),
    "Demon": artifact("pay 7 life: draw 7"),
    "Salve": spell("gain 3 life"),
    "Feast": spell("create 1 Food"),
    "Tomb": land("tap: add {C}{C}"),
    "Ruin": spell("lose 20 life; draw 1"),
    "Wound": spell("lose 19 life; draw 1"),
    "Shock": land("enters tapped unless you pay 2 life | tap: add {G}"),
    "Pain": land("tap, pay 1 life: add {G}"),
    "Moss": card("Creature", "{G/P}"),
    "Well": artifact("you gain life: draw 1"),
    "Vigour": spell("draw (life - 18)"),
    "Channel": spell("until end of turn (pay 1 life: add {C})"),
    "Greed": spell("draw 1; may (pay 6 life: repeat)"),
    "Gamble": spell("draw 1; lose the game"),
    "Leader": card("Legendary Creature — Elf", "{9}"),
    "Hot Tomb": land("tap: add {C}{C}; lose 2 life"),
    "Half": spell("lose 10 life; draw 1"),
    "Rally": artifact("combat: create 1 1/1 Goblin creature with (attacks: draw 1)"),
}
NEVER, ALWAYS = {"opponents_pay": 0}, {"opponents_pay": 100}


@each_of(
    cannot("summoning sickness", "Key by turn 1", "Scout", "9 Key"),
    most_keys("one attack a turn", 4, 3, "Scout"),
    most_keys("haste", 1, 1, "Quick Scout"),
    most_keys("only creatures attack", 1, 2, "Idol"),
    cannot("attacking taps", "2 Key by turn 2 and cast {G} by turn 2", "Busy Scout", "9 Key"),
    can("vigilance", "2 Key by turn 2 and cast {G} by turn 2", "Keen Scout", "9 Key"),
    most_keys("each attacker that fits", 3, 2, "Drums, Goblins, Ogre"),
    most_keys("each hit", 4, 2, "Piracy, Goblins, Ogre"),
    most_keys("a defender", 1, 2, "Piracy, Wall"),
    most_keys("no power, no damage", 1, 2, "Piracy, Plant"),
    most_keys("the damage", 4, 2, "Wisdom, Ogre"),
    most_mana("a Treasure for the second main phase", 1, 2, "Thief"),
    first_on("it is spent after combat", 2, "cast {R}", "Thief"),
    most_keys("the host attacks", 2, 2, "Forest, Mask, Goblins"),
    most_keys("equipping has a cost", 1, 2, "Mask, Goblins"),
    most_keys("an Aura's host hits", 2, 2, "Fang, Goblins"),
    can(
        "lands untap for the second main phase",
        "(cast {2} and cast {2}) in one turn by turn 2",
        "2 Forest, Sword, Ogre",
    ),
    most_mana("the beginning of combat", 2, 2, "Horn"),
    only("the second main phase", "cast {G} by turn 1", "cast {G}{B} by turn 2", "Dusk, Dawn"),
    only(
        "put in with haste",
        "2 Forest in play by turn 1",
        "3 Forest in play by turn 1",
        "Sneak, Titan",
        "9 Forest",
    ),
    can("a land is played after combat", "Forest in play by turn 1", "Quick Scout", "9 Forest"),
    cannot(
        "one land drop for both main phases",
        "2 Forest in play by turn 1",
        "Forest, Quick Scout",
        "9 Forest",
    ),
    cannot(
        "one combat", "2 Key by turn 1 and cast Sprite by turn 1", "Quick Scout, Sprite", "9 Key"
    ),
    most_keys("a token made for combat is summoning sick", 2, 2, "Rally"),
)
def test_combat(expected, asked, options):
    check(CARDS, expected, asked, options)


@each_of(
    most_keys("an opponent draws", 4, 3, "Spy"),
    most_mana("a tax unpaid", 2, 3, "Tithe", **NEVER),
    cannot("a tax paid", "1 mana by turn 3", "Tithe", **ALWAYS),
    odds("half pay", Fraction(1, 2), "1 mana by turn 2", "Tithe"),
    odds("each tax by itself", Fraction(1, 8), "3 mana by turn 2", "Tithe", players=4),
    most_keys("they cast from their second turn", 3, 3, "Study", **NEVER),
    most_keys("on the draw that is sooner", 3, 2, "Study", on_the_draw=True, **NEVER),
    only(
        "they play a land",
        "3 land in play by turn 2",
        "4 land in play by turn 2",
        "5 Forest, Burgeon",
    ),
    most_keys("their lands", 4, 3, "Survey"),
    most_keys("their lands on the draw", 2, 1, "Survey", on_the_draw=True),
    most_keys("behind in lands", 4, 2, "Tax"),
    cannot(
        "level in lands", "Forest in play by turn 1 and 2 Key by turn 2", "Forest, Tax", "9 Key"
    ),
    only("the next upkeep is theirs", "2 Key by turn 2", "Key by turn 1", "Bauble", "9 Key"),
    most_keys("three opponents draw, and you on turn 1", 5, 2, "Spy", players=4),
)
def test_opponents(expected, asked, options):
    check(CARDS, expected, asked, options)


@each_of(
    most_keys("life down to 1", 19, 1, "Bargain"),
    most_keys("a cost needs all its life", 14, 1, "Demon"),
    most_keys("life does not come back", 15, 2, "Demon"),
    most_keys("gaining life", 21, 1, "Demon, Salve"),
    most_keys("a Food", 22, 1, "Bargain, Feast, Tomb"),
    only(
        "Commander's life",
        "39 Key by turn 1",
        "40 Key by turn 1",
        "Bargain",
        "50 Key",
        game="commander",
        commander="Leader",
        players=2,
    ),
    can("1 life is left", "Key by turn 1", "Wound", "9 Key"),
    cannot("at 0 life the game is lost", "Key by turn 1", "Ruin", "9 Key"),
    cannot("the game is lost", "Key by turn 1", "Gamble", "9 Key"),
    only(
        "a shock land",
        "17 Key by turn 1 and cast {G} by turn 1",
        "18 Key by turn 1 and cast {G} by turn 1",
        "Bargain, Shock",
        "30 Key",
    ),
    only(
        "life for a land's mana",
        "18 Key by turn 1 and cast {G} by turn 1",
        "19 Key by turn 1 and cast {G} by turn 1",
        "Bargain, Pain",
        "30 Key",
    ),
    only(
        "Phyrexian mana",
        "17 Key by turn 1 and cast Moss by turn 1",
        "18 Key by turn 1 and cast Moss by turn 1",
        "Bargain, Moss",
        "30 Key",
    ),
    most_keys("once for each gain", 2, 1, "Well, 2 Salve"),
    most_keys("the life total", 5, 1, "Vigour, Salve"),
    most_mana("life for mana", 19, 1, "Channel"),
    most_keys("repeating for life", 4, 1, "Greed"),
    most_keys("losses add up", 1, 1, "2 Half"),
    only(
        "a land's damage",
        "17 Key by turn 1 and cast {2} by turn 1",
        "18 Key by turn 1 and cast {2} by turn 1",
        "Bargain, Hot Tomb",
        "30 Key",
    ),
)
def test_life(expected, asked, options):
    check(CARDS, expected, asked, options)
