"""The workloads for icepool, written as tuned state machines over the kinds of card."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import icepool

from benchmarks.workloads import DEADLINES, WORKLOADS, Workload

_Evaluator: Any = icepool.MultisetEvaluator
_DONE = -1


class _Combos(_Evaluator):  # type: ignore[misc]
    """Cards come in rising order. The state has a bit for each combo that is still alive."""

    def __init__(self, combos: Sequence[dict[int, int]], cards: int) -> None:
        self.every = (1 << len(combos)) - 1
        self.finishes = [0] * cards
        self.wants: list[list[tuple[int, int]]] = [[] for _ in range(cards)]
        for number, combo in enumerate(combos):
            self.finishes[max(combo)] |= 1 << number
            for card, copies in combo.items():
                self.wants[card].append((copies, 1 << number))

    def initial_state(self, order: int, *_: object) -> int:
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        return self.every

    def next_state(self, alive: int, _order: int, card: int, drawn: int) -> int:
        if alive > 0:
            for copies, bit in self.wants[card]:
                if drawn < copies:
                    alive &= ~bit
            if alive & self.finishes[card]:
                return _DONE
        return alive

    def final_outcome(self, alive: int, *_: object) -> bool:
        return alive == _DONE


class _Deadlines(_Evaluator):  # type: ignore[misc]
    """The three hands are the cards seen by turn 2, on turn 3, and on turns 4 and 5."""

    def initial_state(self, *_: object) -> bool:
        return True

    def next_state(self, alive: bool, _order: int, card: str, drawn: tuple[int, ...]) -> bool:
        if not alive or card == "blank":
            return alive
        if card == "land":
            return drawn[0] >= 2 and sum(drawn) >= 4
        return any(drawn[:2] if card == "P0" else drawn)


def solve(workload: Workload) -> Fraction:
    cards = {**workload.copies, "blank": workload.size - sum(workload.copies.values())}
    deck: Callable[..., Any] = icepool.Deck
    if workload is DEADLINES:
        return Fraction(_Deadlines()(deck(cards).deal((8, 1, 2))).probability(True))
    place = {name: number for number, name in enumerate(cards)}
    combos = [{place[name]: n for name, n in combo.items()} for combo in workload.combos]
    deal = deck(dict(enumerate(cards.values()))).deal(workload.options["draws"])
    return Fraction(_Combos(combos, len(cards))(deal).probability(True))


CAN_SOLVE = WORKLOADS[:5]
"""The rest need separate cards, or more states than icepool gets through in a benchmark's time."""
