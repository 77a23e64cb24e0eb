"""Tempo and the deck's size on the Tune page; comparisons and mulligans on the Curve page."""

import re

import pytest
from api_site import running
from helpers import hyper
from replies import commands_of, figure, mistakes, press, run_commands, words_of

from deckodds.web.forms.deck_links import pack

ELVES = pack("16 Forest\n8 Island\n32 Llanowar Elves\n4 Dispel")
TEMPO = f"/tune?v=1&aim=tempo&turns=2&games=200&deck={ELVES}"
STARTER = "/tune?v=1&game=yugioh&name1=Starter&copies1=12"


@pytest.fixture(scope="module")
def site():
    with running() as client:
        yield client


def test_tempo_keeps_the_goal_for_later_and_its_command_agrees(site, tmp_path):
    reply = site.get(f"{TEMPO}&name1=Dispel&range1_name=ramp&range1_from=30&range1_to=32")
    assert re.fullmatch("3[012] ramp", figure(reply))
    assert figure(reply) in run_commands(site, reply, tmp_path)[0].split("\n")[0]
    assert not re.search(r"--[a-z]|`", words_of(reply))
    assert '<input type="hidden" name="name1" value="Dispel">' in reply.text
    assert figure(press(site, reply, "", aim="goal")) == f"{float(hyper(1, 4, 60, 7)):.1%}"


def test_forty_or_forty_two(site, tmp_path):
    reply = site.get(f"{STARTER}&from1=12&to1=14&size_to=42")
    assert figure(reply) == f"{float(hyper(1, 14, 42, 5)):.1%}"
    assert "with 14 Starter in 42 cards" in words_of(reply)
    assert figure(reply) in run_commands(site, reply, tmp_path)[0].split("\n")[0]


def test_the_player_chooses_its_mulligans_for_a_goal(site):
    link = "/tune?v=1&name1=A&copies1=4&from1=4&to1=4&method=simulate&keep_best=1&max_mulligans=1"
    right = 1 - (1 - hyper(1, 4, 60, 7)) ** 2
    assert float(figure(site.get(link))[:-1]) / 100 == pytest.approx(right, abs=0.04)


def test_curve_compares_and_mulligans(site):
    fields = "keep_from=2&keep_to=5&max_mulligans=1&games=500&compare=%2B4+Island,+-4+Forest"
    reply = site.get(f"/curve?v=1&deck={ELVES}&{fields}")
    assert re.search(r"Dispel turn 1 [\d.]+% \+[\d.]+", words_of(reply))
    assert {"--compare", "--keep", "--max-mulligans"} <= set(commands_of(reply)[0])
    assert "Splashed spells" in words_of(reply)
    assert not re.search(r"--[a-z]|`", words_of(reply))


@pytest.mark.parametrize(
    ("link", "name", "words"),
    [
        ("/tune?v=1&aim=tempo", "aim", "whole list"),
        (f"{TEMPO}&query=Dispel", "query", "no query"),
        (f"{TEMPO}&range1_name=tutors&range1_to=2", "ranges", "no spell"),
        (f"{STARTER}&size_from=42&size_to=41", "size_to", "cannot be less"),
        (f"{STARTER}&size_to=42&method=simulate", "size_to", "count exactly"),
        (f"/curve?v=1&deck={ELVES}&keep_best=1&keep_from=2", "keep_best", "Clear one"),
        (f"/curve?v=1&deck={ELVES}&compare=-9+Island", "compare", "library has 8"),
    ],
)
def test_a_mistake_is_beside_its_field(site, link, name, words):
    reply = site.get(link)
    assert words in mistakes(reply)[name]
    assert not re.search(r"--[a-z]|`|\.\.[0-9]", words_of(reply))
