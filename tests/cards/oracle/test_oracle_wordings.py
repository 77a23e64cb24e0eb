"""Made-up cards, and the effects that they come to, in the notation."""

import pytest
from test_oracle_cards import SACRIFICE, enters, read

from deckodds.cards.notation.writer import write_all
from deckodds.model.effects import If
from deckodds.model.filters import ANY, Condition, Measure

POD = "with mana value (total mana value of moved cards + 1) to battlefield"
LAST = "sacrifice this if this has no counters"


def written(text, type_line="Artifact", **printed):
    return " | ".join(write_all(read(text, type_line, **printed).effects))


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("Whenever another creature you control dies, scry 1.", "another creature dies: scry 1"),
        (
            "Whenever an artifact you control dies, draw a card.",
            "dies: draw 1 | another artifact dies: draw 1",
        ),
        ("Whenever you sacrifice a Clue, scry 1.", "another Clue dies: scry 1"),
        (
            "Whenever you discard a noncreature, nonland card, draw a card.",
            "you discard noncreature nonland: draw 1",
        ),
        (
            "Whenever one or more Elves you control enter, draw a card. This ability triggers "
            "only once each turn.",
            "another Elf enters, once a turn: draw 1",
        ),
        (
            "Whenever another creature dies, put a +1/+1 counter on ~. If that creature was an "
            "Orc, draw a card.",
            "another Orc creature dies: draw 1",
        ),
        (
            "{T}, Sacrifice an Orc: Search your library for an Elf card with mana value equal to "
            "1 plus the sacrificed creature's mana value, put it onto the battlefield, then "
            "shuffle.",
            f"tap, sacrifice 1 Orc: search 1 Elf {POD}",
        ),
        (
            "{T}: Search your library for a card with mana value X or less, where X is the number "
            "of Elves you control, put it into your hand, then shuffle.",
            "tap: search 1 with mana value at most (Elf you control)",
        ),
        (
            "{T}: Reveal cards from the top of your library until you reveal an Elf card. Put "
            "that card into your hand and the rest into your graveyard.",
            "tap: look until 1 Elf; take 1 Elf; rest to graveyard",
        ),
        ("{X}, {T}: Draw X cards.", "{X}, tap: draw X"),
        ("{T}: Draw a card. An opponent gains control of ~.", "tap: draw 1; exile this"),
        ("When ~ enters, you may tap or untap target permanent.", "enters: untap 1 permanent"),
        ("When ~ enters, it connives.", "enters: draw 1; discard 1"),
        ("When ~ enters, it explores.", "enters: look 1; take 1 land; take up to 1 to graveyard"),
        (
            "{T}: Reveal any number of Elf cards in your hand. Add {G} for each card revealed "
            "this way.",
            "tap: add {G} times (Elf in hand)",
        ),
        (
            'Lands you control have "{T}: Create a Clue token."',
            "each land has (tap: create 1 Clue)",
        ),
        (
            "{T}, Put a dust counter on ~: Scry 1.\n"
            "When there are two or more dust counters on ~, sacrifice it.",
            "tap, +1 counter: scry 1; sacrifice this if this has at least 2 counters",
        ),
    ],
)
def test_read_in_full(text, effects):
    assert written(text) == effects
    assert not read(text, "Artifact").unread


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        (
            "Whenever one or more Elves you control enter, scry 1.",
            "another Elf enters, once a turn: scry 1",
        ),
        (
            "{T}: Add {G} for each creature you control with defender.",
            "tap: add {G} times (Wall creature you control)",
        ),
        (
            "Equipped creature gets +2/-2.\nWhenever equipped creature dies, scry 3.\nEquip {3}",
            "{3}, sacrifice 1 creature toughness=2: scry 3",
        ),
        ("Echo—Sing.\n{T}: Add {G}.", "upkeep: sacrifice this"),
        ("Cumulative upkeep {G}\n{T}: Add {G}.", "upkeep: sacrifice this"),
        ("When ~ enters, sacrifice it unless it sang.", "enters: sacrifice this"),
        ("Fading 2", f"enters with 3 counters | upkeep: -1 counter; {LAST}"),
        ("Vanishing 2", f"enters with 2 counters | upkeep: -1 counter; {LAST}"),
    ],
)
def test_read_in_part(text, effects):
    assert written(text) == effects
    assert read(text, "Artifact").unread


@pytest.mark.parametrize(
    "text",
    [
        "Whenever one or more Elves you control enter, draw that many cards.",
        "{T}: Search your library for an Elf card with mana value equal to the sacrificed "
        "creature's mana value, put it into your hand, then shuffle.",
        "{T}: Reveal cards from the top of your library until you reveal a land card, then put "
        "those cards into your graveyard.",
        "{X}, {T}: Draw X cards. X can't be 0.",
        "Whenever you cast a spell, untap ~.",
    ],
)
def test_not_read(text):
    assert read(text, "Artifact")[:2] == ((), (text,))


def test_x_is_what_was_paid():
    assert written("Draw X cards, then discard a card.", "Sorcery", cost="{X}") == (
        "draw X; discard 1"
    )
    body = "~ enters with X +1/+1 counters on it."
    (dying,) = read(body, "Creature", cost="{X}", toughness="0").effects
    assert dying == enters(If((Condition(Measure.X, ANY, 0, 0),), (SACRIFICE,)))
    assert not written("+1: Scry 1.", "Planeswalker", cost="{1}", loyalty="X")


def test_a_creature_that_grows_or_withers():
    grows = "Whenever you cast a spell, put a +1/+1 counter on ~.\n"
    grows += "{T}: Add an amount of {G} equal to ~'s power."
    assert written(grows, "Creature", power="2") == (
        "you cast spell: +1 counter | tap: add {G} times (counters + 2)"
    )
    withers = "Put a -0/-1 counter on ~: Add {R}. Activate only once each turn."
    assert written(withers, "Creature", toughness="2") == (
        f"enters with 2 counters | -1 counter, once a turn: add {{R}}; {LAST}"
    )


def test_loyalty_is_built_up_only_where_it_can_be_spent():
    plus = "+2: ~ deals 1 damage to any target."
    assert not written(plus, "Planeswalker")
    assert written(f"{plus}\n-5: Draw a card.", "Planeswalker").startswith(
        "+2 counters, once a turn: nothing"
    )


def test_only_an_aura_for_your_own_creature_needs_one():
    assert written("Enchant creature\nEnchanted creature gets +1/+1.", "Enchantment — Aura")
    assert not written("Enchant creature\nEnchanted creature can't block.", "Enchantment — Aura")


def test_a_search_that_places_cards_by_kind():
    text = (
        "Choose one —\n• Search your library for an artifact or land card and reveal it. Put it "
        "onto the battlefield if it's a land card. Otherwise, put it into your hand. Then shuffle."
    )
    assert written(text, "Sorcery") == (
        "mode: search 1 land to battlefield | mode: search 1 nonland artifact"
    )
