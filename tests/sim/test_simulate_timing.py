"""What happens at once, what is judged when, and which mana is gone by then."""

from scenarios import (
    artifact,
    can,
    cannot,
    card,
    check,
    creature,
    each_of,
    from_hand,
    land,
    most_keys,
    most_mana,
    only,
    spell,
)

CARDS = {
    "Sprite": creature(),
    "Sword": artifact("equip {0} | the host hits a player: untap 9 land"),
    "Ogre": spell("create 1 3/3 Ogre creature"),
    "Lone": creature(
        "enters: create 1 1/1 Elf creature | enters, if you control 2 creature: draw 1"
    ),
    "Pair": spell("search 2 land to battlefield"),
    "Check": land("enters tapped unless you control a land | tap: add {G}"),
    "Field": land("another land enters: draw 1"),
    "Nightmare": spell(
        "extra cost: sacrifice 1 creature | move 1 creature from graveyard to battlefield"
    ),
    "Omen": creature("enters: draw 1"),
    "Dig": spell("draw 1; repeat if you have at most 3 cards in hand"),
    "Petal": artifact("tap, sacrifice: add {G}"),
    "Cat": artifact("you may cast artifact from graveyard, once a turn"),
    "Deluge": spell("extra cost: pay X life | draw X"),
    "Reel": artifact("-X counters, tap: draw X | enters with 3 counters"),
    "Sun": artifact(
        "choose a colour | when you tap land for the chosen colour: add the chosen colour"
    ),
    "Sentinel": artifact("an opponent draws, once a turn: draw 1"),
    "Titan": creature("goes to graveyard: move all from graveyard to library", "{9}"),
    "Pitch": spell("extra cost: discard 1"),
    "Raise": spell("move 1 creature from graveyard to battlefield"),
    "Snatch": card("Instant", "{0}", "move 1 creature from graveyard to battlefield"),
    "Gush": spell("add {G} times 40"),
    "Grove": spell("create 2 Forest land"),
}


@each_of(
    only("untapped in combat", "cast {2} and cast {2} by turn 2", "cast {3} by turn 2",
         "2 Forest, Sword, Ogre"),
    most_keys("an if that holds too late", 0, 1, "Lone"),
    cannot("they do not see each other's types", "1 mana by turn 1", "Pair", "2 Check, 9 Key"),
    only("they see each other", "2 Key by turn 1", "3 Key by turn 1", "Pair", "2 Field, 9 Key"),
    most_keys("a cost supplies no target", 1, 1, "Omen, Nightmare"),
    most_keys("repeating on the hand's size", 4, 1, "Dig"),
    only("sacrificed for its own sake", "cast 2 Petal by turn 1", "cast 3 Petal by turn 1",
         "Petal, Cat"),
    only("X life", "19 Key by turn 1", "20 Key by turn 1", "Deluge", "30 Key"),
    most_keys("X counters", 3, 1, "Reel"),
    most_mana("a colour that no cost has", 3, 2, "Forest, Island, Sun"),
    can("once on each turn", "4 Key by turn 2", "Sentinel", "30 Key", players=4),
    can("an instant, in response", "Titan in play by turn 1", "Titan, Pitch, Snatch"),
    cannot("a sorcery is too slow", "Titan in play by turn 1", "Titan, Pitch, Raise"),
    only("tokens are lands too", "3 land in play by turn 1", "4 land in play by turn 1",
         "Forest, Grove"),
)  # fmt: skip
def test_timing(expected, asked, options):
    check(CARDS, expected, asked, options)


def test_a_trace_tells_a_payment_of_much_floating_mana():
    answer = from_hand("cast {40} by turn 1", "Gush", cards=CARDS, games=1, trace=1)
    assert "with floating mana" in answer.traces[0].turns[1].text
