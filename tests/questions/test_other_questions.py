"""`outs`, `hands`, `sources` and `lands`."""

from fractions import Fraction

import enumeration
import pytest
from helpers import hyper, refusal, says

import deckodds


def test_outs():
    answer = deckodds.outs(9, 2, seen=5, jokers=1)
    assert answer.exact == 1 - Fraction(39 * 38, 48 * 47)
    assert answer.exactly_one == 2 * 9 * 39 / (48 * 47)
    assert [row.drawn for row in deckodds.outs(1, 9).by_draws] == [*range(1, 8), 9]


def test_outs_with_replacement():
    answer = deckodds.outs(13, 60, replace=True)
    assert answer.exact == 1 - Fraction(3, 4) ** 60
    assert answer.exactly_one == pytest.approx(60 * 0.25 * 0.75**59)


def test_outs_at_the_ends():
    assert deckodds.outs(0, 5).to_dict()["exact"] == "0/1"
    assert deckodds.outs(4, 0).one_in is None
    assert deckodds.outs(52, 1, replace=True).exactly_one == 1


@pytest.mark.parametrize(
    ("args", "options", "words"),
    [
        ((4, 53), {}, ["53", "52"]),
        ((53, 1), {"jokers": 2}, ["53", "52"]),
        ((48, 1), {"seen": 5}, ["48", "47"]),
        ((4, 1), {"seen": 60}, ["60", "52"]),
        ((-1, 1), {}, ["-1", "0 or more"]),
    ],
)
def test_impossible_outs(args, options, words):
    assert says([str(refusal(deckodds.outs, *args, **options))], *words)


def test_hands_may_bottom_a_spare_land():
    rows = deckodds.hands(copies="24 land").rows
    # With one card bottomed, 6 lands become 5; with two, so do 7.
    expected = [hyper(2, 24, 60, 7, most) for most in (5, 6, 7)]
    assert [row.this_hand for row in rows] == list(map(float, expected))
    assert rows[1].kept_by_then == float(1 - (1 - expected[0]) * (1 - expected[1]))


def test_hands_in_commander_want_three_lands():
    first = deckodds.hands(copies="37 land", game="commander").rows[0]
    assert first.this_hand == float(hyper(3, 37, 99, 7, 5))


def test_hands_refuses():
    assert "24 land" in str(refusal(deckodds.hands, copies="4 A"))
    assert "deadline" in str(refusal(deckodds.hands, "A by turn 2", copies="4 A"))
    assert "no deck" in str(refusal(deckodds.hands))
    assert "is for Lorcana" in str(refusal(deckodds.hands, deck="4 A\n56 B", game="lorcana"))


@pytest.mark.parametrize("second", [False, True])
def test_sources_are_the_fewest_that_reach_the_target(second):
    rows = deckodds.sources(game="limited", target=85, on_the_draw=second).rows
    assert len(rows) == 18
    for row in rows:
        need, seen = len(row.cost), 6 + row.turn + second
        fewest = next(n for n in range(41) if hyper(need, n, 40, seen) >= Fraction(85, 100))
        assert row.sources == (fewest if row.turn >= need else None)


def test_lands():
    for row in deckodds.lands(24, on_the_draw=True).rows:
        turn = row.turn
        assert row.play == float(hyper(turn, 24, 60, 6 + turn))
        assert row.draw == float(hyper(turn, 24, 60, 7 + turn))
        assert row.too_few == float(hyper(0, 24, 60, 7 + turn, min(turn, 4) - 1))
        assert row.too_many == float(hyper(turn + 4, 24, 60, 7 + turn))
    assert says([str(refusal(deckodds.lands, 61))], "61", "60")


def test_lands_shows_one_column_where_the_seats_are_alike():
    assert "On the draw" in str(deckodds.lands(24))
    assert "On the draw" not in str(deckodds.lands(37, game="commander"))


def test_a_late_land_does_not_make_up_for_a_missed_drop():
    every = ("and", [("by", turn, ("count", "L", turn, None)) for turn in (1, 2, 3)])
    expected = enumeration.chance(every, "LLLL....", 1, {1: 0, 2: 2, 3: 4})
    assert deckodds.lands(4, game="starwars", size=8, hand_size=1).rows[2].play == float(expected)
