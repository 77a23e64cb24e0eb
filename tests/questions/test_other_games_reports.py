"""The counted parts of `report`, against textbook formulas."""

from fractions import Fraction

import pytest
from helpers import hyper, refusal, says
from other_games import LISTS, store

import deckodds
from deckodds.model.notes import Notes
from deckodds.questions.report.counted.dealer import Dealer
from deckodds.questions.report.counted.study import counted_study
from deckodds.questions.report.request import ReportRequest


@pytest.fixture
def cards(tmp_path):
    store(tmp_path)


def counted(game, **options):
    """Without the played games that some reports add."""
    return counted_study(Dealer(ReportRequest(deck=LISTS[game], game=game, **options), Notes()))


def row(answer, topic, name):
    (section,) = [each for each in answer.counts if each.topic == topic]
    (found,) = [each for each in section.rows if each.name == name]
    return pytest.approx(found.chances)


def test_yugioh_by_group_going_first_and_second(cards):
    groups = ["starter=[Moss Giant]", "extender=[A Quiet Case]"]
    answer = deckodds.report(deck=LISTS["yugioh"], group=groups)
    for name, copies in (("#starter", 3), ("Hand traps", 3), ("Normal Summons", 30), ("Spells", 4)):
        expected = [hyper(least, copies, 40, seen) for seen in (5, 6) for least in (1, 2)]
        assert row(answer, "groups", name) == expected
    both = [hyper(1, 3, 40, n) + hyper(1, 4, 40, n) - hyper(1, 7, 40, n) for n in (5, 6)]
    assert row(answer, "pairs", "#starter + #extender") == both
    assert answer.headline == "33.8% of hands hold a #starter going first, and 39.4% going second"
    assert "Ember & Spring" in str(answer)


def test_pokemon_redraws_starters_and_prizes(cards):
    answer, kept = deckodds.report(deck=LISTS["pokemon"]), hyper(1, 10, 60, 7)
    assert row(answer, "redraws", "2 or more") == [(1 - kept) ** 2]
    forced = (kept - hyper(1, 6, 60, 7)) / kept
    assert row(answer, "starters", "Eft") == [hyper(1, 4, 60, 7) / kept, forced]
    # With the card among the prizes, the hand comes from the other 59.
    prized = Fraction(6, 60) * hyper(1, 10, 59, 7) / kept
    assert row(answer, "set aside", "1 copy") == [prized, prized]


def test_lorcana_inkables(cards):
    answer = counted("lorcana")
    assert answer.headline == "26 of 60 cards are inkable"
    assert row(answer, "ink", "3") == [hyper(3, 26, 60, 7, most=3), hyper(3, 26, 60, 7)]
    # A hand with none of the four swaps all seven, and they are back before the draws.
    missed = (1 - hyper(1, 4, 60, 7)) * (1 - hyper(1, 4, 53, 7))
    swapped = [1 - missed * (1 - hyper(1, 4, 53, draws)) for draws in (4, 5)]
    plain = [hyper(1, 4, 60, seen) for seen in (11, 12)]
    assert row(answer, "costs", "Cost 5") == [*plain, *swapped]


def test_hearthstone_counts_around_its_quest(cards):
    answer = counted("hearthstone")
    assert row(answer, "cards", "1 copy, Quest") == [1, 1]
    assert row(answer, "cards", "2 copies") == [hyper(1, 2, 29, 2), hyper(1, 2, 29, 3)]


def test_starwars_starts_with_two_resources(cards):
    in_hand, by_turn_two = hyper(1, 3, 50, 6), hyper(1, 3, 50, 8)
    expected = [by_turn_two, in_hand + (1 - in_hand) * by_turn_two]
    assert row(counted("starwars"), "costs", "Cost 3") == expected


@pytest.mark.usefixtures("brief_practice")
def test_onepiece_don_and_life(cards):
    answer = deckodds.report(deck=LISTS["onepiece"])
    (costs,) = [each for each in answer.counts if each.topic == "costs"]
    assert costs.rows[-1].chances[:2] == pytest.approx([hyper(1, 2, 50, 6), hyper(1, 2, 50, 7)])
    assert row(answer, "set aside", "2 copies") == [hyper(1, 2, 50, 5), hyper(2, 2, 50, 5)]


@pytest.mark.parametrize("game", LISTS)
def test_with_no_data_the_report_says_so(game):
    answer = deckodds.report(deck=LISTS[game], game=game)
    assert "no card data" in answer.headline
    assert says(answer.warnings, f"cards sync --game {game}")
    assert answer.counts


def test_options_for_played_games_are_not_dropped_in_silence(cards):
    deck = LISTS["yugioh"]
    assert says(deckodds.report(deck=deck, games=500).warnings, "--games changes nothing")
    assert refusal(deckodds.report, deck=deck, compare="+1 Pitfall").field == "compare"
