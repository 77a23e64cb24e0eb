"""What instants, sorceries and other games' cards are read to do."""

import pytest
from test_oracle_cards import BASIC, CREATURE, DISCARD, LAND, SACRIFICE, control, mana, read, spell

from deckodds.model.effects import (
    Ability,
    Add,
    Create,
    Draw,
    ExtraCost,
    ExtraLands,
    If,
    Later,
    LifeChange,
    Look,
    Move,
    Scry,
    Shuffle,
    Surveil,
    Trigger,
    Untap,
    Way,
    Zone,
)
from deckodds.model.filters import (
    ANY,
    Condition,
    Each,
    Is,
    Measure,
    Named,
    Tagged,
    Within,
    of_type,
)
from deckodds.model.tokens import TOKENS

SEEN, HAND, LIBRARY = Zone.LOOKED_AT, Zone.HAND, Zone.LIBRARY
STARTER = ((Tagged("starter"),),)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Scry 3. (Reminder text.)\nDraw a card.", [Scry(3), Draw()]),
        ("Surveil 1, then draw three cards. You lose 4 life.", [Surveil(), Draw(3), LifeChange(4)]),
        ("Target player draws four cards and loses 1 life.", [Draw(4), LifeChange(1)]),
        ("You gain 5 life and draw a card.", [LifeChange(5, is_gain=True), Draw()]),
        ("Draw a card for each Elf you control.", [Draw(Each(Measure.CONTROLLED, of_type("elf")))]),
        ("Draw a card at the beginning of the next turn's upkeep.", [Later((Draw(),))]),
        (
            "Each player discards their hand, then draws that many cards plus two.",
            [Move(HAND, Zone.GRAVEYARD, None), Draw(Each(Measure.MOVED, plus=2))],
        ),
        (
            "Draw four cards, then put a card from your hand on top of your library.",
            [Draw(4), Move(HAND, Zone.TOP)],
        ),
        (
            "Look at the top four cards of your library, then put them back in any order. "
            "You may shuffle.",
            [Look(4), Move(SEEN, Zone.TOP, None), Shuffle(optional=True)],
        ),
        (
            "Look at the top six cards of your library. You may reveal a land card from among them "
            "and put it into your hand. Put the rest on the bottom of your library in any order.",
            [Look(6), Move(SEEN, HAND, 1, LAND, optional=True), Move(SEEN, Zone.BOTTOM, None)],
        ),
        (
            "Mill five cards. You may put a land card from among them into your hand.",
            [Look(5), Move(SEEN, HAND, 1, LAND, optional=True), Move(SEEN, Zone.GRAVEYARD, None)],
        ),
        (
            "Reveal the top card of your library. If it's a land card, put it onto the battlefield "
            "tapped. Otherwise, put it into your hand.",
            [Look(), Move(SEEN, Zone.TAPPED, 1, LAND), Move(SEEN, HAND)],
        ),
        (
            "Exile the top three cards of your library. You may play those cards this turn.",
            [Look(3), Move(SEEN, Zone.PLAYABLE, None)],
        ),
        (
            "Search your library for up to three basic land cards, reveal those cards, put one "
            "onto the battlefield tapped and the rest into your hand, then shuffle.",
            [Move(LIBRARY, Zone.TAPPED, 1, BASIC), Move(LIBRARY, HAND, 2, BASIC)],
        ),
        (
            "Search your library for a land card, then shuffle and put that card on top.",
            [Move(LIBRARY, Zone.TOP, 1, LAND)],
        ),
        (
            "Search your library for two cards with different names, put them into your hand.",
            [Move(LIBRARY, HAND, 2, names="different")],
        ),
        (
            "You may discard a card. If you do, draw three cards.",
            [
                Move(HAND, Zone.GRAVEYARD, optional=True),
                If((Condition(Measure.MOVED),), (Draw(3),)),
            ],
        ),
        (
            "Add {G}.\nThreshold — Add {G}{G} instead if there are six or more cards in your "
            "graveyard.",
            [If((Condition(Measure.IN_GRAVEYARD, ANY, 6),), (Add(("G", "G")),), (Add(("G",)),))],
        ),
        ("Create two tapped Treasure tokens.", [Create(TOKENS["Treasure"], 2, tapped=True)]),
        ("Untap up to four lands. Investigate.", [Untap(4, LAND), Create(TOKENS["Clue"])]),
        ("You may play two additional lands this turn.", [ExtraLands(2)]),
        # As users write them
        ("DRAW 2 CARDS", [Draw(2)]),
        ("Add 1 #starter card from your Deck to your hand", [Move(LIBRARY, HAND, 1, STARTER)]),
        (
            "Add 1 card named “Dr. Ember” from your Deck to your hand.",
            [Move(LIBRARY, HAND, 1, ((Named("Dr. Ember"),),))],
        ),
        ("Discard your hand and draw 7 cards", [Move(HAND, Zone.GRAVEYARD, None), Draw(7)]),
        (
            "Shuffle your hand into your deck. Then, draw 6 cards",
            [Move(HAND, LIBRARY, None), Draw(6)],
        ),
        (
            "Search your deck for up to 2 #starter cards, reveal them, and put them into your "
            "hand. Then, shuffle your deck.",
            [Move(LIBRARY, HAND, 2, STARTER)],
        ),
        (
            "Draw cards until you have 2 cards in your hand.",
            [If((Condition(Measure.IN_HAND, ANY, 0, 1),), (Draw(),))] * 2,
        ),
    ],
)
def test_a_spell(text, steps):
    assert read(text) == ((spell(*steps),), (), (), ())


@pytest.mark.parametrize(
    ("words", "cards"),
    [
        ("a #starter", STARTER),
        ("an instant or sorcery card", of_type("instant") + of_type("sorcery")),
        ("a basic Swamp or Island card", of_type("basic", "swamp") + of_type("basic", "island")),
        ("a basic land card or a Cave card", BASIC + of_type("cave")),
        ("a red or blue instant card", of_type("red", "instant") + of_type("blue", "instant")),
        ("an Elf or Orc creature card", of_type("elf", "creature") + of_type("orc", "creature")),
        ("a nonland, non-Elf card", ((Is("land", negated=True), Is("elf", negated=True)),)),
        ("an Urza's Power-Plant card", of_type("urza's", "power", "plant")),
        ("a creature card with power 3 or less", ((Is("creature"), Within("power", 0, 3)),)),
        ("a card with mana value 5 or greater", ((Within("mv", 5),),)),
        ("a card named Orla, the Ashen", ((Named("Orla, the Ashen"),),)),
        ("a card named Murky Omen", ((Named("Murky Omen"),),)),
    ],
)
def test_a_filter(words, cards):
    text = f"Search your library for {words}, put it into your hand, then shuffle."
    assert read(text).effects == (spell(Move(LIBRARY, HAND, 1, cards)),)


def test_each_useful_mode_is_an_ability():
    reading = read("Choose one —\n• Destroy target artifact.\n• Draw a card.\n• Scry 4.")
    assert reading.effects == (spell(Draw()), spell(Scry(4)))
    assert reading.unread == ("• Destroy target artifact.",)


def test_a_second_mode_must_be_harmless():
    assert not read("Choose two —\n• Counter target spell.\n• Draw a card.").effects
    assert spell(Draw()) in read("Choose two —\n• You gain 2 life.\n• Draw a card.").effects


def test_kicker_is_a_second_way_to_cast():
    reading = read("Kicker {3}\nDraw a card. If this spell was kicked, draw four cards instead.")
    kicker = Way(costs=(mana("3"),), keeps_cost=True, is_noted=True)
    draws = If((Condition(Measure.OTHER_COST),), (Draw(4),), (Draw(),))
    assert reading == ((kicker, spell(draws)), (), (), ())


@pytest.mark.parametrize(
    "text",
    [
        "As an additional cost to cast this spell, discard a card.\nDraw three cards.",
        "You can use this card only if you discard another card from your hand. Draw 3 cards.",
        "Discard 1 card; draw 3 cards.",
    ],
)
def test_an_additional_cost(text):
    assert read(text).effects == (ExtraCost((DISCARD,)), spell(Draw(3)))


def test_a_harmless_target_has_to_be_there():
    reading = read("Target creature gains reach until end of turn.\nDraw a card.")
    assert reading.effects == (spell(Draw(), conditions=control(CREATURE)),)
    assert reading.unread == ("Target creature gains reach until end of turn.",)


@pytest.mark.parametrize(
    ("keyword", "step"),
    [
        ("Cycling {2}", Draw()),
        ("Basic landcycling {2}", Move(LIBRARY, HAND, 1, BASIC)),
        ("Transmute {2}", Move(LIBRARY, HAND, 1, ((Within("mv", 1, 1),),))),
    ],
)
def test_an_ability_in_hand_outlasts_the_spells_drawbacks(keyword, step):
    reading = read(f"Destroy half the lands.\n{keyword}")
    assert reading.effects == (Ability(Trigger.FROM_HAND, (step,), (mana("2"), SACRIFICE)),)


def test_a_card_named_after_a_verb():
    assert read("Draw two cards.", name="Draw").effects == (spell(Draw(2)),)
