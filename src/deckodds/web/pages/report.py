"""Report: how a Magic list plays, with no question asked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import deckodds
from deckodds import CountedReportAnswer, ReportAnswer
from deckodds.model.terms import capitalised, terms_of
from deckodds.model.words import counted
from deckodds.questions.played.options import USUAL_TURNS
from deckodds.questions.report import tables
from deckodds.questions.report.answer import Comparison, Finding
from deckodds.questions.report.counted.answer import Finding as CountedFinding
from deckodds.show.numbers import percent, tempo_between
from deckodds.show.report import Table
from deckodds.web.forms.decks import OpenDeck
from deckodds.web.forms.form import VERSION, Form, address
from deckodds.web.forms.options import (
    RULE_NOTE,
    SEED,
    TEMPO,
    Options,
    blanks_option,
    game_options,
    given,
    has_tempo,
    reshuffle,
    table_options,
)
from deckodds.web.pages.before_and_after import counts_panel, earlier_deck, tempo_panel
from deckodds.web.pages.charts import Chart, Series
from deckodds.web.pages.exports import command
from deckodds.web.pages.page import Advice, Page, Panel, Result, shared_of
from deckodds.web.pages.page_words import in_page_words

_SAMPLES = 3
_COUNTED = "It counts what your game's players look for, such as good and bad opening hands."
_PLAYED = (
    "It plays your deck hundreds or thousands of times. You learn how well it uses its "
    "mana, which hands to keep, which cards get stuck, and what to change."
)
_RAMP_STEP = 3
_DEEPER = {
    "lands": ("/tune", "Find the best land count"),
    "ramp": ("/tune", "Find the best amount of ramp"),
    "colours": ("/manabase", "Find better lands"),
    "commander": ("/simulation", "See what holds it up"),
    "mana": ("/curve", "See each spell on curve"),
    "spell": ("/curve", "See each spell on curve"),
    "mulligans": ("/mulligan", "Check a hand, or practise"),
    "look": ("#table-looks", "See how often each such card hits"),
}
"""For each topic of a finding, the page that goes deeper and the words of its link."""
_BY_TURN = {"lands": 1, "hand": 4, "mana": 2, "spent": 3}
"""The charts by turn, each with its column of the table."""


def _answer(form: Form, deck: OpenDeck | None, result: Result) -> None:
    form.filled["turns"] = str(USUAL_TURNS)
    options = table_options(form, deck) | blanks_option(form) | {"compare": form.text("compare")}
    play = {"turns": form.option("turns")} | game_options(form, None)
    play |= {"careful": form.ticked("careful") or None, "trace": _SAMPLES}
    form.check()
    if deck is None or deck.source is None:
        invitation = _PLAYED if has_tempo(form.game) else _COUNTED
        result.invite("Report", "how your deck plays", invitation)
        return
    whose = f"the {deck.view.title}" if deck.view.title else "your"
    result.label, result.asked = "Report", f"how {whose} deck plays"
    is_played = _is_played(form, deck)
    # A count has both seats.
    options = given(
        {"deck": deck.source} | options | (play if is_played else {"on_the_draw": None})
    )
    result.commands.append(command("report", [], options))
    if not is_played:
        _show_counted(options, form, deck, result)
        return
    earlier = None if form.text("compare") else earlier_deck(form, deck)
    answer = deckodds.report(**options, against=earlier.source if earlier else None)
    assert isinstance(answer, ReportAnswer)
    _lead_with(answer, form, result)
    if earlier:
        result.panels.append(tempo_panel(answer, earlier))
    elif answer.compare:
        result.panels.append(_comparison(answer, answer.compare, form))
    result.panels += _shown(_panels(answer, form, deck))
    result.add_gaps(answer.not_played_in_full)
    result.panels += _shown(_folded(answer))
    result.add_notes(answer)


def _is_played(form: Form, deck: OpenDeck) -> bool:
    """Another game's deck is only counted, unless its cards have costs and card data."""
    has_data = deck.view.has_card_data and (form.ticked("unknown") or not deck.view.unknown)
    return form.game.is_magic or (has_tempo(form.game) and has_data)


def _show_counted(options: Options, form: Form, deck: OpenDeck, result: Result) -> None:
    answer = deckodds.report(**options)
    assert isinstance(answer, CountedReportAnswer)
    result.chance, result.figure = None, counted(answer.deck_size, "card")
    result.caption, result.meaning = "with every chance counted exactly", f"{answer.headline}."
    if earlier := earlier_deck(form, deck):
        old = deckodds.report(**given(options | {"deck": earlier.source}))
        result.panels.append(counts_panel(old.counts, answer.counts, earlier))
    findings = [_counted_finding(answer, each, form, deck) for each in answer.advice]
    first = Panel("findings", Table("What stands out", [], []), advice=findings)
    result.panels += _shown(iter([first, *_counts(answer)]))
    result.add_notes(answer)


def _counted_finding(
    answer: ReportAnswer | CountedReportAnswer,
    finding: CountedFinding | Finding,
    form: Form,
    deck: OpenDeck,
) -> Advice:
    text, shared = in_page_words(finding.text), shared_of(form.values)
    if finding.topic == "prizes":
        values = {"v": VERSION, "rows": "1", "name1": deck.favourites()[0], "prized1": "1"}
        return Advice(text, "", address("/", values | shared), "Ask about any card in the prizes")
    if finding.topic == "curve":
        return Advice(text, "", address("/mulligan", shared), "See which hands to keep")
    if finding.topic != "groups" and finding.topic in [each.topic for each in answer.counts]:
        return Advice(text, "", f"#table-{_key_of(finding.topic)}", "See the table")
    return Advice(text, "", address("/", shared), "Ask your own question")


def _key_of(topic: str) -> str:
    return f"counted-{topic.replace(' ', '-')}"


def _counts(answer: ReportAnswer | CountedReportAnswer) -> Iterator[Panel]:
    """The copies and the cards' names go under the first column, so that a table fits a phone."""
    for section in answer.counts:
        table = _headed(section.table(), "For")
        columns = [at for at, title in enumerate(table.columns) if at]
        small = [at for at in columns if table.columns[at] in ("Cards", "Which")]
        table = table.with_columns(0, *small, *(at for at in columns if at not in small))
        yield Panel(_key_of(section.topic), table, under=range(1, len(small) + 1))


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


def _comparison(answer: ReportAnswer, other: Comparison, form: Form) -> Panel:
    table = _headed(tables.comparison_table(answer, other), "Measure")
    table = replace(table, rows=[]) if other.no_verdict else table
    return Panel("compare", table, advice=[Advice(tables.verdict_of(other), other.changes)])


def _finding(answer: ReportAnswer, finding: CountedFinding | Finding, form: Form) -> Advice:
    """With a link to the page that goes deeper, and the lands to add, if that gained."""
    path, words = _DEEPER[finding.topic]
    values = shared_of(form.values) | {name: form.text(name) for name in ("seat", "size")}
    if path == "/tune":
        values |= {"v": VERSION, "aim": "tempo"}
    if finding.topic == "ramp":
        now = sum(group.copies for group in answer.groups if group.name == "ramp")
        least, most = max(0, now - _RAMP_STEP), now + _RAMP_STEP
        values |= {"range1_name": "ramp", "range1_from": str(least), "range1_to": str(most)}
    gains = [each for each in answer.experiments if each.difference_interval[0] > 0]
    best = max(gains, key=lambda each: each.difference, default=None)
    # Fewer lands are tried with stand-in spells, which may be past the limit on copies.
    changes = (
        best.changes if best and (finding.topic, best.topic) == ("lands", "more lands") else ""
    )
    link = address(path, values) if path.startswith("/") else path
    return Advice(in_page_words(finding.text), changes, link, words)


def _panels(answer: ReportAnswer, form: Form, deck: OpenDeck) -> Iterator[Panel]:
    findings = [
        _finding(answer, each, form)
        if each.topic in _DEEPER
        else _counted_finding(answer, each, form, deck)
        for each in answer.advice
    ]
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
    return _headed(tables.trouble_table(answer), "Kind").with_columns(0, 3, 1, 2)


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
    columns = tables.turns_table(answer).columns
    series = [
        Series(
            columns[column],
            [round(getattr(row, key), 1) for row in answer.by_turn],
            [getattr(row, f"{key}_spread") for row in answer.by_turn],
        )
        for key, column in _BY_TURN.items()
    ]
    most_mana = max(max(row.mana, *row.mana_spread) for row in answer.by_turn)
    return [
        Chart("Turn", _turns(answer), [each], shows_chances=False, reaches=most_mana * is_mana)
        for each, is_mana in zip(series, (False, False, True, True), strict=True)
    ]


def _curve(answer: ReportAnswer, values: Sequence[str]) -> Chart:
    series = Series("Spells", [step.copies for step in answer.curve])
    return Chart(
        capitalised(terms_of(answer.game).value),
        values,
        [series],
        has_bars=True,
        shows_chances=False,
    )


PAGE = Page(
    key="report",
    path="/report",
    title="Report",
    lead="Paste a list, and learn how it plays and what to change.",
    fields="size seat turns games seed careful opponents_pay players hand_size compare before",
    example_of=lambda deck, game: {"seed": str(SEED)},
    answer=_answer,
    act=reshuffle,
    blame={"turn": "turns"},
    plays=lambda form: bool(form.text("deck")) and has_tempo(form.game),
    is_costly=True,
    compares_edits=True,
    is_for=lambda game: game.has_turns,
)
