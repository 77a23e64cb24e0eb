"""Random questions: on decks of cards that a referee knows, and on decks of any cards at all."""

from hypothesis import strategies as st
from scenarios import artifact, card, creature, land, spell, toml

CUSTOM = {
    "Beast": creature(cost="{3}{G}{U}"),
    "Ritual": spell("add {G}{G}{G}", "{G}"),
    "Hoard": spell("extra cost: discard 1 | draw 2; create 2 Treasure", "{2}{U}"),
    "Impulse": spell("look 2; take all to exile playable through next turn", "{1}"),
    "Salvage": spell("look 4; take up to 1 land or creature; rest to graveyard", "{G}"),
    "Wheel": spell("move all from hand to library; draw 4", "{2}"),
    "Tutor": spell("search 1 card", "{1}{U}"),
    "Frenzy": spell("draw 2; discard 2; untap 3 land", "{2}{U}"),
    "Petal": artifact("tap, sacrifice: add any colour"),
    "Looter": creature("tap: draw 1; discard 1", "{1}{U}"),
    "Thicket": land("enters tapped | tap: add {G} | cycling {1}"),
}
# The most mana that one tap makes.
SOURCES = {
    **dict.fromkeys(["Forest", "Island", "Breeding Pool", "Hinterland Harbor", "Thicket"], 1),
    **dict.fromkeys(["Temple of Mystery", "Llanowar Elves", "Birds of Paradise", "Petal"], 1),
    **dict.fromkeys(["Mind Stone", "Chromatic Star", "Wild Growth", "Treasure"], 1),
    **dict.fromkeys(["Sol Ring", "Simic Signet", "Simic Growth Chamber"], 2),
}
ENTER_TAPPED = {"Thicket", "Temple of Mystery", "Simic Growth Chamber"}
TAP_TO_USE = {"Evolving Wilds", "Misty Rainforest", "Expedition Map", "Mind Stone", "Looter"}
OTHERS = [
    *["Opt", "Ponder", "Preordain", "Brainstorm", "Ancient Stirrings", "Worldly Tutor", "Harrow"],
    *["Cultivate", "Nature's Lore", "Explore", "Exploration", "Growth Spiral", "Pestermite"],
    *["Sakura-Tribe Elder", "Solemn Simulacrum", "Tireless Tracker", "Wall of Blossoms"],
]
POOL = sorted({*CUSTOM, *SOURCES, *TAP_TO_USE, *OTHERS} - {"Forest", "Island", "Beast", "Treasure"})
QUERIES = [
    "cast Beast by turn 4",
    "7 mana by turn 4",
    "Key by turn 4 and cast Beast by turn 5",
    "5 land in play by turn 4 or (Key + Beast by turn 3)",
]
TROUBLES = [{}, {"keep": "2-3 land"}, {"destroy_land_on": [3], "discard_on": [2]}]


@st.composite
def questions(draw, least=5, most=12, hand=6):
    names = draw(st.lists(st.sampled_from(POOL), min_size=least, max_size=most, unique=True))
    copies = {"Forest": 6, "Island": 5, "Beast": 2, "Key": 1} | dict.fromkeys(names, 24 // most)
    return {
        "query": draw(st.sampled_from(QUERIES)),
        "copies": ", ".join(f"{number} {name}" for name, number in copies.items()),
        "size": sum(copies.values()),
        "hand_size": hand,
        "custom": toml({name: CUSTOM[name] for name in CUSTOM if name in copies}),
        "on_the_draw": draw(st.booleans()),
        "seed": draw(st.integers(0, 1000)),
        **draw(st.sampled_from(TROUBLES)),
    }


STEPS = [
    *[
        "draw 1",
        "scry 2",
        "draw 2; discard 1",
        "search 1 card",
        "create 1 Treasure",
        "untap 1 land",
    ],
    *["add {G}", "add {C}{C}", "add any colour", "add {C} times (card in hand)"],
    *["add {G} times (creature you control)", "add any colour only for creature"],
    *["search 1 land to battlefield", "move 1 land from battlefield to hand", "sacrifice this"],
    *["play 1 extra land this turn", "move up to 1 land from hand to battlefield", "+1 counter"],
]
COSTS = [
    *["{1}", "{G}", "tap", "sacrifice", "sacrifice 1 land", "sacrifice 1 creature", "discard 1"],
    *["tap 1 creature", "pay 7 life", "-1 counter"],
]
TRIGGERS = ["enters", "dies", "upkeep", "another land enters", "you cast card", "enters, {1}"]
TRAITS = [
    *["enters tapped", "cycling {1}", "cost to enter: {1}", "extra cost: discard 1", "delve"],
    *["extra cost: sacrifice 1 land", "play 1 extra land each turn", "play lands from the top"],
    *["each creature has tap: add any colour", "enters tapped unless you have 1 Forest in hand"],
]
ODD_QUERIES = [
    "6 mana by turn 4",
    "cast Card0 by turn 3 and cast Card1 by turn 4",
    "cast Card0 by turn 4 and 4 land in play by turn 4",
    "Card2 by turn 3 and 5 mana by turn 5",
]

steps = st.sampled_from(STEPS)
costs = st.lists(st.sampled_from(COSTS), min_size=1, max_size=2, unique=True).map(", ".join)
abilities = st.builds("{}: {}".format, costs | st.sampled_from(TRIGGERS), steps)
effects = st.lists(abilities | st.sampled_from(TRAITS), min_size=1, max_size=3, unique=True)
spells = st.builds(
    card,
    st.sampled_from(["Artifact", "Creature — Elf"]),
    st.sampled_from(["{0}", "{1}", "{1}{G}", "{3}{G}"]),
    effects.map(" | ".join),
)
lands = st.builds(card, st.just("Land"), st.just(""), effects.map(" | ".join))


@st.composite
def odd_questions(draw):
    cards = draw(st.tuples(spells, spells, spells, spells, lands, lands))
    named = {f"Card{number}": each for number, each in enumerate(cards)}
    copies = ", ".join(["10 Forest", *[f"3 {name}" for name in named]])
    query = draw(st.sampled_from(ODD_QUERIES))
    return {"query": query, "copies": copies, "size": 30, "custom": toml(named), "seed": 1}


WILD_STEPS = [
    *["mill 3", "discard 1", "discover 2", "move 1 card from graveyard to hand"],
    *["move 1 permanent from graveyard to battlefield", "give flashback to all card"],
    "move 1 creature from hand to battlefield; at your next end step (sacrifice that)",
    "search 2 land to battlefield tapped; that is exiled if it would die",
    *["create 2 1/1 Elf creature", "make a copy of other permanent", "become a copy of land"],
    *["become a copy of creature until end of turn", "move this to hand", "lose 6 life"],
    *["exile 1 from hand", "move 1 from hand to exile with this", "may (pay {1}: draw 1)"],
    *["until end of turn (you may play card from graveyard)", "add {G}{G}", "untap 1 land"],
    "at your next upkeep (either (pay {2}: nothing) or (lose the game))",
]
WILD_HEADS = [
    *["enters", "dies", "leaves", "attacks", "hits a player", "milled", "opening hand", "tap"],
    *["another land enters tapped", "your creature attacks", "an opponent casts a spell"],
    *["{1}, sacrifice", "discard all, sacrifice", "combat", "you play land"],
]
WILD_TRAITS = [
    *[
        "dredge 2",
        "each land is also a Swamp",
        "each creature has (haste)",
        "each land enters untapped",
    ],
    *["may enter as a copy of permanent", "you may play land from graveyard", "equip {1}"],
    *["exile what would go to graveyard", "each land makes 2 times as much mana"],
    *["you may cast creature from top", "enters tapped unless you pay 2 life"],
]
WILD_WAYS = [
    *["convoke", "improvise", "evoke {0}", "dash {1}", "warp {0}", "plot {1}", "madness {0}"],
    *["unearth {1}", "suspend 1 for {0}", "escape {1}, exile 1 from graveyard", "haste"],
]
WILD_QUERIES = [
    "cast 4 spells in one turn by turn 4",
    "2 Card0 in graveyard by turn 3 and Card1 in play by turn 4",
    "2 Card2 by turn 4 and 6 mana by turn 4",
]

wild_abilities = st.builds(
    "{}: {}".format, st.sampled_from(WILD_HEADS), st.sampled_from(WILD_STEPS)
)
wild_lines = st.lists(
    wild_abilities | st.sampled_from(WILD_TRAITS), min_size=1, max_size=2, unique=True
)
wild_spells = st.builds(
    lambda kind, cost, lines, way: card(kind, cost, " | ".join([*lines, way])),
    st.sampled_from(["Artifact", "Creature — Elf", "Legendary Creature — Elf"]),
    st.sampled_from(["{0}", "{1}", "{2}{G}"]),
    wild_lines,
    st.sampled_from(WILD_WAYS),
)
wild_lands = st.builds(card, st.just("Land — Forest"), st.just(""), wild_lines.map(" | ".join))


@st.composite
def wild_questions(draw):
    """On cards that come back, change and attack. Not every mix of their lines is allowed."""
    cards = draw(st.tuples(wild_spells, wild_spells, wild_spells, wild_spells, wild_lands))
    named = {f"Card{number}": each for number, each in enumerate(cards)}
    copies = ", ".join(["6 Forest", *[f"4 {name}" for name in named]])
    query = draw(st.sampled_from(WILD_QUERIES))
    return {"query": query, "copies": copies, "size": 26, "custom": toml(named), "seed": 1}
