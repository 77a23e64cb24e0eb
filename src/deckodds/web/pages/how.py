"""The figures of How it works. Each comes from the engine, the mistaken ones too."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import deckodds
from deckodds import ChanceAnswer
from deckodds.exact.hypergeometric import ways_by_count
from deckodds.web.forms.form import VERSION, address


@dataclass(frozen=True)
class Example:
    answer: ChanceAnswer
    link: str
    """The same question in the calculator."""


class _Row(NamedTuple):
    """Named as the form's fields are."""

    name: str
    copies: int
    least: int = 1
    most: int | None = None


def _example(*rows: _Row, turn: int = 0, seat: str = "play") -> Example:
    """All of the rows at once. The link has them as the form does, so each can be changed."""
    terms = [
        f"{least} {name}" if most is None else f"{least}-{most} {name}"
        for name, _, least, most in rows
    ]
    answer = deckodds.chance(
        " and ".join(terms), copies=_copies(rows), turn=turn, on_the_draw=seat == "draw"
    )
    return Example(answer, address("/", _rows(*rows) | {"turn": str(turn), "seat": seat}))


def _sharing() -> Example:
    rows = [_Row(name, 4) for name in "ABC"]
    answer = deckodds.chance("(A and B) or (A and C)", copies=_copies(rows), turn=4)
    needs = dict.fromkeys(("need1_1", "need1_2", "need2_1", "need2_3"), "1")
    values = {name: value for name, value in _rows(*rows).items() if "least" not in name}
    return Example(answer, address("/combos", values | needs | {"combos": "2", "turn": "4"}))


def _copies(rows: Sequence[_Row]) -> str:
    return ", ".join(f"{row.copies} {row.name}" for row in rows)


def _rows(*rows: _Row) -> dict[str, str]:
    values = {"v": VERSION, "rows": str(len(rows))}
    for number, row in enumerate(rows, start=1):
        fields = {name: value for name, value in row._asdict().items() if value is not None}
        values |= {f"{name}{number}": str(value) for name, value in fields.items()}
    return values


def _advice() -> dict[str, Any]:
    goal = _rows(_Row("A", 4), _Row("Land", 24, 2)) | {"turn": "3", "max_mulligans": "2"}
    lands = _rows(_Row("Land", 24, 2, 4)) | {"from1": "20", "to1": "30"}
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
    one = _Row("A", 4)
    opening, both, shared = _example(one), _example(one, _Row("B", 4), turn=4), _sharing()
    return {
        "choices": {pair: _choices(*pair) for pair in ((60, 7), (56, 7), (24, 2), (32, 4))},
        **_advice(),
        "opening": opening,
        "mixed": _example(_Row("A", 4, 1, 1), _Row("Land", 24, 2, 2)),
        "on_the_play": _example(one, turn=4),
        "on_the_draw": _example(one, turn=4, seat="draw"),
        "two_copies": _example(_Row("A", 4, 2), turn=4),
        "both": both,
        "sharing": shared,
        "eight": _example(_Row("A", 8)),
        "keepable": _example(_Row("Land", 24, 2, 5)),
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
