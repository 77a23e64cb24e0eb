"""`sources --model karsten`."""

from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest
from helpers import refusal, says

import deckodds
from deckodds.exact.karsten import consistency, fewest_sources

# Frank Karsten, "How Many Sources Do You Need to Consistently Cast Your Spells? A 2022 Update".
PUBLISHED = {
    "magic": {"C": 14, "1C": 13, "2C": 12, "CC": 21, "1CC": 18, "2CC": 16, "CCC": 23, "CCCC": 24},
    "commander": {"C": 19, "2C": 18, "CC": 30, "3CC": 23, "CCC": 36, "1CCCC": 36, "5CC": 20},
}


def deals(library, number):
    """Each (sources, other lands, spells) among so many cards, and its chance."""
    for hand in product(range(number + 1), repeat=3):
        if sum(hand) == number and (ways := prod(map(comb, library, hand))):
            yield hand, Fraction(ways, comb(sum(library), number))


def lands_bottomed(cards, spells):
    if cards == 6:
        return 0 if spells >= 4 else 1
    if cards == 5:
        return 0 if spells >= 4 else 1 if spells == 3 else 2
    return 0 if cards == 7 or spells >= 4 else {3: 1, 2: 2}.get(spells, 3)


def enumerated(size, lands, sources, value, pips, is_commander):
    library = (sources, lands - sources, size - lands)
    hands = [(7, 3, 5)] * is_commander + [(7, 2, 5), (6, 2, 4), (5, 2, 4), (4, 0, 4)]
    reached, enough, coloured = Fraction(1), 0, 0
    for cards, least, most in hands:
        again = 0
        for hand, chance in deals(library, 7):
            good, other, spells = hand
            for _ in range(lands_bottomed(cards, spells)):
                good, other = (good, other - 1) if other else (good - 1, other)
            if not least <= good + other <= most:
                again += chance
                continue
            rest = [there - out for there, out in zip(library, hand, strict=True)]
            for (more, others, _), later in deals(rest, value - 1 + is_commander):
                if good + other + more + others >= value:
                    enough += reached * chance * later
                    coloured += reached * chance * later * (good + more >= pips)
        reached *= again
    return coloured / enough


@pytest.mark.parametrize("is_commander", [False, True])
@pytest.mark.parametrize(
    ("size", "lands", "value", "pips"),
    [(60, 20, 1, 1), (40, 17, 4, 2), (20, 15, 4, 4), (14, 5, 5, 3), (13, 13, 3, 2), (30, 2, 2, 1)],
)
def test_it_equals_a_plain_enumeration(size, lands, value, pips, is_commander):
    chances = [enumerated(size, lands, n, value, pips, is_commander) for n in range(lands + 1)]
    for sources, chance in enumerate(chances):
        assert consistency(size, lands, sources, value, pips, is_commander) == chance
    fewest = next(n for n, chance in enumerate(chances) if chance >= Fraction(89 + value, 100))
    assert fewest_sources(size, lands, value, pips, is_commander) == fewest


def table(**options):
    return {row.cost: row.sources for row in deckodds.sources(model="karsten", **options).rows}


@pytest.mark.parametrize("game", PUBLISHED)
def test_the_published_figures_with_karstens_own_land_counts(game):
    assert PUBLISHED[game].items() <= table(game=game).items()


def test_99_cards_are_a_commander_deck():
    assert table(size=99, lands=37) == table(game="commander", lands=37)


def test_past_mana_value_10_the_target_stays_at_99_percent():
    fewest = fewest_sources(60, 25, 12, 2, False)
    below, reached = (enumerated(60, 25, n, 12, 2, False) for n in (fewest - 1, fewest))
    assert below < Fraction(99, 100) <= reached


def test_a_target_replaces_the_models():
    fewest = table(lands=24, target=80)["2CC"]
    below, reached = (enumerated(60, 24, n, 4, 2, False) for n in (fewest - 1, fewest))
    assert below < Fraction(80, 100) <= reached


def test_a_cost_that_the_lands_cannot_reach_has_no_number():
    assert [table(lands=3)[cost] for cost in ("CCC", "3C")] == [3, None]
    assert table(size=9, lands=9)["3C"] is None


def test_a_lists_lands_are_counted():
    assert deckodds.sources(model="Karsten", deck="22 Island\n38 Opt").lands == 22
    unknown = {"model": "karsten", "deck": "22 Island\n38 Quux"}
    assert "--lands" in str(refusal(deckodds.sources, kind=deckodds.CardDataError, **unknown))


def test_options_that_do_not_apply():
    assert says(deckodds.sources(lands=24).warnings, "--lands")
    assert says(deckodds.sources(model="karsten", on_the_draw=True).warnings, "--on-the-draw")
    assert "Yu-Gi-Oh" in str(refusal(deckodds.sources, model="karsten", game="yugioh"))
    assert "61 lands" in str(refusal(deckodds.sources, model="karsten", lands=61))
