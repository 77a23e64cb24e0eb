"""Rows for filters, amounts and conditions."""

from collections.abc import Iterable

from deckodds.model.filters import COLOUR_WORDS, Amount, Condition, Each, Filter, Is, Measure
from deckodds.sim.engine import codes
from deckodds.sim.tables.kinds import Kinds
from deckodds.sim.tables.rows import Row, Rows

_ZONES = {
    Measure.CONTROLLED: codes.BOARD,
    Measure.OTHERS: codes.BOARD,
    Measure.IN_HAND: codes.HAND,
    Measure.IN_GRAVEYARD: codes.GRAVEYARD,
}
_BY_FILTER = {
    Measure.COLOURS: codes.COLOURS,
    Measure.GREATEST_POWER: codes.GREATEST_POWER,
    Measure.COUNTERS: codes.COUNTERS,
    Measure.MOVED: codes.MOVED,
    Measure.MOVED_POWER: codes.MOVED_POWER,
    Measure.MOVED_VALUE: codes.MOVED_VALUE,
}


class Amounts:
    """`this` is the kind of the permanent that speaks, if it is on the battlefield."""

    def __init__(self, kinds: Kinds, rows: Rows) -> None:
        self.kinds = kinds
        self.rows = rows
        self.filters: dict[frozenset[int], int] = {}
        self.buried: set[int] = set()
        self._fixed: dict[int, int] = {}

    def filter(self, cards: Filter | None) -> int:
        return codes.NONE if cards is None else self.filter_of(self.kinds.fitting(cards))

    def filter_of(self, kinds: Iterable[int]) -> int:
        return self.filters.setdefault(frozenset(kinds), len(self.filters))

    def tally(self, kinds: Iterable[int], *zones: int) -> int:
        number = self.rows.tally({(kind, zone): 1 for kind in kinds for zone in zones})
        if codes.GRAVEYARD in zones:
            self.buried.add(number)
        return number

    def amount(self, amount: Amount, this: int = codes.NONE) -> int:
        if isinstance(amount, Each):
            return self.rows.add("amount", self._row(amount, this))
        if amount not in self._fixed:
            self._fixed[amount] = self.rows.add("amount", {"plus": amount})
        return self._fixed[amount]

    def conditions(self, conditions: Iterable[Condition], this: int = codes.NONE) -> Row:
        return self.rows.add_all(
            "amount",
            [
                self._row(Each(each.measure, each.cards), this)
                | {"least": each.least, "most": codes.MANY if each.most is None else each.most}
                | {"held": self._held(each) if this == codes.NONE else codes.NONE}
                for each in conditions
            ],
        )

    def _held(self, condition: Condition) -> int:
        if condition.measure is Measure.IN_HAND:
            return codes.PLAYED_FIRST
        if condition.measure not in (Measure.CONTROLLED, Measure.OTHERS):
            return codes.NONE
        lands = {kind for kind, side in enumerate(self.kinds.sides) if side.is_land}
        fitting = self.kinds.fitting(condition.cards) & lands
        if fitting == lands:
            return codes.EVERY_LAND
        return self.tally(fitting, codes.HAND) if fitting else codes.NONE

    def _row(self, amount: Each, this: int) -> Row:
        measure, plus = amount.measure, amount.plus
        if measure is Measure.OPPONENTS:
            return {"plus": max(0, self.kinds.setup.opponents + plus)}
        if measure in _BY_FILTER:
            return {"measure": _BY_FILTER[measure], "of": self.filter(amount.cards), "plus": plus}
        if measure is Measure.DEVOTION:
            return {"measure": codes.TALLY, "of": self._devotion(amount.cards), "plus": plus}
        fitting = self.kinds.fitting(amount.cards)
        plus -= measure is Measure.OTHERS and this in fitting
        return {"measure": codes.TALLY, "of": self.tally(fitting, _ZONES[measure]), "plus": plus}

    def _devotion(self, cards: Filter) -> int:
        words = [test.word for group in cards for test in group if isinstance(test, Is)]
        colours = {COLOUR_WORDS[word] for word in words if word in COLOUR_WORDS}
        return self.rows.tally(
            {
                (kind, codes.BOARD): sum(bool(colours & {*symbol}) for symbol in cost.symbols)
                for kind, side in enumerate(self.kinds.sides)
                if side.face and (cost := side.face.cost)
            }
        )
