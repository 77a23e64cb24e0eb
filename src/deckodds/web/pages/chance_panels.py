"""What Draw odds and Combos share: both ask `chance`."""

from dataclasses import replace

import deckodds
from deckodds import ChanceAnswer
from deckodds.show.numbers import fraction_text, percent, points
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
    table = answer.turn_table()
    if table is None or not table.rows:
        return []
    turns = [row.turn for row in answer.by_turn]
    series = [
        Series(table.columns[1], [row.play for row in answer.by_turn]),
        Series(table.columns[-2], [row.draw for row in answer.by_turn]),
    ]
    if series[0] == series[1]:
        series = [Series("Going first or second", series[0].values)]
    columns = ["Cards seen" if title == "Seen" else title for title in table.columns]
    table = replace(table.without_bars(), title="Turn by turn", columns=columns)
    chart = Chart("Turn", turns, series, answer.turn)
    return [Panel("by-turn", table, chart)]
