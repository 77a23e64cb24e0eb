"""A card's faces and effects, from card data, a custom file or the built-in list."""

import csv
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import refusal, says
from made_up_cards import card, two_faced

import deckodds
from deckodds.cards import built_in
from deckodds.cards.card_effects import effect_lines, reading_of
from deckodds.cards.custom import read_custom
from deckodds.cards.custom_effects import with_mana_abilities
from deckodds.cards.data.record import facts_of, record_of, store_key
from deckodds.model.notes import Notes
from deckodds.questions.cards import show_card


def real(scryfall):
    return reading_of(facts_of(record_of(scryfall)))


def custom(table):
    return read_custom(f"[Own]\n{table}", Notes())["Own"]


@pytest.mark.parametrize(
    ("layout", "back", "lines"),
    [
        ("split", "Draw a card.", ["Ebb: scry 2", "Flow: draw 1"]),
        ("adventure", "Draw a card.", ["Ebb: scry 2", "Flow: draw 1"]),
        ("modal_dfc", "Draw a card.", ["Ebb: scry 2", "Flow: draw 1"]),
        ("transform", "Draw a card.", ["scry 2"]),
        ("prepare", "Draw a card.", ["scry 2"]),
    ],
)
def test_the_sides_that_can_be_played(layout, back, lines):
    reading = real(two_faced(layout, 2, ("Ebb", "Instant", "Scry 2."), ("Flow", "Sorcery", back)))
    assert effect_lines(reading) == lines
    assert ("Draw a card." in reading.unread) == (len(lines) == 1)


def test_a_half_with_aftermath_is_only_cast_from_the_graveyard():
    halves = two_faced("split", 2, ("Ebb", "Instant", ""), ("Flow", "Sorcery", "Aftermath"))
    halves["card_faces"][1]["mana_cost"] = "{2}{U}"
    reading = real(halves)
    assert (reading.faces[1].cost, effect_lines(reading)) == (None, ["Flow: flashback {2}{U}"])


def test_the_back_is_read_if_the_front_turns_to_it():
    sides = ("Map", "Artifact", "{3}: Transform this artifact."), ("Cove", "Land", "{T}: Add {U}.")
    reading = real(two_faced("transform", 2, *sides))
    assert effect_lines(reading) == ["Map: {3}: transform this", "Cove: tap: add {U}"]
    assert (len(reading.faces), reading.unread) == (1, ())


def test_with_no_back_to_transform_is_to_leave():
    text = "{T}: Scry 1, then transform this artifact."
    assert effect_lines(real(card("Map", "Artifact", text=text))) == ["tap: scry 1; exile this"]


def test_what_the_rules_give_a_card():
    dual = real(card("Rest", "Land — Forest Plains", text="({T}: Add {G} or {W}.)"))
    assert (effect_lines(dual), dual.unread) == (["tap: add {W} or {G}"], ())
    assert effect_lines(real(card("Zed", "Planeswalker", loyalty="4"))) == [
        "enters with 4 counters"
    ]


def test_colours_and_size():
    (ox,) = real(card("Ox", "Creature", mana_cost="{1}{G/U}", power="*", toughness="3")).faces
    assert (ox.colours, ox.power, ox.toughness) == ({"G", "U"}, None, 3)
    assert not real(card("Void", "Creature", mana_cost="{G}", colors=[])).faces[0].colours
    assert not reading_of(custom('cost = "{G}"\ntext = "Devoid"')).faces[0].colours


def test_a_cost_that_cannot_be_read():
    reading = real(card("Half", "Creature", mana_cost="{HW}"))
    assert reading.faces[0].cost is None
    assert reading.unread == reading.unread_costs == ("The cost {HW}",)


@pytest.mark.parametrize(
    ("table", "cost", "types"),
    [
        ("", "{0}", {"sorcery"}),
        ('type = "Land"', "None", {"land"}),
        ('type = "Instant"\ncost = ""', "None", {"instant"}),
        ('type = "Trap"', "{0}", {"trap", "sorcery"}),
    ],
)
def test_how_a_custom_card_is_played(table, cost, types):
    (face,) = reading_of(custom(table)).faces
    assert (str(face.cost), face.types) == (cost, types)


def test_a_permanents_text_on_another_card_is_unread():
    reading = reading_of(custom('type = "Item"\ntext = "{T}: Draw a card."'))
    assert not effect_lines(reading)
    assert says(reading.unread, "permanent", "draw 1")


@pytest.mark.parametrize(("value", "limit"), [("true", ""), ("false", None), ('"Ácé"', "ace")])
def test_once_a_turn(value, limit):
    assert custom(f"once_a_turn = {value}").once_a_turn == limit


def test_a_quoted_false_is_no_shared_limit():
    assert "without quotes" in str(refusal(custom, 'once_a_turn = "false"'))


@pytest.mark.parametrize(
    ("effects", "colours", "more"),
    [
        ("tap: add {U} or {B}", "UB", False),
        ("tap: if you control 1 Swamp then (add {B}) else (add {C})", "BC", False),
        ("choose a colour from {W} or {U} | tap: add the chosen colour", "WU", False),
        ("tap: add any mana made by land", "", True),
        ("enters: add {R} | from hand, exile this: add {R}", "", False),
    ],
)
def test_what_effects_produce(effects, colours, more):
    facts = custom(f'type = "Land"\neffects = "{effects}"')
    assert (facts.produces, facts.may_produce_more) == (set(colours), more)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ('[A]\neffects = "search 1 Dark Magician"', ('"magician"', "quotes")),
        ('[A]\neffects = "search 1 creture"', ("creature?",)),
        ('[A]\neffects = "search 1 basic Plains or Island"', ("stands alone",)),
    ],
)
def test_a_doubtful_custom_card(table, words):
    notes = Notes()
    read_custom(table, notes)
    assert says(notes.warnings, *words)


def test_the_built_in_cards_produce_what_their_effects_do():
    with Path(built_in.__file__).with_suffix(".csv").open(encoding="utf-8") as table:
        names = [row["name"] for row in csv.DictReader(table, delimiter=";")]
    for facts in [*map(built_in.built_in, map(store_key, names)), *built_in.PIECES.values()]:
        assert with_mana_abilities(replace(facts, produces=frozenset())) == facts


def test_a_deck_shows_its_effects():
    answer = deckodds.deck("4 Opt\n4 Mulldrifter\n52 land")
    assert [row.effects for row in answer.cards] == [
        ["scry 1; draw 1"],
        ["enters: draw 2", "evoke {2}{U}"],
        ["tap: add {C}"],
    ]
    assert [bool(row.unread) for row in answer.cards] == [False, True, False]
    assert "evoke {2}{U} (more is unread)" in str(answer)


@pytest.mark.usefixtures("stored_cards")
def test_a_card_shows_what_is_read():
    assert show_card("Moss Tender").effects == ["tap: add {G}"]
    assert show_card("Buried Map").unread == ["{T}: Add {U}."]


@pytest.mark.parametrize(
    ("table", "parsers"),
    [("text = 'Draw a card.'", []), ("effects = 'draw 1'", ["deckodds.cards.notation.reader"])],
)
def test_counting_loads_no_parser_that_it_does_not_need(table, parsers):
    script = f"""
import sys, deckodds
deckodds.chance("2 lands", deck="20 land\\n36 Opt\\n4 Own", custom="[Own]\\n{table}")
print([name for name in sys.modules if name.endswith(("notation.reader", "oracle.parser"))])
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == str(parsers)
