"""What Draw odds and Combos share: both ask `chance`."""

import deckodds
from deckodds import ChanceAnswer
from deckodds.model.games import GAMES
from deckodds.show.numbers import fraction_text, percent, points
from deckodds.show.report import Cell, Share, Table
from deckodds.web.forms.form import Form
from deckodds.web.forms.options import Options, blanks_option, given
from deckodds.web.pages.charts import Chart, Series
from deckodds.web.pages.exports import command
from deckodds.web.pages.page import Panel, Result

_LONGEST_FRACTION = 13


def ask_chance(form: Form, options: Options, result: Result) -> ChanceAnswer:
    options = given(options | blanks_option(form))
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
