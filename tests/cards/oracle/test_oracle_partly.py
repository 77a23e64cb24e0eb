"""Made-up cards that are played in part, and the unread text that bears on casting them."""

import pytest
from test_oracle_cards import read
from test_oracle_wordings import written

from deckodds.cards.oracle.reader import read_text
from deckodds.cards.printed import Typed


@pytest.mark.parametrize(
    "line",
    [
        "You can't cast Murky Omen during your first or second turns of the game.",
        "Play this spell only if the moon is full.",
        "This spell costs {1} more to cast during your turn.",
        "X can't be 0.",
        "Overload {U}",
        "Overload {4}{R}",
        "Spectacle {2}{U/R}",
        "Morph {5}{U}",
    ],
)
def test_what_makes_casting_easier_or_harder(line):
    assert read(line, cost="{X}{2}{U}").unread_costs == (line,)


@pytest.mark.parametrize(
    "line",
    [
        "Converge — Sing X songs, where X is the number of colors of mana spent to cast ~.",
        "Kicker {1}",
        "Multikicker {1}",
        "Entwine {1}",
        "Flashback {U}. This spell costs {1} less to cast this way if the moon is full.",
        "Overload {4}{U}",
        "Awaken 2—{2}{U}{U}",
        "Ninjutsu {U}",
        "As an additional cost to cast this spell, you may sing.",
        "Strive — This spell costs {1} more to cast for each target beyond the first.",
        'Cards in your hand perpetually gain "This spell costs {1} less to cast."',
    ],
)
def test_what_does_neither(line):
    reading = read(line, cost="{2}{U}")
    assert (reading.unread, reading.unread_costs) == ((line,), ())


def test_limits_that_only_the_rules_spell_out():
    assert read("Spree\n+ {1} — Draw a card.").unread_costs == ("Spree",)
    assert not read("Tiered\n• Hum — {0} — Scry 1.\n• Sing — {2} — Draw a card.").unread_costs


@pytest.mark.parametrize(
    ("line", "effects"),
    [
        ("At the beginning of each end step, scry 1.", "end step: scry 1"),
        (
            "You may play any number of lands on each of your turns.",
            "play 10 extra lands each turn",
        ),
        (
            "At the beginning of your draw step, you may draw two additional cards. If you do, "
            "choose two cards in your hand drawn this turn. For each of those cards, pay 5 life "
            "or put the card on top of your library.",
            "draw step: look 2; may (pay 5 life: take 1); may (pay 5 life: take 1); rest to top",
        ),
    ],
)
def test_a_line_played_in_part_is_listed_and_voids_nothing(line, effects):
    text = f"{line}\n{{T}}: Add {{G}}."
    assert written(text) == f"{effects} | tap: add {{G}}"
    assert read(text, "Artifact")[1:] == ((line,), (), ())


@pytest.mark.parametrize(
    "clause", ["put a +1/+1 counter on each creature you control", "proliferate"]
)
def test_a_clause_that_is_not_played_is_listed(clause):
    text = f"Draw a card, then {clause}."
    assert (written(text, "Sorcery"), read(text).unread) == ("draw 1", (clause,))


def test_your_own_card_is_not_voided_for_being_played_in_part():
    text = "You may play any number of lands on each of your turns."
    assert read_text(Typed("Tide", "{1}", "Artifact", text), frozenset({"artifact"})).effects


def test_milling_a_player_may_be_milling_yourself():
    text = "Target player mills three cards.\nDraw a card."
    assert written(text, "Instant") == "may (mill 3); draw 1"
    assert not read(text).unread


def test_a_cycling_trigger_comes_before_the_draw():
    text = "Cycling {G}\nWhen you cycle this card, "
    assert written(text + "scry 2.") == "from hand, {G}, discard this: scry 2; draw 1"
    assert written(text + "destroy target Orc.") == "cycling {G}"


def test_a_creature_untaps_only_while_it_survives():
    text = "{T}: Add {R}.\nPut a -1/-1 counter on ~: Untap ~."
    assert written(text, "Creature", power="0", toughness="3") == (
        "tap: add {R} | enters with 2 counters | -1 counter: untap it"
    )
    assert written(text, "Creature", power="0", toughness="1") == "tap: add {R}"


def test_a_card_eats_its_own_food():
    text = "When ~ enters, create a Food token.\n{T}, Sacrifice a Food: Add {G}."
    assert written(text, "Creature") == ("enters: create 1 Food | tap, sacrifice 1 Food: add {G}")


def test_a_search_for_one_of_three_kinds_finds_one_card():
    text = "Search your library for an Elf card, an Orc card, or a Saga card, put it on top."
    assert written(text, "Sorcery") == "search 1 Elf or Orc or Saga to top"
