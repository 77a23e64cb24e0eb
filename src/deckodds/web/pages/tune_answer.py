"""What the Tune page shows of its answer."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil

from deckodds import TuneAnswer
from deckodds.model.words import listed
from deckodds.questions.tune.answer import Chart as Counts
from deckodds.questions.tune.answer import Point, Step
from deckodds.show.numbers import between, percent, points, signed_between
from deckodds.show.report import Cell, Share, Table
from deckodds.web.forms.plainly import occasion_in
from deckodds.web.pages.charts import Chart, Series
from deckodds.web.pages.page import Panel, Result
from deckodds.web.pages.words import in_page_words

Words = Callable[[str], str]

_MOST_POINTS = 41
OPEN_CHARTS = 4


def show_no_verdict(answer: TuneAnswer, result: Result) -> None:
    result.label = "The best counts"
    result.figure, _, result.caveat = answer.headline.partition(": ")
    if answer.present:
        result.facts.append(("As it is now", answer.present.text))


def show(answer: TuneAnswer, words: Words, result: Result) -> None:
    best = answer.best
    result.is_estimate, result.chance = answer.simulated, best.value
    result.label = "Best chance" if answer.exhaustive else "Best found, not of all decks"
    if answer.simulated:
        result.label = "Best estimate" if answer.is_clear else "Best estimate, a close call"
    result.figure = percent(best.value)
    counts = (
        changes_of(best.changes, answer, words)
        if answer.worth
        else copies_of(best.copies, answer, words)
    )
    result.caption = f"with {counts or 'no change'}, {occasion_in(answer.headline)}"
    if best.interval:
        result.facts.append(("95% interval", between(best.interval)))
    if (now := answer.present) and best.changes:
        gain = points(-now.difference)
        if gap := now.difference_interval:
            gain += f" (95% interval {signed_between([-gap[1], -gap[0]])})"
        about = "about " * answer.simulated
        result.facts.append(("As it is now", f"{about}{percent(now.value)}"))
        result.facts.append((f"With {changes_of(best.changes, answer, words)}", gain))
    elif now:
        result.facts.append(("As it is now", "No better counts were found"))
    if answer.games:
        result.facts.append(("Games played", f"{answer.games:,}"))
    panel = _worth(answer, words) if answer.worth else _decks(answer, words)
    result.panels.append(replace(panel, note=f"{in_page_words(answer.verdict)} {panel.note}"))
    result.panels += [
        _by_count(answer, chart, number, words)
        for number, chart in enumerate(answer.charts, start=1)
        if chart.points[1:]
    ]


def copies_of(copies: dict[str, int], answer: TuneAnswer, words: Words) -> str:
    size = answer.size_key
    cards = [words(f"{count} {name}") for name, count in copies.items() if name != size]
    return " in ".join(filter(None, [listed(cards, most=100), size and f"{copies[size]} cards"]))


def changes_of(changes: dict[str, int], answer: TuneAnswer, words: Words) -> str:
    return ", ".join(
        f"{change:+} in size" if name == answer.size_key else words(f"{change:+} {name}")
        for name, change in changes.items()
    )


def points_shown(answer: TuneAnswer, chart: Counts) -> list[Point]:
    best, stride = answer.best.copies[chart.cards], ceil(len(chart.points) / _MOST_POINTS)
    return [point for point in chart.points if (point.count - best) % stride == 0]


def _decks(answer: TuneAnswer, words: Words) -> Panel:
    rows: list[list[Cell]] = []
    for deck in (answer.best, *answer.runners_up):
        gap = "the best" if deck is answer.best else points(deck.difference)
        if deck is not answer.best and deck.difference_interval:
            gap += f"\n({signed_between(deck.difference_interval)})"
        name = copies_of(deck.copies, answer, words) + " (as now)" * (not deck.changes)
        rows.append([name, Share(deck.value, False), gap])
    columns = ["Copies", "Estimate" if answer.simulated else "Chance", "Against the best"]
    note = "In brackets are 95% intervals." * answer.simulated
    return Panel("decks", Table("The best and the runners-up", columns, rows, 0), note=note)


def _worth(answer: TuneAnswer, words: Words) -> Panel:
    def worth(step: Step | None) -> str:
        if step is None:
            return "does not fit"
        gap = step.difference_interval
        return points(step.difference) + (f"\n({signed_between(gap)})" if gap else "")

    rows: list[list[Cell]] = [
        [words(row.cards), row.copies, worth(row.one_more), worth(row.one_fewer)]
        for row in answer.worth
    ]
    table = Table("What one copy is worth", ["Card", "Copies", "One more", "One fewer"], rows)
    note = "In brackets are 95% intervals. " * answer.simulated
    return Panel("worth", table, note=f"{note}For more than one change, give counts to try.")


def _by_count(answer: TuneAnswer, chart: Counts, number: int, words: Words) -> Panel:
    best, shown = answer.best.copies[chart.cards], points_shown(answer, chart)
    is_size = chart.cards == answer.size_key
    axis = "Cards in deck" if is_size else "Copies"
    rows: list[list[Cell]] = []
    for before, point in zip([None, *shown], shown, strict=False):
        rows.append([point.count, Share(point.value, False)])
        if point.interval:
            rows[-1] += [between(point.interval), point.games]
        else:
            rows[-1].append(points(point.value - before.value) if before else None)
    counts, chances = [point.count for point in shown], [point.value for point in shown]
    series, columns = Series("Chance", chances), [axis, "Chance", "From the row above"]
    notes = ["The other cards are at their best for each count."] * (len(answer.charts) > 1)
    if answer.simulated:
        intervals = [point.interval for point in shown if point.interval]
        series = Series("Estimate, with its 95% interval", chances, intervals)
        columns = ["Copies", "Estimate", "95% interval", "Games"]
        notes.append("Counts that fell behind played fewer games.")
    title = "By the deck's size" if is_size else f"By the count of {words(chart.cards)}"
    table = Table(title, columns, rows, counts.index(best))
    drawn = Chart(axis, counts, [series], best)
    return Panel(f"count-{number}", table, drawn, " ".join(notes), number > OPEN_CHARTS)
