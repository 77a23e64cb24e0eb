"""`mulligan` as a player meets it, and the swap in the other questions."""

import json
import subprocess
import sys
from fractions import Fraction
from math import prod

import pytest
from helpers import hyper, refusal, says
from scenarios import GAMES, luck
from typer.testing import CliRunner

import deckodds
from deckodds.cli.app import app
from deckodds.cli.progress import ProgressLine
from deckodds.sim.progress import WATCHER

COMBO = {"copies": "22 land, 8 A, 7 B", "turn": 3}
PIECES = {"copies": "4 A, 4 B", "game": "lorcana", "turn": 3}


def test_one_card_is_sought_down_to_a_hand_of_one():
    miss = 1 - hyper(1, 4, 60, 7)
    answer = deckodds.mulligan("A", copies="4 A")
    assert answer.exact == answer.rule.exact == 1 - miss**7
    assert answer.rule.words == "On 7, 6, 5, 4, 3 and 2, keep hands with A. On 1, keep any hand."
    assert deckodds.mulligan("A", copies="4 A", free_mulligan=True).exact == 1 - miss**8


def test_the_two_hands_of_a_free_mulligan_are_told_apart():
    rule = deckodds.mulligan("A", copies="4 A", game="commander", max_mulligans=2).rule
    assert [(row.hand, row.cards, row.keep) for row in rule.rows] == [
        ("first 7", 7, "A"),
        ("second 7", 7, "A"),
        ("6", 6, None),
    ]


@pytest.mark.parametrize("query", ["2-4 land", "no land", "2 land"])
def test_a_good_first_hand_is_kept_even_if_mulligans_are_nearly_as_safe(query):
    first = deckodds.mulligan(query, copies="24 land").rule.rows[0]
    assert first.keep is not None
    kept = f"({first.keep}) and {query}"
    assert deckodds.probability(kept, copies="24 land") >= deckodds.probability(
        query, copies="24 land"
    )


@pytest.mark.parametrize("query", ["2-4 land", "2 land and not 5 land"])
def test_the_rule_keeps_a_hand_whose_spare_cards_can_be_bottomed(query):
    answer = deckodds.mulligan(query, copies="25 land", max_mulligans=2)
    assert [row.keep for row in answer.rule.rows] == [query, "2-5 land", None]
    misses = [1 - hyper(2, 25, 60, 7, most) for most in (4, 5, 6)]
    assert answer.rule.exact == answer.exact == 1 - prod(misses)


def test_a_rule_gives_one_range_for_a_card():
    rows = deckodds.mulligan("2-4 land and A", copies="8 A, 24 land", turn=2).rule.rows
    assert rows[0].keep == "2-3 land and A"


def test_a_swap_cannot_bring_back_its_own_cards_but_a_later_draw_can():
    asked = {"copies": "1 A", "size": 5, "hand_size": 1, "game": "lorcana", "holding": "A"}
    answer = deckodds.mulligan("no A in opening hand and A by turn 2", **asked)
    assert (answer.advice, answer.put_back, answer.exact) == ("mulligan", ["A"], Fraction(1, 4))


def test_hearthstone_by_the_formula():
    miss = (1 - hyper(1, 2, 30, 3)) * (1 - hyper(1, 2, 27, 3)) * (1 - Fraction(2, 27))
    asked = {"copies": "2 A", "game": "hearthstone", "turn": 1}
    answer = deckodds.mulligan("A", **asked)
    assert answer.exact == answer.rule.exact == deckodds.probability("A", keep="A", **asked)
    assert answer.exact == 1 - miss
    assert answer.rule.words == "Keep every A, and swap the rest."


def test_a_swap_on_a_condition_swaps_no_more_than_helps():
    asked = {"copies": "1 A, 1 B", "size": 5, "hand_size": 2, "game": "lorcana", "mulligans": 1}
    # AB and the 3 Ax stay. The 3 Bx swap B away. The 3 xx swap both, for AB, Ax or Bx.
    with_both, with_b_alone = 1 + 3 * Fraction(1, 3), 3 * Fraction(1, 3)
    assert deckodds.probability("A", given="B", **asked) == with_both / (with_both + with_b_alone)


def test_a_tie_is_a_keep():
    answer = deckodds.mulligan("A and B", holding="A, B, 5 other", **PIECES)
    assert (answer.advice, answer.keep, answer.mulligan, answer.put_back) == ("keep", 1, 1, [])
    answer = deckodds.mulligan("5 A", copies="4 A", holding="7 other")
    assert (answer.advice, answer.keep, answer.mulligan) == ("keep", 0, 0)


@pytest.mark.parametrize("asked", [{"max_mulligans": 1}, {"game": "lorcana"}, {"game": "onepiece"}])
def test_the_last_hand_is_kept(asked):
    answer = deckodds.mulligan(
        "A", copies="4 A", hand_size=5, holding="5 other", mulligans=1, **asked
    )
    assert (answer.advice, answer.mulligan) == ("keep", None)
    assert "No mulligan is left" in answer.headline


def test_cards_that_do_not_count_go_back_first():
    held = {"holding": "3 land, A, B, 2 other", "mulligans": 3}
    answer = deckodds.mulligan("2 land and A and B", **held, **COMBO)
    assert answer.put_back == ["land", "Other", "Other"]


@pytest.mark.parametrize(
    ("holding", "options", "words"),
    [
        ("2 land, A, B, X, Y, X", {"mulligans": 1}, "bottom any one of X and Y."),
        ("3 land, A, B, X, Y", {"mulligans": 2}, "any 2 cards out of 1 land, 1 X and 1 Y."),
        # One of the three lands is spare, but not two.
        ("2 Bog, Fen, A, B, X, Y", {"mulligans": 2}, ", one of 5 equal choices."),
        ("2 Bog, Fen, 2 A, 2 B", {"mulligans": 3}, "bottom 1 Fen, 1 A and 1 B."),
        ("2 Bog, Fen, 4 A", {"game": "lorcana"}, "swap 1 Bog, 1 Fen and 3 A."),
        ("2 land, A, B, 3 X", {"mulligans": 2}, ""),
        ("2 land, A, B, X, 2 Y", {}, ""),
    ],
)
def test_other_cards_that_do_as_well_are_named(holding, options, words):
    lands = "11 Bog #land, 11 Fen #land" if "Bog" in holding else "22 land"
    asked = {"copies": f"{lands}, 8 A, 7 B, 4 X, 4 Y", "holding": holding, **options}
    text = " ".join(str(deckodds.mulligan("2 land and A and B", **asked)).split())
    assert ("just as good" in text, words in text) == (bool(words), True), text


def test_a_tag_in_the_hand_is_put_back_as_a_tag():
    asked = {"copies": "9 X #land, 9 Y #land, 4 A", "holding": "6 #land, A", "mulligans": 1}
    assert deckodds.mulligan("2 #land and A", **asked).put_back == ["#land"]


def test_the_players_own_choice():
    held = {"holding": "2 land, A, B, 3 other", "mulligans": 1}
    choice = deckodds.mulligan("2 land and A and B", put_back="a", **held, **COMBO).choice
    assert (choice.put_back, choice.exact) == (["A"], hyper(1, 7, 53, 2))
    assert choice.cost == float(1 - choice.exact)


def test_a_hand_that_has_lost_its_cards_already():
    held = {"holding": "2 land, A, 3 other", "mulligans": 1, **COMBO}
    answer = deckodds.mulligan("2 land and A and B", **held)
    assert (answer.keep, answer.put_back) == (float(hyper(1, 7, 54, 2)), [])
    assert (
        answer.mulligan == deckodds.mulligan("2 land and A and B", mulligans=2, **COMBO).probability
    )
    assert says(answer.warnings, "6 of the 7")


def test_cards_gone_and_extra_draws():
    answer = deckodds.mulligan("A", copies="4 A", gone="A", extra_draws=1, looks=2, max_mulligans=0)
    assert answer.exact == hyper(1, 3, 59, 10)


@pytest.mark.parametrize(
    ("asked", "field", "words"),
    [
        ({"game": "yugioh"}, "game", "no mulligan"),
        ({"game": "pokemon"}, "game", "nobody chooses"),
        ({"keep": "A"}, "keep", "no option"),
        ({"draws": 3}, "draws", "no option"),
        ({"max_mulligans": 8}, "max_mulligans", "at most 7"),
        ({"game": "lorcana", "max_mulligans": 2}, "max_mulligans", "at most 1"),
        ({"mulligans": 2, "max_mulligans": 1}, "max_mulligans", "includes those taken"),
        ({"holding": "A, other"}, "holding", '"5 other"'),
        ({"holding": "8 other"}, "holding", "as dealt"),
        ({"holding": "4 other", "game": "hearthstone"}, "holding", "--on-the-draw"),
        ({"put_back": "A"}, "put_back", "--holding"),
        ({"holding": "7 other", "put_back": "other"}, "put_back", "puts none"),
        ({"holding": "7 other", "put_back": "other", "mulligans": 2}, "put_back", "puts 2"),
        ({"holding": "7 other", "put_back": "A", "mulligans": 1}, "put_back", "has none"),
        ({"holding": "6 other", "mulligans": 1, "turn": 55}, "turn", "earlier turn"),
    ],
)
def test_refusals(asked, field, words):
    error = refusal(deckodds.mulligan, "A", copies="4 A", **asked)
    assert (error.field, words in error.message) == (field, True), error.message


@pytest.mark.parametrize("game", ["magic", "lorcana"])
def test_too_many_kinds_are_refused(game):
    copies = ", ".join(f"4 K{number}" for number in range(15))
    query = " or ".join(f"K{number} and K{number + 1}" for number in range(14))
    error = refusal(deckodds.mulligan, query, copies=copies, game=game, turn=3)
    assert "too many different hands" in error.message


def test_progress_is_shown_in_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr("deckodds.cli.progress._QUIET_SECONDS", -1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    token = WATCHER.set(ProgressLine())
    try:
        deckodds.mulligan("A and B", **COMBO)
    finally:
        WATCHER.reset(token)
    assert "100% counted" in capsys.readouterr().err


def test_the_command_gives_the_same_answer():
    typed = ["mulligan", "A and B", "--copies", "4 A, 4 B", "--game", "lorcana", "--turn", "3"]
    printed = CliRunner().invoke(app, [*typed, "--holding", "2 A, 5 other", "--json"]).stdout
    keys = json.loads(printed)
    assert keys == deckodds.mulligan("A and B", holding="2 A, 5 other", **PIECES).to_dict()
    assert (keys["advice"], keys["put_back"]) == ("mulligan", ["A", *["Other"] * 5])


def test_counting_a_swap_does_not_load_numpy():
    code = (
        "import sys, deckodds; deckodds.chance('A', copies='4 A', game='lorcana', keep='A'); "
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("game", "how"), [("lorcana", {"mulligans": 1}), ("hearthstone", {"keep": "A or B"})]
)
@pytest.mark.parametrize(
    "query", ["A and B or 3 C", "A in opening hand and 2-3 C", "A + [A, B] and no C by turn 1"]
)
def test_a_played_swap_is_nearly_the_best(game, how, query):
    asked = {"copies": "3 A, 3 B, 9 C", "game": game, "turn": 3, **how}
    exact = float(deckodds.probability(query, **asked))
    played = deckodds.simulate(query, games=GAMES, seed=1, **asked).probability
    assert -0.01 - luck(exact, GAMES) <= played - exact <= luck(exact, GAMES)


@pytest.mark.usefixtures("brief_practice")
def test_a_trace_tells_the_swap():
    (trace,) = deckodds.simulate("A and B", mulligans=1, games=1, seed=1, trace=1, **PIECES).traces
    assert says([str(trace.turns[0])], "Mulligan: set aside", "then draw", "then shuffle in")
