"""What a game scores. Each hand is fixed and the library is all one card, so no luck is left."""

import pytest
from scenarios import artifact, card, creature, from_hand, question_of, spell

import deckodds
from deckodds.cards.card_effects import reading_of
from deckodds.model.deck import Facts
from deckodds.model.faces import Printed
from deckodds.questions.played.roles import scoring_faces

CARDS = {
    "One": creature(cost="{1}"),
    "Two": creature(cost="{2}"),
    "Three": creature(cost="{3}"),
    "Five": creature(cost="{5}"),
    "Blue": creature(cost="{U}"),
    "Blaze": spell(cost="{X}{G}"),
    "Rock": artifact("tap: add {C}{C}", "{1}"),
    "Study": spell("draw 1", "{1}"),
    "Growth": spell("search 1 basic land to battlefield tapped", "{1}"),
    "Tutor": spell("search 1 card", "{1}"),
    "Dork": creature("tap: add {G}", "{1}"),
    "Zap": card("Instant", "{1}", text="Zap deals 1 damage to any target.\nDraw a card."),
    "Peek": card("Instant", "{1}", text="Draw a card for each Contraption that you assembled."),
    "Bird": card("Creature", "{1}", text="Flying\n{T}: Add {G}."),
}


def tempo(hand, turns, **options):
    asked = question_of("", hand, "30 Forest", cards=CARDS, games=20, turns=turns, **options)
    return deckodds.mulligan(**asked | {"query": None}, max_mulligans=0).keep


@pytest.mark.parametrize(
    ("hand", "turns", "expected"),
    [
        ("Forest, One, Two, Three", 3, 1 + 3 + 6),
        ("Forest, Five, Blue", 6, 5 + 5),
        ("Forest, Rock, Five", 3, 5),
        ("Forest, Rock, Two", 2, 2 + 2),
        ("Forest, Blaze", 1, 1),
        ("Forest, Blaze", 2, 2),
        ("Forest, Blaze", 3, 2 + 2),
        ("Forest, Growth, Three", 2, 3),
    ],
)
def test_each_turn_adds_up_the_spells_cast_so_far(hand, turns, expected):
    assert tempo(hand, turns) == expected


@pytest.mark.parametrize("name", ["Rock", "Study", "Growth", "Dork", "Peek", "Bird"])
def test_a_spell_that_only_gives_mana_lands_or_cards_scores_nothing(name):
    assert tempo(f"Forest, {name}, Five", 1) == 0


@pytest.mark.parametrize("name", ["Zap", "Tutor"])
def test_one_that_does_more_scores(name):
    assert tempo(f"Forest, {name}, Five", 1) == 1


@pytest.mark.parametrize(("power", "faces"), [("1", ()), ("2", (0,)), ("*", (0,))])
def test_a_mana_creature_scores_from_power_2_on(power, faces):
    printed = Printed("Druid", "{G}", "Creature", "{T}: Add {G}.", power=power)
    facts = Facts(frozenset({"creature"}), printed=(printed,))
    assert scoring_faces(reading_of(facts), facts, is_commander=False) == faces


def test_a_commander_scores_whatever_it_does():
    assert tempo("Forest", 2, commander="Dork") == 2


def test_the_best_mulligans_need_played_games():
    with pytest.raises(deckodds.InputError, match="needs the games played"):
        deckodds.chance("A", copies="4 A", keep="best")
    with pytest.raises(deckodds.InputError, match="nothing to decide"):
        from_hand("1 mana by turn 1", "Forest", keep="best")


def test_a_tag_called_best_keeps_its_meaning():
    asked = {"query": "A", "copies": "4 A #best", "max_mulligans": 1}
    assert deckodds.chance(**asked, keep="best").exact == deckodds.probability(**asked, keep="A")
