"""`tune --simulate`."""

import pytest
from helpers import hyper, refusal, says

import deckodds
from deckodds.model.supervision import SUPERVISOR, Supervisor
from deckodds.optimize.counts import player


def tune(query, **options):
    return deckodds.tune(query, **{"simulate": True, "seed": 1} | options)


def covers(interval, value):
    """With room to spare, since one 95% interval in twenty misses."""
    low, high = interval
    return abs(value - (low + high) / 2) < high - low


def test_the_race_agrees_with_counting_and_spares_the_hopeless():
    answer = tune("exactly 3 A", copies="20 A", vary="A=0..50")
    exact = {count: hyper(3, count, 60, 7, 3) for count in range(51)}
    assert max(exact.values()) - exact[answer.best.copies["A"]] < 0.005
    points = answer.charts[0].points
    assert all(covers(point.interval, exact[point.count]) for point in points)
    assert points[0].games < 1_000 < answer.best.games == 20_000
    assert answer.games < 51 * 20_000 / 2
    assert answer == tune("exactly 3 A", copies="20 A", vary="A=0..50", threads=1)


def test_shared_shuffles_tell_close_decks_apart():
    answer = tune("A", copies="20 A", vary="A=20..21", games=2_000)
    second = answer.runners_up[0]
    assert second.interval[1] > answer.best.interval[0]
    assert answer.is_clear
    assert covers(second.difference_interval, hyper(1, 20, 60, 7) - hyper(1, 21, 60, 7))


def test_equal_decks_cannot_be_told_apart():
    answer = tune("A and B", copies="4 A, 4 B", vary="A=4..5, B=4..5", slots=9)
    assert not answer.is_clear
    assert "cannot be told from the next" in answer.verdict


def test_the_luck_of_the_heats_is_not_in_the_bests_chance():
    answer = tune("2-4 A", copies="25 A", vary="A=15..35", games=500, seed=7)
    final = deckodds.simulate("2-4 A", copies="25 A", games=500, seed=7)
    assert (answer.present.probability, answer.present.games) == (final.probability, 500)
    assert answer.best.games == 500


def test_cards_are_played():
    custom = 'Dig = {effects = "draw 3"}'
    answer = tune("A by turn 1", copies="4 A", custom=custom, vary="Dig=0..6", games=2_000)
    assert answer.best.copies == {"Dig": 6}
    assert covers(answer.present.interval, hyper(1, 4, 60, 7))
    assert says(answer.assumptions, "+6 Dig, -6 unnamed")


def test_a_tag_changes_its_basic_lands():
    deck = "12 Forest\n6 Island\n1 Plains\n41 Quux"
    options = {"deck": deck, "allow_unknown": True, "group": "mana=[Forest, Island, Plains]"}
    answer = tune("3 mana by turn 3", vary="#mana=22", games=2_000, **options)
    assert says(answer.assumptions, "+2 Forest, +1 Island, -3 Quux")
    assert covers(answer.best.interval, hyper(3, 22, 60, 9))


def test_with_no_ranges():
    answer = tune("A and B", copies="2 A, 9 B, 3 C")
    now = deckodds.probability("A and B", copies="2 A, 9 B")
    assert [row.cards for row in answer.worth] == ["A", "B"]
    more = deckodds.probability("A and B", copies="3 A, 9 B")
    assert covers(answer.worth[0].one_more.difference_interval, more - now)
    assert answer.best.changes == {"A": 1}


def test_a_deck_with_no_basic_is_not_played():
    answer = tune("B", copies="0 A #basic, 4 B", game="pokemon", vary="A=0..2", games=500)
    assert [point.count for point in answer.charts[0].points] == [1, 2]
    assert answer.present is None


@pytest.mark.parametrize("vary", [["A=0..40"], []])
def test_a_server_hears_of_all_the_games_beforehand(vary):
    admitted = []

    class Server(Supervisor):
        def admit(self, given, options):
            admitted.append(given["games"])
            if given["games"] > 100_000:
                raise deckodds.InputError("Too many.")
            return given

    token = SUPERVISOR.set(Server())
    try:
        assert tune("3 A", copies="4 A", vary=vary, games=1_000).games <= admitted[-1]
        assert "in all" in str(refusal(tune, "3 A", copies="4 A", vary=vary, games=50_000))
    finally:
        SUPERVISOR.reset(token)


def test_too_many_decks_are_refused():
    assert "2,000" in str(refusal(tune, "A", copies="4 A, 4 B", size=200, vary="A=0..50, B=0..50"))


def test_a_present_deck_outside_the_ranges_is_no_rival():
    answer = tune("A", copies="9 A", vary="A=2", games=200)
    assert answer.present.difference > 0
    assert answer.headline.startswith("Best: 2 A")


def test_all_the_decks_share_one_practice(monkeypatch):
    practices, practise = [], player.practised
    monkeypatch.setattr(
        player, "practised", lambda *given: practices.append(given[1]) or practise(*given)
    )
    tune("3 mana by turn 3", copies="20 Forest", vary="Forest=18..23", games=100)
    assert [len({tuple(task.library) for task in tasks}) for tasks in practices] == [6]
