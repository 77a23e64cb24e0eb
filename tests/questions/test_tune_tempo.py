"""`tune` with no query, and what it plays without being told."""

from math import comb

import pytest
from helpers import hyper, refusal, says
from scenarios import artifact, creature, spell, toml

import deckodds

DROPS = {f"Drop {name}": creature(cost=f"{{{n}}}") for n, name in enumerate("ABCDE", start=1)}
OTHERS = {
    "Ring": artifact("tap: add {C}{C}", "{1}"),
    "Rock": artifact("tap: add {C}", "{2}"),
    "Stone": artifact("tap: add {C}", "{3}"),
    "Study": spell("draw 2", "{3}"),
    "Goat": artifact(cost="{2}", text="{T}: Add {G} for each goat an opponent has tickled."),
}
CURVE = ", ".join(f"6 {name}" for name in DROPS)


@pytest.fixture(autouse=True)
def _short_practice(practise_for):
    practise_for(tempo_work=300_000)


def tune(copies, **options):
    """With no mulligans and two turns, which is little to practise."""
    cards = {name: keys for name, keys in (DROPS | OTHERS).items() if name in copies}
    usual = {"turns": 2, "max_mulligans": 0, "games": 200, "seed": 1, "custom": toml(cards)}
    return deckodds.tune(copies=copies, **usual | options)


def tempo_of_one_drops(lands):
    """In two turns on the play, with 60 cards that are lands or spells of one mana."""
    total = 0
    for held in range(8):
        hands = comb(lands, held) * comb(60 - lands, 7 - held) / comb(60, 7)
        for land, chance in (1, (lands - held) / 53), (0, (53 - lands + held) / 53):
            first = min(1, held, 7 - held)
            second = min(2, held + land, 8 - held - land - first)
            total += hands * chance * (2 * first + second)
    return total


@pytest.mark.parametrize("vary", ["Wastes=18..24", "Wastes=8..44"])
def test_tempos_and_their_gaps_agree_with_a_formula(vary):
    answer = tune("20 Wastes, 40 Drop A", vary=vary, games=8_000)
    best, points = answer.best, answer.charts[0].points
    exact = {point.count: tempo_of_one_drops(point.count) for point in points}
    assert exact[best.copies["Wastes"]] > max(exact.values()) - 0.01
    for point in points:
        low, high = point.interval
        assert point.probability is None
        assert point.tempo == pytest.approx(exact[point.count], abs=high - low)
        low, high = point.difference_interval or (0, 0)
        gap = exact[point.count] - exact[best.copies["Wastes"]]
        assert point.difference == pytest.approx(gap, abs=max(high - low, 10 / point.games))
    assert answer.to_dict()["best"]["tempo"] == best.tempo
    assert answer.turns == 2
    assert "%" not in answer.headline.replace("95%", "")
    # A flood costs, so the best of the wide range lies inside it.
    assert ("more may be better still" in answer.verdict) == (vary == "Wastes=18..24")


def test_with_nothing_to_vary_it_tries_the_lands():
    answer = tune("20 Wastes, 40 Drop A")
    assert [point.count for point in answer.charts[0].points] == list(range(17, 24))
    assert says(answer.assumptions, "3 lands more and fewer than your 20")


def test_no_change_is_advised_that_may_be_luck():
    # Both lie at the flat top of the formula above.
    close = tune("27 Wastes, 33 Drop A", vary="Wastes=28", games=100)
    clear = tune("8 Wastes, 52 Drop A", vary="Wastes=24", games=100)
    assert "no change is advised" in close.verdict
    assert "no change is advised" not in clear.verdict


def test_typical_spells_come_and_go():
    answer = tune(f"1 Ring, 1 Study, 4 Goat, 24 Wastes, {CURVE}", vary="Wastes=19..29")
    for opening in ("Cards that come in", "extra copies of typical spells"):
        (sentence,) = [each for each in answer.assumptions if opening in each]
        names = sentence.partition(": ")[2]
        assert names.startswith("Drop C (3)")
        assert all(name in names for name in DROPS)
    assert answer.no_verdict is None


def test_ramp_is_known_by_its_text_and_no_ring_is_copied_or_cut():
    answer = tune(f"1 Ring, 2 Rock, 2 Stone, 1 Study, 24 Wastes, {CURVE}", vary="ramp=0..7")
    assert answer.present.copies == {"ramp": 5}
    assert says(answer.assumptions, 'no tag "ramp"', ": Ring, Rock and Stone.")
    assert says(answer.assumptions, "these stay", ": Ring.")
    assert answer.charts[0].points[0].count == 1


def test_a_tag_wins_over_the_text():
    copies, custom = "2 Rock #draw, 3 Study, 24 Wastes", toml(OTHERS)
    tagged = deckodds.tune("#draw", copies=copies, custom=custom, vary="draw=0..4")
    assert tagged.present.copies == {"draw": 2}
    plain = deckodds.tune(
        "#draw", copies=copies.replace(" #draw", ""), custom=custom, vary="draw=4"
    )
    assert (plain.present.copies, plain.best.exact) == ({"draw": 3}, hyper(1, 4, 60, 7))


def test_a_varied_card_that_is_not_played_in_full_gives_no_verdict():
    answer = tune("4 Goat, 20 Wastes, 36 Drop A", vary="Goat=3..4")
    assert answer.headline.startswith("No verdict: Goat")
    assert "tempo of about" in str(answer)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"turn": 3}, ["--turns"]),
        ({"query": "Wastes"}, ["give --turn."]),
        ({"given": "Wastes"}, ["--given", "give a query"]),
        ({"destroy_land_on": 2}, ["--destroy-land-on"]),
        ({"simulate": False}, ["cannot be counted"]),
        ({"game": "yugioh", "size": 60}, ["cards with costs", "Yu-Gi-Oh"]),
        ({"vary": "tutors=0..2"}, ['no tag "tutors"']),
        ({"vary": "size=60..61"}, ["same shuffles"]),
    ],
)
def test_refusals(options, words):
    assert says([str(refusal(tune, "20 Wastes, 40 Drop A", **options))], *words)


def test_a_deck_that_cannot_score_is_refused():
    assert "scores any tempo" in str(refusal(tune, "20 Wastes, 40 Rock"))


@pytest.mark.parametrize(
    ("query", "is_said"),
    [("3 land", True), ("2-4 land", False), ("3 land and not 7 land", False), ("A", False)],
)
def test_a_goal_that_cannot_flood_is_pointed_to_tempo(query, is_said):
    answer = deckodds.tune(query, copies="20 land, 4 A", vary="land=18..22")
    assert says(answer.warnings, "tempo") == is_said


def test_a_goal_that_needs_play_is_played():
    asked = {"copies": "20 Forest", "vary": "Forest=20..21", "games": 4_000, "seed": 1}
    answer = deckodds.tune("2 mana by turn 2", **asked)
    assert answer.best.probability == pytest.approx(float(hyper(2, 21, 60, 8)), abs=0.025)
    assert says(answer.assumptions, "so it is simulated")
    assert "simulate" in str(refusal(deckodds.tune, "2 mana by turn 2", **asked, simulate=False))


def test_the_player_may_choose_its_mulligans():
    asked = {"copies": "4 A", "vary": "A=3..4", "max_mulligans": 1, "games": 4_000, "seed": 1}
    answer = deckodds.tune("A", keep="best", **asked)
    assert answer.best.probability == pytest.approx(1 - (1 - hyper(1, 4, 60, 7)) ** 2, abs=0.03)
