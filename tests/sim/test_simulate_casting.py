"""The other ways to cast a spell, and their limits. Keys count the cards drawn."""

from fractions import Fraction

import pytest
from made_up_cards import card as printed
from made_up_cards import json_lines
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

from deckodds.questions.cards import import_cards

CARDS = {
    "Giant": creature(cost="{9}"),
    "Sprite": creature(),
    "Bear": creature(cost="{1}{G}"),
    "Druid": creature("tap: add {G}"),
    "Moss": card("Creature", "{G/P}"),
    "Trinket": artifact(),
    "Petal": artifact("tap, sacrifice: add {G}"),
    "Peek": spell("draw 1"),
    "Blue": spell(cost="{7}{U}"),
    "Hero": card("Legendary Creature", "{0}"),
    "Drifter": creature("evoke {1} | enters: draw 2", "{9}"),
    "Raider": creature("dash {1} | tap: add {R}{R}", "{9}"),
    "Comet": creature("warp {1} | enters: draw 1", "{3}"),
    "Scheme": spell("plot {2}", "{9}"),
    "Omen": spell("foretell {U}", "{9}"),
    "Kick": spell("kicker {2} | draw 3 if the special cost was paid, else draw 1"),
    "Force": spell("you may cast this for exile 1 blue from hand", "{7}{U}"),
    "Blast": spell("you may cast this for sacrifice 2 Mountain", "{9}"),
    "Guard": spell("you may cast this for free, if you control a legendary", "{9}"),
    "Buyback": spell("draw 1 | you may cast this for its cost plus {1}, then to hand"),
    "Taxing": spell("extra cost: discard 1 | you may cast this for free", "{9}"),
    "Bloom": artifact("suspend 2 for {1}", "{9}"),
    "Stroke": spell("draw X", "{X}{U}"),
    "Twin Stroke": spell("draw X", "{X}{X}"),
    "Hydra": artifact("enters with X counters | -1 counter: draw 1", "{X}"),
    "Well": artifact("{X}, tap: draw (2 times X - 1)"),
    "Chord": spell("convoke", "{1}{G}"),
    "Whir": spell("improvise", "{2}"),
    "Blue Whir": spell("improvise", "{U}"),
    "Gaak": creature("convoke | delve | no mana can be spent on this", "{2}"),
    "Urza's Blast": spell("cast only if you control a legendary creature"),
    "Bargain": spell("this costs 2 less if you control an artifact", "{2}{G}"),
    "Surge": spell("this costs (spells cast this turn) less", "{2}"),
    "Ruby": spell("until end of turn (each sorcery costs 1 less)"),
    "Yawg": artifact("life can pay for {B}"),
    "Omni": artifact("you may cast spell for free"),
    "Sight": artifact("you may cast creature from top"),
    "Shatter": spell("storm | draw 1"),
    "Agent": spell("cascade", "{3}"),
    "Cheap Agent": spell("cascade", "{2}"),
    "Find": spell("discover 2"),
    "Expertise": spell("move up to 1 mv<=2 from hand to cast for free"),
    "Impulse": spell("look 1; rest to exile playable from now on"),
    "Sneak": artifact(
        "{R}: move 1 creature from hand to battlefield; that gains haste; "
        "at your next end step (sacrifice that)"
    ),
    "Herald": creature("enters, if this was cast: draw 2"),
    "Big Herald": creature("enters, if this was cast: draw 2", "{9}"),
    "Pact": spell("draw 1; at your next upkeep (either (pay {2}: nothing) or (lose the game))"),
    "Tomb": land("tap: add {C}{C}"),
    "Leyline": artifact("opening hand: move this to battlefield", "{9}"),
    "Chancellor": creature("opening hand: at your next draw step (add {G})", "{9}"),
    "Caverns": land(
        "tap: add {C} | opening hand, if you are on the draw: move this to battlefield"
    ),
    "Diamond": artifact("discard all, sacrifice: add {B}{B}{B}"),
    "Tutor": spell("search 1"),
    "Doom": spell(cost="{B}{B}{B}"),
    "Beacon": land("tap, sacrifice: move 1 from command zone to hand"),
    "Leader": card("Legendary Creature — Elf", "{9}"),
    "Altar": artifact("sacrifice 1 creature: add {C}"),
    "Raise": spell("move 1 creature from graveyard to battlefield"),
    "Count": spell("draw (cards you control)"),
    "Twin": spell("make a copy of creature"),
    "Wide Chord": spell("convoke | draw X", "{X}"),
    "Double": artifact("each permanent makes 2 times as much mana"),
    "Pump": artifact("{B}, tap: draw 1"),
}
COMMANDER = {"game": "commander", "commander": "Leader", "players": 2}


@each_of(
    most_keys("evoke", 2, 1, "Forest, Drifter"),
    only(
        "evoke sacrifices",
        "Drifter in graveyard by turn 1",
        "Drifter in play by turn 2",
        "Forest, Drifter",
    ),
    most_mana("dash gives haste", 2, 1, "Forest, Raider"),
    can("dash returns it", "cast 2 Raider by turn 2", "Forest, Raider"),
    cannot(
        "dash does not stay",
        "Raider in play by turn 2 and cast Raider by turn 1 and not cast 2 Raider by turn 2",
        "Forest, Raider",
    ),
    first_on("warp, then from exile at full cost", 3, "cast 2 Comet", "3 Forest, Comet"),
    cannot("no warping from exile", "cast 2 Comet by turn 4", "2 Forest, Comet"),
    first_on("plot", 3, "cast Scheme", "2 Forest, Scheme"),
    cannot("plot has a cost", "cast Scheme by turn 4", "Forest, Scheme"),
    first_on("foretell", 3, "cast Omen", "2 Island, Omen"),
    cannot("the foretold cost", "cast Omen by turn 4", "3 Forest, Omen"),
    most_keys("kicked", 3, 1, "Tomb, Kick"),
    most_keys("not kicked", 1, 1, "Forest, Kick"),
    can("pitching", "cast Force by turn 1", "Force, Blue"),
    cannot("a card is not pitched to itself", "cast Force by turn 1", "Force, Giant"),
    only("one pitched to the other", "cast Force by turn 1", "cast 2 Force by turn 1", "2 Force"),
    first_on("sacrificing lands", 2, "cast Blast", "2 Mountain, Blast"),
    can(
        "they are tapped first",
        "(cast Blast and cast {R}{R}) in one turn by turn 2",
        "2 Mountain, Blast",
    ),
    can("free on a condition", "cast Guard by turn 1", "Guard, Hero"),
    cannot("the condition unmet", "cast Guard by turn 1", "Guard, Sprite"),
    most_keys("back to the hand", 3, 1, "Tomb, Buyback"),
    can("an extra cost paid", "cast Taxing by turn 1", "Taxing, Giant"),
    cannot("an extra cost is always due", "cast Taxing by turn 1", "Taxing"),
    first_on("suspend", 3, "cast Bloom", "Forest, Bloom"),
    cannot("suspend has a cost", "cast Bloom by turn 4", "Bloom"),
    can("a legend is needed", 'cast "Urza\'s Blast" by turn 1', "Urza's Blast, Hero"),
    cannot("no legend", 'cast "Urza\'s Blast" by turn 1', "Urza's Blast, Sprite"),
    first_on("two suspended cards", 4, "cast 2 Bloom", "Forest, 2 Bloom"),
    most_keys("what waits or lasts is no permanent", 1, 1, "Forest, Bloom, Ruby, Count"),
    most_keys("evoked, then raised", 4, 1, "Forest, Drifter, Raise"),
)
def test_other_costs(expected, asked, options):
    check(CARDS, expected, asked, options)


@each_of(
    most_keys("X", 4, 3, "3 Island, Stroke"),
    most_keys("X twice", 3, 3, "3 Island, Twin Stroke"),
    most_keys("X counters", 2, 1, "Tomb, Hydra"),
    most_keys("X of an ability", 3, 1, "Tomb, Well"),
    cannot("X is 0 for free", "Key by turn 1", "Omni, Stroke", "9 Key"),
    can("convoke, summoning sick", "cast Chord by turn 1", "Chord, Moss, Sprite"),
    cannot("convoke needs the colour", "cast Chord by turn 1", "Chord, 2 Sprite"),
    can("convoke with a land", "cast Chord by turn 1", "Chord, Forest, Sprite"),
    cannot("mana or convoke", "cast Chord by turn 2", "Chord, Druid"),
    cannot("convoke taps", "cast 2 Chord by turn 1", "2 Chord, 2 Moss"),
    cannot("convoke is no mana", "cast {1} by turn 1", "Chord, 2 Sprite"),
    can("improvise", "cast Whir by turn 1", "Whir, 2 Trinket"),
    cannot("mana or improvise", "cast Whir by turn 1", "Whir, Petal"),
    cannot("improvise is generic", 'cast "Blue Whir" by turn 1', "Blue Whir, 2 Trinket"),
    can("no mana", "cast Gaak by turn 1", "Gaak, Sprite, Peek"),
    cannot("mana does not help", "cast Gaak by turn 2", "Gaak, Sprite, 2 Forest"),
    can("a discount on a condition", "cast Bargain by turn 1", "Forest, Trinket, Bargain"),
    cannot("no discount", "cast Bargain by turn 2", "2 Forest, Bargain"),
    can("spells cast before", "cast Surge by turn 1", "Surge, 2 Trinket"),
    cannot("a cost does not count its own spell", "cast Surge by turn 1", "Surge, Trinket"),
    only("a discount for the turn", "cast {1} by turn 1", "cast {2} by turn 1", "Ruby"),
    cannot("the discount ends", "cast Ruby by turn 1 and cast {3} by turn 2", "2 Forest, Ruby"),
    only("life for a colour", "cast {B}{B} by turn 1", "cast {1}{B} by turn 1", "Yawg"),
    only(
        "2 life each",
        "cast " + "{B}" * 9 + " by turn 1",
        "cast " + "{B}" * 10 + " by turn 1",
        "Yawg",
    ),
    most_keys("convoke for X", 3, 1, "Forest, 2 Sprite, Wide Chord"),
    most_keys("convoke is not doubled", 2, 1, "Double, 2 Sprite, Wide Chord"),
    most_keys("sacrifice or convoke", 1, 1, "Altar, Sprite, Wide Chord"),
    can("life for an ability", "Key by turn 1", "Yawg, Pump", "9 Key"),
)
def test_paying(expected, asked, options):
    check(CARDS, expected, asked, options)


@each_of(
    cannot("cascade finds less", "cast Bear by turn 1", "Tomb, Cheap Agent", "Bear, 9 Wastes"),
    only(
        "cascade casts one",
        "cast Sprite by turn 1",
        "cast 2 Sprite by turn 1",
        "Tomb, Cheap Agent",
        "2 Sprite, 9 Wastes",
    ),
    odds(
        "cascade takes the first",
        Fraction(1, 2),
        "cast Sprite by turn 1",
        "Tomb, Cheap Agent",
        "Sprite, Trinket, 9 Wastes",
    ),
    cannot(
        "cascade is not for the hand",
        "Sprite by turn 1 and not cast Sprite by turn 1",
        "Tomb, Cheap Agent",
        "Sprite, 9 Wastes",
    ),
    can(
        "cascade into cascade",
        "cast Sprite by turn 1",
        "Tomb, Petal, Agent",
        "Sprite, Cheap Agent, 9 Wastes",
    ),
    cannot(
        "cascade keeps requirements",
        'cast "Urza\'s Blast" by turn 1',
        "Tomb, Cheap Agent",
        "Urza's Blast, 9 Wastes",
    ),
    can("discover", "cast Bear by turn 1", "Find", "Bear, Giant, 9 Wastes"),
    can(
        "discover for the hand",
        "Bear by turn 1 and not cast Bear by turn 1",
        "Find",
        "Bear, 9 Wastes",
    ),
    cannot("discover has a bound", "Giant by turn 1", "Find", "Giant, 9 Wastes"),
    only("free from the hand", "cast Bear by turn 1", "cast 2 Bear by turn 1", "Expertise, 2 Bear"),
    cannot("free, but too dear", "cast Giant by turn 1", "Expertise, Giant"),
    can("all spells are free", "cast 2 Giant by turn 1", "Omni, 2 Giant"),
    only(
        "from the top",
        "cast Bear by turn 1",
        "cast 2 Bear by turn 1",
        "Sight, Forest, Petal",
        "9 Bear",
    ),
    cannot("only creatures from the top", "cast Trinket by turn 1", "Sight", "9 Trinket"),
    can(
        "playable from exile for good",
        "cast Impulse by turn 1 and cast 4 Bear by turn 4",
        "Impulse, 4 Forest",
        "9 Bear",
    ),
    most_keys("storm", 3, 1, "Shatter, 2 Trinket"),
    cannot(
        "storm counts this turn",
        "cast 2 Trinket by turn 1 and not cast Shatter by turn 1 and 3 Key by turn 2",
        "Shatter, 2 Trinket",
        "9 Key",
    ),
    cannot("copies are not cast", "cast 2 Shatter by turn 1", "Shatter, 2 Trinket"),
    only(
        "put into play",
        "Giant in play by turn 1",
        "2 Giant in play by turn 1",
        "Mountain, Sneak, 2 Giant",
    ),
    cannot("until the end of the turn", "2 Giant in play by turn 2", "Mountain, Sneak, 2 Giant"),
    most_keys("it was cast", 2, 1, "Herald"),
    cannot("it was not cast", "Key by turn 1", "Mountain, Sneak, Big Herald", "9 Key"),
    can(
        "from the command zone", "Leader in play by turn 2", "Beacon, Mountain, Sneak", **COMMANDER
    ),
    cannot(
        "the command zone is no hand", "Leader in play by turn 2", "Mountain, Sneak", **COMMANDER
    ),
    can("cascade", "cast Bear by turn 1", "Tomb, Petal, Agent", "Bear, 9 Wastes"),
    can(
        "what returns is a new permanent",
        "Giant in play by turn 2",
        "Mountain, Sneak, Altar, Raise, Giant",
    ),
    most_keys("a copy was not cast", 2, 1, "Herald, Twin"),
    cannot("free only from the hand", "cast Leader by turn 1", "Omni", **COMMANDER),
)
def test_casting_other_cards(expected, asked, options):
    check(CARDS, expected, asked, options)


@each_of(
    can("a Pact on the last turn", "Key by turn 1", "Pact", "9 Key"),
    can("a Pact that is paid", "Key by turn 1 and 2 Key by turn 2", "Tomb, Pact", "9 Key"),
    cannot("a Pact that is not", "Key by turn 1 and 2 Key by turn 2", "2 Forest, Pact", "9 Key"),
    cannot(
        "a Pact takes the turn's mana",
        "cast Pact by turn 1 and cast {2}{G} by turn 2",
        "Tomb, Forest, Pact",
    ),
    can("from the opening hand", "Leyline in play by turn 1", "Leyline"),
    cannot("not when drawn", "Leyline in play by turn 3", "Forest", "9 Leyline"),
    most_mana("mana from the opening hand", 2, 1, "Forest, Chancellor"),
    cannot("only on the first turn", "3 mana by turn 2", "2 Forest, Chancellor"),
    most_mana("on the draw", 2, 1, "Forest, Caverns", on_the_draw=True),
    most_mana("on the play", 1, 1, "Forest, Caverns"),
    can("holding priority", "cast Doom by turn 1", "Diamond, Tutor", "Doom, 9 Blank"),
    cannot("the hand is gone", "cast Doom by turn 1", "Diamond, Doom"),
    cannot("two turns are not one", "(cast 2 Bear) in one turn by turn 3", "3 Forest, 2 Bear"),
    only(
        "a storm count",
        "cast 3 spells in one turn by turn 2",
        "cast 4 spells in one turn by turn 2",
        "3 Trinket",
    ),
)
def test_timing(expected, asked, options):
    check(CARDS, expected, asked, options)


@pytest.fixture
def _card_with_no_cost(tmp_path):
    vision = printed("Old Vision", "Sorcery", 0, "Suspend 2\u2014{U}\nDraw three cards.")
    (file := tmp_path / "cards.jsonl").write_bytes(json_lines([vision]))
    import_cards(file)


@pytest.mark.usefixtures("_card_with_no_cost")
@each_of(
    first_on("suspended", 3, "cast Old Vision", "Island, Old Vision"),
    cannot("mana cannot pay", "cast Old Vision by turn 3", "3 Forest, Old Vision"),
    can("by cascade", "cast Old Vision by turn 1", "Tomb, Cheap Agent", "Old Vision, 9 Wastes"),
    can("for free", "cast Old Vision by turn 1", "Omni, Old Vision"),
)
def test_no_mana_cost(expected, asked, options):
    check(CARDS, expected, asked, options)
