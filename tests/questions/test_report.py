"""`report`, on decks whose figures can be counted."""

from functools import cache

import pytest
from helpers import hyper, refusal, says
from scenarios import artifact, card, creature, is_near, spell, toml

import deckodds

CARDS = {
    "Bear": creature(cost="{1}{G}"),
    "Drake": creature(cost="{U}"),
    "Titan": creature(cost="{9}"),
    "Leader": card("Legendary Creature", "{3}"),
    "Rock": artifact("tap: add {C}", "{2}"),
    "Study": spell("draw 1", "{1}"),
    "Company": spell("look 6; take up to 2 creature to battlefield; rest to bottom", "{4}"),
    "Riddle": card("Sorcery", "{1}", text="Draw a card for each Contraption that you assembled."),
}
LIST = "24 Forest\n28 Bear\n4 Drake\n4 Titan\n"


def report(deck=LIST, **options):
    custom = {name: keys for name, keys in CARDS.items() if name in f"{deck}{options}"}
    usual = {"turns": 4, "seed": 1, "games": 4_000, "max_mulligans": 0, "custom": toml(custom)}
    return deckodds.report(deck=deck, **usual | options)


plain = cache(report)


def test_the_figures_by_turn_are_those_of_counting():
    rows = plain().by_turn
    for row in rows:
        seen = 6 + row.turn
        assert row.lands == row.mana >= row.spent
        assert row.hand == pytest.approx(
            seen - row.lands - sum(each.spent for each in rows[: row.turn]) / 2
        )
    # But for the rare game in which both lands are among the cards drawn.
    lands = hyper(1, 24, 60, 8) + hyper(2, 24, 60, 8)
    assert rows[1].lands == pytest.approx(float(lands), abs=0.03)
    assert rows[1].lands_spread == [2, 2]


def test_the_tempo_is_the_spells_of_each_turn_times_the_turns_left():
    answer = plain()
    spent = sum(row.spent * (5 - row.turn) for row in answer.by_turn)
    assert answer.tempo.mean == pytest.approx(spent)
    assert answer.tempo.interval[0] < answer.tempo.mean < answer.tempo.interval[1]


def test_each_kind_of_trouble():
    short, flooded, colour = (each.probability for each in plain().trouble)
    assert short <= float(1 - hyper(3, 24, 60, 9)) + 0.03
    assert 0 < flooded < 0.2
    assert 0.3 < colour < float(hyper(1, 4, 60, 10)) + 0.03
    titans = report("24 Forest\n36 Titan\n").trouble
    assert is_near(titans[0].probability, float(1 - hyper(3, 24, 60, 9)))
    assert titans[2].probability == 0


def test_a_colour_that_nothing_makes_is_named_and_no_swap_of_lands_is_advised():
    texts = [each.text for each in plain().advice if each.topic == "colours"]
    assert texts == ["Nothing in the deck makes blue, so it cannot pay the mana cost of Drake."]


def test_a_colour_that_is_scarce_is_named():
    answer = report("21 Forest\n3 Island\n28 Bear\n8 Drake\n", games=500)
    assert says([each.text for each in answer.advice], "not its colours", "blue")


def test_the_spells_that_wait_and_why():
    cards = {each.name: each for each in plain().cards}
    assert cards["Drake"].reason == "wrong colours"
    # Seven of the ten cards seen wait four turns, and the others three, two and one.
    assert cards["Titan"].wait == pytest.approx(3.4, abs=0.1)
    assert cards["Forest"].wait is None
    assert 3 <= len(plain().advice) <= 5


def test_a_commander_comes_down_with_its_third_land():
    answer = report("Commander\n1 Leader\n\nDeck\n40 Forest\n59 Titan\n")
    (leader,) = answer.commanders
    assert [row.probability for row in leader.by_turn[:2]] == [0, 0]
    assert is_near(leader.by_turn[2].probability, float(hyper(3, 40, 99, 10)), 2_000)


@pytest.mark.parametrize(("lands", "change"), [(10, "two more lands"), (45, "two fewer lands")])
def test_it_advises_the_change_that_gains(lands, change):
    answer = report(f"{lands} Forest\n{60 - lands} Bear\n")
    assert answer.advice[0].topic == "lands"
    assert f"{change}, " in answer.advice[0].text


@pytest.mark.usefixtures("brief_practice")
def test_what_the_deck_has_and_what_a_look_finds():
    deck = "24 Forest\n22 Bear\n3 Company\n5 Rock\n4 Study\n2 Riddle\n"
    answer = report(deck, games=50, turns=1)
    groups = {each.name: each.copies for each in answer.groups}
    assert groups == {"lands": 24, "ramp": 5, "draw": 6, "tutors": 0}
    assert [each.copies for each in answer.curve] == [6, 27, 0, 3]
    (look,) = answer.looks
    assert look.probability == pytest.approx(float(hyper(1, 22, 59, 6)))
    assert look.two_or_more == pytest.approx(float(hyper(2, 22, 59, 6)))
    assert "Riddle was not played in full" in answer.headline


def test_the_hands_that_it_keeps():
    mulligans = report("24 Forest\n36 Bear\n", max_mulligans=None).mulligans
    keep = mulligans.rows[0].keep
    for lands, is_kept in ((0, False), (3, True), (7, False)):
        hand = f"{lands} Forest, {7 - lands} Bear"
        assert deckodds.chance(keep, copies="24 Forest, 36 Bear", holding=hand).exact == is_kept
    assert mulligans.share == pytest.approx(1 - mulligans.kept[0].share)


def test_changes_and_a_second_list_are_the_same_comparison():
    changed = report(compare="+4 Island, -4 Titan").compare
    other = report(against="24 Forest\n4 Island\n28 Bear\n4 Drake\n").compare
    assert changed.changes == other.changes == "+4 Island, -4 Titan"
    assert changed.difference_interval[0] > 0
    assert changed.difference == pytest.approx(other.difference, abs=0.1)
    assert changed.by_turn[0].lands == pytest.approx(float(hyper(1, 28, 60, 7)), abs=0.01)


def test_a_second_version_may_have_another_size():
    answer = report(compare="+40 Titan")
    assert says(answer.warnings, "has 100 cards, not 60")
    assert is_near(answer.compare.by_turn[0].lands, float(hyper(1, 24, 100, 7)))
    assert is_near(answer.by_turn[0].lands, float(hyper(1, 24, 60, 7)))


@pytest.mark.usefixtures("brief_practice")
def test_a_change_of_a_card_that_is_not_played_has_no_verdict():
    answer = report(LIST + "2 Riddle\n", compare="-2 Riddle, +2 Bear", games=50, turns=1)
    assert "Riddle" in answer.compare.no_verdict
    assert "no verdict" in str(answer)


def test_the_seed_settles_the_report_on_any_number_of_threads():
    assert report(threads=1).to_dict() == report(threads=3).to_dict()


def test_a_board_that_doubles_is_stopped_and_the_report_says_so():
    swarm = creature("enters: create 120 Treasure", "{1}")
    answer = report("24 Forest\n36 Swarm\n", custom=toml({"Swarm": swarm}), games=50, turns=2)
    assert says(answer.assumptions, "were stopped with more than 100 permanents")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"compare": "+1 Bear", "against": LIST}, "not both"),
        ({"compare": "-9 Titan"}, "the library has 4"),
        ({"against": "Commander\n1 Leader\n\nDeck\n99 Forest\n"}, "different commanders"),
        ({"turns": 21}, "past the limit of 20"),
        ({"game": "poker", "deck": None, "custom": None}, "this is Poker"),
        ({"deck": "60 Forest\n", "custom": None}, "no spell"),
    ],
)
def test_refusals(options, words):
    assert words in refusal(report, **options).message
