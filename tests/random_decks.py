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
