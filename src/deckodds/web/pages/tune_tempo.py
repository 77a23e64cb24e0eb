"""What the Tune page shows when the decks played for tempo."""

import re

from deckodds import TuneAnswer
from deckodds.model.words import counted
from deckodds.questions.tune.answer import Candidate
from deckodds.questions.tune.answer import Chart as Counts
from deckodds.show.numbers import tempo_between, tempo_gain
from deckodds.show.report import Cell, Table
from deckodds.web.pages.charts import Chart, Series
from deckodds.web.pages.page import Panel, Result
from deckodds.web.pages.tune_answer import OPEN_CHARTS, Words, changes_of, copies_of, points_shown
from deckodds.web.pages.words import in_page_words

_COLUMNS = ["Tempo", "Against the best", "95% interval"]


def show(answer: TuneAnswer, words: Words, result: Result) -> None:
    best, counts = answer.best, copies_of(answer.best.copies, answer, words)
    result.label = "Best estimate" if answer.is_clear else "Best estimate, a close call"
    if len(best.copies) == 1:
        result.figure, result.caption = re.sub(r"(?<=\d land)$", "s", counts), f"for {best.text}"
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
        result.facts.append((f"With {changes_of(best.changes, answer, words)}", gain))
    else:
        result.facts.append(("As it is now", "No better counts were found"))
    result.facts.append(("Games played", f"{answer.games:,}"))
    decks = [best, *answer.runners_up]
    rows: list[list[Cell]] = [
        [copies_of(deck.copies, answer, words) + " (as now)" * (not deck.changes), *_cells(deck)]
        for deck in decks
    ]
    table = Table("The best and the runners-up", ["Copies", *_COLUMNS], rows, 0)
    result.panels.append(Panel("decks", table, note=in_page_words(answer.verdict), under=(3,)))
    result.panels += [
        _by_count(answer, chart, number, words)
        for number, chart in enumerate(answer.charts, start=1)
        if chart.points[1:]
    ]


def _cells(deck: Candidate) -> list[Cell]:
    gap = f"{deck.difference:+.2f}" if deck.gap_text else "the best"
    return [round(deck.value, 2), gap, deck.gap_text or ""]


def _by_count(answer: TuneAnswer, chart: Counts, number: int, words: Words) -> Panel:
    """The tempos lie too close together to draw, so the chart has their gaps."""
    best, shown = answer.best.copies[chart.cards], points_shown(answer, chart)
    counts = [point.count for point in shown]
    gaps = [point.difference_interval or [0, 0] for point in shown]
    series = Series(
        "Tempo lost against the best, with its 95% interval",
        [max(0, round(-point.difference, 2)) for point in shown],
        [[max(0, -high), max(0, -low)] for low, high in gaps],
    )
    rows: list[list[Cell]] = [[point.count, *_cells(point), point.games] for point in shown]
    title = f"By the count of {words(chart.cards, 1)}"
    table = Table(title, ["Copies", *_COLUMNS, "Games"], rows, counts.index(best))
    note = "In the chart, lower is better."
    note += " The other cards are at their best for each count." * (len(answer.charts) > 1)
    drawn = Chart("Copies", counts, [series], best, shows_chances=False)
    return Panel(f"count-{number}", table, drawn, note, number > OPEN_CHARTS, under=(3,))
