"""The figures of How it works. Each comes from the engine, the mistaken ones too."""

from dataclasses import dataclass
from typing import Any

import deckodds
from deckodds import ChanceAnswer
from deckodds.exact.hypergeometric import ways_by_count
from deckodds.web.forms.form import VERSION, address


@dataclass(frozen=True)
class Example:
    answer: ChanceAnswer
    link: str
    """The same question in the calculator."""


def _example(query: str, cards: dict[str, int], turn: int = 0, seat: str = "play") -> Example:
    copies = ", ".join(f"{number} {name}" for name, number in cards.items())
    answer = deckodds.chance(query, copies=copies, turn=turn, on_the_draw=seat == "draw")
    values = {"v": VERSION, "turn": str(turn), "seat": seat, "rows": str(len(cards))}
    for row, (name, number) in enumerate(cards.items(), start=1):
        values |= {f"name{row}": name, f"copies{row}": str(number)}
    return Example(answer, address("/", values | {"query": query}))


def _rows(*rows: tuple[str, int, int]) -> dict[str, str]:
    values = {"v": VERSION, "rows": str(len(rows))}
    for row, (name, copies, least) in enumerate(rows, start=1):
        values |= {f"name{row}": name, f"copies{row}": str(copies), f"least{row}": str(least)}
    return values


def _advice() -> dict[str, Any]:
    goal = _rows(("A", 4, 1), ("Land", 24, 2)) | {"turn": "3", "max_mulligans": "2"}
    lands = _rows(("Land", 24, 2)) | {"most1": "4", "from1": "20", "to1": "30"}
    return {
        "mulligans": deckodds.mulligan(
            "A and 2 Land", copies="4 A, 24 Land", turn=3, max_mulligans=2, count_only=True
        ),
        "mulligans_link": address("/mulligan", goal),
        "tuned": deckodds.tune("2-4 Land", copies="24 Land", vary=["Land=20..30"]).best,
        "tuned_link": address("/tune", lands),
    }


def _choices(cards: int, taken: int) -> int:
    return sum(ways_by_count(0, cards, taken))


def lesson() -> dict[str, Any]:
    one, two, three = {"A": 4}, {"A": 4, "B": 4}, {"A": 4, "B": 4, "C": 4}
    opening = _example("A", one)
    both = _example("A and B", two, 4)
    shared = _example("(A and B) or (A and C)", three, 4)
    return {
        "choices": {pair: _choices(*pair) for pair in ((60, 7), (56, 7), (24, 2), (32, 4))},
        **_advice(),
        "opening": opening,
        "mixed": _example("exactly 1 A and exactly 2 land", {"A": 4, "land": 24}),
        "on_the_play": _example("A", one, 4),
        "on_the_draw": _example("A", one, 4, "draw"),
        "two_copies": _example("2 A", one, 4),
        "both": both,
        "sharing": shared,
        "eight": _example("A", {"A": 8}),
        "keepable": _example("2-5 land", {"land": 24}),
        "flush": deckodds.outs(9, 2, seen=5),
        "aces": deckodds.outs(4, 5),
        "aces_with_jokers": deckodds.outs(4, 5, jokers=2),
        "starter": deckodds.chance("A", copies="3 A", game="yugioh"),
        "mix_ups": {
            "mean": opening.answer.counts[0].mean,
            "added": sum(part.probability for part in shared.answer.parts),
            "multiplied": both.answer.parts[0].probability * both.answer.parts[1].probability,
            "replaced": deckodds.outs(4, 7, size=60, replace=True).probability,
            "jokers": deckodds.outs(6, 5, size=54).probability,
        },
    }
