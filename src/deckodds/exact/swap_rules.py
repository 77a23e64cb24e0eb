"""The best swaps, and a simple rule beside them: keep so many of each kind, and swap the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from deckodds.exact.formula import TRUE
from deckodds.exact.opening_hand import Opening
from deckodds.exact.swaps import Pile, Sums, Swapping

_PRICE = Fraction(1, 1000)
"""The share of the chance that an exception to the rule has to earn."""
_STEPS_A_SWAP = 2
"""The budget's steps for one swap. Every swap's value is kept, so this bounds the memory too."""


@dataclass(frozen=True, slots=True)
class SwapAdvice:
    best: Fraction
    without: Fraction
    most_kept: list[int]
    """The rule: the most copies to keep of each kind."""
    spares_done: bool
    """Whether the rule also leaves alone a hand that already meets the goal."""
    by_rule: Fraction
    unchanged: Fraction
    """The share of hands that the rule keeps whole."""


class Swaps:
    def __init__(self, opening: Opening) -> None:
        self._opening = opening
        self._swapping = Swapping(
            opening.planner, opening.size, [opening.lengths], dealt=opening.dealt
        )

    @cached_property
    def _sums(self) -> Sums:
        return self._swapping.sums(*self._swapping.values(self._opening.goal))

    def chance(self, kept: Sequence[int], dealt: Sequence[int]) -> Fraction | None:
        """The goal's chance after swapping all but `kept`; None if the library is too small."""
        aside = [there - stay for there, stay in zip(dealt, kept, strict=True)]
        return self._swapping.one_swap(self._sums, kept, aside)

    @cached_property
    def _done(self) -> set[Pile]:
        swapping, goal = self._swapping, self._opening.goal
        return {hand for hand in swapping.hands if swapping.left(goal, hand)[0] is TRUE}

    def advice(self, report: Callable[[float], None]) -> SwapAdvice:
        swapping = self._swapping
        swaps: dict[Pile, dict[Pile, int]] = {}
        best = dict.fromkeys(swapping.hands, 0)
        pairs, seen = swapping.count_swaps(), 0
        self._opening.formulas.budget.afford(pairs * _STEPS_A_SWAP)
        for aside, _, values in swapping.every_swap(self._sums):
            swaps[aside] = values
            best.update({hand: value for hand, value in values.items() if value > best[hand]})
            seen += len(values)
            if not len(swaps) % 500:
                report(seen / pairs)
        hands = sum(swapping.hands.values())
        every = hands * swapping.outcomes
        whole = swapping.total(best)
        plain, spared = (self._best_rule(swaps, staying) for staying in (set(), self._done))
        spares_done = spared[0] - plain[0] > whole * _PRICE
        total, most_kept, asides = spared if spares_done else plain
        unchanged = sum([ways for hand, ways in swapping.hands.items() if not asides.get(hand)])
        return SwapAdvice(
            Fraction(whole, every),
            Fraction(swapping.total(swaps[0]), every),
            most_kept,
            spares_done,
            Fraction(total, every),
            Fraction(unchanged, hands),
        )

    def _best_rule(
        self, swaps: dict[Pile, dict[Pile, int]], staying: set[Pile]
    ) -> tuple[int, list[int], dict[Pile, int]]:
        """Change one kind's number at a time, for as long as that helps.

        Gives the total value, the numbers, and what each hand that is not `staying` sets aside.
        """
        opening, swapping = self._opening, self._swapping
        weights, unswapped = swapping.hands, swaps[0]
        most_kept = [min(copies, opening.hand) for copies in opening.copies]
        asides = dict.fromkeys([hand for hand in weights if hand not in staying], 0)
        total = swapping.total(unswapped)
        holders = [
            [(hand, count) for hand in asides if (count := swapping.count(hand, kind))]
            for kind in range(len(most_kept))
        ]

        def change(kind: int, number: int) -> tuple[int, dict[Pile, int]]:
            opening.formulas.budget.spend(1 + len(holders[kind]) // 3)
            unit, now = swapping.units[kind], most_kept[kind]
            moved = {
                hand: asides[hand] + (min(count, now) - min(count, number)) * unit
                for hand, count in holders[kind]
                if count > now or count > number
            }
            if any(aside not in swaps for aside in moved.values()):
                return -1, {}  # too few cards are left to replace them
            gains = [
                weights[hand] * (swaps[aside][hand] - swaps[asides[hand]][hand])
                for hand, aside in moved.items()
            ]
            return sum(gains), moved

        has_changed = True
        while has_changed:
            has_changed = False
            for kind in reversed(range(len(most_kept))):
                every = min(opening.copies[kind], opening.hand)
                for number in {*range(min(opening.tops.get(kind, 0), every) + 1), every}:
                    gain, moved = change(kind, number)
                    if gain > 0:
                        total, most_kept[kind], has_changed = total + gain, number, True
                        asides.update(moved)
        return total, most_kept, asides
