"""`curve` with a comparison, mulligans, a splash or an X."""

import pytest
from helpers import hyper, refusal, says
from scenarios import artifact, creature, is_near, spell
from test_curve import BEAR, GAMES, WURM, curve, rows_of

ELF = creature(cost="{G}")


def holds(interval, value):
    """With room to spare, since one 95% interval in twenty misses."""
    low, high = interval
    return abs(value - (low + high) / 2) < high - low


def test_a_comparison_gives_each_spells_difference_and_the_averages():
    answer = curve(
        "16 Forest, 8 Island, 8 Elf, 4 Dispel", {"Elf": ELF}, compare="+2 Island, -2 Forest"
    )
    gains = {"Dispel": hyper(1, 10, 60, 7) - hyper(1, 8, 60, 7)}
    gains["Elf"] = hyper(1, 14, 60, 7) - hyper(1, 16, 60, 7)
    compare = answer.compare
    assert [row.name for row in compare.spells] == ["Dispel", "Elf"]
    assert all(holds(row.difference_interval, gains[row.name]) for row in compare.spells)
    assert holds(compare.difference_interval, (gains["Dispel"] + 2 * gains["Elf"]) / 3)
    assert compare.difference == pytest.approx(compare.average - answer.average)
    # On other shuffles the two averages would differ by twice as much luck.
    assert compare.difference_interval[1] - compare.difference_interval[0] < 0.007
    assert answer.basics is None
    assert "basic lands was found" not in str(answer)


def test_each_deck_is_averaged_over_its_own_spells():
    cards = {"Bear": BEAR, "Wurm": WURM}
    answer = curve("24 Forest, 4 Wurm, 0 Bear", cards, compare="-4 Wurm, +4 Bear")
    assert [row.name for row in answer.spells] == ["Wurm"]
    assert [(row.name, row.difference) for row in answer.compare.spells] == [("Bear", 0)]
    assert holds(answer.compare.difference_interval, hyper(2, 24, 60, 8) - hyper(6, 24, 60, 12))
    assert "no spell" in str(refusal(curve, "24 Forest, 4 Wurm", cards, compare="-4 Wurm"))


@pytest.mark.usefixtures("brief_practice")
def test_no_verdict_on_a_card_that_is_not_played_in_full():
    goat = artifact(cost="{2}", text="{T}: Add {G} for each goat an opponent has tickled.")
    cards = {"Bear": BEAR, "Goat": goat}
    answer = curve("24 Forest, 4 Bear, 2 Goat", cards, compare="-2 Goat, +2 Forest", games=100)
    assert answer.compare.no_verdict.startswith("Goat was not played in full")
    assert "Difference" not in str(answer)


def test_a_rule_to_keep_by():
    answer = curve("10 Forest, 4 Elf", {"Elf": ELF}, keep="Forest", max_mulligans=1)
    assert is_near(answer.average, float(1 - (1 - hyper(1, 10, 60, 7)) ** 2), GAMES)
    assert says(curve("10 Forest, 4 Elf", {"Elf": ELF}, max_mulligans=1).warnings, "without --keep")


def test_the_best_mulligans_do_not_know_the_spell(practise_for):
    practise_for(tempo_work=500_000)
    asked = {"keep": "best", "max_mulligans": 1, "compare": "-1 Island, +1 Forest", "games": 4_000}
    answer = curve("16 Forest, 1 Island, 42 Bear, 1 Dispel", {"Bear": BEAR}, **asked)
    rows = rows_of(answer)
    # Any player throws back most hands of under two lands, and none all those with no Island.
    assert rows["Bear"].probability > hyper(2, 16, 60, 8) + 0.1
    assert 0.1 < rows["Dispel"].probability < 0.18 < 1 - (53 / 60) ** 2
    assert answer.compare.spells[0].probability == 0


def test_a_splashed_spell_has_later_turns():
    answer = curve("21 Forest, 3 Island, 30 Elf, 1 Dispel", {"Elf": ELF})
    rows = rows_of(answer)
    assert rows["Elf"].later == []
    assert [each.turn for each in rows["Dispel"].later] == [2, 3, 4]
    for each in rows["Dispel"].later:
        assert is_near(each.probability, float(hyper(1, 3, 60, 6 + each.turn)), each.games)
    assert "later turns" in str(answer)


@pytest.mark.parametrize(("cost", "x", "turn"), [("{X}{G}", 2, 3), ("{X}{X}", 1, 2)])
def test_x_is_not_nothing(cost, x, turn):
    answer = curve("24 Forest, 4 Hydra", {"Hydra": spell(cost=cost)})
    (row,) = answer.spells
    assert (row.cost, row.x, row.turn) == (cost, x, turn)
    assert is_near(row.probability, float(hyper(turn, 24, 60, 6 + turn)), GAMES)
    assert says(answer.assumptions, f"Hydra at X = {x}")


@pytest.mark.parametrize(("forests", "is_said"), [(12, True), (20, False)])
@pytest.mark.usefixtures("brief_practice")
def test_a_short_colour_that_basics_cannot_mend_points_to_manabase(forests, is_said):
    copies = f"{forests} Forest, {24 - forests} Island, 8 Elf, 8 Dispel"
    assert ("manabase" in str(curve(copies, {"Elf": ELF}, games=500))) == is_said
