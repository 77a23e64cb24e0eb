"""Whatever cards a user describes, neither player makes a move that it cannot pay for."""

from hypothesis import given, settings
from hypothesis import strategies as st
from scenarios import card, tables_of, toml

from deckodds.sim.running import run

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
QUERIES = [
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


@settings(max_examples=max(60, settings.default.max_examples // 5))
@given(st.tuples(spells, spells, spells, spells, lands, lands), st.sampled_from(QUERIES))
def test_every_move_that_is_chosen_can_be_made(cards, query):
    named = {f"Card{number}": each for number, each in enumerate(cards)}
    copies = ", ".join(["10 Forest", *[f"3 {name}" for name in named]])
    tables = tables_of(
        {"query": query, "copies": copies, "size": 30, "custom": toml(named), "seed": 1}
    )
    # A run raises if a move fails.
    assert run([tables.quick()], 200, 1, study=True).games == 200
    assert run([tables], 5, 1, study=True).games == 5
