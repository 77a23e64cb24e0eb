"""Answers as text, JSON and HTML."""

import inspect
import json
from fractions import Fraction

import pytest

import deckodds
from deckodds.show.numbers import as_float, fraction_text, one_in, percent


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (1, "100%"),
        (0.40191, "40.2%"),
        (0.0019808, "0.20%"),
        (0.0000154, "0.0015%"),
        (0.99996, "99.9960%"),
        (1e-30, "<0.0001%"),
        (1 - 1e-12, ">99.9999%"),
    ],
)
def test_nothing_rounds_to_an_end(chance, text):
    assert percent(chance) == text


def test_floats_stay_off_the_ends():
    tiny = Fraction(1, 10**5000)
    assert 0 < as_float(tiny) < as_float(1 - tiny) < 1
    assert one_in(tiny) < float("inf")
    assert fraction_text(tiny) == "1/1" + "0" * 5000


def test_json_keys_are_attributes():
    answer = deckodds.chance("A or B", copies="4 A, 4 B", compare="+1 A")
    keys = json.loads(answer.to_json())
    assert all(hasattr(answer, key) for key in keys)
    assert Fraction(keys["exact"]) == answer.exact
    assert keys["by_turn"][0] == vars(answer.by_turn[0])


def test_repr_is_the_headline_and_str_the_tables():
    answer = deckodds.outs(4, 5)
    assert repr(answer) == f"<OutsAnswer: {answer.headline}>"
    assert str(answer).startswith(answer.headline)
    assert "At least one" in str(answer)


def test_a_notebook_gets_tables_with_names_as_text():
    name = "<img src=x onerror=alert>"
    html = deckodds.chance(f'"{name}" and B', copies=f"4 {name}, 4 B")._repr_html_()
    assert html.count("<table>") == 3
    assert "<img" not in html
    assert "&lt;img" in html


def test_a_terminal_gets_names_as_text():
    text = str(deckodds.deck("59 [bold]A:smile:\n1 B\x1b]0;title\x1b\\\u202e"))
    assert "A:smile:" in text
    assert "\x1b" not in text
    assert "\u202e" not in text


def test_long_names_fit_80_columns():
    name = "Very " * 40 + "Long"
    text = str(deckodds.chance(f"{name} or 2 {'W' * 120}", copies=f"4 {name}, 30 {'W' * 120}"))
    assert max(map(len, text.splitlines())) <= 80


def test_functions_show_their_options():
    parameters = inspect.signature(deckodds.chance).parameters
    assert next(iter(parameters)) == "query"
    assert parameters["target"].default == 90
    with pytest.raises(TypeError):
        deckodds.chance("A", "4 A")
