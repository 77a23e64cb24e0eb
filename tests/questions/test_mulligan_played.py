"""`mulligan` where the cards are played. Its play on small decks is in test_simulate_play."""

import pytest
from helpers import hyper, refusal, says
from scenarios import creature, is_near, spell, toml

import deckodds
from deckodds.sim import practice

LANDS = {"query": "3 land in play by turn 3", "copies": "17 Forest", "max_mulligans": 2, "seed": 1}
COUNTED = {"query": "3 Forest by turn 3", "copies": "17 Forest", "max_mulligans": 2}
SEARCH = {
    "query": "Key by turn 1",
    "copies": "4 Key, 4 Tutor",
    "custom": toml({"Tutor": spell("search 1 card")}),
    "max_mulligans": 1,
}
BEARS = {
    "copies": "24 Forest, 18 Bear, 18 Wurm",
    "custom": toml({"Bear": creature(cost="{1}{G}"), "Wurm": creature(cost="{3}{G}")}),
    "turns": 5,
    "seed": 1,
}


def test_the_played_mulligans_and_their_rule_agree_with_the_counted():
    played, counted = deckodds.mulligan(**LANDS), deckodds.mulligan(**COUNTED)
    assert (played.exact, counted.interval) == (None, None)
    assert is_near(played.probability, counted.probability, played.games)
    assert is_near(played.without_mulligans, counted.without_mulligans, played.games)
    assert is_near(played.rule.probability, counted.rule.probability, played.games)
    for ours, theirs in zip(played.rule.rows[:-1], counted.rule.rows, strict=False):
        assert deckodds.probability(ours.keep, copies="17 Forest") == pytest.approx(theirs.kept)


def test_simulate_takes_the_same_mulligans():
    answer = deckodds.simulate(**LANDS, keep="best")
    assert is_near(answer.probability, deckodds.mulligan(**COUNTED).probability, answer.games)
    assert len(answer.mulligans) == 3


def test_an_effect_that_bears_on_the_goal_is_played_unless_told():
    miss = 1 - hyper(1, 8, 60, 7)
    played = deckodds.mulligan(**SEARCH, seed=1)
    assert is_near(played.probability, float(1 - miss**2), played.games)
    counted = deckodds.mulligan(**SEARCH, count_only=True, seed=1)
    assert counted.exact == 1 - (1 - hyper(1, 4, 60, 7)) ** 2
    assert says(counted.warnings, "--seed changes nothing")


def test_a_hand_that_is_sure_by_play_is_kept_and_keeps_what_it_needs():
    answer = deckodds.mulligan(**SEARCH, holding="Tutor, 6 other", mulligans=1, put_back="Tutor")
    assert (answer.advice, answer.keep, answer.put_back) == ("keep", 1, ["Other"])
    assert (answer.mulligan, answer.choice.probability, answer.choice.cost) == (None, 0, 1)


def test_a_hand_is_weighed_against_the_next():
    hand = {"holding": "2 Forest, 5 other", "mulligans": 1}
    played, counted = deckodds.mulligan(**LANDS, **hand), deckodds.mulligan(**COUNTED, **hand)
    assert is_near(played.keep, counted.keep, played.games)
    assert is_near(played.mulligan, counted.mulligan, played.games)
    assert played.keep_interval[0] < played.keep < played.keep_interval[1]


def test_two_choices_that_cannot_be_told_apart():
    answer = deckodds.mulligan(**LANDS, holding="2 Forest, 5 other", games=10)
    assert not answer.is_clear
    assert answer.headline.startswith("Too close to call")


def test_a_swap_is_played():
    asked = SEARCH | {"game": "lorcana", "seed": 1}
    found = float(hyper(1, 8, 60, 14))
    assert is_near(deckodds.mulligan(**asked).probability, found, 20_000)
    answer = deckodds.mulligan(**asked, holding="7 other")
    assert (answer.advice, answer.keep, len(answer.put_back)) == ("mulligan", 0, 7)
    assert is_near(answer.mulligan, float(hyper(1, 8, 53, 7)), answer.games)


def test_tempo_needs_a_spell_with_a_cost():
    assert "no spell" in refusal(deckodds.mulligan, copies="24 Forest, 36 Thing").message


def test_with_no_goal_it_plays_for_tempo_and_practises_once(monkeypatch):
    answer = deckodds.mulligan(**BEARS, holding="5 Forest, Bear, Wurm", games=500)
    assert (answer.advice, answer.probability, answer.tempo) == ("keep", None, answer.keep)
    # The Bear on turn 2 and the Wurm on turn 4 are sure; mana allows no more than a spell a turn.
    assert 2 * 4 + 4 * 2 < answer.keep < 2 * 4 + 2 * 3 + 4 * 2 + 4
    monkeypatch.setattr(practice, "_practise", None)
    assert deckodds.mulligan(**BEARS, holding="7 Wurm", games=500).advice == "mulligan"
    second = deckodds.mulligan(**BEARS, holding="5 Forest, 2 Bear", mulligans=1, games=500)
    assert second.put_back == ["Forest"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"count_only": True}, "needs a goal"),
        ({"game": "yugioh", "size": 60}, "Whole games need cards with costs"),
        ({"holding": "3 Forest"}, "a hand is 7"),
        ({"holding": "7 Forest", "mulligans": 1, "put_back": "Bear"}, "the hand has 0"),
        ({"holding": "7 Forest", "mulligans": 1, "put_back": "2 Forest"}, "puts 1 on the bottom"),
    ],
)
def test_refusals(options, words):
    assert words in refusal(deckodds.mulligan, **BEARS | options).message
