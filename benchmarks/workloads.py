"""Eight questions, from two plain combos to tangles that no walk over hands can finish."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Combo = Mapping[str, int]
"""The copies needed of each piece."""


@dataclass(frozen=True)
class Workload:
    name: str
    query: str
    copies: Mapping[str, int]
    size: int
    options: Mapping[str, Any]
    combos: Sequence[Combo] = ()
    """The query again, where it is an `or` of plain combos."""

    @property
    def keywords(self) -> dict[str, Any]:
        copies = ", ".join(f"{number} {name}" for name, number in self.copies.items())
        return {"copies": copies, "size": self.size, **self.options}


def _pieces(number: int, copies: int) -> dict[str, int]:
    return {f"P{piece}": copies for piece in range(number)}


def _any_of(combos: Sequence[Sequence[int]]) -> str:
    return " or ".join(" and ".join(f"P{piece}" for piece in combo) for combo in combos)


def _ring(pieces: int, steps: Sequence[int]) -> list[list[int]]:
    return [[(first + step) % pieces for step in steps] for first in range(pieces)]


def _tangle(combos: int, pieces: int) -> list[list[int]]:
    chooser = random.Random(combos)
    return [chooser.sample(range(pieces), chooser.choice([2, 3])) for _ in range(combos)]


def _plain(
    name: str, combos: list[list[int]], copies: Mapping[str, int], size: int, draws: int
) -> Workload:
    lands = {"land": 4} if "land" in copies else {}
    query = f"4 land and ({_any_of(combos)})" if lands else _any_of(combos)
    needs = [lands | {f"P{piece}": 1 for piece in combo} for combo in combos]
    return Workload(name, query, copies, size, {"draws": draws}, needs)


def _with_tutors() -> Workload:
    def found_by(piece: int) -> str:
        tutors = ["Any", *["Some"] * (piece % 2), *["Few"] * (piece % 3 == 0)]
        return f"[P{piece}, {', '.join(tutors)}]"

    query = " or ".join(" + ".join(map(found_by, combo)) for combo in _tangle(25, 30))
    copies = {"Any": 3, "Some": 2, "Few": 2} | _pieces(30, 1)
    return Workload("25 combos with three kinds of tutor", query, copies, 99, {"draws": 12})


def _with_colours() -> Workload:
    lands = {"w": 6, "u": 6, "b": 6, "wu": 4, "wb": 4, "ub": 4, "wub": 3, "c": 4}
    copies = {
        f"L{colours} #field {' '.join(f'#{colour}' for colour in colours)}": number
        for colours, number in lands.items()
    }
    query = (
        "(2 #field and Rock) by turn 2 and (4 #field and #w + #u + #b) by turn 4 and "
        f"({_any_of(_ring(8, [0, 1]))}) by turn 6"
    )
    copies |= {"Rock": 10} | _pieces(8, 1)
    return Workload("colours, ramp and combos on three turns", query, copies, 99, {"players": 4})


DEADLINES = Workload(
    "three deadlines",
    "2 land by turn 2 and P0 by turn 3 and (P1 and 4 land) by turn 5",
    {"land": 24} | _pieces(2, 4),
    60,
    {},
)
WORKLOADS = [
    _plain("two combos", [[0, 1], [2, 3]], _pieces(4, 3) | _pieces(2, 4), 60, 10),
    _plain("a ring of 12 combos", _ring(12, [0, 1]), _pieces(12, 3), 40, 10),
    _plain(
        "20 three-card combos and lands",
        _ring(20, [0, 1, 3]),
        {"land": 37} | _pieces(20, 1),
        99,
        17,
    ),
    DEADLINES,
    _plain("40 tangled combos of 30 cards", _tangle(40, 30), _pieces(30, 1), 99, 17),
    _plain("50 tangled combos of 40 cards", _tangle(50, 40), _pieces(40, 1), 99, 17),
    _with_tutors(),
    _with_colours(),
]
