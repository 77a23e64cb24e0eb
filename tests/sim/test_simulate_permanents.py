"""Tokens, copies, gifts and what changes lands. Keys count the cards drawn."""

import pytest
from made_up_cards import json_lines, two_faced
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
    only,
    spell,
)

from deckodds.questions.cards import import_cards

BEASTS = "create 1 2/5 green Beast creature; create 1 3/1 red Beast creature"
CARDS = {
    "Giant": creature(cost="{7}"),
    "Sprite": creature(),
    "Druid": creature("tap: add {G}"),
    "Seer": creature("enters: draw 1"),
    "Hero": card("Legendary Creature", "{0}", "tap: add {G}"),
    "Rock": artifact("tap: add {C}"),
    "Dear Rock": artifact("tap: add {C}{C}", "{1}"),
    "Peek": spell("draw 1"),
    "Rush": artifact("play 3 extra lands each turn"),
    "Altar": artifact("sacrifice 1 creature: add {C}"),
    "Goblins": spell("create 2 1/1 red Goblin creature"),
    "Monks": spell("create 1 1/1 green Monk creature with (tap: add {G})"),
    "Dryad": spell("create 1 1/1 Forest Dryad land creature"),
    "Stones": spell("create 2 Stone artifact with (tap: add {C}) tapped"),
    "Raise": spell("move all creature from graveyard to battlefield"),
    "Muster": spell("draw (red Goblin token you control)"),
    "Mightiest": spell(f"{BEASTS}; draw (greatest power among creature)"),
    "Stoutest": spell(f"{BEASTS}; draw (greatest toughness among red)"),
    "Might": spell(f"{BEASTS}; draw (total power among creature)"),
    "Beasts": spell(BEASTS),
    "Pack": artifact("another creature enters: draw (its power)"),
    "Wall": artifact("another creature enters, if it is a green: draw (its toughness)"),
    "Dearest": spell("draw (greatest mana value among artifact)"),
    "Worth": spell("draw (total mana value among artifact)"),
    "Arrivals": spell("draw (creature entered this turn)"),
    "Twin": spell("make a copy of creature"),
    "Mirror": artifact("may enter as a copy of artifact"),
    "Clone": creature("may enter as a copy of creature"),
    "Vesuva": land("may enter as a copy of land tapped"),
    "Stage": land("tap: add {C} | tap: become a copy of land"),
    "Mirage": artifact("once a turn: become a copy of land until end of turn"),
    "Tomb": land("tap: add {C}{C}"),
    "Slow": land("enters tapped | tap: add {G}"),
    "Yard": land("each land is also a Swamp"),
    "Omen": artifact("each land is also a Plains Island Swamp Mountain Forest"),
    "Domain": spell("draw (basic land types among land)"),
    "Passage": land("choose a land type from Plains or Island"),
    "Castle": land("enters tapped unless you control a Swamp | tap: add {U}"),
    "Town": land("enters tapped unless the turn is at most 2 | tap: add {G}"),
    "Caver": artifact("each land enters untapped"),
    "Amulet": artifact("another permanent enters tapped: untap that"),
    "Growth": spell("search 1 Forest to battlefield tapped"),
    "Maze": land(
        "enters: may move 1 mv>=7 from hand to exile with this | "
        "tap: add {C} times (cards exiled with this + 1)"
    ),
    "Locker": artifact(
        "enters: move 1 creature from hand to exile with this | "
        "{1}: move 1 from exile with this to battlefield"
    ),
    "Double": artifact("each permanent makes 2 times as much mana"),
    "Triple": artifact("each land makes 3 times as much mana"),
    "Ritual": spell("add {B}"),
    "Monument": artifact("when you tap permanent for {C}: add {C}"),
    "Sun": artifact(
        "choose a colour | when you tap land for the chosen colour: add the chosen colour"
    ),
    "Tide": spell("until end of turn (when you tap Island for mana: add {U})"),
    "Emblem": spell("for the rest of the game (upkeep: draw 1)"),
    "Watch": spell("until your next turn (end step: draw 1)"),
    "Cobra": artifact("another land enters: add {R}"),
    "Bond": artifact("you play land: draw 1"),
    "Tally": spell("draw (land played this turn)"),
    "Fervor": artifact("each creature has (haste)"),
    "Study": artifact("each creature has (sacrifice: draw 1)"),
    "Threshold": artifact("each land is also a Swamp if you control 2 land"),
    "Mantle": artifact("equip {1} | the host has tap: add {R}{R}"),
    "Boots": artifact("equip {0} | the host has (haste)"),
    "Spread": card("Enchantment — Aura", "{0}", "enchant land | the host is also an Island"),
    "Arena": land("tap: add {C}{C}; exert this"),
    "Bauble": artifact("leaves: draw 1 | exile this: nothing"),
    "Clock": artifact("upkeep, if this is untapped: draw 1"),
    "Idle Clock": artifact("enters tapped | stays tapped | upkeep, if this is untapped: draw 1"),
    "Lair": land("cost to enter: sacrifice 1 land that is untapped | tap: add {G}{G}{G}"),
    "Saga": spell("search 1 artifact cost<=1 to battlefield"),
    "Green Rock": artifact(cost="{G}"),
    "Archive": artifact("you always draw twice as many"),
    "Quantum": artifact("you always draw one more"),
    "Divine": spell("draw 2"),
    "Second": artifact("you draw a card, if you have exactly 2 cards drawn this turn: add {R}"),
    "Choice": spell("either (draw 1) or (add {G})"),
    "Offer": spell("may (pay {1}: draw 2)"),
    "Scaled": spell("may (pay {X}, where X is (2 times land you control + 1): draw 2)"),
    "Refill": spell("draw (3 - cards in hand)"),
    "Half": spell("draw (cards in library - 28)"),
    "Recall": spell("move 1 creature from battlefield to hand; draw (creature in hand)"),
    "Gold": spell("create 1 Gold; create 1 Treasure"),
    "Wild": artifact("when you tap land for mana: add {G}"),
    "Shift": land("once a turn: become a copy of creature"),
}


@each_of(
    most_mana("tokens to sacrifice", 2, 1, "Goblins, Altar"),
    most_keys("a token's colour and types", 2, 1, "Goblins, Monks, Muster, Sprite"),
    first_on("a token is summoning sick", 2, "1 mana", "Monks"),
    first_on("a land token", 2, "cast {G}", "Dryad"),
    first_on("tapped tokens", 2, "2 mana", "Stones"),
    most_mana("a dead token is gone", 2, 1, "Goblins, Altar, Raise"),
    most_keys("the greatest power", 3, 1, "Mightiest"),
    most_keys("the greatest toughness", 1, 1, "Stoutest"),
    most_keys("the total power", 5, 1, "Might"),
    most_keys("its power", 5, 1, "Pack, Beasts"),
    most_keys("its toughness", 5, 1, "Wall, Beasts"),
    most_keys("the greatest mana value", 1, 1, "Forest, 2 Dear Rock, Dearest"),
    most_keys("the total mana value", 2, 1, "Forest, 2 Dear Rock, Worth"),
    most_keys("entered this turn", 3, 1, "Goblins, Sprite, Rock, Arrivals"),
    most_keys("a copy enters", 2, 1, "Seer, Twin"),
    most_mana("a copy makes mana", 2, 2, "Druid, Twin"),
    most_mana("a copy of a legend", 1, 2, "Hero, Twin"),
    cannot("a copy is summoning sick", "1 mana by turn 1", "Druid, Twin"),
    most_mana("entering as a copy", 2, 1, "Rock, Mirror"),
    cannot("nothing to copy", "1 mana by turn 2", "Mirror, Sprite"),
    most_keys("a clone's trigger", 2, 1, "Seer, Clone"),
    first_on("a land enters as a tapped copy", 3, "4 mana", "Tomb, Vesuva"),
    first_on("a land becomes a copy", 3, "4 mana", "Tomb, Stage"),
    most_mana("a copy for the turn", 4, 1, "Tomb, Mirage"),
    cannot("a token never reaches the hand", "Key by turn 1", "Goblins, Recall", "9 Key"),
    first_on("a new land that becomes a creature", 2, "cast {G}", "Shift, Druid"),
    cannot("the copy ends", "3 land in play by turn 2", "Tomb, Mirage"),
)
def test_tokens_and_copies(expected, asked, options):
    check(CARDS, expected, asked, options)


@each_of(
    only("an added type", "cast {B}{B} by turn 2", "3 mana by turn 2", "Forest, Yard"),
    can("the old type stays", "cast {G}{B} by turn 2", "Forest, Yard"),
    can("an added type is seen", "cast {B} by turn 1 and cast {U}{B} by turn 2", "Yard, Castle"),
    most_keys("domain", 3, 2, "Forest, Yard, Domain"),
    most_keys("domain counts types", 2, 2, "2 Forest, Domain"),
    most_keys("every type", 5, 1, "Wastes, Omen, Domain"),
    only("a chosen type", "cast {U} by turn 1", "cast {G} by turn 1", "Passage"),
    cannot("one chosen type", "cast {U} by turn 2 and cast {W} by turn 2", "Passage"),
    first_on("a type on a condition", 2, "cast {B}", "2 Forest, Threshold"),
    only("an Aura gives a type", "cast {U} by turn 1", "cast {U}{U} by turn 2", "2 Forest, Spread"),
    only("untapped on the first turns", "2 mana by turn 2", "3 mana by turn 3", "3 Town"),
    most_mana("entering untapped", 1, 1, "Slow, Caver"),
    most_mana("put in untapped", 1, 1, "Growth, Caver", "Forest, 9 Blank"),
    most_mana("untapped on entry", 1, 1, "Slow, Amulet"),
    most_mana("twice untapped, with mana between", 2, 1, "Slow, 2 Amulet"),
    most_mana("only what enters tapped", 1, 1, "Forest, 2 Amulet"),
    most_mana("a bounce land pays before it goes", 2, 1, "Simic Growth Chamber, Amulet"),
    most_mana("a bounce land for each drop", 8, 1, "Simic Growth Chamber, Amulet, Rush"),
    most_mana("imprint", 2, 1, "Maze, Giant"),
    most_mana("nothing to imprint", 1, 1, "Maze, Sprite"),
    most_mana("a card for each", 3, 2, "2 Maze, Giant"),
    only(
        "what was exiled returns",
        "Giant in play by turn 1",
        "2 Giant in play by turn 2",
        "2 Forest, Locker, 2 Giant",
    ),
    most_mana("doubled", 4, 1, "Forest, Rock, Double"),
    most_mana("doublers multiply", 6, 1, "Forest, Double, Triple"),
    most_mana("only what fits is tripled", 4, 1, "Forest, Rock, Triple"),
    most_mana("only tapping is doubled", 2, 1, "Ritual, Sprite, Altar, Double"),
    most_mana("more for colourless", 3, 1, "Forest, Rock, Monument"),
    most_mana("more for a turn", 4, 2, "2 Island, Tide"),
    cannot("the turn ends", "cast Tide by turn 1 and 3 mana by turn 2", "2 Island, Tide"),
    most_mana("landfall", 2, 1, "Forest, Cobra"),
    most_keys("playing a land", 1, 1, "Forest, Bond"),
    cannot("putting in is not playing", "Key by turn 1", "Growth, Bond", "Forest, 9 Key"),
    most_keys("lands played", 2, 1, "2 Forest, Rush, Tally"),
    only(
        "exerted",
        "cast {2} by turn 1 and cast {2} by turn 3",
        "cast {2} by turn 2 and cast {2} by turn 2",
        "Arena",
    ),
    most_mana("an untapped land is given up", 3, 2, "Forest, Lair"),
    only(
        "more for the chosen colour",
        "cast {G}{G} by turn 1",
        "4 mana by turn 2",
        "Forest, Island, Sun",
    ),
    most_mana("a Treasure is tapped, and Gold is not", 3, 1, "Gold, Double"),
    most_mana("added mana is not doubled", 3, 1, "Forest, Wild, Double"),
    most_mana("tokens untap on entry", 2, 1, "Stones, Amulet"),
)
def test_lands(expected, asked, options):
    check(CARDS, expected, asked, options)


@each_of(
    most_mana("haste for all", 1, 1, "Druid, Fervor"),
    most_keys("a given ability", 2, 1, "Study, 2 Sprite, Rock"),
    most_mana("equipped", 3, 2, "Forest, Sprite, Mantle"),
    most_mana("nobody to equip", 1, 2, "Forest, Mantle"),
    cannot("the host is summoning sick", "cast {R} by turn 1", "Forest, Sprite, Mantle"),
    most_keys("an emblem", 4, 3, "Emblem"),
    most_keys("until the next turn", 3, 3, "Watch"),
    most_keys("leaving", 1, 1, "Bauble"),
    most_keys("while untapped", 2, 2, "Clock"),
    most_keys("while tapped", 1, 2, "Idle Clock"),
    only(
        "a cost of one number",
        "Rock in play by turn 1",
        '"Green Rock" in play by turn 1',
        "Saga",
        "Rock, Green Rock, 9 Blank",
    ),
    most_keys("draws are doubled", 4, 1, "Archive, Divine"),
    most_keys("but not the turn's own", 1, 2, "Archive"),
    most_keys("one more", 3, 1, "Quantum, Divine"),
    most_keys("one more on the turn's draw", 2, 2, "Quantum"),
    most_mana("the second card drawn", 1, 1, "Second, 2 Divine"),
    cannot("the first card drawn", "1 mana by turn 1", "Second, Peek"),
    only(
        "one option",
        "cast {G} by turn 1",
        "cast {G} by turn 1 and Key by turn 1",
        "Choice",
        "9 Key",
    ),
    most_keys("an option is paid for", 2, 1, "Forest, Offer"),
    cannot("an option unpaid", "Key by turn 1", "Offer", "9 Key"),
    most_keys("a cost that is counted", 2, 1, "Rock, Scaled"),
    cannot("a counted cost unpaid", "Key by turn 1", "Forest, Scaled", "9 Key"),
    most_keys("what is lacking", 2, 1, "Refill, Giant"),
    cannot("never below 0", "Key by turn 1", "Refill, 4 Giant", "9 Key"),
    most_keys("the library's size", 2, 1, "Half"),
    most_mana("haste for the host", 1, 1, "Druid, Boots"),
    cannot(
        "the host is gone",
        "cast {R} by turn 2 and Sprite in graveyard by turn 1",
        "Forest, Sprite, Mantle, Altar",
    ),
    most_keys("one more, then doubled", 4, 1, "Archive, Quantum, Peek"),
)
def test_gifts_and_choices(expected, asked, options):
    check(CARDS, expected, asked, options)


@pytest.fixture
def _transforming_cards(tmp_path):
    cove = ("Land", "{T}: Add {U}.")
    cards = [
        two_faced("transform", 0, ("Old Map", "Artifact", "{1}, {T}: Transform this artifact."),
                  ("Old Cove", *cove)),
        two_faced("transform", 0, ("New Map", "Artifact",
                   "{1}, {T}: Exile this artifact, then return it to the battlefield transformed."),
                  ("New Cove", *cove)),
    ]  # fmt: skip
    for each in cards:
        each["card_faces"][0]["mana_cost"] = "{0}"
    (file := tmp_path / "cards.jsonl").write_bytes(json_lines(cards))
    import_cards(file)


@pytest.mark.usefixtures("_transforming_cards")
@each_of(
    first_on("it stays tapped as it turns", 2, "cast {U}", "Forest, Old Map"),
    cannot("turning has a cost", "1 mana by turn 2", "Old Map"),
    only("it enters anew", "cast {U} by turn 1", "2 mana by turn 1", "Forest, New Map"),
)
def test_transforming(expected, asked, options):
    check({}, expected, asked, options)
