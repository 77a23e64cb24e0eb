"""Which unread text could bear on a goal, and how each question owns up to it."""

import json

import pytest
from helpers import says
from scenarios import artifact, creature, land, spell, toml
from typer.testing import CliRunner

import deckodds
from deckodds.cli.app import app
from deckodds.model.faces import Face, Reading
from deckodds.model.notes import Notes
from deckodds.questions.played.cards import known_cards
from deckodds.questions.played.gaps import Gaps
from deckodds.questions.played.setups import setup_of
from deckodds.questions.played.unread_text import Bearing, bearing_of, bearings_of
from deckodds.questions.scenario.situation import situation_of
from deckodds.questions.simulate.request import SimulateRequest

pytestmark = pytest.mark.usefixtures("brief_practice")

LINES = {
    Bearing.NONE: [
        "Flying, ward {2}",
        "Kicker {3}",
        "You may cast sorcery spells as though they had flash.",
        "Choose one —",
        "This creature gets +1/+1 for each creature card in your graveyard.",
        "Delirium — It deals 6 damage instead if there are four card types in your graveyard.",
        "Counter target spell unless its controller pays {3}.",
        "Destroy target nonland permanent with mana value 3 or less.",
        "Exile target creature. Its controller may search their library for a basic land card.",
        "• Return target permanent to its owner's hand.",
        "Target opponent reveals their hand. You choose a card from it. That player discards it.",
        "Whenever you draw a card, each opponent loses 1 life.",
        "{T}, Sacrifice this artifact: Exile target player's graveyard.",
        "You have no maximum hand size.",
        "Lifts the limit on hand size",
    ],
    Bearing.MANA: [
        "{T}: Add {G} for each goat.",
        "Whenever a permanent you control enters tapped, untap it.",
        "Whenever a land is tapped for mana, its controller adds one mana of any color.",
        "Goat spells you cast cost {1} less to cast.",
        "Each land is a Swamp in addition to its other land types.",
        "Goat spells cost {2} less to cast and can be cast as though they had flash.",
        "Take an extra turn after this one.",
    ],
    Bearing.CARDS: [
        "Return target creature card from your graveyard to the battlefield.",
        "Destroy target artifact, then draw a card.",
        "Each opponent discards a card and you draw a card.",
        "Draw cards equal to the number of goats you control.",
        "Landfall — Whenever a land you control enters, investigate.",
        "If this card is in your opening hand, you may begin the game with it on the battlefield.",
        "Each player discards a card.",
        "Flying, cascade",
        "Goatcycling {2}",
    ],
    Bearing.OWN_COST: [
        "Convoke",
        "Gambol {1}{G}",
        "Evoke—Exile a red card from your hand.",
        "Prototype {2}{W} — 1/1",
        "This spell costs {1} less to cast for each goat.",
        "As an additional cost to cast this spell, sacrifice a goat.",
    ],
    Bearing.ENABLES: ["Crew 2", "{1}, {T}: Put a storage counter on this land."],
    Bearing.OUTLET: ["Discard a card: It gains flying.", "Target player mills four cards."],
    Bearing.BODIES: ["When this creature enters, create a 0/1 white Goat creature token."],
}
TICKLED = "for each goat an opponent has tickled."
CARDS = {
    "Goal": creature(cost="{2}"),
    "Bird": creature(cost="{1}", text=f"This creature gets +1/+1 {TICKLED}"),
    "Rock": artifact("tap: add {C}", "{1}"),
    "Ruin": land(text=f"{{T}}: Add {{G}} {TICKLED}"),
    "Giant": creature(cost="{5}", text=f"This spell costs {{1}} less to cast {TICKLED}"),
    "Miller": spell(text=f"Target player mills a card {TICKLED}"),
    **{f"Tome {n}": spell(cost="{1}", text=f"Draw a card {TICKLED}") for n in "VWXYZ"},
}
BASE = "20 Forest, 4 Goal, 4 Bird, 2 Rock"
GOAL = "cast Goal by turn 2"


def deck(more=""):
    copies = ", ".join(filter(None, (BASE, more)))
    return {"copies": copies, "custom": toml(CARDS), "games": 50, "seed": 1}


def names(answer):
    return [each["name"] for each in answer.to_dict()["not_played_in_full"]]


@pytest.mark.parametrize(
    ("line", "bearing"), [(line, bearing) for bearing, lines in LINES.items() for line in lines]
)
def test_how_a_line_bears(line, bearing):
    assert bearing_of(line) == bearing


def test_a_name_is_not_taken_for_a_deed():
    face = Face("Mana Draw, the Goat", None, frozenset())
    assert not bearings_of(Reading((face,), ("Mana Draw deals 2 damage to any target.",)))


@pytest.mark.parametrize(
    "ask",
    [
        lambda **deck: deckodds.simulate(GOAL, **deck),
        lambda **deck: deckodds.tune(GOAL, vary="Rock=1..2", simulate=True, **deck),
        deckodds.curve,
    ],
)
def test_the_headline_names_what_could_matter(ask):
    answer = ask(**deck("2 Ruin"))
    assert answer.headline.endswith(", but Ruin was not played in full")
    assert answer.to_dict()["not_played_in_full"] == [
        {"name": "Ruin", "unread": [CARDS["Ruin"]["text"]]}
    ]
    assert not says(answer.assumptions, "optimistic")
    plain = str(ask(**deck()))
    assert "not played in full" not in plain
    assert "tickled" not in plain


def test_the_headline_names_a_few_and_the_json_all():
    answer = deckodds.simulate(GOAL, **deck(", ".join(f"1 Tome {n}" for n in "VWXYZ")))
    assert "Tome V, Tome W, Tome X and 2 more were not played in full" in answer.headline
    assert len(names(answer)) == 5


@pytest.mark.parametrize(
    ("query", "named"),
    [
        (GOAL, []),
        ("cast Giant by turn 2", ["Giant"]),
        ("Goal in graveyard by turn 2", ["Miller"]),
    ],
)
def test_some_text_bears_only_on_some_goals(query, named):
    request = SimulateRequest(query, **deck("1 Giant, 1 Miller, 0 Ruin"))
    situation = situation_of(request.scenario(), Notes(), is_played=True)
    cards = known_cards(situation, Notes())
    gaps = Gaps(cards, setup_of(situation, cards))
    assert [gap.name for gap in gaps.of_deck()] == named


def test_nothing_bears_on_the_opening_hand():
    assert not names(deckodds.simulate("Goal", **deck("2 Ruin")))


@pytest.mark.parametrize(("more", "change"), [("2 Ruin", "-2 Ruin, +2 Forest"), ("", "+1 Ruin")])
def test_a_comparison_of_such_a_card_gives_no_verdict(more, change):
    answer = deckodds.simulate(GOAL, **deck(more or "0 Ruin"), compare=change)
    assert "Ruin was not played in full" in answer.compare.no_verdict
    assert says(answer.warnings, "no verdict", "Ruin")
    assert names(answer) == ["Ruin"]
    assert f"With {change}: no verdict." in str(answer)


def test_a_comparison_of_other_cards_keeps_its_verdict():
    answer = deckodds.simulate(GOAL, **deck("2 Tome V"), size=32, compare="+2 Forest")
    assert answer.compare.no_verdict is None
    assert says(answer.assumptions, "take the place of 2 Bird")


def test_a_tuning_of_such_a_card_gives_no_verdict():
    answer = deckodds.tune(GOAL, **deck("2 Tome V"), vary="Tome V=0..2", simulate=True)
    assert answer.headline.startswith("No verdict: Tome V was not played in full")
    assert answer.no_verdict in answer.verdict
    assert not answer.is_clear
    assert "best" not in str(answer).lower()
    assert not says(answer.warnings, "is never played")


def test_single_changes_leave_such_a_card_out():
    answer = deckodds.tune(GOAL, **deck("2 Ruin"), simulate=True)
    assert {row.cards for row in answer.worth} == {"Forest", "Goal", "Rock"}
    assert answer.no_verdict is None
    assert says(answer.warnings, "Ruin", "not ranked")


def test_check(tmp_path):
    (tmp_path / "own.toml").write_text(toml(CARDS), "utf-8")
    file = tmp_path / "check.toml"
    file.write_text(
        f'copies = "{BASE}, 2 Ruin"\ncustom = "own.toml"\nat_least = 2\ngames = 200\n'
        '[[goal]]\nquery = "Goal"\n'
        f'[[goal]]\nquery = "{GOAL}"\nsimulate = true\ncompare = "-1 Ruin"\nopponents_pay = 20\n',
        "utf-8",
    )
    answer = deckodds.check(file)
    assert answer.headline == "Passed: 2 of 2 goals, but Ruin was not played in full"
    assert [len(goal.not_played_in_full) for goal in answer.goals] == [0, 1]
    assert names(answer) == ["Ruin"]
    assert "Goal 2 with its changes: no verdict." in str(answer)
    assert says(answer.warnings, "`opponents_pay` changes nothing")


def test_the_table_of_cards_is_behind_a_flag():
    def printed(*flags):
        asked = ["simulate", GOAL, "--copies", "20 Forest, 4 Llanowar Elves, 4 Lightning Bolt"]
        asked[1] = "2 mana by turn 2"
        return CliRunner().invoke(app, [*asked, "--games", "20", "--seed", "1", *flags]).stdout

    assert "Lightning Bolt" not in printed()
    assert "unread: " in printed("--cards")
    assert printed("--json") == printed("--json", "--cards")
    assert len(json.loads(printed("--json"))["cards"]) == 3


def test_a_long_table_of_spells_is_cut_short():
    cards = {f"Spell {chr(65 + n)}": spell(cost="{1}") for n in range(20)}
    asked = {"copies": "20 Forest, " + ", ".join(f"1 {name}" for name in cards), "games": 20}
    assert "Spell T" not in str(deckodds.curve(**asked, custom=toml(cards)))
    assert "Spell T" in str(deckodds.curve(**asked, custom=toml(cards), cards=True))


@pytest.mark.parametrize(
    ("query", "is_so"),
    [(GOAL, True), ("2 land in play by turn 2", False), ("9 mana by turn 1", False)],
)
def test_optimistic_is_said_only_where_it_is_so(query, is_so):
    assert says(deckodds.simulate(query, **deck()).assumptions, "optimistic") == is_so


def test_a_goal_that_could_hurt_its_caster_is_named():
    rod = artifact(text="Activated abilities of artifacts can't be activated.")
    asked = {"copies": "4 Dull Rod, 20 Forest", "custom": toml({"Dull Rod": rod}), "games": 50}
    answer = deckodds.simulate("cast Dull Rod by turn 2", **asked)
    assert "Dull Rod was not played in full" in answer.headline
