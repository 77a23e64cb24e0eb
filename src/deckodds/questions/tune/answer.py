"""The answer of `tune`, and its tables."""

import math
from dataclasses import dataclass

from deckodds.model.words import counted, shortened
from deckodds.questions.answer import Answer, Exact, ForPrinting
from deckodds.questions.gaps import Gap, gaps_table
from deckodds.show.numbers import between, percent, points, signed_between
from deckodds.show.report import Cell, Share, Table, first_rows

_CHART_ROWS = 41
_COLUMNS = 3
"""With more ranges than this, a deck's counts share one column."""


@dataclass(frozen=True, kw_only=True)
class Estimated:
    probability: float
    exact: Exact | None
    """None if simulated; the two below are None if not."""
    interval: list[float] | None
    games: int | None


@dataclass(frozen=True, kw_only=True)
class Candidate(Estimated):
    copies: dict[str, int]
    changes: dict[str, int]
    """From the present counts."""
    difference: float
    """From the best's chance."""
    difference_interval: list[float] | None


@dataclass(frozen=True, kw_only=True)
class Point(Estimated):
    """The best deck that has this count."""

    count: int
    copies: dict[str, int]


@dataclass(frozen=True)
class Chart:
    cards: str
    points: list[Point]


@dataclass(frozen=True, kw_only=True)
class Step(Estimated):
    difference: float
    """From the present chance."""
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
    """In the whole search."""
    seed: int | None
    game: str
    deck_size: int
    no_verdict: str | None
    """Why the ranking means nothing, if a card that changes was not played in full."""
    not_played_in_full: list[Gap]
    shows_cards: ForPrinting = False

    def _body(self) -> tuple[list[str], list[Table]]:
        gaps = [gaps_table(self.not_played_in_full, is_whole=self.shows_cards)]
        gaps = gaps if self.not_played_in_full else []
        if self.no_verdict:
            now = self.present
            return [f"The deck as it is has about {percent(now.probability)}."] if now else [], gaps
        lines = [self._against_now(), self.verdict]
        if self.simulated:
            lines.append(f"{counted(self.games or 0, 'game')} in all, with --seed {self.seed}.")
        tables = [self._worth_table()] if self.worth else [self._decks_table()]
        tables += [self._chart_table(chart) for chart in self.charts if len(chart.points) > 1]
        if self.worth and self.simulated and not self.shows_cards:
            tables[0] = first_rows(tables[0])
        return list(filter(None, lines)), tables + gaps

    def _against_now(self) -> str:
        now = self.present
        if now is None:
            return ""
        if not self.best.changes:
            return "" if self.worth else "That is the deck as it is."
        gain = points(-now.difference)
        if now.difference_interval:
            gain += f" ({signed_between([-end for end in reversed(now.difference_interval)])})"
        chance = f"{'about ' * self.simulated}{percent(now.probability)}"
        return f"The deck as it is has {chance}. With {changes_text(self.best.changes)}: {gain}."

    def _decks_table(self) -> Table:
        names = list(self.best.copies)
        is_narrow = len(names) <= _COLUMNS
        rows: list[list[Cell]] = []
        for deck in (self.best, *self.runners_up):
            row: list[Cell] = [*deck.copies.values()] if is_narrow else [copies_text(deck.copies)]
            row += [Share(deck.probability, False)]
            row += [None if deck is self.best else _signed(deck.difference)]
            if self.simulated:
                gap = deck.difference_interval
                row.append(signed_between(gap) if gap else None)
            rows.append(row)
        columns = [shortened(name, 18) for name in names] if is_narrow else ["Copies"]
        columns += ["Chance", "From the best", *["95% interval"] * self.simulated]
        return Table("The best and the runners-up", columns, rows, 0)

    def _chart_table(self, chart: Chart) -> Table:
        best = self.best.copies[chart.cards]
        stride = math.ceil(len(chart.points) / _CHART_ROWS)
        shown = [point for point in chart.points if (point.count - best) % stride == 0]
        full = max(point.probability for point in shown) or 1
        rows: list[list[Cell]] = []
        for before, point in zip([None, *shown], shown, strict=False):
            rows.append([point.count, Share(point.probability, full=full)])
            if point.interval:
                rows[-1] += [between(point.interval), f"{point.games:,}"]
            else:
                rows[-1].append(_signed(point.probability - before.probability) if before else None)
        others = ", with the others at their best for it" * (len(self.charts) > 1)
        return Table(
            f"By the count of {shortened(chart.cards, 30)}{others}",
            [
                "Count",
                "Chance",
                *(["95% interval", "Games"] if self.simulated else ["From the row above"]),
            ],
            rows,
            [point.count for point in shown].index(best),
        )

    def _worth_table(self) -> Table:
        rows: list[list[Cell]] = [
            [shortened(row.cards, 60), row.copies, *map(_step_text, (row.one_more, row.one_fewer))]
            for row in self.worth
        ]
        title = "What one copy is worth, in points" + " (95% intervals)" * self.simulated
        return Table(title, ["Card", "Copies", "One more", "One fewer"], rows)


def copies_text(copies: dict[str, int]) -> str:
    return ", ".join(f"{count} {shortened(name, 40)}" for name, count in copies.items())


def changes_text(changes: dict[str, int]) -> str:
    return ", ".join(f"{change:+} {shortened(name, 40)}" for name, change in changes.items())


def _signed(difference: float) -> str:
    """In points, and never 0 unless it is."""
    if not difference:
        return "0"
    size = abs(100 * difference)
    digits = f"{size:.2f}" if size >= 0.01 else f"{size:.4f}" if size >= 0.0001 else "<0.0001"
    return "-+"[difference > 0] + digits


def _step_text(step: Step | None) -> str | None:
    if step is None or step.difference_interval is None:
        return _signed(step.difference) if step else None
    return f"{100 * step.difference:+.1f} ({signed_between(step.difference_interval)})"
