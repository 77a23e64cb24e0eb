"""Made-up cards with tokens, copies, land types, combat and the opponents' deeds."""

import pytest
from test_oracle_cards import read
from test_oracle_wordings import written

TREASURE = "create a Treasure token."


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        (
            "When ~ enters, create two 2/1 red and white Orc creature tokens with menace.",
            "enters: create 2 2/1 white red Orc creature token",
        ),
        (
            'When ~ enters, create a 1/1 green Elf creature token with "{T}: Add {G}."',
            "enters: create 1 1/1 green Elf creature token with (tap: add {G})",
        ),
        (
            "{T}: Create a token that's a copy of target Elf you control.",
            "tap, if you control an Elf: make a copy of Elf",
        ),
        (
            "Each land is an Island in addition to its other land types.",
            "each land is also an Island",
        ),
        ("Caves you control enter untapped.", "each Cave enters untapped"),
        (
            "Whenever a land you control enters tapped, untap it.",
            "another land enters tapped: untap that",
        ),
        (
            "If you tap a land for mana, it produces twice as much of that mana instead.",
            "each land makes 2 times as much mana",
        ),
        ("When you play another land, sacrifice ~.", "you play land: sacrifice this"),
        ("When ~ leaves the battlefield, draw a card.", "leaves: draw 1"),
        (
            f"Whenever ~ enters or attacks, {TREASURE}",
            "enters: create 1 Treasure | attacks: create 1 Treasure",
        ),
        (
            "Whenever an Elf you control deals combat damage to a player, draw that many cards.",
            "your Elf hits a player: draw (its power)",
        ),
        (
            "Whenever one or more Elves you control attack, scry 1.",
            "your Elf attacks, once a turn: scry 1",
        ),
        (
            "Whenever ~ attacks, add {R}. Until end of turn, you don't lose this mana as steps and "
            "phases end.",
            "attacks: add {R}",
        ),
        (
            "Whenever an opponent casts a spell, scry 2 unless that player pays {3}.",
            "an opponent casts a spell: unless the opponent pays (scry 2)",
        ),
        (
            "{T}: Add one mana of any color that a land an opponent controls could produce.",
            "tap, if the opponent's land count is at least 1: add any colour",
        ),
        ("Boast — {2}: Scry 3.", "attacks, {2}: scry 3"),
        (
            "When you control four or more Elves, sacrifice ~.",
            "another Elf enters, if you control at least 4 Elf: sacrifice this",
        ),
        ("At the beginning of each upkeep, scry 1.", "upkeep: scry 1 | an opponent draws: scry 1"),
        (
            "When ~ enters, you may discard your hand and draw two cards.",
            "enters: may (discard all: draw 2)",
        ),
        (
            "Level up {2}\nLEVEL 1-3\n{T}: Add {G}.",
            "{2}: +1 counter | tap, if this has 1-3 counters: add {G}",
        ),
    ],
)
def test_a_creature(text, effects):
    assert (written(text, "Creature"), read(text, "Creature").unread) == (effects, ())


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        (
            "You may have ~ enter tapped as a copy of any Cave on the battlefield.",
            "may enter as a copy of Cave tapped",
        ),
        (
            "As ~ enters, choose a basic land type. Then you may pay 3 life. If you don't, it "
            "enters tapped.\n~ is the chosen type.",
            "choose a land type | enters tapped unless you pay 3 life",
        ),
        (
            "Whenever ~ becomes tapped, it deals 2 damage to you.\n{T}: Add {R}.",
            "tap: add {R}; lose 2 life",
        ),
    ],
)
def test_a_land(text, effects):
    assert (written(text, "Land"), read(text, "Land").unread) == (effects, ())


@pytest.mark.parametrize(
    "text",
    [
        "Whenever ~ attacks, add {R}.",
        "Whenever ~ attacks, add {R}. Until end of combat, you don't lose this mana as steps end.",
        "Whenever another Elf you control attacks, draw a card.",
        "Whenever one or more Elves you control attack, draw that many cards.",
        "Whenever an opponent casts a creature spell, draw a card.",
        "Whenever an opponent draws a card, add {G}.",
        "When ~ enters, create a 0/0 green Elf creature token.",
        'When ~ enters, create a 1/1 red Orc creature token with "At the beginning of your upkeep, '
        'sacrifice a hat."',
        "{T}: Create a token that's a copy of target Elf you control, except it's 0/0.",
        "Until end of turn, whenever ~ attacks, draw a card.",
        "{G}: Another target creature gains haste until end of turn.",
    ],
)
def test_not_read(text):
    assert read(text, "Creature")[:2] == ((), (text,))


@pytest.mark.parametrize(
    "limit", ["~ can't attack unless the moon is full.", "Whenever ~ attacks, sacrifice a hat."]
)
def test_an_unread_limit_keeps_a_creature_from_attacking(limit):
    assert written(f"{limit}\n{{T}}: Add {{G}}.", "Creature") == "defender | tap: add {G}"


def test_there_is_only_one_monarch():
    (ability,) = read("When ~ enters, you become the monarch.", "Creature").effects
    (crowning,) = ability.steps
    assert crowning.conditions[0].most == 0


def test_a_vehicle_attacks_only_with_a_crew():
    assert not written(f"Whenever ~ attacks, {TREASURE}", "Artifact — Vehicle")
    assert written(f"Whenever ~ attacks, {TREASURE}\nCrew 1", "Artifact — Vehicle") == (
        'combat, if this is untapped and you have no "Murky Omen" entered this turn: '
        "may (tap 1 creature power>=1: create 1 Treasure)"
    )


def test_equipment_is_equipped_only_for_what_it_gives():
    assert not written("Equipped creature gets +1/+1.\nEquip {1}")
    assert written(f"Whenever equipped creature attacks, {TREASURE}\nEquip {{1}}") == (
        "the host attacks: create 1 Treasure | equip {1}"
    )


def test_other_creatures_leave_out_the_one_that_says_so():
    assert written("Other creatures you control have haste.", "Creature — Orc") == (
        "each creature non-Orc has (haste)"
    )
