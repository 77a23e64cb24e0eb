"""What Draw odds and Combos share: both ask `chance`."""

from typing import Any

import deckodds
from deckodds import ChanceAnswer
from deckodds.model import limits
from deckodds.model.games import GAMES
from deckodds.show.numbers import fraction_text, percent, points
from deckodds.show.report import Cell, Share, Table
from deckodds.web.pages.charts import Chart, Series
from deckodds.web.pages.command import command
from deckodds.web.pages.decks import OpenDeck
from deckodds.web.pages.form import Form
from deckodds.web.pages.page import Panel, Result

Options = dict[str, Any]

_LONGEST_FRACTION = 13


def table_options(form: Form, deck: OpenDeck | None) -> Options:
    """The game, the deck's size and who starts. The blanks show what they stand for."""
    game = form.game
    form.filled["size"] = str(deck.finder.deck.size if deck else game.deck)
    form.filled["hand_size"] = str(game.hand_size(form.on_the_draw))
    form.filled["players"] = str(game.players)
    return {
        "game": game.name,
        "size": form.number("size", 1),
        "on_the_draw": (form.on_the_draw and game.has_turns) or None,
        "hand_size": form.number("hand_size"),
        "players": form.number("players", 1),
    }


def turn_in(form: Form, field: str) -> int | None:
    """Poker's form shows no turns."""
    return form.number(field, 0, limits.TURN) if form.game.has_turns else None


def deadline(turn: int | None) -> str:
    return "" if turn is None else f" by turn {turn}" if turn else " in opening hand"


def given(options: Options) -> Options:
    return {name: value for name, value in options.items() if value not in (None, "")}


def ask_chance(form: Form, options: Options, result: Result) -> ChanceAnswer:
    options = given(options | {"allow_unknown": form.ticked("unknown") or None})
    form.check()
    query = form.text("query") or result.query
    answer = deckodds.chance(query, **options)
    result.commands.append(command("chance", [query], options))
    result.lead_with(answer, answer.probability)
    if form.text("query"):
        result.asked = query
    if answer.turn:
        form.filled["turn"] = str(answer.turn)  # a blank is the latest deadline
    if compare := answer.compare:
        result.compared = f"{percent(compare.probability)}, {points(compare.difference)}"
        result.facts.append((f"With {compare.changes}", result.compared))
    if len(fraction := fraction_text(answer.exact)) <= _LONGEST_FRACTION:
        result.facts.append(("As a fraction", fraction))
    return answer


def by_turn(answer: ChanceAnswer) -> list[Panel]:
    if not answer.by_turn:
        return []
    seats = [GAMES[answer.game].seat(second).capitalize() for second in (False, True)]
    turns = [row.turn for row in answer.by_turn]
    columns = ["Turn", seats[0], "Cards seen", seats[1], "Cards seen"]
    rows: list[list[Cell]] = [
        [row.turn, Share(row.play, False), row.seen_play, Share(row.draw, False), row.seen_draw]
        for row in answer.by_turn
    ]
    series = [
        Series(seats[0], [row.play for row in answer.by_turn]),
        Series(seats[1], [row.draw for row in answer.by_turn]),
    ]
    if all(row[1:3] == row[3:] for row in rows):
        columns, rows = ["Turn", "Chance", "Cards seen"], [row[:3] for row in rows]
        series = [Series("Going first or second", series[0].values)]
    marked = turns.index(answer.turn) if answer.turn in turns else None
    chart = Chart("Turn", turns, series, answer.turn)
    return [Panel("by-turn", Table("Turn by turn", columns, rows, marked), chart)]
