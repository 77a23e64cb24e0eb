"""The tables, traces, warnings and refusals of `simulate`."""

import re
from math import sqrt

import pytest
from helpers import hyper, refusal, says
from scenarios import GAMES, artifact, from_hand, is_near, land, spell

import deckodds

LANDS = {"copies": "24 Forest"}


def simulate(query, **options):
    return deckodds.simulate(query, **{"games": GAMES, "seed": 1} | options)


def test_the_interval_holds_the_true_chance_19_times_in_20():
    exact, runs = hyper(1, 4, 60, 7), 300
    asked = {"copies": "4 A", "draws": 7, "games": 200}
    intervals = [simulate("A", seed=seed, **asked).interval for seed in range(runs)]
    assert is_near(sum(low <= exact <= high for low, high in intervals) / runs, 0.95, runs)
    assert intervals[0][1] - intervals[0][0] == pytest.approx(3.92 * sqrt(0.24 / 200), rel=0.1)


def test_an_estimate_is_never_passed_off_as_certain():
    never, always = (from_hand(query, "A", games=100).interval for query in ("no A", "A"))
    assert never == [0, pytest.approx(3.8415 / 103.8415, abs=1e-4)]
    assert always == [pytest.approx(100 / 103.8415, abs=1e-4), 1]


def test_a_new_seed_is_given_and_repeats_the_answer():
    first = simulate("3 land", **LANDS, seed=None)
    assert simulate("3 land", **LANDS, seed=first.seed).to_dict() == first.to_dict()


@pytest.mark.parametrize("most", [1, 2, 3])
@pytest.mark.usefixtures("brief_practice")
def test_the_share_of_each_number_of_mulligans(most):
    keep = float(hyper(2, 24, 60, 7, most=4))
    expected = [(1 - keep) ** n * (keep if n < most else 1) for n in range(most + 1)]
    rows = simulate("3 land by turn 3", **LANDS, keep="2-4 land", max_mulligans=most).mulligans
    assert [row.mulligans for row in rows] == list(range(most + 1))
    assert all(is_near(row.share, share) for row, share in zip(rows, expected, strict=True))


def test_a_redraw_for_a_basic_is_not_counted_as_a_mulligan():
    answer = simulate("A by turn 1", copies="2 A #basic", game="pokemon")
    assert answer.probability == 1
    assert [(row.mulligans, row.share) for row in answer.mulligans] == [(0, 1)]


def test_a_mulligan_bottoms_what_the_goal_needs_least():
    hand = "Forest, Island, Mountain, 2 Blank"
    assert from_hand("cast {G}{U} by turn 2", hand, mulligans=3).probability == 1
    assert from_hand("cast {G}{U} by turn 2", hand, mulligans=4).probability == 0


def test_each_goal_alone_is_played_for_by_itself():
    answer = from_hand("cast {G} by turn 1 and cast {U} by turn 1", "Forest, Island")
    assert answer.probability == 0
    assert [part.probability for part in answer.parts] == [1, 1]


def test_the_chance_and_the_averages_by_turn():
    rows = from_hand("cast {4} by turn 3", "3 Forest, Mind Stone").by_turn
    assert [(row.turn, row.probability) for row in rows[:3]] == [(1, 0), (2, 0), (3, 1)]
    assert [(row.lands, row.mana) for row in rows[:3]] == [(1, 1), (2, 2), (3, 4)]


def test_the_average_lands_follow_the_draws():
    rows = simulate("5 land in play by turn 5", **LANDS).by_turn
    assert is_near(rows[0].lands, hyper(1, 24, 60, 7))
    # On turn 2 the lands of the first seven cards, and the eighth card, can both be played.
    two = hyper(2, 24, 60, 8)
    assert rows[1].lands == pytest.approx(float(hyper(1, 24, 60, 8) + two), abs=0.03)
    assert all(row.mana == row.lands for row in rows[:5])


def test_the_rows_go_on_past_the_deadline_when_there_is_nothing_to_decide():
    rows = simulate("A by turn 1", copies="1 A").by_turn
    assert [row.turn for row in rows] == list(range(1, 11))
    assert all(is_near(row.probability, (6 + row.turn) / 60, row.games) for row in rows)


@pytest.mark.parametrize(
    ("query", "hand", "reason"),
    [
        ("cast Counterspell by turn 2", "2 Island", "missing card"),
        ("cast Counterspell by turn 2", "Island, Counterspell", "too little mana"),
        ("cast Counterspell by turn 2", "Island, Forest, Counterspell", "wrong colours"),
        ("cast Counterspell by turn 2", "2 Thornwood Falls, Counterspell", "too little mana"),
        ("3 mana by turn 2", "3 Island", "too little mana"),
        ("no Key by turn 1", "Key", "too many"),
    ],
)
def test_why_a_game_failed(query, hand, reason):
    answer = from_hand(query, hand, "Counterspell, 20 Blank", gone="Counterspell", games=50)
    assert [(each.reason, each.share) for each in answer.failures] == [(reason, 1)]


def test_the_shares_of_the_failures():
    library = "2 Island, 3 Forest, 5 Blank"
    answer = from_hand("cast Counterspell by turn 2", "Island, Counterspell", library)
    shares = {each.reason: each.share for each in answer.failures}
    assert is_near(shares.pop("too little mana"), 0.5)
    assert is_near(shares.pop("wrong colours"), 0.3)
    assert not shares
    assert answer.probability + sum(each.share for each in answer.failures) == pytest.approx(1)


def test_a_failure_names_the_goal_that_failed():
    answer = from_hand("land by turn 1 and Key by turn 1", "Forest", "Key, 9 Blank")
    assert [each.query for each in answer.failures] == ["Key by turn 1"]


def test_compare_gives_the_other_decks_chance():
    answer = simulate("A by turn 3", copies="4 A", compare="+1 A")
    before, after = hyper(1, 4, 60, 9), hyper(1, 5, 60, 9)
    assert is_near(answer.probability, before)
    assert is_near(answer.compare.probability, after)
    # On the same shuffles, the decks differ only when the new copy is the only one seen.
    gain = float(after - before)
    assert is_near(answer.compare.difference, gain)
    low, high = answer.compare.difference_interval
    assert high - low == pytest.approx(3.92 * sqrt(gain * (1 - gain) / GAMES), rel=0.15)


def test_the_interval_of_a_difference_holds_it_19_times_in_20():
    exact, runs = hyper(1, 6, 60, 7) - hyper(1, 4, 60, 7), 200
    asked = {"copies": "4 A", "draws": 7, "games": 300, "compare": "+2 A"}
    found = [simulate("A", seed=seed, **asked).compare.difference_interval for seed in range(runs)]
    assert is_near(sum(low <= exact <= high for low, high in found) / runs, 0.95, runs)


def test_both_decks_of_a_comparison_are_played_as_well_as_alone():
    asked = {"copies": "20 Island, 4 Opt, 4 Counterspell", "turn": 2}
    compared = simulate("cast Counterspell", **asked, compare="-4 Opt, +4 Island")
    alone = simulate("cast Counterspell", **asked).probability
    assert compared.probability == pytest.approx(alone, abs=0.004)
    without_opt = deckodds.probability(
        "2 Island and Counterspell", copies="24 Island, 4 Counterspell", turn=2
    )
    assert is_near(compared.compare.probability, without_opt)


def test_a_trace_tells_the_game_in_a_players_words():
    hand = "Misty Rainforest, Thornwood Falls, Counterspell"
    (trace,) = from_hand("cast Counterspell by turn 2", hand, "20 Island", trace=1).traces
    assert trace.won
    assert [each.turn for each in trace.turns] == [0, 1, 2]
    assert all(name in trace.turns[0].text for name in hand.split(", "))
    assert trace.turns[2].text.startswith("Draw Island.")
    assert re.search("Cast Counterspell with .*Island", trace.turns[2].text)


def test_a_trace_tells_what_the_opponent_did():
    asked = {"destroy_land_on": 2, "discard_on": 2, "trace": 1}
    (trace,) = from_hand("1 mana by turn 1 and Key by turn 2", "Forest, Key", **asked).traces
    assert not trace.won
    assert "missing card" in trace.result
    assert says([trace.turns[2].text], "destroys Forest", "discard Key")


def test_the_traces_are_the_games_that_were_counted():
    answer = simulate("A by turn 2", copies="5 A", games=60, trace=100)
    assert [each.game for each in answer.traces] == list(range(1, 61))
    assert sum(each.won for each in answer.traces) / 60 == answer.probability
    for trace in answer.traces:
        assert trace.won == any(re.search(r"\bA\b", turn.text) for turn in trace.turns)


@pytest.mark.usefixtures("brief_practice")
def test_the_table_of_cards():
    answer = simulate("cast Opt by turn 1", copies="20 Island, 4 Opt, 3 Lightning Bolt")
    rows = {row.name: row for row in answer.cards}
    assert (rows["Opt"].copies, rows["Opt"].effects) == (4, ["scry 1; draw 1"])
    assert rows["Lightning Bolt"].effects == ["nothing"]
    assert rows["Lightning Bolt"].unread
    assert answer.cards_with_effects == 24
    assert says(answer.assumptions, "outside the goals", "optimistic")
    assert not answer.warnings


@pytest.mark.parametrize(
    ("query", "options", "field", "words"),
    [
        ("cast Opt", {}, "query", "by turn"),
        ("3 mana in opening hand", {}, "query", "needs a turn"),
        ("cast Opt", {"draws": 7}, "query", "--draws"),
        ("cast Island by turn 1", {}, "query", "Island in play"),
        ("Opt in play by turn 1", {}, "query", "cast Opt"),
        ("cast Otp by turn 1", {}, "query", "Opt"),
        ("Opt by turn 101", {}, "query", "100"),
        ("Opt", {"keep": "cast Opt"}, "keep", "hand"),
        ("Opt", {"games": 0}, "games", "1 or more"),
        ("Opt", {"games": 100_000_001}, "games", "limit"),
        ("Opt", {"seed": -1}, "seed", "0 or more"),
        ("Opt", {"threads": 0}, "threads", "1 or more"),
        ("Opt", {"trace": 101}, "trace", "limit"),
        ("Opt", {"destroy_land_on": 0}, "destroy_land_on", "1 or more"),
        ("Opt", {"discard_on": "soon"}, "discard_on", "whole number"),
        ("Opt", {"size": 1001}, "size", "1,000"),
        ("Opt", {"holding": "5 Opt"}, "holding", "Opt"),
        ("Opt", {"given": "Opt and no Opt"}, "given", "none of"),
        ("Opt", {"compare": "-5 Opt"}, "compare", "Opt"),
        ("Opt", {"compare": "+40 Opt"}, "compare", "36"),
        ("Opt", {"holding": "[Opt, Island]"}, "holding", "Opt"),
    ],
)
@pytest.mark.usefixtures("brief_practice")
def test_bad_input(query, options, field, words):
    error = refusal(simulate, query, copies="20 Island, 4 Opt", **options)
    assert error.field == field
    assert words in error.message


@pytest.mark.usefixtures("brief_practice")
def test_cards_with_no_data():
    asked = {"deck": "56 Island\n4 Unheard Of", "kind": deckodds.CardDataError}
    assert "--allow-unknown" in refusal(simulate, "2 mana by turn 2", **asked).message
    assert "--custom" in refusal(simulate, "cast Unheard Of by turn 2", **asked).message
    answer = simulate("2 mana by turn 2", deck=asked["deck"], allow_unknown=True)
    assert says(answer.warnings, "blanks", "Unheard Of")


CARDS = {
    "Seeker": spell('search 1 "Nobody"'),
    "Rock": artifact("tap: add {C}"),
    "Ruin": land(text="{T}: Add {G} for each goat an opponent has tickled."),
}


@pytest.mark.parametrize(
    ("query", "hand", "options", "words"),
    [
        ("cast Opt and Ponder by turn 2", "Island, Opt, Ponder", {"turn": 2}, "cast Ponder"),
        ("cast Opt by turn 2", "Opt", {}, "known to be a land"),
        ("1 mana by turn 2", "Command Tower", {}, "--commander"),
        ("1 mana by turn 2", "Island", {"destroy_land_on": 3}, "after every deadline"),
        ("Rock by turn 2", "Rock", {"destroy_land_on": 1}, "changes nothing"),
        ("1 mana by turn 2", "Island", {"target": 80}, "--target"),
        ("1 mana by turn 2", "Island, Seeker", {}, "Nobody"),
        ("1 mana by turn 2", "Ruin", {}, "was not understood"),
        ("cast Cyclonic Rift by turn 2", "Island, Cyclonic Rift", {}, "printed cost"),
    ],
)
@pytest.mark.usefixtures("brief_practice")
def test_warnings(query, hand, options, words):
    assert says(from_hand(query, hand, cards=CARDS, games=10, **options).warnings, words)
