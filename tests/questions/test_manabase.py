"""`manabase`: its advice, its figures, its list and its doors."""

import json
from pathlib import Path

import pytest
from api_site import failure, running
from helpers import hyper, refusal, says
from made_up_cards import json_lines
from made_up_lands import LANDS
from typer.testing import CliRunner

import deckodds
from deckodds.cli.app import app
from deckodds.decklists.read import read_deck
from deckodds.decklists.writer import list_text
from deckodds.model.deck import Card, Deck
from deckodds.model.notes import Notes
from deckodds.optimize.lands import search, successive_halving
from deckodds.optimize.lands.classes import Swap
from deckodds.questions.cards import import_cards
from deckodds.sim.intervals import gain_of
from deckodds.sim.runs import run
from deckodds.sim.trials import Trial

BLUE = "12 Island\n12 Plains\n18 Sprite\n18 Twin Sprite"
BOTH = "12 Island\n12 Plains\n9 Sprite\n9 Twin Sprite\n9 Squire\n9 Twin Squire"
ONE_DROP = "cast Sprite by turn 1"


@pytest.fixture(autouse=True)
def _cards_and_a_short_practice(tmp_path, practise_for):
    (tmp_path / "lands.jsonl").write_bytes(json_lines(LANDS))
    import_cards(tmp_path / "lands.jsonl")
    practise_for(tempo_work=250_000, most_work=100_000)


def ask(*query, **options):
    return deckodds.manabase(*query, **{"seed": 1, "threads": 1, "games": 1000} | options)


def changes(answer):
    return {each.name: each.copies for each in answer.changes}


def is_near(mean, interval, truth):
    """Within four standard errors."""
    return abs(mean - truth) <= interval[1] - interval[0]


def one_drop(sources):
    """A source and one of 20 Sprites among seven cards, by inclusion and exclusion."""
    either = hyper(1, sources + 20, 60, 7)
    return float(hyper(1, sources, 60, 7) + hyper(1, 20, 60, 7) - either)


def test_a_goals_gains_are_those_of_the_textbook():
    deck = "4 Island\n20 Plains\n20 Sprite\n16 Squire"
    answer = ask(ONE_DROP, deck=deck, pool="1 Fair Shore\n2 Island\n4 Slow Shore", games=4000)
    assert changes(answer) == {"Plains": -3, "Island": 2, "Fair Shore": 1}
    assert answer.measure == "probability"
    assert is_near(answer.before.mean, answer.before.interval, one_drop(4))
    assert is_near(answer.difference, answer.difference_interval, one_drop(7) - one_drop(4))
    for swap in answer.swaps:
        alone = one_drop(4 + swap.copies) - one_drop(4)
        assert is_near(swap.difference, swap.difference_interval, alone)
        assert swap.difference_interval[1] - swap.difference_interval[0] < 0.03


def test_lands_that_cast_nothing_go():
    answer = ask(deck=BLUE, pool="4 Ash Field", swaps=6, turns=4)
    assert changes(answer) == {"Plains": -6, "Island": 6}
    assert answer.after.mean - answer.before.mean == pytest.approx(answer.difference)
    assert says(answer.warnings, "no colour that the deck asks for", "Ash Field")
    assert "\n18 Island\n6 Plains\n" in str(answer)


def test_the_untapped_dual_comes_first():
    answer = ask(deck=BOTH, pool="4 Slow Shore\n4 Old Shore", swaps=4, turns=4)
    assert changes(answer)["Old Shore"] == 4
    assert "Slow Shore" not in changes(answer)
    assert answer.difference_interval[0] > 0


def test_of_lands_that_play_alike_the_painless_and_cheap_come_first():
    deck = (
        "Commander\n1 Ila, Tide Judge\n\nDeck\n20 Island\n20 Plains\n30 Twin Sprite\n29 Twin Squire"
    )
    answer = ask("cast Twin Sprite and cast Twin Squire by turn 4", deck=deck, swaps=2, games=8000)
    assert {swap.add: swap.price for swap in answer.swaps} == {"Fair Shore": 2, "Dear Shore": 20}
    assert answer.swaps[0].alike == ["Old Shore", "Lost Shore", "Salt Shore"]


def test_a_deck_that_cannot_be_bettered_is_left_alone():
    deck = "24 Island\n36 Sprite"
    answer = ask(deck=deck, turns=3)
    assert (answer.changes, answer.swaps, answer.difference) == ([], [], 0)
    assert "luck" in answer.headline
    assert answer.list == f"Deck\n{deck}\n"


def test_a_choice_that_the_fresh_games_do_not_bear_out_is_withdrawn(monkeypatch):
    def choose(race, *_):
        island = next(each for each in race._base.classes if "Island" in each.cuts)
        return [Swap(island, add) for add in race._lands.adds if add.adds[0] == "Fair Shore"]

    monkeypatch.setattr(successive_halving.LandRace, "choose", choose)
    deck = "4 Island\n20 Plains\n20 Sprite\n16 Squire"
    answer = ask(ONE_DROP, deck=deck, pool="1 Fair Shore")
    assert answer.changes == []
    assert says(answer.remarks, "Fair Shore for Island", "did not hold up")
    assert "Fair Shore" not in answer.list


def test_the_games_that_are_shown_chose_nothing(monkeypatch):
    heats = {successive_halving: set(), search: set()}
    for module, seen in heats.items():

        def spy(*arguments, heat=0, seen=seen):
            seen.add(heat)
            return run(*arguments, heat=heat)

        monkeypatch.setattr(module, "run", spy)
    assert ask("cast Twin Sprite by turn 2", deck=BLUE, pool="0 Old Shore").changes
    assert all(heats.values())
    assert heats[successive_halving].isdisjoint(heats[search])


def test_a_trial_agrees_with_playing_every_game(monkeypatch):
    """With many kinds of card, so that it plays only some."""
    measured, found = search._measured, []

    def both(crew, skill, task, setup, plan, games, seed):
        library, old = search.library_with(plan, setup), run(crew, skill, task, 4000, seed)
        trial = Trial(crew, skill, task, old, seed)
        whole = gain_of(old, run(crew, skill, task.with_library(library), 4000, seed))
        found.extend([trial.gain(library), whole, trial.played])
        return measured(crew, skill, task, setup, plan, games, seed)

    monkeypatch.setattr(search, "_measured", both)
    ask("4 mana by turn 2", deck="example:commander", pool="1 Brief Spring", swaps=1, games=4000)
    part, whole, played = found
    width = whole.interval[1] - whole.interval[0]
    assert played < 4000 * 0.6
    assert whole.interval[0] > 0
    assert abs(part.mean - whole.mean) < width / 4
    assert part.interval[1] - part.interval[0] == pytest.approx(width, rel=0.25)


def test_new_lands_count_for_a_goal_that_names_the_lists_heading():
    deck = (
        "Lands\n4 Island\n20 Plains\n\nSpells\n20 Sprite #cheap\n16 Squire\n\nSideboard\n2 Sprite"
    )
    answer = ask(f"{ONE_DROP} and 1 land in play", deck=deck, pool="2 Fair Shore\n0 Island")
    assert is_near(answer.difference, answer.difference_interval, one_drop(6) - one_drop(4))
    again = deckodds.deck(answer.list)
    assert (again.deck_size, again.sideboard_size) == (60, 2)
    assert {card.name: (card.copies, card.tags) for card in again.cards} == {
        "Island": (4, ["Lands"]),
        "Plains": (18, ["Lands"]),
        "Sprite": (20, ["Spells", "cheap"]),
        "Squire": (16, ["Spells"]),
        "Fair Shore": (2, ["Lands"]),
    }


def test_a_written_list_reads_back_whole():
    cards = (
        Card("Dawn Call // Dawn Field", 1, ("2 drops", "Fast Mana")),
        Card("Guardian #1", 1, ("3",)),
        Card('Kong, "Sleeping Dragon"', 1),
        Card("Island", 95, ("Lands",)),
    )
    leaders = Card("Ila, Tide Judge", 1, ("voltron",)), Card("Yorn the Second", 1)
    deck, notes = Deck(cards, 0, leaders, (Card("Pip, Loyal Pet", 1),)), Notes()
    assert read_deck(list_text(deck), notes, lambda _name: None) == deck
    assert notes == Notes()


def test_three_doors_give_one_answer(tmp_path):
    pool = "4 Fair Shore"
    options = {"query": "cast Twin Sprite by turn 2", "swaps": 2, "games": 300, "seed": 1}
    expected = deckodds.manabase(deck=BLUE, pool=pool, threads=1, **options).to_dict()
    assert expected["changes"]
    (tmp_path / "deck.txt").write_text(BLUE)
    (tmp_path / "pool.txt").write_text(pool)
    words = [f"--{name}={tmp_path / name}.txt" for name in ("deck", "pool")]
    words += ["--swaps=2", "--games=300", "--seed=1", "--json", options["query"]]
    assert json.loads(CliRunner().invoke(app, ["manabase", *words]).stdout) == expected
    with running() as site:
        body = options | {"deck": BLUE, "pool": pool}
        assert site.post("/api/manabase", json=body).json() == expected
        reply = site.post("/api/manabase", json=body | {"pool": str(tmp_path / "pool.txt")})
        assert failure(reply, 422)["field"] == "pool"
        reply = site.post("/api/manabase", json=body | {"games": 200_000})
        assert "1,000,000" in failure(reply, 422)["message"]


@pytest.mark.parametrize(
    ("options", "field", "words"),
    [
        ({"swaps": 0}, "swaps", "1 or more"),
        ({"games": 10}, "games", "200 to 500,000"),
        ({"max_price": -1}, "max_price", "0 or more"),
        ({"format": "modren"}, "format", 'Did you mean "modern"'),
        ({"format": "commander"}, "format", "no format for this deck"),
        ({"turn": 3}, "turn", "--turns"),
        ({"query": ONE_DROP, "turns": 3}, "turns", "--turn"),
        ({"protect": "Sprite"}, "protect", "names none"),
        ({"may_cut": "Plians"}, "may_cut", "Plains"),
        ({"pool": "\n"}, "pool", "holds no cards"),
        ({"pool": Path("no-such-pool.txt")}, "pool", "no file"),
        ({"deck": "60 Sprite"}, "deck", "no known land"),
        ({"game": "lorcana", "query": "Sprite"}, "game", "Magic's lands"),
    ],
)
def test_bad_input_names_the_way_out(options, field, words):
    error = refusal(ask, **{"deck": BLUE} | options)
    assert error.field == field
    assert words in error.message
