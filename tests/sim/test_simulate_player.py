"""The player and its practice: what they may depend on, how they play, and how they stop."""

import random
import threading
from dataclasses import replace

import pytest
from helpers import hyper, refusal
from hypothesis import given, settings
from plain_engine import call, view_of
from random_decks import questions
from scenarios import BRIEF, artifact, from_hand, is_near, question_of, spell, tables_of, toml

import deckodds
from deckodds.model.supervision import SUPERVISOR, Supervisor
from deckodds.sim import practice
from deckodds.sim.crew import ENGINE, Crew
from deckodds.sim.native.records import Memory
from deckodds.sim.player.search import choose, set_line
from deckodds.sim.rules.moves import apply, set_task, start_game
from deckodds.sim.rules.state import Pending, State
from deckodds.sim.runs import prepare
from deckodds.sim.traces import replay

few = settings(max_examples=max(6, settings.default.max_examples // 50))
RAMP = ["9 Forest", "7 Island", "4 Misty Rainforest", "4 Llanowar Elves", "4 Opt", "2 Cultivate"]
CARDS = {
    "Ritual": spell("add {B}{B}{B}", "{B}"),
    "Diamond": artifact("discard all, sacrifice: add any colour times 3 all one colour"),
    "Hoard": spell("create 300 Treasure"),
    "Flood": spell("create 1000 Treasure; create 1000 Gold"),
    "Loop": artifact("enters: create 1 Clue | another permanent enters: create 1 Treasure"),
    "Echo": artifact(
        "enters: create 1 Clue | another Clue enters: sacrifice 1 Clue; create 1 Clue"
    ),
    "Font": artifact("free: add {C}"),
}


@pytest.fixture(autouse=True)
def _forgetful(monkeypatch):
    """Or a second answer would share the first one's practice."""
    monkeypatch.setattr(practice, "_REMEMBERED", 0)


def ramp(copies=RAMP, **options):
    asked = {"copies": ", ".join(copies), "games": 2_000, "seed": 1} | options
    return deckodds.simulate("5 mana by turn 3", **asked)


def test_practice_depends_on_neither_the_games_nor_the_seed():
    few_games, many = ramp(games=30, trace=30), ramp(trace=30)
    assert few_games.traces == many.traces
    assert few_games.practice == many.practice == ramp(seed=2).practice > 0


def test_neither_the_threads_nor_the_order_of_the_list_change_the_answer():
    one = ramp(threads=1, trace=5, compare="+1 Forest, -1 Island")
    other = ramp(RAMP[::-1], threads=3, trace=5, compare="+1 Forest, -1 Island")
    for key in ("probability", "practice", "by_turn", "compare", "failures", "traces"):
        assert getattr(one, key) == getattr(other, key)


def test_another_seed_plays_other_games():
    hands = [
        [trace.turns[0].text for trace in deckodds.simulate("A", **asked).traces]
        for seed in (1, 2)
        for asked in [{"copies": "9 A, 9 B, 9 C, 9 D, 9 E", "trace": 20, "games": 20, "seed": seed}]
    ]
    assert sum(ours == theirs for ours, theirs in zip(*hands, strict=True)) < 3
    assert hands[0][1:] != hands[1][:-1]


def test_a_question_with_no_choices_needs_no_practice():
    answer = deckodds.simulate("3 land by turn 3", copies="24 Forest, 4 Sol Ring", games=500)
    assert answer.practice == 0
    assert answer.by_turn[2].lands > 2


def test_careful_means_more_practice():
    asked = {"copies": "20 Island, 4 Opt, 4 Key", "games": 10}
    usual, careful = (deckodds.simulate("Key by turn 2", **asked, careful=c) for c in (False, True))
    assert (usual.player, careful.player) == ("quick", "careful")
    assert careful.practice > usual.practice


def test_an_early_row_is_what_asking_for_that_turn_gives():
    # For a late goal a Petal is worth keeping, and for an early one it is not.
    cards = {"Petal": artifact("tap, sacrifice: add {G}"), "Ritual": spell("add {G}{G}{G}", "{G}")}
    asked = {"copies": "22 Forest, 6 Petal, 6 Ritual, 4 Explore", "custom": toml(cards), "seed": 1}
    late = deckodds.simulate("6 mana by turn 5", **asked)
    for row in late.by_turn[1:4]:
        alone = deckodds.simulate(f"6 mana by turn {row.turn}", **asked)
        assert is_near(row.probability, alone.probability, row.games)


@pytest.mark.parametrize("query", ["20 mana by turn 6", "1 mana by turn 6", "Opt by turn 6"])
def test_land_drops_are_made_however_far_or_near_the_goal_is(query):
    rows = deckodds.simulate(query, copies="24 Forest, 4 Opt", games=1_000, seed=1).by_turn
    for row in rows[:3]:
        lands = sum(hyper(drop, 24, 60, 6 + row.turn) for drop in range(1, row.turn + 1))
        assert row.lands == row.mana == pytest.approx(float(lands), abs=0.06)


def test_a_goal_is_met_early():
    (trace,) = from_hand("cast Opt by turn 4", "Island, Opt", games=1, trace=1).traces
    assert "Cast Opt" in trace.turns[1].text


@pytest.mark.parametrize(
    ("query", "hand"),
    [("21 mana", "10 Ritual, Swamp"), ("300 mana", "Hoard"), ("200 mana", "Font")],
)
def test_a_long_sure_line_is_found(query, hand):
    assert from_hand(f"{query} by turn 1", hand, cards=CARDS, games=20).probability == 1


def test_a_card_that_need_not_be_used_does_not_hurt():
    cards = {"Diamond": CARDS["Diamond"], "Demon": spell(cost="{2}{B}")}
    asked = {"copies": "22 Swamp, 4 Diamond, 4 Demon", "custom": toml(cards), "seed": 1}
    cut = deckodds.simulate("cast Demon by turn 3", **asked, compare="-4 Diamond").compare
    assert cut.difference == pytest.approx(0, abs=0.0005)


@pytest.mark.parametrize(
    ("hand", "limit"),
    [("Flood", "1,024 permanents"), ("Loop", "1,024 permanents"), ("Echo", "100,000 steps")],
)
def test_a_full_table_is_an_error_that_names_its_limit(hand, limit):
    assert (
        limit
        in refusal(
            from_hand, "cast {B}{B} by turn 1 and Key by turn 1", hand, "Key", cards=CARDS
        ).message
    )


def test_one_long_game_can_be_stopped():
    class StoppedError(Exception):
        pass

    class Impatient(Supervisor):
        looks = 0

        def checkpoint(self):
            self.looks += 1
            if self.looks > 3:
                raise StoppedError

    # Every turn of this game is thousands of moves, and its first round of practice takes hours.
    cards = {f"Font{n}": artifact(f"free: add {{C}}; scry {n}") for n in range(1, 9)}
    question = question_of("cast {G} by turn 100", ", ".join(cards), "900 Blank", cards=cards)
    tables, threads = tables_of(question), threading.active_count()
    with Crew(tables, 2) as crew:
        token = SUPERVISOR.set(Impatient())
        try:
            with pytest.raises(StoppedError):
                practice.practised(crew, tables.tasks, practice.CAREFUL)
        finally:
            SUPERVISOR.reset(token)
    assert threading.active_count() == threads


@few
@given(questions())
def test_plain_python_plays_the_same_games_as_the_compiled_engine(question):
    tables = tables_of(question)
    with Crew(tables, 1) as crew:
        skill = practice.practised(crew, tables.tasks, BRIEF)
        compiled = replay(crew, skill, tables.tasks[0], 1, [0, 1])
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(ENGINE, "call", call)
            assert replay(crew, skill, tables.tasks[0], 1, [0, 1]) == compiled


def test_plain_python_learns_the_same_network(monkeypatch):
    tables = tables_of({"query": "4 mana by turn 3", "copies": ", ".join(RAMP)})
    monkeypatch.setattr(practice, "_LESSON_GAMES", 4)

    def net():
        with Crew(tables, 1) as crew:
            skill = practice.practised(crew, tables.tasks, replace(BRIEF, most_work=1_200))
        return skill.games, {name: each.tobytes() for name, each in skill.net.items()}

    games, compiled = net()
    monkeypatch.setattr(ENGINE, "call", call)
    assert net() == (games, compiled)
    assert any(compiled["bias"])


@pytest.mark.parametrize("at", [-1, 16])
def test_plain_python_notices_a_bad_index(at):
    with pytest.raises(IndexError):
        view_of(Memory(State)).size[at]


@few
@given(questions())
def test_no_decision_changes_when_the_unseen_cards_are_reordered(question):
    tables, dice = tables_of(question), random.Random(1)
    with Crew(tables, 1) as crew:
        (seat,) = crew.seats(1)
        prepare(crew, [seat], practice.practised(crew, tables.tasks, BRIEF), 1, 0)
    game, player = view_of(seat.game), view_of(seat.player)
    game.is_stopped = False

    def line():
        call(choose, game, player, game.real)
        call(set_line, player, player.chosen)
        return [player.line[at] for at in range(player.length)][::-1]

    call(set_task, game, tables.tasks[0].memory(tables.kinds))
    assert call(start_game, game, 1, 0, 0)
    for _ in range(8):
        if game.real.pending is Pending.OVER:
            break
        moves, hidden = line(), game.hidden
        slots = [hidden.slot[at] for at in range(hidden.slots)]
        for at, kind in enumerate(dice.sample(slots, len(slots))):
            hidden.slot[at] = kind
        hidden.order, hidden.luck = dice.getrandbits(56), dice.getrandbits(56)
        assert line() == moves != []
        assert all(call(apply, game, game.real, move) for move in moves)


def test_a_sure_line_that_starts_with_a_rare_first_move_is_learnt():
    cards = {"Bloom": artifact("suspend 3 for {0}\ntap, sacrifice: add {W}{W}{W}", "{9}")}
    answer = from_hand("7 mana by turn 4", "4 Plains, Bloom, 2 Blank", "53 Blank", cards=cards)
    assert answer.probability == 1


def test_a_token_copy_does_not_watch_itself_as_a_nontoken():
    text = "Whenever a nontoken Elf you control dies, create a token that's a copy of it."
    cards = {
        "Phoenix": {"type": "Creature — Elf", "cost": "{0}", "text": text},
        "Altar": artifact("sacrifice 1 creature: add {C}"),
    }
    chances = [
        from_hand(f"{mana} mana by turn 1", "Phoenix, Altar", cards=cards, games=20).probability
        for mana in (2, 3)
    ]
    assert chances == [1, 0]
