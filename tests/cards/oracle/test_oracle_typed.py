"""The `text` of custom cards, in the words of other games."""

import pytest

from deckodds.cards.card_effects import effect_lines, reading_of
from deckodds.cards.custom import read_custom
from deckodds.model.notes import Notes


def facts_of(text, type_line="Spell"):
    return read_custom(f"[Urn]\ntype = '{type_line}'\ntext = '''{text}'''", Notes())["Urn"]


def written(text, type_line="Spell"):
    return " | ".join(effect_lines(reading_of(facts_of(text, type_line))))


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("Send 1 card from your hand to the GY; draw 2 cards.", "extra cost: discard 1 | draw 2"),
        ("Banish 1 card from your hand; draw 2 cards.", "extra cost: exile 1 from hand | draw 2"),
        (
            "Banish 6 cards from the top of your Deck, face-down; draw 2 cards.",
            "look 6; take all to exile; draw 2",
        ),
        ("Pay 2000 LP; draw 1 card.", "draw 1"),
        ("Draw 1 card. Your opponent gains 500 Life Points.", "draw 1"),
        ('Add 1 "Old Key" from your Deck to your hand.', 'search 1 "Old Key"'),
        ("Draw until you have 5 cards in your hand.", "draw until 5 in hand"),
        (
            "Discard 2 cards from your hand. If you do, draw 3 cards.",
            "discard 2; draw 3 if you moved at least 2 card",
        ),
        ("Draw 3 cards. If the moon is full, draw 5 cards instead.", "draw 3"),
        ("Scry 1. (Look at the top card of your library, and keep it or not.)", "scry 1"),
    ],
)
def test_what_is_read(text, effects):
    assert written(text) == effects


@pytest.mark.parametrize(
    "text",
    [
        "Tribute 1 monster. Draw 2 cards.",
        "Draw 3 cards. End your turn.",
        "You can't use this card during your first turn. Draw 3 cards.",
        "Flip a coin. Draw 3 cards. If tails, this card does nothing.",
        "Draw 3 cards. Your opponent picks 2 of them to be thrown away.",
        "Draw 2 cards (only if you control no cards).",
        "Discard 2 cards. (If you can't discard 2 cards, you can't play this card.) Draw 4 cards.",
    ],
)
def test_unknown_words_void_the_benefit(text):
    reading = reading_of(facts_of(text))
    assert not reading.faces[0].effects
    assert reading.unread


def test_on_a_permanent():
    assert not written("{T}: Draw a card.\nRequires 2 Tributes.", "Creature")
    harmless = "Flying, reach\nWhenever Urn attacks, sing.\n{2}: Sing.\n{T}: Add {G}."
    assert written(harmless, "Creature") == "tap: add {G}"


@pytest.mark.parametrize(
    ("sentence", "limit"),
    [
        ('You can only activate 1 "Urn" per turn.', ""),
        ("(Once per turn.)", ""),
        ("You may play only 1 Supporter card during your turn.", "supporter"),
    ],
)
def test_one_a_turn(sentence, limit):
    text = f"Draw 2 cards. {sentence}"
    assert (facts_of(text).once_a_turn, written(text)) == (limit, "draw 2")
