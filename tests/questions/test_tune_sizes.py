"""`tune --vary size=...`."""

import pytest
from helpers import hyper, refusal, says

import deckodds
from deckodds.optimize.counts import exact_search


def decks_of(answer):
    return {tuple(each.copies.values()): each.exact for each in (answer.best, *answer.runners_up)}


def test_the_size_alone_adds_unnamed_cards():
    answer = deckodds.tune("no Brick", game="yugioh", copies="3 Brick", vary="size=40..42")
    assert decks_of(answer) == {(size,): hyper(0, 3, size, 5, 0) for size in (40, 41, 42)}
    assert answer.headline.startswith("Best: 42 cards")
    assert not answer.warnings


@pytest.mark.parametrize(("starters", "size"), [(12, 40), (14, 42)])
def test_varied_cards_need_the_larger_deck_and_the_others_stay(starters, size):
    vary = ["size=40..42", "Starter=12..14"]
    answer = deckodds.tune(
        "Starter", game="yugioh", copies=f"{starters} Starter", size=size, vary=vary
    )
    fitting = [(n, cards) for n in (12, 13, 14) for cards in (40, 41, 42) if n + 28 <= cards]
    assert decks_of(answer) == {deck: hyper(1, *deck, 5) for deck in fitting}
    assert (answer.candidates, answer.size_key) == (6, "size")
    assert answer.headline.startswith("Best: 14 Starter in 42 cards")


@pytest.mark.parametrize(
    "options",
    [
        {"keep": "A"},
        {"game": "lorcana", "mulligans": 1},
        {"gone": "1 B", "holding": "A", "hand_size": 1},
    ],
)
def test_it_equals_asking_chance_of_each_deck(options):
    query, vary = "A and 2 B by turn 3", "A=2..5, B=3..7, size=30..36"
    answer = deckodds.tune(query, copies="2 A, 3 B", size=30, vary=vary, slots=10, **options)
    chances = {
        (a, b, size): deckodds.probability(query, copies=f"{a} A, {b} B", size=size, **options)
        for a in range(2, 6)
        for b in range(3, 8)
        for size in range(a + b + 25, 37)
        if a + b <= 10
    }
    assert answer.tried == answer.candidates == len(chances)
    assert {point.count: point.exact for point in answer.charts[2].points} == {
        size: max(chances[deck] for deck in chances if deck[2] == size) for size in range(30, 37)
    }
    assert says(answer.warnings, "Check that your rules allow 30")


def test_a_climb_grows_the_deck(monkeypatch):
    monkeypatch.setattr(exact_search, "MOST_CANDIDATES", 200)
    answer = deckodds.tune("A", game="yugioh", copies="2 A", vary="A=2..22, size=40..60")
    assert not answer.exhaustive
    assert answer.best.copies == {"A": 22, "size": 60}


@pytest.mark.parametrize("copies", ["4 Size", "4 A #size"])
def test_a_card_or_tag_of_that_name_keeps_its_meaning(copies):
    answer = deckodds.tune("size", copies=copies, vary="size=4..6, deck size=60..61")
    assert answer.best.copies == {"size": 5, "deck size": 61}
    assert says(answer.warnings, '"deck size"')
    assert says(answer.warnings, "room for 5")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"vary": "size=6..60"}, ["7 cards", "cannot be 6"]),
        ({"vary": "size=20..60"}, ["40 other cards", "only 30"]),
        ({"vary": "size=60..61, deck size=62"}, ["twice"]),
        ({"vary": "size=60..61", "slots": 3}, ["--slots"]),
        ({"vary": "size=60..61", "simulate": True}, ["same shuffles"]),
    ],
)
def test_refusals(options, words):
    assert says([str(refusal(deckodds.tune, "A", copies="30 A", **options))], *words)
