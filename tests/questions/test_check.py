"""`check`."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from helpers import hyper, refusal, says
from typer.testing import CliRunner

import deckodds
from deckodds.cli.app import app

STORED = Path(__file__).parents[1] / "stored" / "check-1.toml"
HALF = 'copies = "1 A"\nsize = 2\ndraws = 1\n[[goal]]\nquery = "A"\n'
GOAL = 'copies = "4 A"\n[[goal]]\nquery = "A"\nat_least = 1\n'


def test_a_file_of_version_1_from_another_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    answer = deckodds.check(str(STORED))
    exact = [hyper(1, 4, 60, 10), hyper(1, 8, 60, 8), hyper(6, 24, 60, 10), None]
    assert [goal.exact for goal in answer.goals] == exact
    low, high = answer.goals[3].interval
    assert low < hyper(3, 24, 60, 10) < high
    assert answer.passed
    assert answer.goals[1].name == "Early burn"
    assert answer == deckodds.check(STORED)
    assert says(answer.assumptions, "Goal 4:", "2,000 games", "seed 1")


@pytest.mark.parametrize(
    ("threshold", "passed"),
    [
        ("at_least = 50", True),
        ('at-least = "50%"', True),
        ("at_most = 50.0", True),
        ("at_least = 50.00000000000000000001", False),
        ("at_most = 49.99999999999999999999", False),
        ("at_least = 10\nat_most = 40", False),
    ],
)
def test_thresholds_are_compared_exactly(threshold, passed):
    assert deckodds.check(HALF + threshold).passed is passed


def test_a_decimal_is_taken_as_written():
    text = 'copies = "101 A"\nsize = 1000\ndraws = 1\n[[goal]]\nquery = "A"\n'
    goal = deckodds.check(text + "at_least = 10.1\nat_most = 10.1").goals[0]
    assert (goal.exact, goal.passed) == (Fraction(101, 1000), True)


def test_a_near_miss_shows_enough_decimals_and_the_copies_needed():
    printed = str(deckodds.check(GOAL.replace("= 1", "= 39.96")))
    assert "39.95%" in printed
    assert "with 5 copies" in printed


@pytest.mark.parametrize("wanted", ["at_least = 50", "at_most = 50"])
def test_a_goal_that_stays_too_close_to_call_does_not_pass(wanted, monkeypatch):
    monkeypatch.setattr("deckodds.questions.check.ask.MOST_GAMES", 5_000)
    answer = deckodds.check(f"simulate = true\ngames = 400\n{HALF}{wanted}")
    assert (answer.goals[0].too_close, answer.goals[0].games, answer.passed) == (True, 5_000, False)
    assert "too close to call" in answer.headline
    assert says(answer.warnings, "does not pass")


@pytest.mark.parametrize(("percent", "passes"), [(48, True), (52, False)])
def test_a_close_goal_gets_the_games_that_settle_it(percent, passes):
    (goal,) = deckodds.check(f"simulate = true\ngames = 100\n{HALF}at_least = {percent}").goals
    assert (goal.passed, goal.too_close) == (passes, False)
    assert 100 < goal.games < 1_000_000


def test_a_clear_goal_gets_no_more_games():
    (goal,) = deckodds.check(f"simulate = true\ngames = 400\n{HALF}at_least = 20").goals
    assert (goal.passed, goal.games) == (True, 400)


def test_a_goal_overrides_the_top_but_adds_to_its_groups():
    answer = deckodds.check(
        'deck = "nowhere.txt"\ngroup = "x=A"\ngames = 10\n[[goal]]\ncopies = "4 A, 4 B"\n'
        'group = ["y=B"]\nquery = "[#x, #y]"\nat_least = 0.5\ncompare = "+1 A"'
    )
    assert answer.goals[0].exact == hyper(1, 8, 60, 7)
    assert answer.goals[0].compared == float(hyper(1, 9, 60, 7))
    assert says(answer.warnings, "`games` changes nothing")
    assert says(answer.warnings, "0.5%")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GOAL + "trun = 3", ['goal 1 ("A")', '"trun"', '"turn"']),
        ("trun = 3\n" + GOAL, ["top", '"trun"']),
        (GOAL.replace("[[goal]]", "[[goals]]"), ['"goals"', '"goal"']),
        ('copies = "4 A"\n', ["no [[goal]]"]),
        ('version = "1"\n' + GOAL, ["without the quotes"]),
        ("version = 2\nnew = 1\n" + GOAL, ["version 1", "Upgrade"]),
        (GOAL + "[[goal]]\nat_least = 5", ["goal 2", "`query`", "missing"]),
        (HALF, ["goal 1", "`at_least`", "missing"]),
        *[(HALF + f"at_least = {bad}", ["0 to 100"]) for bad in ("101", "nan", "true", "1e-99999")],
        (HALF + "at_least = 50%", ["line 6", "plain number"]),
        (GOAL + "at_most = 0", ["never pass"]),
        (GOAL + "at-least = 2", ["twice"]),
        (GOAL + "turn = true", ["`turn`", "number"]),
        (GOAL + "turn = 2.5", ["`turn`", "whole number"]),
        ("turn = 200\n" + GOAL, ["goal 1", "`turn` from the top", "limit"]),
        (GOAL + 'simulate = "no"', ["`simulate`", "true or false"]),
        (GOAL + "games = 5", ["`games`", "simulate = true"]),
        (GOAL.replace('"A"', '"B"'), ["goal 1", "`query`", '"B"']),
        (GOAL.replace('"A"', "“A”"), ["line 3", "curly"]),
        (GOAL + 'deck = "my\\decks.txt"\n', ["line 5", "path with /"]),
        (GOAL + 'deck = "nowhere.txt"\n', ["`deck`", "nowhere.txt"]),
        ("a" + ".a" * 5000 + " = 1\n", ["30 parts"]),
    ],
)
def test_an_error_names_the_goal_and_the_key(text, words):
    assert says([str(refusal(deckodds.check, text))], *words)


@pytest.mark.parametrize(
    ("cards", "query", "status"),
    [("4 Quux", "Quux", 0), ("3 Quux", "Quux", 1), ("4 Quux", "(", 2), ("4 Quux", "mv<2", 3)],
)
def test_the_exit_status(tmp_path, cards, query, status):
    (tmp_path / "list.txt").write_text(f"{cards}\n56 Mountain")
    text = f'deck = "list.txt"\r\n[[goal]]\r\nquery = "{query}"\r\nat_least = 35\r\n'
    (tmp_path / "goals.toml").write_bytes(text.encode("utf-16"))
    result = CliRunner().invoke(app, ["check", str(tmp_path / "goals.toml"), "--json"])
    assert result.exit_code == status
    assert json.loads(result.stdout)["passed"] is (not status) if status < 2 else not result.stdout
