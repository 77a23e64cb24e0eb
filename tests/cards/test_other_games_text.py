"""Pokémon and Yu-Gi-Oh text gives the effects that a player would write, or none."""

import pytest

from deckodds.cards.card_effects import effect_lines, reading_of
from deckodds.cards.notation.reader import read
from deckodds.cards.printed import words_in
from deckodds.model.deck import Facts, Printed

ITEM, BASIC = ("pokemon", "Trainer — Item"), ("pokemon", "Pokémon — Basic")
SPELL, MONSTER = ("yugioh", "Normal Spell"), ("yugioh", "Effect Monster")


def reading(kind, text):
    game, type_line = kind
    printed = Printed("Sample", "", type_line, text)
    return reading_of(Facts(frozenset(words_in(type_line)), printed=(printed,), game=game))


READ = [
    (
        ITEM,
        "Shuffle your hand into your deck. Then, draw 4 cards.",
        "move all from hand to library; draw 4",
    ),
    (
        ITEM,
        "Flip a coin. If heads, draw 3 cards. If tails, draw a card.",
        "flip a coin (draw 3) or on tails (draw 1)",
    ),
    (ITEM, "Draw 2 cards. Your turn ends.", "draw 2; end the turn"),
    (
        ITEM,
        "Search your deck for a Pokémon that doesn't have a Rule Box, reveal it, and put it into "
        "your hand. Then, shuffle your deck. (Pokémon ex, Pokémon V, etc. have Rule Boxes.)",
        "search 1 Pokemon non-Rulebox",
    ),
    (
        ITEM,
        "You can use this card only if any of your Pokémon were Knocked Out during your "
        "opponent's last turn.\n\nDraw 5 cards.",
        "cast only if you have 1 knock outs last turn | draw 5",
    ),
    (
        BASIC,
        "Ability: Trade: You must discard a card from your hand in order to use this Ability. Once "
        "during your turn, you may draw 2 cards.",
        "discard 1, once a turn: draw 2",
    ),
    (
        SPELL,
        'Add 1 "Moss" Spell from your Deck to your hand, except "Sample". You can only activate 1 '
        '"Sample" per turn.',
        'once a turn for "Sample" | search 1 name:"Moss" Spell except:"Sample"',
    ),
    (
        SPELL,
        "Draw 2 cards. You cannot Special Summon during the turn you activate this card.",
        "draw 2",
    ),
    (
        MONSTER,
        "If this card is Normal Summoned: You can draw 1 card.",
        "enters: may (draw 1)",
    ),
]


@pytest.mark.parametrize(("kind", "text", "notation"), READ)
def test_text_is_read_as_its_notation(kind, text, notation):
    found = reading(kind, text)
    (face,) = found.faces
    assert not found.unread
    assert face.effects == read(notation, face.types), effect_lines(found)
    assert face.effects == read("\n".join(effect_lines(found)), face.types)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (ITEM, "You can use this card only if it rains.\n\nDraw 3 cards."),
        (ITEM, "Draw 3 cards. (Then put them back.)"),
        (ITEM, "Search your deck for a handsome Pokémon and put it into your hand."),
        (ITEM, "Draw a card for each of your opponent's Benched Pokémon."),
        (BASIC, "Ability: Knack: Once during your turn, if it rains, you may draw a card."),
        (SPELL, "If your opponent controls a monster: Draw 2 cards."),
        (SPELL, "Draw 2 cards. You can only activate this card if it rains."),
        (SPELL, "Destroy 1 monster on the field, and if you do, draw 1 card."),
        (MONSTER, "If this card is Special Summoned: You can draw 1 card."),
        (MONSTER, "If this card is Normal Summoned: You can whistle; draw 1 card."),
    ],
)
def test_an_effect_with_a_part_that_is_not_understood_does_nothing(kind, text):
    found = reading(kind, text)
    assert found.unread
    assert not found.faces[0].effects
