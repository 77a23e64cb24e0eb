"""What is not understood is listed, and never makes a card better than it is."""

import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_oracle_cards import enters, read, spell, taps_for

from deckodds.model.effects import Draw, EntersTapped, Move, Zone


@pytest.mark.parametrize(
    "text",
    [
        "Counter target spell. Draw a card.",
        "Counter target spell unless its controller pays {2}.\nDraw a card.",
        "Destroy target artifact. Add {G}{G}.",
        "Destroy all tapped creatures. Draw a card.",
        "Draw a card if the moon is full.",
        "If the moon is full, howl. Draw a card.",
        "Draw three cards. Skip your next turn.",
        "Draw three cards. At the beginning of the next end step, discard your hat.",
        "Draw 3 cards. Your turn ends.",
        "Target opponent discards a card, then draws two cards.",
        "Target opponent may gain 1 life and draw a card.",
        "Draw that many cards.",
        "Draw X cards.",
        "Draw 1001 cards.",
        "Add {B}{B}. Spend this mana only on Tuesdays.",
        "Search your library for a tapped creature card, put it into your hand, then shuffle.",
        "Search your library for a Zorblax card, put it into your hand, then shuffle.",
        "Search your library for a card. An opponent chooses where it goes.",
        "Search your library for a card named Ash or Ember, put it into your hand.",
        "Draw a card for each attacking creature you control.",
        "Cast this spell only during combat.\nDraw a card.",
    ],
)
def test_a_spell_that_gives_nothing(text):
    reading = read(text)
    assert reading.effects == ()
    assert set(reading.unread) == set(text.splitlines())


@pytest.mark.parametrize(
    "drawback",
    [
        "Whenever another creature you control enters, this artifact deals 2 damage to it.",
        "When you sing, sacrifice this artifact.",
        "This artifact doesn't untap during your untap step if the moon is full.",
        "At the beginning of your upkeep, sacrifice a land unless you sing.",
        "Spells cost {1} more to cast.",
    ],
)
def test_an_unread_drawback_voids_the_mana(drawback):
    reading = read(f"{drawback}\n{{T}}: Add {{G}}.", "Artifact")
    assert reading == ((), (drawback, "{T}: Add {G}."), (), (drawback,))


@pytest.mark.parametrize(
    "harmless",
    [
        "Flying",
        "When you cast this spell, exile two target permanents.",
        "{2}, Sacrifice a land: Destroy target creature.",
        "Whenever this artifact blocks, discard a card.",
        "Whenever an opponent attacks, sacrifice this artifact.",
        "When this artifact enters, each opponent discards a card.",
        "When this artifact enters, you may sacrifice a land. If you do, destroy all Orcs.",
        "Spells your opponents cast cost {1} more to cast.",
        "This artifact enters with two ore counters on it.",
    ],
)
def test_other_unread_text_voids_nothing(harmless):
    reading = read(f"{harmless}\n{{T}}: Add {{G}}.", "Artifact")
    assert reading == ((taps_for("G"),), (harmless,), (), ())


@pytest.mark.parametrize(
    "text",
    [
        "{T}: Add {G}. Activate only during your upkeep.",
        "{T}: Add {G}. This artifact doesn't untap during your next two untap steps.",
        "{T}: Add {G}. Roll a die. On a 1, an opponent gains control of this artifact.",
        "{T}: Add {U}. If the moon is full, add {B} instead.",
        "{T}: Draw a card. You lose life equal to your age.",
        "{T}: Add one mana of the chosen color.",
        "{T}: Add {C} for each ore counter on this artifact.",
        "At the beginning of your upkeep, add {G}.",
        "Max speed — {T}: Add {G}.",
        "Sing: Level 2\nAt the beginning of your upkeep, draw a card.",
    ],
)
def test_an_ability_that_gives_nothing(text):
    assert read(text, "Artifact") == ((), tuple(text.splitlines()), (), ())


def test_an_unread_price_for_entering_leaves_only_casting():
    reading = read("If ~ would enter, sing instead.\n{T}: Add {G}.", "Artifact")
    assert [effect.to_enter for effect in reading.effects] == [True]


def test_what_was_done_on_entering_outlasts_the_permanent():
    text = "Phasing\nWhen ~ enters, draw a card.\n{T}: Add {G}."
    assert read(text, "Creature").effects == (enters(Draw()),)


def test_an_unread_way_to_enter_untapped_is_never_taken():
    line = "This land enters tapped unless the moon is full."
    assert read(f"{line}\n{{T}}: Add {{G}}.", "Land")[:2] == (
        (EntersTapped(), taps_for("G")),
        (line,),
    )


def test_the_lesser_effect_stands_for_an_unread_better_one():
    upgrade = "If the moon is full, draw three cards instead."
    assert read(f"Draw a card. {upgrade}")[:2] == ((spell(Draw()),), (upgrade,))
    assert not read(f"Draw four cards. {upgrade}").effects
    escape = "Then discard a card unless you sing."
    looting = spell(Draw(), Move(Zone.HAND, Zone.GRAVEYARD))
    assert read(f"Draw a card. {escape}")[:2] == ((looting,), (escape,))


@pytest.mark.parametrize(
    ("line", "voids"),
    [
        ("Spectacle {0}", False),
        ("You may sing rather than pay this spell's mana cost.", False),
        ("This spell costs {1} less to cast if the moon is full.", False),
        (
            "As an additional cost to cast this spell, you may sing. If you do, ~ costs {1} less.",
            False,
        ),
        ("As an additional cost to cast this spell, sing.", True),
        ("Cast this spell only if the moon is full.", True),
    ],
)
def test_unread_costs(line, voids):
    reading = read(f"{line}\nDraw a card.")
    assert reading.unread_costs == (line,)
    assert reading.effects == (() if voids else (spell(Draw()),))


@pytest.mark.parametrize(
    "text",
    ["Draw a card. " * 80_000, "(" * 2000, "If " + "Elf, " * 400, "Draw " + "9" * 2000 + " cards"],
    ids=["long", "nested", "commas", "huge"],
)
def test_hostile_text_is_left_unread(text):
    reading = read(text)
    assert reading.unread
    assert not reading.effects


WORDS = (
    'draw|a|card|two|X|,|.|then|if|instead|you may|{T}:|add|{G}|{0}|"|~|named|#x|@|or|and|Elf|\n•'
    "|When ~ enters,|search your library for|put|it|into your hand|target|for each|I —|\n|mana"
)


@given(
    st.lists(st.sampled_from(WORDS.split("|")), max_size=16).map(" ".join) | st.text(),
    st.sampled_from(["Sorcery", "Land", "Enchantment — Saga"]),
)
def test_any_text_is_read_without_a_crash(text, type_line):
    reading = read(text, type_line)
    assert {*reading.unread_costs, *reading.unread_drawbacks} <= set(reading.unread)


@pytest.mark.skipif(sys.platform != "linux", reason="the cache is placed by XDG_CACHE_HOME")
def test_the_parser_does_without_its_cache(tmp_path):
    def reads(cache):
        code = "from test_oracle_cards import read; assert read('Draw a card.').effects"
        where = {"XDG_CACHE_HOME": str(cache), "PYTHONPATH": os.pathsep.join(sys.path)}
        done = subprocess.run(
            [sys.executable, "-c", code], env=os.environ | where, capture_output=True
        )
        return (done.returncode, done.stderr) == (0, b"")

    assert reads(tmp_path)
    (file,) = tmp_path.glob("deckodds/oracle-*")
    file.write_bytes(file.read_bytes()[:5000])
    assert reads(tmp_path)
    assert reads(file)  # no folder can be made there
