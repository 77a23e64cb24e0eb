"""Made-up cards with energy, what was spent or gained, altered copies and the like."""

import pytest
from made_up_cards import two_faced
from test_oracle_cards import read
from test_oracle_wordings import written

from deckodds.cards.card_effects import effect_lines, reading_of
from deckodds.cards.data.record import facts_of

END = "At the beginning of your end step, "


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        (
            END + "if you gained 2 or more life this turn, scry 1.",
            "end step, if you have at least 2 life gained this turn: scry 1",
        ),
        (
            "When ~ enters, you get {E}{E}.\nPay seven {E}: Draw a card.",
            "enters: +2 energy counters | -7 energy counters: draw 1",
        ),
        (
            "Whenever you gain life, you may pay {X}, where X is less than or equal to the amount "
            "of life you gained. If you do, scry X.",
            "you gain life, {X}, with X at most (the amount): scry X if X is at least 1",
        ),
        (
            "Whenever you cast a spell, if three or more mana was spent to cast it, scry 1.",
            "you cast spell, if the mana spent is at least 3: scry 1",
        ),
        (
            "Whenever you attack with two or more Elves, scry 1.",
            "your Elf attacks, once a turn, if you have at least 2 Elf attacking: scry 1",
        ),
        (
            "Whenever you discard one or more cards, scry 1.",
            "you discard card, once for all: scry 1",
        ),
        (
            "{T}: Create a token that's a copy of target Elf you control, except it's a 2/2 "
            "blue Frog.",
            "tap, if you control an Elf: make a copy of Elf as a 2/2 blue Frog",
        ),
        (
            "{T}: Target Ox gains haste until end of turn.",
            "tap, if you control an Ox: until end of turn (the host has (haste)) attached to 1 Ox",
        ),
        (
            "{T}: Scry 1. You lose half your life, rounded down.",
            "tap: scry 1; lose half (life) life",
        ),
        ("Exhaust — {2}: Scry 2.", "{2}: only the first time (scry 2)"),
        (
            "Sunburst\nRemove a charge counter from ~: Scry 1.",
            "enters with (the colours spent) counters | -1 counter: scry 1",
        ),
        ("Elf spells you cast have convoke.", "each Elf nonland can use convoke"),
        (
            "{1}: Until end of turn, ~ becomes a 2/2 Bird artifact creature.\n"
            "Whenever ~ attacks, scry 1.",
            "{1}: animate as also a 2/2 Bird artifact creature | attacks: scry 1",
        ),
    ],
)
def test_read(text, effects):
    assert written(text) == effects


@pytest.mark.parametrize(
    "text",
    [
        "{T}: Draw a card for each attacking creature.",
        "{1}: Draw X cards, where X is the amount of mana spent to cast ~.",
        "{1}: Until end of turn, ~ becomes a 2/2 Bird artifact creature.",
        "{T}: Search your library for a card with the chosen name, put it into your hand.",
        "Exhaust — Sacrifice a creature: Draw a card.",
        "Whenever another creature dies, ~ becomes a copy of that creature.",
        "Living weapon\nEquipped creature gets +2/+0.",
        END + "choose one that hasn't been chosen —\n• Draw a card.\n• You lose the game.",
    ],
)
def test_not_read(text):
    assert read(text, "Artifact").effects == ()


def test_each_level_of_a_spacecraft_needs_its_own_counters():
    text = (
        "Station\n2+ | Flying\n7+ | Trample\nYou may play an additional land on each of your turns."
    )
    assert written(text).endswith("if this has at least 7 counters")


def prepared(spell):
    faces = (
        ("Tutor", "Creature — Elf", "This creature enters prepared."),
        ("Lesson", "Sorcery", spell),
    )
    record = two_faced("prepare", 2, *faces)
    record["card_faces"][1]["mana_cost"] = "{U}"
    return reading_of(facts_of(record))


def test_a_prepared_spell_is_an_ability_of_its_creature():
    lines = ["enters with 1 counter", "{U}, -1 counter, as a sorcery: draw 2"]
    assert effect_lines(prepared("Draw two cards.")) == lines


def test_a_prepared_spell_that_moves_itself_stays_unread():
    assert prepared("Draw two cards. Exile Lesson.").unread == ("Draw two cards. Exile Lesson.",)
