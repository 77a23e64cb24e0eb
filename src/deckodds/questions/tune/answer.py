"""The answer of `tune`, and its tables."""

import math
from dataclasses import dataclass

from deckodds.model.words import counted, shortened
from deckodds.questions.answer import Answer, Exact, ForPrinting
from deckodds.questions.played.answer import Gap, gaps_table
from deckodds.show.numbers import between, percent, points, signed_between, tempo_gain
from deckodds.show.report import Cell, Share, Table, first_rows

_CHART_ROWS = 41
_COLUMNS = 3
"""With more ranges than this, a deck's counts share one column."""


@dataclass(frozen=True, kw_only=True)
class Estimated:
    probability: float | None
    tempo: float | None
    """With no query, in place of the chance."""
    exact: Exact | None
    """None if simulated; the two below are None if not."""
    interval: list[float] | None
    games: int | None

    @property
    def value(self) -> float:
        """The chance or the tempo."""
        return self.probability or self.tempo or 0.0

    @property
    def cell(self) -> Cell:
        return self.tempo if self.probability is None else Share(self.probability, False)

    @property
    def text(self) -> str:
        """`77.8%`, `about 31.5%`, `a tempo of about 72.1`."""
        if self.probability is None:
            return f"a tempo of about {self.value:.1f}"
        return "about " * (self.exact is None) + percent(self.probability)


@dataclass(frozen=True, kw_only=True)
class Candidate(Estimated):
    copies: dict[str, int]
    changes: dict[str, int]
    """The counts less the present ones."""
    difference: float
    """Its chance or tempo less the best's."""
    difference_interval: list[float] | None

    @property
    def gap_text(self) -> str | None:
        """The interval of the difference, in points."""
        gap = self.difference_interval
        if gap and self.probability is None:
            return f"{gap[0]:+.2f} to {gap[1]:+.2f}"
        return signed_between(gap) if gap else None


@dataclass(frozen=True, kw_only=True)
class Point(Candidate):
    """The best deck that has this count."""

    count: int


@dataclass(frozen=True)
class Chart:
    cards: str
    points: list[Point]


@dataclass(frozen=True, kw_only=True)
class Step(Estimated):
    difference: float
    """Its chance less the present one."""
    difference_interval: list[float] | None


@dataclass(frozen=True)
class Worth:
    cards: str
    copies: int
    one_more: Step | None
    one_fewer: Step | None


@dataclass(frozen=True, kw_only=True, repr=False)
class TuneAnswer(Answer):
    best: Candidate
    runners_up: list[Candidate]
    present: Candidate | None
    """None if the condition cannot hold in the deck as it is."""
    verdict: str
    """How sure it is that the best is the best."""
    is_clear: bool
    ties: int
    """The other decks that are as good; if simulated, that cannot be told from the best."""
    charts: list[Chart]
    worth: list[Worth]
    candidates: int
    tried: int
    exhaustive: bool
    simulated: bool
    games: int | None
    """The games of the whole search."""
    seed: int | None
    game: str
    deck_size: int
    size_key: str | None
    """The key of `copies` that is the deck's size, if that is varied."""
    turns: int | None
    """The turns of a whole game, if the decks played for tempo."""
    no_verdict: str | None
    """Why the ranking means nothing, if a card that changes was not played in full."""
    not_played_in_full: list[Gap]
    shows_cards: ForPrinting = False

    def _body(self) -> tuple[list[str], list[Table]]:
        gaps = [gaps_table(self.not_played_in_full, is_whole=self.shows_cards)]
        gaps = gaps if self.not_played_in_full else []
        if self.no_verdict:
            now = self.present
            return [f"The deck as it is has {now.text}."] if now else [], gaps
        lines = [self._against_now(), self.verdict]
        if self.simulated:
            lines.append(f"{counted(self.games or 0, 'game')} in all, with seed {self.seed}.")
        tables = [self.worth_table()] if self.worth else [self.decks_table()]
        tables += [self.chart_table(chart) for chart in self.charts if len(chart.points) > 1]
        if self.turns and len(self.charts) == 1:
            tables = tables[-1:]  # it has all that the first has
        if self.worth and self.simulated and not self.shows_cards:
            tables[0] = first_rows(tables[0])
        return list(filter(None, lines)), tables + gaps

    def _against_now(self) -> str:
        now = self.present
        if now is None:
            return ""
        if not self.best.changes:
            return "" if self.worth else "That is the deck as it is."
        gain, interval = points(-now.difference), [-end for end in now.difference_interval or ()]
        if self.turns:
            gain = tempo_gain(-now.difference, interval[::-1])
        elif interval:
            gain += f" ({signed_between(interval[::-1])})"
        changes = changes_text(self.best.changes, self.size_key)
        return f"The deck as it is has {now.text}. With {changes}: {gain}."

    def _gap(self, deck: Candidate) -> Cell:
        if deck.copies == self.best.copies:
            return None
        return f"{deck.difference:+.2f}" if self.turns else _signed(deck.difference)

    def decks_table(self) -> Table:
        names = list(self.best.copies)
        is_narrow = len(names) <= _COLUMNS
        rows: list[list[Cell]] = []
        for deck in (self.best, *self.runners_up):
            row: list[Cell] = [*deck.copies.values()]
            row = row if is_narrow else [copies_text(deck.copies, self.size_key)]
            rows.append([*row, deck.cell, self._gap(deck), *[deck.gap_text] * self.simulated])
        columns = (
            [shortened(name, 48 // len(names) + 2) for name in names] if is_narrow else ["Copies"]
        )
        columns += ["Tempo" if self.turns else "Chance", "From the best"]
        columns += ["95% interval"] * self.simulated
        return Table("The best and the runners-up", columns, rows, 0)

    def points_shown(self, chart: Chart, most: int = _CHART_ROWS) -> list[Point]:
        """At most about `most` of the chart's points, evenly spaced, with the best among them."""
        best, stride = self.best.copies[chart.cards], math.ceil(len(chart.points) / most)
        return [point for point in chart.points if (point.count - best) % stride == 0]

    def chart_table(self, chart: Chart, most: int = _CHART_ROWS) -> Table:
        best, shown = self.best.copies[chart.cards], self.points_shown(chart, most)
        full = max(point.value for point in shown) or 1
        rows: list[list[Cell]] = []
        for before, point in zip([None, *shown], shown, strict=False):
            row: list[Cell] = [Share(point.value, full=full)]
            if self.turns:
                row = [point.tempo, self._gap(point), point.gap_text, f"{point.games:,}"]
            elif point.interval:
                row += [between(point.interval), f"{point.games:,}"]
            else:
                row.append(_signed(point.value - before.value) if before else None)
            rows.append([point.count, *row])
        columns = ["Tempo", "From the best"] if self.turns else ["Chance"]
        columns += ["95% interval", "Games"] if self.simulated else ["From the row above"]
        is_size = chart.cards == self.size_key
        title = "By the deck's size" if is_size else f"By the count of {shortened(chart.cards, 30)}"
        others = ", with the others at their best for it" * (len(self.charts) > 1)
        marked = [point.count for point in shown].index(best)
        return Table(title + others, ["Size" if is_size else "Count", *columns], rows, marked)

    def worth_table(self) -> Table:
        rows: list[list[Cell]] = [
            [shortened(row.cards, 60), row.copies, *map(_step_text, (row.one_more, row.one_fewer))]
            for row in self.worth
        ]
        title = "What one copy is worth, in points" + " (95% intervals)" * self.simulated
        return Table(title, ["Card", "Copies", "One more", "One fewer"], rows)


def copies_text(copies: dict[str, int], size_key: str | None = None) -> str:
    cards = [f"{count} {shortened(name, 40)}" for name, count in copies.items() if name != size_key]
    size = [f"{copies[size_key]} cards"] if size_key else []
    return " in ".join(filter(None, [", ".join(cards), *size]))


def changes_text(changes: dict[str, int], size_key: str | None = None) -> str:
    return ", ".join(
        f"{change:+} {'in size' if name == size_key else shortened(name, 40)}"
        for name, change in changes.items()
    )


def _signed(difference: float) -> str:
    """A difference in points, which is never shown as 0 unless it is."""
    if not difference:
        return "0"
    size = abs(100 * difference)
    digits = f"{size:.2f}" if size >= 0.01 else f"{size:.4f}" if size >= 0.0001 else "<0.0001"
    return "-+"[difference > 0] + digits


def _step_text(step: Step | None) -> str | None:
    if step is None or step.difference_interval is None:
        return _signed(step.difference) if step else None
    return f"{100 * step.difference:+.1f} ({signed_between(step.difference_interval)})"
