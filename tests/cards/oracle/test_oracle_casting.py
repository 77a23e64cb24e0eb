"""Made-up cards with other ways to be cast, or that cast other cards."""

import pytest
from test_oracle_cards import read
from test_oracle_wordings import written

from deckodds.model.effects import Requires, Way
from deckodds.model.filters import Condition, Measure


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("Evoke—Exile a red card from your hand.", "evoke exile 1 red from hand"),
        ("Dash {R}", "dash {R}"),
        ("Warp {R}", "warp {R}"),
        ("Plot {R}", "plot {R}"),
        ("Madness {R}", "madness {R}"),
        ("Suspend 2—{R}", "suspend 2 for {R}"),
        ("Convoke, delve", "convoke | delve"),
        ("Cascade, cascade", "when cast: cascade below 4 | when cast: cascade below 4"),
        ("When ~ enters, if you cast it, discover 2.", "enters, if this was cast: discover 2"),
        ("You can't spend mana to cast this spell.", "no mana can be spent on this"),
        (
            "If you control an Elf, you may pay 3 life rather than pay this spell's mana cost.",
            "you may cast this for pay 3 life, if you control an Elf",
        ),
        (
            "If it's not your turn, you may pay 3 life rather than pay this spell's mana cost.",
            "",
        ),
        (
            "Multikicker {3}\n~ enters with an ore counter on it for each time it was kicked.\n"
            "{T}: Add {G} for each ore counter on ~.",
            "extra cost: {X}{X}{X} | enters with X counters | tap: add {G} times (counters)",
        ),
        (
            "Echo {2}",
            "enters: at your next upkeep (either (pay {2}: nothing) or (sacrifice this))",
        ),
        (
            "You may cast Elf spells from your hand without paying their mana costs.",
            "you may cast Elf nonland for free",
        ),
        (
            "The first Elf spell you cast each turn costs {2} less to cast.",
            "each Elf costs 2 less if you have no Elf cast this turn",
        ),
        (
            "If ~ is in your opening hand, you may begin the game with it on the battlefield.",
            "opening hand: move this to battlefield",
        ),
        (
            "You may reveal ~ from your opening hand. If you do, at the beginning of your first "
            "main phase of the game, add {R}.",
            "opening hand: at your next draw step (add {R})",
        ),
    ],
)
def test_a_creature(text, effects):
    assert written(text, "Creature", cost="{3}{R}") == effects
    assert not read(text, "Creature", cost="{3}{R}").unread


def test_a_debt_loses_the_game():
    text = (
        "Scry 4.\nAt the beginning of your next upkeep, pay {U}. If you don't, you lose the game."
    )
    assert written(text, "Instant") == (
        "scry 4; at your next upkeep (either (pay {U}: nothing) or (lose the game))"
    )


def test_only_an_escaped_creature_stays():
    text = "When ~ enters, sacrifice it unless it escaped.\nEscape—{B}, Exile two other cards from "
    assert written(text + "your graveyard.", "Creature") == (
        "enters: if the special cost was paid then (nothing) else (sacrifice this) | "
        "escape {B}, exile 2 from graveyard"
    )


def test_a_kicker_with_an_unread_drawback_is_never_paid():
    text = "Kicker {1}\nDraw a card. If ~ was kicked, draw a card. If ~ was kicked, skip a turn."
    assert written(text, "Sorcery") == "draw 1"


def test_mana_that_has_to_be_spent_is_a_way_of_its_own():
    text = "When ~ enters, if {U}{U} was spent to cast it, draw a card."
    ways = [e for e in read(text, "Creature", cost="{2}{G/U}").effects if isinstance(e, Way)]
    assert [(str(way.costs[0]), way.is_noted) for way in ways] == [("{1}{U}{U}", True)]


def test_emerge_is_cheaper_by_what_is_sacrificed():
    ways = read("Emerge {2}{U}", "Creature", cost="{7}").effects
    prices = [(way.costs[0].value, way.costs[1].cards[0][1].least) for way in ways]
    assert prices == [(3, 0), (2, 1), (1, 2)]


def test_a_legendary_sorcery_needs_a_legend():
    assert written("Scry 1.", "Legendary Sorcery") == (
        "cast only if you control a legendary creature or legendary planeswalker | scry 1"
    )


def test_a_spell_needs_its_target_to_cascade():
    assert not read("Cascade\nCounter target spell.").effects
    effects = read("Cascade\nTarget creature can't block this turn.").effects
    assert any(isinstance(effect, Requires) for effect in effects)


def test_a_granted_cascade_does_not_chain():
    text = "Elf spells you cast from your hand have cascade."
    (ability,) = read(text, "Artifact").effects
    assert Condition(Measure.FROM_HAND) in ability.conditions


def test_x_stays_below_what_is_not_understood():
    text = "Draw X cards. If X is 6 or more, destroy half the lands."
    assert written(text, "Sorcery", cost="{X}") == "draw X if X is at most 5"


def test_a_harmless_spell_can_be_cast_for_nothing():
    assert written("~ deals 2 damage to any target.", "Instant") == "nothing"
    assert not written("~ deals 2 damage to target creature.", "Instant")
    assert not written("Howl at the moon.", "Instant")
