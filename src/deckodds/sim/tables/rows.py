"""Rows for the engine's tables, gathered as dictionaries and then written into a `Game`."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from deckodds.model.errors import InputError

Row = dict[str, Any]
"""The fields of a record in `engine.layout`. Those left out are 0."""
Weights = Mapping[tuple[int, int], int]
"""What a card adds to a tally, by kind and zone."""


def too_varied() -> InputError:
    return InputError(
        "This deck and goal have more different cards, effects or parts than the simulator has "
        "room for. Name fewer; cards that do the same job can be one set, as in [A, B].",
        "query",
    )


def span(start: int, stop: int) -> Row:
    return {"start": start, "stop": stop}


class Rows:
    def __init__(self) -> None:
        self.tables: dict[str, list[Any]] = defaultdict(list)
        self.tallies: list[Weights] = []
        self._tally_numbers: dict[Hashable, int] = {}

    def add(self, table: str, row: Any) -> int:
        self.tables[table].append(row)
        return len(self.tables[table]) - 1

    def add_all(self, table: str, rows: Iterable[Any]) -> Row:
        """Gives their span."""
        listed = list(rows)  # making them may add others
        start = len(self.tables[table])
        self.tables[table] += listed
        return span(start, start + len(listed)) if listed else span(0, 0)

    def tally(self, weights: Weights) -> int:
        """Equal tallies are one."""
        key = frozenset(weights.items())
        if key not in self._tally_numbers:
            self._tally_numbers[key] = self.new_tally(weights)
        return self._tally_numbers[key]

    def new_tally(self, weights: Weights) -> int:
        self.tallies.append(weights)
        return len(self.tallies) - 1


def write(target: Any, row: Mapping[str, Any]) -> None:
    """Into a NumPy record."""
    for name, value in row.items():
        if isinstance(value, dict):
            write(target[name], value)
        elif not isinstance(value, list):
            target[name] = value
        elif len(value) > len(target[name]):
            raise too_varied()
        elif value and isinstance(value[0], dict):
            table = target[name]
            for at, each in enumerate(value):
                write(table[at], each)
        else:
            target[name][: len(value)] = value


def pile(cards: Iterable[int]) -> Row:
    listed = list(cards)
    return {"size": len(listed), "cards": listed}
