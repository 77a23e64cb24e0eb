"""Where a chart's marks go, in percent of its width and height, so that it fits any screen."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from deckodds.show.numbers import percent
from deckodds.show.report import Cell, Share, Table

_MOST_LABELS = 12
_STEPS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25)
_LINES = 4
_ROUND = 5


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float | None]
    intervals: Sequence[Sequence[float]] = ()


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    label: str
    value: str
    is_marked: bool


@dataclass(frozen=True)
class Chart:
    axis: str
    labels: Sequence[int | str]
    series: Sequence[Series]
    marked: int | None = None
    """The label that was asked about."""
    has_bars: bool = False
    shows_chances: bool = True
    reaches: float = 0
    """The scale goes at least this high."""
    top: float = field(init=False)

    def __post_init__(self) -> None:
        values = [value for each in self.series for value in each.values if value is not None]
        values += [high for each in self.series for _, high in each.intervals]
        highest = max([self.reaches, *values])
        if self.shows_chances:
            step = next(step for step in _STEPS if step * _LINES >= highest)
        else:
            step = max(1, ceil(highest / _LINES))
            step = step if step <= _ROUND else ceil(step / _ROUND) * _ROUND
        object.__setattr__(self, "top", step * _LINES)

    @property
    def slot(self) -> float:
        """The width that each label has."""
        return 100 / len(self.labels)

    def _x(self, at: int) -> float:
        return round((at + 0.5) * self.slot, 2)

    def _y(self, value: float) -> float:
        return round(100 - 100 * value / self.top, 2)

    def grid(self) -> list[tuple[float, str]]:
        values = [self.top * line / _LINES for line in range(_LINES + 1)]
        return [(self._y(v), f"{100 * v:g}%" if self.shows_chances else f"{v:g}") for v in values]

    def ticks(self) -> list[tuple[float, int | str]]:
        every = ceil(len(self.labels) / _MOST_LABELS)
        return [(self._x(at), label) for at, label in enumerate(self.labels) if at % every == 0]

    def dots(self, series: Series) -> list[Dot]:
        return [
            Dot(
                self._x(at),
                self._y(value),
                f"{self.axis} {label}",
                percent(value) if self.shows_chances else f"{round(value, 2):g}",
                label == self.marked,
            )
            for at, (label, value) in enumerate(zip(self.labels, series.values, strict=True))
            if value is not None
        ]

    def line(self, series: Series) -> str:
        return " ".join(f"{dot.x},{dot.y}" for dot in self.dots(series))

    def band(self, series: Series) -> str:
        """Around the intervals: along their high ends, and back along the low."""
        ends = list(enumerate(series.intervals))
        points = [(at, high) for at, (_, high) in ends] + [(at, low) for at, (low, _) in ends[::-1]]
        return " ".join(f"{self._x(at)},{self._y(value)}" for at, value in points)


def chart_of(
    table: Table, labels: Sequence[int], marked: int | None = None, *, shows_chances: bool = True
) -> Chart:
    """A line for each of the table's columns after the first, which holds the labels."""
    series = [
        Series(title, [_number_in(row[at]) for row in table.rows])
        for at, title in enumerate(table.columns)
        if at
    ]
    return Chart(table.columns[0], labels, series, marked, shows_chances=shows_chances)


def _number_in(cell: Cell) -> float | None:
    return cell.chance if isinstance(cell, Share) else None if isinstance(cell, str) else cell
