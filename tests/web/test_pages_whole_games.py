"""The pages that play whole games: Report, Land swaps, played mulligans, and their progress."""

import threading

import pytest
from api_site import running
from made_up_cards import json_lines
from made_up_lands import LANDS
from replies import (
    asked,
    commands_of,
    figure,
    hand_of,
    mistakes,
    panel,
    press,
    run_commands,
    words_of,
)

import deckodds
from deckodds.questions.cards import import_cards
from deckodds.sim import practice
from deckodds.sim.progress import WATCHER
from deckodds.web.forms.deck_links import pack
from deckodds.web.forms.form import address
from deckodds.web.pages import slow_replies

BLUE = "6 Island\n18 Plains\n18 Sprite\n18 Twin Sprite"
LEADER = "Ila, Tide Judge"
LED = f"Commander\n1 {LEADER}\n\nDeck\n10 Island\n30 Plains\n30 Sprite\n29 Squire"
QUICK = {"v": "1", "games": "400", "turns": "4"}


@pytest.fixture(scope="module")
def site():
    with running() as client:
        yield client


@pytest.fixture(autouse=True)
def _cards(tmp_path):
    (tmp_path / "lands.jsonl").write_bytes(json_lines(LANDS))
    import_cards(tmp_path / "lands.jsonl")


def opened(site, path, deck=BLUE, **values):
    game = {"game": "commander"} if deck == LED else {}
    return site.get(address(path, QUICK | {"deck": pack(deck)} | game | values))


def test_a_report_has_the_findings_and_charts_of_its_command(site, tmp_path):
    reply = opened(site, "/report", LED)
    answer = deckodds.report(deck=LED, games=400, turns=4, seed=1)
    assert figure(reply) == f"{answer.tempo.mean:.1f}"
    assert figure(reply) in run_commands(site, reply, tmp_path)[0].splitlines()[0]
    assert all(each.text[:40] in panel(reply, "findings") for each in answer.advice)
    assert f"Turn 3: {answer.commanders[0].by_turn[2].probability:.1%}" in panel(reply, "commander")
    assert panel(reply, "turns").count('<figure class="chart">') == 4
    assert "--" not in words_of(reply)


def test_a_report_compares_two_versions(site):
    changes = "+10 Island, -10 Plains"
    other = deckodds.report(deck=BLUE, games=400, turns=4, seed=1, compare=changes).compare
    shown = panel(opened(site, "/report", compare=changes), "compare")
    assert other.difference_interval[0] > 0
    assert f"a tempo of {other.tempo.mean:.1f}, {other.difference:+.2f}" in shown
    assert list(mistakes(opened(site, "/report", compare="-9 Island"))) == ["compare"]


@pytest.mark.parametrize("path", ["/report", "/manabase"])
def test_with_no_list_a_costly_page_asks_for_one(site, path):
    assert figure(site.get(path)) == "Add a list"


def test_land_swaps_show_their_gains_and_the_new_list(site):
    reply = opened(site, "/manabase", swaps="2", pool="2 Fair Shore", protect="Island")
    options = {"swaps": 2, "pool": "2 Fair Shore", "protect": "Island"}
    answer = deckodds.manabase(deck=BLUE, games=400, turns=4, seed=1, **options)
    assert figure(reply) == "Swap 2 lands"
    assert f"tempo {answer.difference:+.2f} (95% interval" in words_of(reply)
    assert all(f"{swap.difference:+.2f}" in panel(reply, "swaps") for swap in answer.swaps)
    assert answer.list in panel(reply, "new-list")
    assert "--" not in words_of(reply)


def test_land_swaps_aim_for_the_commander_or_a_goal(site):
    reply = opened(site, "/manabase", LED, aim="commander", swaps="1")
    assert commands_of(reply)[0][:2] == ["manabase", f'cast "{LEADER}" by turn 2']
    for values, field in (({"aim": "goal"}, "goal"), ({"max_price": "cheap"}, "max_price")):
        assert list(mistakes(opened(site, "/manabase", **values))) == [field]


@pytest.mark.parametrize("mode", ["hand", "practice"])
def test_a_hand_is_judged_for_tempo_unless_the_commander_is_chosen(site, mode):
    reply = opened(site, "/mulligan", LED, mode=mode)
    assert asked(reply).startswith("the best tempo")
    assert asked(press(site, reply, "", aim="commander")).startswith(f"casting {LEADER}")


def test_a_second_hand_needs_no_new_practice(site, monkeypatch):
    def advice(*cards):
        hand = {f"card_{at}": name for at, name in enumerate(cards, start=1)}
        return figure(opened(site, "/mulligan", mode="hand", **hand))

    assert advice(*["Island"] * 3, *["Sprite"] * 2, *["Twin Sprite"] * 2) == "Keep"
    monkeypatch.setattr(practice, "_practise", None)
    assert advice(*["Plains"] * 7) == "Mulligan"
    dealt = opened(site, "/mulligan", mode="practice", deal="3")
    assert len(hand_of(dealt)) == 7
    assert "You chose: Keep (a tempo of about" in words_of(press(site, dealt, "keep"))


def test_a_simulation_takes_the_best_mulligans(site):
    goal = {"verb1": "cast", "name1": "Sprite", "by1": "1"}
    never, best = (opened(site, "/simulation", **goal, keep_best=tick) for tick in ("", "1"))
    assert "--keep best" in " ".join(commands_of(best)[0])
    assert float(figure(best)[:-1]) > float(figure(never)[:-1]) + 20


@pytest.mark.parametrize(
    ("headers", "step"),
    [
        ({"Accept": "text/html"}, '<label>Played 100 of 400 games<progress value="0.25">'),
        ({"Deckodds-Live": "1"}, "<!--0.25 Played 100 of 400 games-->"),
    ],
)
def test_long_work_tells_of_its_progress_and_finishes_on_a_hosted_site(monkeypatch, headers, step):
    real, was_told = deckodds.report, threading.Event()

    def slow(**options):
        WATCHER.get().played(100, 400)
        was_told.wait()
        return real(**options)

    monkeypatch.setenv("DECKODDS_HOSTED", "1")
    monkeypatch.setattr(slow_replies, "QUIET_SECONDS", 0)
    monkeypatch.setattr(deckodds, "report", slow)
    link, text = address("/report", QUICK | {"deck": pack(BLUE)}), ""
    with running() as hosted, hosted.stream("GET", link, headers=headers) as reply:
        for part in reply.iter_text():
            text += part
            if step in text:
                was_told.set()
    assert "This site receives your question" in text
    assert f'id="figure">{real(deck=BLUE, games=400, turns=4, seed=1).tempo.mean:.1f}<' in text
