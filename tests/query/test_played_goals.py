"""The goals that only played games can judge: how they are read, refused and explained."""

from dataclasses import replace
from functools import partial

import pytest
from helpers import refusal, says
from scenarios import tables_of

import deckodds
from deckodds.model.effects import Ability, Draw, Taxed, Trigger
from deckodds.model.faces import Face
from deckodds.model.filters import Condition, Measure
from deckodds.model.goal import Several, Verb, counts_of
from deckodds.model.mana import ManaCost
from deckodds.model.notes import Notes
from deckodds.questions.played.assumptions import assume_opponents, warn_of_taxes
from deckodds.questions.scenario.situation import situation_of
from deckodds.questions.simulate.request import SimulateRequest
from deckodds.sim.setup import PlayedCard
from deckodds.sim.tables.kinds import Kinds

DECK = "20 Island, 4 Opt, 4 Ponder, 2 Spell Pierce, 1 Ghost, 3 B"
CUSTOM = """
["Spell Pierce"]
cost = "{U}"
type = "Instant"
effects = "scry 1"
[Ghost]
cost = ""
type = "Artifact"
effects = "tap: add {C}"
"""


def read(query, **options):
    """The goal, the names in each of its counts, and the notes."""
    notes = Notes()
    request = SimulateRequest(query, **options or {"copies": DECK, "custom": CUSTOM})
    situation = situation_of(request.scenario(), notes, is_played=True)
    cards = situation.deck.cards
    names = [{cards[at].name for at in each.cards.members} for each in counts_of(situation.goal)]
    return situation.goal, names, notes


def simulate(query, **options):
    return deckodds.simulate(query, copies=DECK, custom=CUSTOM, games=10, seed=1, **options)


@pytest.mark.parametrize("words", ["in graveyard", "in the graveyard", "IN MY GRAVEYARD"])
def test_in_graveyard(words):
    goal, names, _ = read(f"2-3 [Opt, Ponder] {words} by turn 2")
    assert (goal.verb, goal.least, goal.most, goal.when) == (Verb.IN_GRAVEYARD, 2, 3, 2)
    assert names == [{"Opt", "Ponder"}]


@pytest.mark.parametrize("words", ["in one turn", "in a single turn", "on the same turn"])
@pytest.mark.parametrize(("deadline", "when"), [("", None), (" by turn 3", 3)])
@pytest.mark.parametrize("inner", ["(cast Opt and 2 Island in play)", "cast 4 spells"])
def test_the_counts_of_one_turn_share_its_deadline(inner, words, deadline, when):
    goal, _, notes = read(query := f"{inner} {words}{deadline}")
    assert goal == Several(1, goal.parts[:1], "one turn", query)
    assert {count.when for count in counts_of(goal)} == {when}
    assert not notes.warnings


def test_a_deadline_reaches_one_turn_through_a_bracket():
    goal, _, _ = read("((cast Opt and cast Ponder) in one turn or 3 mana) by turn 2")
    assert goal.parts[0].text == "(cast Opt and cast Ponder) in one turn by turn 2"
    assert {count.when for count in counts_of(goal)} == {2}


@pytest.mark.parametrize("query", ["cast 4 spells", "cast a spell", "cast any spell"])
def test_spells_are_all_the_cards_that_can_be_cast(query):
    assert read(query)[1] == [{"Opt", "Ponder", "Spell Pierce", "Ghost"}]


@pytest.mark.parametrize(
    ("query", "options", "names"),
    [
        ("cast a Spell Pierce", {}, {"Spell Pierce"}),
        ("cast 2 Spell Pierce", {}, {"Spell Pierce"}),
        ("cast 2 spells", {"copies": "4 Spell, 4 Opt"}, {"Spell"}),
        ("cast a spell", {"copies": "4 A, 4 Opt"}, {"Opt"}),
        (
            "cast 2 spells",
            {"deck": "Creatures\n4 Llanowar Elves\nSpells\n4 Opt\nLands\n52 Island"},
            {"Llanowar Elves", "Opt"},
        ),
    ],
)
def test_a_name_wins_over_spells_and_a_heading_does_not(query, options, names):
    assert read(query, **options)[1] == [names]


def test_a_tag_wins_over_spells_with_a_warning():
    _, names, notes = read("cast 2 spells", copies="4 Opt #spell, 4 Ponder")
    assert names == [{"Opt"}]
    assert says(notes.warnings, "is a tag", "Ponder")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("(cast Opt by turn 1 and cast Ponder) in one turn", "share one deadline"),
        ("cast 2 Opt by turn 3 in one turn", "comes before the deadline"),
        ("(cast 2 Opt in one turn or cast Ponder) in one turn", "cannot hold another"),
        ("cast 2 Opt in one turn in one turn", "cannot hold another"),
        ("(Opt and Ponder) in one turn", "something to be played"),
        ("cast Opt and cast Ponder in one turn by turn 3", "Put brackets"),
        ("cast 2 Opt in one turn", "needs a turn"),
        ("cast 2 Opt in one turn in opening hand", "needs a turn"),
        ("cast 2 Opt in one turn + Ponder", '"+" joins cards'),
        ("Opt in graveyard", "needs a turn"),
        ("(Opt and Ponder) in graveyard", "straight after the cards"),
        ("Opt graveyard", "A in graveyard"),
    ],
)
def test_refusals(query, words):
    assert words in refusal(simulate, query).message


@pytest.mark.parametrize(
    "ask", [deckodds.chance, partial(deckodds.mulligan, count_only=True), deckodds.hands]
)
@pytest.mark.parametrize("query", ["Opt in graveyard", "(Opt and Ponder) in one turn"])
def test_they_are_never_counted(ask, query):
    assert "simulate`" in refusal(ask, query, copies="4 Opt, 4 Ponder").message


def test_one_turn_beside_other_goals_says_how_far_it_reaches():
    notes = read("cast Opt and cast 3 spells in one turn")[2]
    assert says(notes.warnings, 'covers only "cast 3 spells"')


@pytest.mark.parametrize(
    ("query", "is_said"),
    [
        ("cast Opt and cast Ponder", True),
        ("cast 2 Opt", True),
        ("cast Opt or cast Ponder", False),
        ("cast Opt and not cast Ponder", False),
        ("(cast Opt and cast Ponder) in one turn", False),
    ],
)
def test_casts_may_be_on_different_turns(query, is_said):
    assert says(simulate(query, turn=2).assumptions, "different turns") == is_said


def test_a_card_with_no_mana_cost_is_a_goal():
    assert simulate("Ghost in play by turn 1").probability == 0
    assert says(simulate("cast Ghost by turn 1").warnings, "no mana cost")


def test_one_copy_may_be_cast_twice():
    answer = simulate("cast 3 Spell Pierce by turn 1")
    assert says(answer.assumptions, "cast again")
    assert not answer.warnings


def test_the_opponents_reach_the_games():
    asked = {"query": "cast Opt by turn 1", "copies": "20 Island, 4 Opt"}
    usual = tables_of(asked).setup
    assert (usual.opponents_pay, usual.on_the_draw) == (50, False)
    given = tables_of(asked | {"opponents_pay": "0%", "on_the_draw": True}).setup
    assert (given.opponents_pay, given.on_the_draw) == (0, True)
    assert refusal(deckodds.curve, copies="4 Opt", opponents_pay=101).field == "opponents_pay"


DRAW = (Draw(),)


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        (Ability(Trigger.ENTERS, DRAW), None),
        (Ability(Trigger.HITS, DRAW), "leaves your attackers unblocked"),
        (Ability(Trigger.OPPONENT_DRAWS, DRAW), "draws a card a turn"),
        (
            Ability(Trigger.OPPONENT_CASTS, (Taxed(DRAW),)),
            "casts a spell a turn from their second and pays 20% of taxes",
        ),
        (
            Ability(Trigger.UPKEEP, DRAW, conditions=(Condition(Measure.OPPONENT_LEAD),)),
            "plays a land a turn (of every colour)",
        ),
    ],
)
def test_the_opponents_are_assumed_only_where_a_card_meets_them(effect, said):
    setup = tables_of({"query": "A by turn 1", "copies": "4 A", "opponents_pay": 20}).setup
    face = Face("A", ManaCost.read("{1}"), frozenset({"creature"}), power=1, effects=(effect,))
    kinds = Kinds(replace(setup, cards=[PlayedCard("A", faces=(face,)), *setup.cards[1:]]))
    notes = Notes()
    assume_opponents(kinds, notes)
    warn_of_taxes(kinds, notes)
    assert notes.assumptions == ([f"Each opponent {said}."] if said else [])
    assert says(notes.warnings, "changes nothing") != ("taxes" in (said or ""))
