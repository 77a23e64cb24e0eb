"""What the Mulligan page says of one hand."""

from collections.abc import Sequence
from typing import NamedTuple

from deckodds import MulliganAnswer
from deckodds.questions.mulligan.phrases import cards_named
from deckodds.show.numbers import Unit, points
from deckodds.show.report import Cell, Share, Table
from deckodds.web.pages.page import Panel


class Deed(NamedTuple):
    words: str
    value: float
    """A chance or a tempo."""
    interval: Sequence[float] | None
    cost: float
    """0 for the advice, and for whatever the games cannot tell from it."""


def _keeping(put_back: list[str]) -> str:
    return f"Keep, and put {cards_named(put_back)} on the bottom" if put_back else "Keep"


def _swapping(put_back: list[str]) -> str:
    return f"Swap {cards_named(put_back)}" if put_back else "The best swap"


def cost_of(lost: float, unit: Unit) -> str:
    if not lost:
        return "nothing"
    return f"{lost:.2f} tempo" if unit.is_tempo else points(lost).removeprefix("up ")


def worth(value: float, answer: MulliganAnswer) -> str:
    """`62.1%`, `about 62.1%` or `a tempo of about 62.1`."""
    unit = answer.unit
    return f"{'a tempo of ' * unit.is_tempo}{'about ' * bool(answer.games)}{unit.figure(value)}"


def with_interval(deed: Deed, unit: Unit) -> str:
    return unit.figure(deed.value) + (f" ({unit.between(deed.interval)})" if deed.interval else "")


def deeds_of(answer: MulliganAnswer) -> dict[str, Deed]:
    """`keep`, `mulligan` if there is one, and `own` for the cards that the visitor put back."""
    assert answer.keep is not None
    back, swaps = answer.put_back, answer.swaps
    both = {
        "keep": (_keeping([] if swaps else back), answer.keep, answer.keep_interval),
        "mulligan": (
            *(_swapping(back) if swaps else "Mulligan", answer.mulligan),
            answer.mulligan_interval,
        ),
    }
    deeds = {
        key: Deed(words, value, interval, max(0, answer.value - value) * answer.is_clear)
        for key, (words, value, interval) in both.items()
        if value is not None
    }
    if own := answer.choice:
        words = (_swapping if swaps else _keeping)(own.put_back)
        deeds["own"] = Deed(words, own.probability or own.tempo or 0, own.interval, own.cost)
    return deeds


def advised(answer: MulliganAnswer) -> Deed:
    return deeds_of(answer)[answer.advice or "keep"]


def doubt_of(answer: MulliganAnswer) -> str:
    """Why either choice is fine, if it is."""
    if answer.is_clear:
        return ""
    if (answer.mulligan or 0) > answer.value:
        return (
            "Too close to call: the free mulligan scores a little more, but not enough to be worth "
            "throwing this hand back. Either choice is fine."
        )
    return "Too close to call: these games cannot tell the two apart, so either choice is fine."


def choices_panel(answer: MulliganAnswer) -> Panel:
    best, unit = advised(answer), answer.unit
    distinct = {deed.words: deed for deed in deeds_of(answer).values()}
    rows: list[list[Cell]] = []
    for deed in sorted(distinct.values(), key=lambda each: (each.words != best.words, -each.value)):
        is_close = answer.games and not deed.cost and deed.words != best.words
        row: list[Cell] = [deed.words, deed.value if unit.is_tempo else Share(deed.value)]
        row += [unit.between(deed.interval)] if deed.interval else []
        rows.append([*row, "too close to call" if is_close else cost_of(deed.cost, unit)])
    notes = [answer.as_good] if answer.as_good else []
    if answer.mulligan is not None and not answer.swaps:
        notes.append("A mulligan's figure is for the best choices from there on.")
    columns = ["Choice", "Tempo" if unit.is_tempo else "Chance"]
    columns += [*["95% interval"] * bool(answer.games), "Cost"]
    table = Table("The choices with this hand", columns, rows, 0)
    return Panel("choices", table, note=" ".join(notes), under=(2,) * bool(answer.games))
