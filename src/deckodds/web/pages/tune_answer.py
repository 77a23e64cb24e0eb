"""What the Tune page shows of its answer."""

from collections.abc import Callable
from dataclasses import replace

from deckodds import TuneAnswer
from deckodds.model.words import counted, listed
from deckodds.questions.tune.answer import Chart as Counts
from deckodds.questions.tune.answer import Point
from deckodds.show.numbers import (
    between,
    percent,
    points,
    signed_between,
    tempo_between,
    tempo_gain,
)
from deckodds.show.report import Table
from deckodds.web.pages.charts import Chart, Series
from deckodds.web.pages.page import Panel, Result
from deckodds.web.pages.page_words import in_page_words

Words = Callable[[str, int], str]
"""Names so many of a set of cards."""

_MOST_POINTS = 41
_OPEN_CHARTS = 4


def show_no_verdict(answer: TuneAnswer, result: Result) -> None:
    result.label = "The best counts"
    result.figure, result.caveat = "No verdict", f"{answer.no_verdict}"
    if answer.present:
        result.facts.append(("As it is now", answer.present.text))


def show(answer: TuneAnswer, words: Words, result: Result) -> None:
    (_lead_with_tempo if answer.turns else _lead_with_chance)(answer, words, result)
    panel = _worth(answer, words) if answer.worth else _decks(answer, words)
    result.panels.append(replace(panel, note=f"{in_page_words(answer.verdict)} {panel.note}"))
    result.panels += [
        _by_count(answer, chart, number, words)
        for number, chart in enumerate(answer.charts, start=1)
        if chart.points[1:]
    ]


def _lead_with_chance(answer: TuneAnswer, words: Words, result: Result) -> None:
    best = answer.best
    result.is_estimate, result.chance = answer.simulated, best.value
    result.label = "Best chance" if answer.exhaustive else "Best found, not of all decks"
    if answer.simulated:
        result.label = "Best estimate" if answer.is_clear else "Best estimate, a close call"
    result.figure = percent(best.value)
    counts = (
        _changes(best.changes, answer, words)
        if answer.worth
        else _copies(best.copies, answer, words)
    )
    result.caption = f"with {counts or 'no change'}, {answer.caption}"
    if best.interval:
        result.facts.append(("95% interval", between(best.interval)))
    if (now := answer.present) and best.changes:
        gain = points(-now.difference)
        if gap := now.difference_interval:
            gain += f" (95% interval {signed_between([-gap[1], -gap[0]])})"
        about = "about " * answer.simulated
        result.facts.append(("As it is now", f"{about}{percent(now.value)}"))
        result.facts.append((f"With {_changes(best.changes, answer, words)}", gain))
    elif now:
        result.facts.append(("As it is now", "No better counts were found"))
    if answer.games:
        result.facts.append(("Games played", f"{answer.games:,}"))


def _lead_with_tempo(answer: TuneAnswer, words: Words, result: Result) -> None:
    best, counts = answer.best, _copies(answer.best.copies, answer, words)
    result.label = "Best estimate" if answer.is_clear else "Best estimate, a close call"
    result.chance = None
    if len(best.copies) == 1:
        result.figure, result.caption = counts + "s" * counts.endswith(" land"), f"for {best.text}"
    else:
        result.figure, result.caption = f"{best.value:.1f}", f"tempo with {counts}"
        result.is_estimate = True
    result.caption += f" in {counted(answer.turns or 0, 'turn')}"
    if (now := answer.present) and (now.difference_interval or [-1])[-1] >= 0:
        result.caption += "; your deck as it is may be as good"
    result.facts.append(("95% interval of the tempo", tempo_between(best.interval or ())))
    if now and (gap := now.difference_interval):
        gain = tempo_gain(-now.difference, [-gap[1], -gap[0]])
        result.facts.append(("As it is now", f"about {now.value:.1f}"))
        result.facts.append((f"With {_changes(best.changes, answer, words)}", gain))
    else:
        result.facts.append(("As it is now", "No better counts were found"))
    result.facts.append(("Games played", f"{answer.games:,}"))


def _copies(copies: dict[str, int], answer: TuneAnswer, words: Words) -> str:
    size = answer.size_key
    cards = [f"{count} {words(name, count)}" for name, count in copies.items() if name != size]
    return " in ".join(filter(None, [listed(cards, most=100), size and f"{copies[size]} cards"]))


def _changes(changes: dict[str, int], answer: TuneAnswer, words: Words) -> str:
    return ", ".join(
        f"{change:+} in size"
        if name == answer.size_key
        else f"{change:+} {words(name, abs(change))}"
        for name, change in changes.items()
    )


def _decks(answer: TuneAnswer, words: Words) -> Panel:
    """Each deck's counts are in one cell, since a phone has no room for a column a card."""
    table, decks = answer.decks_table(), (answer.best, *answer.runners_up)
    names = [_copies(d.copies, answer, words) + " (as now)" * (not d.changes) for d in decks]
    end = len(table.columns)
    table = table.with_columns(0, *range(end - 2 - answer.simulated, end)).with_cells(0, names)
    table = replace(
        _labelled(table, answer), columns=["Copies", *_labelled(table, answer).columns[1:]]
    )
    return Panel("decks", table, note=_units(answer), under=(3,) * answer.simulated)


def _labelled(table: Table, answer: TuneAnswer) -> Table:
    """With no bars, and with a chance from games called an estimate."""
    word = "Estimate" if answer.simulated else "Chance"
    columns = [word if title == "Chance" else title for title in table.columns]
    return replace(table.without_bars(), columns=columns)


def _units(answer: TuneAnswer) -> str:
    return "" if answer.turns else "Differences are in percentage points."


def _worth(answer: TuneAnswer, words: Words) -> Panel:
    table = answer.worth_table().with_cells(0, [words(row.cards, 1) for row in answer.worth])
    note = "A dash is a change that does not fit. For more than one change, give counts to try."
    return Panel("worth", table, note=note)


def _by_count(answer: TuneAnswer, chart: Counts, number: int, words: Words) -> Panel:
    best, shown = answer.best.copies[chart.cards], answer.points_shown(chart, _MOST_POINTS)
    is_size = chart.cards == answer.size_key
    axis = "Cards in deck" if is_size else "Copies"
    title = "By the deck's size" if is_size else f"By the count of {words(chart.cards, 1)}"
    table = _labelled(answer.chart_table(chart, _MOST_POINTS), answer)
    table = replace(table, title=title, columns=[axis, *table.columns[1:]])
    notes = ["In the chart, lower is better."] if answer.turns else []
    notes += ["The other cards are at their best for each count."] * (len(answer.charts) > 1)
    notes.append(
        "Counts that fell behind played fewer games." if answer.simulated else _units(answer)
    )
    counts, series = [point.count for point in shown], _series(answer, shown)
    drawn = Chart(axis, counts, [series], best, shows_chances=not answer.turns)
    under = (3,) if answer.turns else ()
    return Panel(
        f"count-{number}", table, drawn, " ".join(notes), number > _OPEN_CHARTS, under=under
    )


def _series(answer: TuneAnswer, shown: list[Point]) -> Series:
    """Tempos lie too close together to draw, so their chart has the gaps between them."""
    if answer.turns:
        gaps = [point.difference_interval or [0, 0] for point in shown]
        return Series(
            "Tempo lost against the best, with its 95% interval",
            [max(0, round(-point.difference, 2)) for point in shown],
            [[max(0, -high), max(0, -low)] for low, high in gaps],
        )
    name = "Estimate, with its 95% interval" if answer.simulated else "Chance"
    intervals = [point.interval for point in shown if point.interval]
    return Series(name, [point.value for point in shown], intervals)
