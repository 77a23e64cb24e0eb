"""Report: how a Magic list plays, with no question asked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import deckodds
from deckodds import CountedReportAnswer, ReportAnswer
from deckodds.model import limits
from deckodds.questions.report import tables
from deckodds.questions.whole_games import USUAL_TURNS
from deckodds.show.numbers import percent, tempo_between
from deckodds.show.report import Table
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import Form
from deckodds.web.forms.options import (
    RULE_NOTE,
    SEED,
    TEMPO,
    blanks_option,
    game_options,
    given,
    reshuffle,
    table_options,
)
from deckodds.web.pages.charts import Chart, Series
from deckodds.web.pages.exports import command
from deckodds.web.pages.page import Page, Panel, Result
from deckodds.web.pages.words import in_page_words

_SAMPLES = 3
_BY_TURN = {
    "lands": "Lands in play",
    "hand": "Cards in hand",
    "mana": "Mana available",
    "spent": "Mana spent",
}


def _answer(form: Form, deck: OpenDeck | None, result: Result) -> None:
    form.filled["turns"] = str(USUAL_TURNS)
    options = table_options(form, deck) | {"turns": form.number("turns", 1, limits.TEMPO_TURNS)}
    options |= {"compare": form.text("compare")} | game_options(form, None) | blanks_option(form)
    options |= {"careful": form.ticked("careful") or None, "trace": _SAMPLES}
    form.check()
    if deck is None or deck.source is None:
        _invite(result)
        return
    options = given({"deck": deck.source} | options)
    answer = deckodds.report(**options)
    result.commands.append(command("report", [], options))
    whose = f"the {deck.view.title}" if deck.view.title else "your"
    result.label, result.asked = "Report", f"how {whose} deck plays"
    if isinstance(answer, CountedReportAnswer):
        _show_counted(answer, result)
        return
    _lead_with(answer, form, result)
    result.panels += _shown(_panels(answer))
    result.add_gaps(answer.not_played_in_full)
    result.panels += _shown(_folded(answer))
    result.add_notes(answer)


def _show_counted(answer: CountedReportAnswer, result: Result) -> None:
    result.chance, result.figure, result.caption = None, f"{answer.deck_size} cards", ""
    result.meaning = f"{answer.headline}."
    findings = [in_page_words(each.text) for each in answer.advice]
    first = Panel("findings", Table("What stands out", [], []), advice=findings)
    result.panels += _shown(iter([first, *_counts(answer)]))
    result.add_notes(answer)


def _counts(answer: ReportAnswer | CountedReportAnswer) -> Iterator[Panel]:
    for section in answer.counts:
        yield Panel(f"count-{section.topic.replace(' ', '-')}", _headed(section.table(), "Row"))


def _invite(result: Result) -> None:
    """An example's report would keep the visitor waiting before there is a box to paste in."""
    result.label, result.asked, result.chance = "Report", "how your deck plays", None
    result.figure, result.caption = "Add a list", "or try an example, under Your deck"
    result.meaning = (
        "It plays your Magic deck thousands of times, in a few seconds. You learn whether the "
        "lands are right, which hands to keep, when a commander comes down and what gets stuck."
    )


def _lead_with(answer: ReportAnswer, form: Form, result: Result) -> None:
    tempo, seat = answer.tempo, form.game.seat(form.on_the_draw)
    result.is_estimate, result.chance, result.meaning = True, None, TEMPO
    result.figure = f"{tempo.mean:.1f}"
    result.caption = (
        f"tempo by turn {answer.turns} {seat} (95% interval {tempo_between(tempo.interval)})"
    )
    result.facts += [
        ("Four games in five score", "{} to {}".format(*tempo.spread)),
        ("Games with a mulligan", percent(answer.mulligans.share)),
        ("Games played", f"{answer.games:,}"),
    ]


def _shown(panels: Iterator[Panel]) -> list[Panel]:
    return [panel for panel in panels if panel.table.rows or panel.advice]


def _headed(table: Table, first: str, title: str = "") -> Table:
    """A terminal may leave the first column unnamed, but a screen reader needs its name."""
    return replace(table, title=title or table.title, columns=[first, *table.columns[1:]])


def _panels(answer: ReportAnswer) -> Iterator[Panel]:
    if other := answer.compare:
        table = _headed(tables.comparison_table(answer, other), "Measure")
        table = replace(table, rows=[]) if other.no_verdict else table
        yield Panel("compare", table, advice=[tables.verdict_of(other)])
    findings = [in_page_words(each.text) for each in answer.advice]
    yield Panel("findings", Table("What stands out", [], []), advice=findings)
    yield from _counts(answer)
    yield Panel("commander", tables.commanders_table(answer), _commanders(answer))
    note = (
        "A line is the mean as the turn ends. Its band, and the range in brackets, holds four "
        "games in five."
    )
    yield Panel("turns", _turns_table(answer), note=note, charts=_by_turn(answer))
    yield Panel("trouble", _trouble(answer), under=(1, 3))
    yield Panel("rule", tables.mulligans_table(answer), note=RULE_NOTE, under=(3,))
    note = (
        "The turns that a spell stays in hand each time it is drawn. It is late from the turn of "
        "its cost on."
    )
    table = replace(tables.waits_table(answer), title="The spells that wait longest")
    yield Panel("waits", table, note=note, under=(1,))
    table = tables.curve_table(answer)
    yield Panel("curve", table, _curve(answer, [str(row[0]) for row in table.rows]))
    table = tables.groups_table(replace(answer, shows_cards=True))
    yield Panel("groups", replace(table, columns=["Group", "Cards", "Which"]))
    yield Panel("looks", tables.looks_table(answer))
    note = "What each change adds to the tempo. If its interval takes in 0, that may be luck."
    yield Panel("tried", tables.experiments_table(answer), note=note, under=(2,))


def _folded(answer: ReportAnswer) -> Iterator[Panel]:
    for at, table in enumerate(tables.sample_tables(answer), start=1):
        yield Panel(f"game-{at}", table, is_folded=True)
    table = tables.cards_table(answer)
    yield Panel("each-card", _headed(table, "Copies", "Each card"), is_folded=True)


def _trouble(answer: ReportAnswer) -> Table:
    """Each meaning goes under its name, so that the table fits a phone."""
    table = _headed(tables.trouble_table(answer), "Kind")
    order = (0, 3, 1, 2)
    rows = [[row[at] for at in order] for row in table.rows]
    return Table(table.title, [table.columns[at] for at in order], rows)


def _turns_table(answer: ReportAnswer) -> Table:
    """On a phone a cell breaks before its range, and not within it."""
    table = tables.turns_table(answer)
    rows = [
        [turn, *[str(cell).strip().replace(" to ", "\xa0to\xa0") for cell in cells]]
        for turn, *cells in table.rows
    ]
    return Table("Turn by turn", table.columns, rows)


def _turns(answer: ReportAnswer) -> Sequence[int]:
    return [row.turn for row in answer.by_turn]


def _commanders(answer: ReportAnswer) -> Chart:
    series = [
        Series(
            each.name,
            [row.probability for row in each.by_turn],
            [row.interval for row in each.by_turn],
        )
        for each in answer.commanders
    ]
    return Chart("Turn", _turns(answer), series)


def _by_turn(answer: ReportAnswer) -> list[Chart]:
    """On one scale, so that mana spent can be read against mana available."""
    series = [
        Series(
            name,
            [round(getattr(row, key), 1) for row in answer.by_turn],
            [getattr(row, f"{key}_spread") for row in answer.by_turn],
        )
        for key, name in _BY_TURN.items()
    ]
    most_mana = max(max(row.mana, *row.mana_spread) for row in answer.by_turn)
    return [
        Chart("Turn", _turns(answer), [each], shows_chances=False, reaches=most_mana * is_mana)
        for each, is_mana in zip(series, (False, False, True, True), strict=True)
    ]


def _curve(answer: ReportAnswer, values: Sequence[str]) -> Chart:
    series = Series("Spells", [step.copies for step in answer.curve])
    return Chart("Mana value", values, [series], has_bars=True, shows_chances=False)


PAGE = Page(
    key="report",
    path="/report",
    title="Report",
    lead="Paste a Magic list, and learn how it plays and what to change.",
    fields="size seat turns games seed careful opponents_pay players hand_size compare",
    example_of=lambda deck, game: {"seed": str(SEED)},
    answer=_answer,
    act=reshuffle,
    blame={"turn": "turns"},
    plays=lambda form: bool(form.text("deck")),
    is_costly=True,
)
