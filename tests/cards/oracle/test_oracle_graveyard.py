"""Made-up cards that use the graveyard, or put cards onto the battlefield."""

import pytest
from test_oracle_cards import read
from test_oracle_wordings import written

IF_CREATURE = "if you have at least 1 creature in graveyard"
RETURN = "Return target creature card from your graveyard to the battlefield."
RETURNS = f"mode, {IF_CREATURE}: move 1 creature from graveyard to battlefield"


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        (
            f"{RETURN} You lose life equal to its mana value.",
            f"{RETURNS}; lose (total mana value of moved cards) life",
        ),
        (
            f"{RETURN} It gains haste. Exile it at the beginning of the next end step.",
            f"{RETURNS}; that gains haste; at your next end step (exile that)",
        ),
        (
            "Return up to two target Elf cards from your graveyard to your hand. Exile ~.",
            "move up to 2 Elf from graveyard to hand; exile this",
        ),
        (
            "Each player exiles all Orc cards from their graveyard, then sacrifices all Orcs they "
            "control, then puts all cards they exiled this way onto the battlefield.",
            "move all Orc from graveyard to pile; sacrifice all Orc; rest to battlefield",
        ),
        (
            "Until end of turn, you may play lands from your graveyard.\nIf a card would be put "
            "into your graveyard from anywhere this turn, exile that card instead.",
            "until end of turn (you may play land from graveyard); "
            "until end of turn (exile what would go to graveyard)",
        ),
        (
            "Each sorcery card in your graveyard gains flashback until end of turn. The flashback "
            "cost is equal to its mana cost.",
            "give flashback to all sorcery",
        ),
        ("Scry 1.\nFlashback—Sacrifice an Elf.", "flashback sacrifice 1 Elf | scry 1"),
        ("Scry 1.\nDredge 7", "dredge 7 | scry 1"),
        (
            "Target player reveals their hand. You choose an Elf card from it. That player "
            "discards that card.",
            "discard up to 1 Elf",
        ),
        (
            "You may put a land card from your hand onto the battlefield. If you do, scry 1 and "
            "repeat this process.",
            "move up to 1 land from hand to battlefield; if you moved a card then (scry 1; repeat)",
        ),
    ],
)
def test_a_spell(text, effects):
    assert (written(text, "Sorcery"), read(text).unread) == (effects, ())


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("Unearth {2}", "unearth {2}"),
        (
            "{3}: Return this card from your graveyard to your hand.",
            "in graveyard, {3}: move this to hand",
        ),
        (
            "Whenever an Elf you control enters, return ~ from your graveyard to the battlefield.",
            "another Elf enters, in graveyard: move this to battlefield",
        ),
        (
            "When ~ is put into a graveyard from anywhere, its owner shuffles it into their "
            "library.",
            "goes to graveyard: move this to library",
        ),
        (
            "{G}: You may put an Elf card from your hand onto the battlefield. Sacrifice it at the "
            "beginning of the next end step.",
            "{G}: move up to 1 Elf from hand to battlefield; "
            "at your next end step (sacrifice that)",
        ),
        (
            "Once during each of your turns, you may play a land from your graveyard.",
            "you may play land from graveyard, once a turn",
        ),
    ],
)
def test_a_creature(text, effects):
    assert (written(text, "Creature"), read(text, "Creature").unread) == (effects, ())


def test_a_target_is_set_aside_before_anything_is_sacrificed():
    assert written(f"{{T}}: Sacrifice an Orc. If you do, {RETURN}").endswith(
        "move 1 creature from graveyard to pile; sacrifice 1 Orc; "
        "rest to battlefield if you moved a card; rest to graveyard"
    )


def test_a_card_does_not_exile_itself_to_come_back():
    text = "Exile two other cards from your graveyard: Return ~ from your graveyard to your hand."
    (ability,) = read(text, "Creature").effects
    assert ability.costs[0].other


@pytest.mark.parametrize(
    "text",
    [
        f"{RETURN} It loses all abilities.",
        f"{RETURN} It's a 1/1 Spirit.",
        f"{RETURN} Exile it when the moon is full.",
        f"{RETURN} You lose life equal to its toughness.",
        f"Mill two cards. {RETURN}",
        "Return target creature card from your graveyard to the battlefield face down.",
        "Put target creature card from an opponent's graveyard onto the battlefield.",
        "Until end of turn, you may play lands from your graveyard.\n"
        "If a card would be put into your graveyard this turn, eat it instead.",
        "Draw a card, then repeat this process.",
    ],
)
def test_a_spell_that_could_do_too_much(text):
    assert not any(hasattr(effect, "steps") for effect in read(text).effects)


def test_the_exiled_card_is_not_one_that_was_milled():
    text = (
        "Hideaway 2\nAt the beginning of your upkeep, mill two cards. Then you may play the exiled "
        "card without paying its mana cost."
    )
    assert written(text).endswith("upkeep: mill 2; move 1 from exile with this to cast for free")
