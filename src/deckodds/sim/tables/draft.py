"""The tables while they are being written: their rows, filters, tallies and amounts.

An effect can read cards only through a filter or a tally made here, so the draft knows which cards
anything could notice, and where.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from deckodds.model import filters
from deckodds.model.filters import COLOUR_WORDS, Condition, Each, Filter, Is
from deckodds.sim.tables.codes import MANY, NONE, Measure, Zone
from deckodds.sim.tables.kinds import Kinds
from deckodds.sim.tables.rows import Ability, Amount, Lot, Mode, Span, Standing, Step

Row = TypeVar("Row")
Weights = Mapping[tuple[int, Zone], int]
"""What a card adds to a tally, by kind and zone."""


def add(table: list[Row], row: Row) -> int:
    table.append(row)
    return len(table) - 1


def add_all(table: list[Row], rows: Iterable[Row]) -> Span:
    listed = list(rows)  # making them may add others
    table += listed
    return Span(len(table) - len(listed), len(table)) if listed else Span()


def rows_in(table: Sequence[Row], span: Span) -> Sequence[Row]:
    return table[span.start : span.stop]


class Draft:
    """`this` is the kind of the permanent that speaks, if it is on the battlefield."""

    def __init__(self, kinds: Kinds) -> None:
        self.kinds = kinds
        self.abilities: list[Ability] = []
        self.steps: list[Step] = []
        self.amounts: list[Amount] = []
        self.modes: list[Mode] = []
        self.lots: list[Lot] = []
        self.standings: list[Standing] = []
        self.links: list[int] = []
        self.filters: dict[frozenset[int], int] = {}
        self.tallies: list[Weights] = []
        self.limits: dict[str, int] = {}
        self.seen: dict[Zone, set[int]] = defaultdict(set)
        """The kinds that some filter looks for in each zone."""
        self.numbers_read: set[str] = set()
        """The fields of a `Kind` that some effect reads other than through a filter."""
        self._tally_numbers: dict[Hashable, int] = {}
        self._fixed: dict[int, int] = {}

    def filter(self, cards: Filter | None, zone: Zone) -> int:
        return NONE if cards is None else self.filter_of(self.kinds.fitting(cards), zone)

    def filter_of(self, kinds: Iterable[int], zone: Zone) -> int:
        fitting = frozenset(kinds)
        self.seen[zone] |= fitting
        return self.filters.setdefault(fitting, len(self.filters))

    def tally(self, kinds: Iterable[int], *zones: Zone) -> int:
        return self._weighted({(kind, zone): 1 for kind in kinds for zone in zones})

    def _weighted(self, weights: Weights) -> int:
        """Equal tallies are one."""
        key = frozenset(weights.items())
        if key not in self._tally_numbers:
            self._tally_numbers[key] = add(self.tallies, weights)
        return self._tally_numbers[key]

    def amount(self, amount: filters.Amount, this: int = NONE) -> int:
        if isinstance(amount, Each):
            return add(self.amounts, self._amount_row(amount, this))
        if amount not in self._fixed:
            self._fixed[amount] = add(self.amounts, Amount(plus=min(MANY, amount)))
        return self._fixed[amount]

    def conditions(self, conditions: Sequence[Condition], this: int = NONE) -> Span:
        rows = [self._amount_row(Each(each.measure, each.cards), this) for each in conditions]
        for row, each in zip(rows, conditions, strict=True):
            row.least, row.most = each.least, MANY if each.most is None else each.most
        return add_all(self.amounts, rows)

    def _amount_row(self, amount: Each, this: int) -> Amount:
        fitting, plus = self.kinds.fitting(amount.cards), amount.plus

        def counted(zone: Zone, less: int = 0) -> Amount:
            return Amount(Measure.TALLY, self.tally(fitting, zone), plus - less)

        def among(measure: Measure, zone: Zone, *numbers: str) -> Amount:
            self.numbers_read.update(numbers)
            return Amount(measure, self.filter_of(fitting, zone), plus)

        match amount.measure:
            case filters.Measure.CONTROLLED:
                return counted(Zone.BOARD)
            case filters.Measure.OTHERS:
                return counted(Zone.BOARD, this in fitting)
            case filters.Measure.IN_HAND:
                return counted(Zone.HAND)
            case filters.Measure.IN_GRAVEYARD:
                return counted(Zone.GRAVEYARD)
            case filters.Measure.DEVOTION:
                return Amount(Measure.TALLY, self._devotion(amount.cards), plus)
            case filters.Measure.COLOURS:
                return among(Measure.COLOURS, Zone.BOARD, "colours")
            case filters.Measure.GREATEST_POWER:
                return among(Measure.GREATEST_POWER, Zone.BOARD, "power")
            case filters.Measure.COUNTERS:
                return Amount(Measure.COUNTERS, plus=plus)
            case filters.Measure.OPPONENTS:
                return Amount(plus=self.kinds.setup.opponents + plus)
            case filters.Measure.MOVED:
                return among(Measure.MOVED, Zone.STACK)
            case filters.Measure.MOVED_POWER:
                return among(Measure.MOVED_POWER, Zone.STACK, "power")
            case filters.Measure.MOVED_VALUE:
                return among(Measure.MOVED_VALUE, Zone.STACK, "value")

    def _devotion(self, cards: Filter) -> int:
        words = [test.word for group in cards for test in group if isinstance(test, Is)]
        colours = {COLOUR_WORDS[word] for word in words if word in COLOUR_WORDS}
        weights = {
            (kind, Zone.BOARD): sum(bool(colours & {*symbol}) for symbol in cost.symbols)
            for kind, side in enumerate(self.kinds.sides)
            if side.face and (cost := side.face.cost)
        }
        return self._weighted({place: weight for place, weight in weights.items() if weight})
