"""Made-up cards that take something from their own player, or offer a choice of what to pay."""

import pytest
from scenarios import artifact, can, cannot, card, check, creature, each_of, first_on, only
from test_oracle_cards import read
from test_oracle_wordings import written

OWED = "At the beginning of your next upkeep, pay {2}. If you don't, you lose the game."
EITHER_COST = "As an additional cost to cast this spell, sacrifice a creature or discard a card."
VIAL = (
    "At the beginning of your upkeep, you may put a charge counter on this artifact.\n"
    "{T}: You may put a creature card with mana value equal to the number of charge counters on "
    "this artifact from your hand onto the battlefield."
)
ESCALATING = (
    "Escalate\u2014Discard a card.\nChoose one or more \u2014\n"
    "\u2022 Target creature gets -2/-2 until end of turn.\n"
    "\u2022 Target opponent discards a card.\n"
    "\u2022 You gain 2 life."
)


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("Destroy all lands.", "sacrifice all land"),
        ("Destroy all creatures. They can't be regenerated.", "sacrifice all creature"),
        ("Exile all nonland permanents.", "exile all nonland permanent from battlefield"),
        (
            "Return all artifacts to their owners' hands.",
            "move all artifact from battlefield to hand",
        ),
        ("~ deals 2 damage to each creature.", "sacrifice all creature toughness<=2"),
        ("All creatures get -4/-3 until end of turn.", "sacrifice all creature toughness<=3"),
        (
            "Destroy all creatures. Draw a card for each creature destroyed this way.",
            "sacrifice all creature; draw (creature moved)",
        ),
        (EITHER_COST, "mode, sacrifice 1 creature: nothing | mode, discard 1: nothing"),
    ],
)
def test_read_in_full(text, effects):
    assert (written(text, "Sorcery"), read(text).unread) == (effects, ())


@pytest.mark.parametrize(
    "text",
    [
        "All creatures get -1/-1 until end of turn for each Swamp you control.",
        "~ deals 2 damage to each creature without flying.",
        "Exile all creature cards.",
        "Create a 1/1 white Soldier creature token. Destroy all other creatures.",
    ],
)
def test_a_sweeper_that_is_not_played_is_a_drawback(text):
    reading = read(text)
    assert (reading.effects, reading.unread_drawbacks) == ((), (text,))


def test_a_loss_that_counts_the_opponents_lands_is_not_played():
    text = "At the beginning of your upkeep, if there are seven or more lands on the battlefield, "
    assert read(f"{text}destroy all lands.", "Enchantment").unread_drawbacks


def test_a_debt_is_played_though_the_rest_is_not():
    reading = read(f"Counter target spell.\n{OWED}")
    assert len(reading.effects) == 1
    assert (reading.unread, reading.unread_drawbacks) == (("Counter target spell.",), ())


def test_escalate_is_paid_once_for_each_other_mode_with_a_target():
    assert {len(mode.costs) for mode in read(ESCALATING).effects} == {0, 1}


def test_a_permanent_pays_its_first_additional_cost():
    assert read(EITHER_COST, "Creature").unread_costs == (EITHER_COST,)


def _card(text, type_line="Sorcery", cost="{0}"):
    return card(type_line, cost, text=text)


CARDS = {
    "Promise": _card(f"Destroy target nonblack creature.\n{OWED}", "Instant"),
    "Doom": _card("Destroy all lands."),
    "Shards": _card(f"{EITHER_COST}\nDestroy target creature."),
    "Flask": _card(VIAL, "Artifact"),
    "Beast": _card(
        "Suspend 5\u2014{R}\nSacrifice a land: Remove a time counter from ~. Activate only if ~ is "
        "suspended.",
        "Creature",
        "{9}",
    ),
    "Sprite": creature(),
    "Cub": creature(cost="{U}"),
    "Giant": creature(cost="{9}"),
    "Trinket": artifact(),
}


@each_of(
    cannot("an unpaid debt", "cast Promise by turn 1 and 2 Key by turn 3", "Promise", "30 Key"),
    can("a paid one", "cast Promise by turn 2 and 2 Key by turn 3", "Promise, 2 Forest", "30 Key"),
    only(
        "your own lands go",
        "cast Doom by turn 2 and Forest in graveyard by turn 2",
        "(cast Doom and 2 land in play) in one turn by turn 2",
        "2 Forest, Doom",
    ),
    can("by discarding", "cast Shards and Giant in graveyard by turn 1", "Shards, Giant", turn=1),
    can("by sacrificing", "cast Shards and cast Sprite", "Shards, Sprite", turn=1),
    cannot("with nothing to pay", "cast Shards by turn 1", "Shards"),
    first_on("two upkeeps and three lands", 3, "cast Beast", "3 Mountain, Beast"),
    first_on("only with the right count", 2, "Cub in play", "Flask, Cub"),
    can("the count may stay", "2 Cub in play by turn 3", "Flask, 2 Cub"),
    cannot("no card of another value", "Giant in play by turn 5", "Flask, Giant"),
)
def test_played(expected, asked, options):
    check(CARDS, expected, asked, options)
