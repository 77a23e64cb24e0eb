"""The mulligan that sets cards aside, draws as many, and then shuffles them back.

Once they are back, only the new hand matters, so every swap is a sum over the values of whole
hands. Let S(kept, aside) add up the hands that hold the cards `kept` and none of those `aside`.
A hand holds a further card x or it does not, so each swap costs one subtraction:

    S(kept, aside + x) = S(kept, aside) - S(kept + x, aside)
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise, product
from math import comb, lcm, prod
from typing import Any

from deckodds.exact.formula import TRUE, Formula
from deckodds.exact.plan import Planner
from deckodds.exact.shuffle import Shuffle

Pile = int
"""So many cards of each kind, one bit field a kind."""
Sums = list[dict[Pile, int]]
"""For one pile set aside: S for each pile kept, by its size."""


class Swapping:
    def __init__(
        self,
        planner: Planner,
        size: int,
        deals: Sequence[Sequence[int]],
        unnamed: int = 0,
        dealt: Formula = TRUE,
    ) -> None:
        """The first stretch of every deal is the hand, and has one length in them all.

        Hands are listed for at least `unnamed` cards that no formula names. `dealt` is what
        every hand meets before its swap.
        """
        self._formulas = formulas = planner.formulas
        self._hand = hand = deals[0][0]
        self._rows = len(deals)
        self._rest = Shuffle(planner, size - hand, [[0, *deal[1:]] for deal in deals])
        # The cards that no formula names are one more kind, the last.
        self._copies = [*formulas.copies, max(unnamed, size - sum(formulas.copies))]
        self._factors: Sequence[Any] = self._copies
        """The copies as `sums` multiplies by them. For `tune`, each is an array."""
        self._width = (hand + 1).bit_length()
        self.units = [1 << self._width * kind for kind in range(len(self._copies))]
        redraws = [comb(size - hand, aside) for aside in range(min(hand, size - hand) + 1)]
        self._scales = [lcm(*redraws) // ways for ways in redraws]
        self.outcomes = self._rest.outcomes * self._scales[0]
        """What the value of a swap is out of."""
        self.hands = self._every_hand(sum(self._copies))
        """Every possible hand, with the ways to be dealt it."""
        if dealt is not TRUE:
            self.hands = {
                hand: ways * (self.left(dealt, hand)[0] is TRUE)
                for hand, ways in self.hands.items()
            }

    def count(self, pile: Pile, kind: int) -> int:
        return pile >> self._width * kind & (1 << self._width) - 1

    def pile(self, counts: Sequence[int]) -> Pile:
        return sum([count * unit for count, unit in zip(counts, self.units, strict=True)])

    def _every_hand(self, to_come: int) -> dict[Pile, int]:
        hands = [(0, self._hand, 1)]
        for unit, copies in zip(self.units, self._copies, strict=True):
            to_come -= copies
            self._formulas.budget.spend(len(hands) * (1 + min(copies, self._hand) // 4))
            hands = [
                (pile + count * unit, room - count, ways * comb(copies, count))
                for pile, room, ways in hands
                for count in range(max(0, room - to_come), min(room, copies) + 1)
            ]
        return {pile: ways for pile, _, ways in hands}

    def left(self, formula: Formula, hand: Pile) -> tuple[Formula, int]:
        """What the formula still needs, and the named cards in the library."""
        formulas = self._formulas
        library = formulas.all_cards
        formulas.budget.spend(len(self.units))
        for kind, cards in enumerate(formulas.kind_cards):
            count = self.count(hand, kind)
            formula = formulas.assign(formula, formulas.cell(kind, 0), count)
            library &= ~cards | cards >> count
        return formula, library

    def values(self, formula: Formula) -> list[dict[Pile, int]]:
        """For each deal and hand, the draws after which the formula holds."""
        ways = [self._rest.ways(*self.left(formula, hand)) for hand in self.hands]
        return [dict(zip(self.hands, row, strict=True)) for row in zip(*ways, strict=True)]

    def sums(self, values: Mapping[Pile, int]) -> Sums:
        """S with nothing set aside."""
        sums = [dict(values)]
        for missing in range(1, self._hand + 1):
            smaller: dict[Pile, int] = {}
            self._formulas.budget.spend(2 + len(sums[-1]) * len(self.units) // 3)
            for kind, (unit, copies) in enumerate(zip(self.units, self._factors, strict=True)):
                for pile, value in sums[-1].items():
                    if count := self.count(pile, kind):
                        more = value * (copies - count + 1)
                        smaller[pile - unit] = smaller.get(pile - unit, 0) + more
            sums.append({pile: value // missing for pile, value in smaller.items()})
        return sums[::-1]

    def one_swap(self, sums: Sums, kept: Sequence[int], aside: Sequence[int]) -> Fraction | None:
        """The goal's chance after one swap; None if the library cannot replace so many cards."""
        if sum(aside) >= len(self._scales):
            return None
        self._formulas.budget.spend(len(aside) * prod([count + 1 for count in aside]) // 4)
        total, pile, size = 0, self.pile(kept), sum(kept)
        for back in product(*[range(count + 1) for count in aside]):
            ways = (-1) ** sum(back) * prod(map(comb, aside, back))
            total += ways * sums[size + sum(back)][pile + self.pile(back)]
        return Fraction(total * self._scales[sum(aside)], self.outcomes)

    def count_swaps(self) -> int:
        """The number of pairs of a hand and a pile to set aside."""
        by_size = [1] + [0] * self._hand
        for copies in self._copies:
            by_size = [
                sum([(count + 1) * by_size[size - count] for count in range(min(copies, size) + 1)])
                for size in range(self._hand + 1)
            ]
        return by_size[-1]

    def every_swap(
        self, sums: Sums, aside: Pile = 0, first: int = 0
    ) -> Iterator[tuple[Pile, int, dict[Pile, int]]]:
        """Each pile that can be set aside, its size, and the swap's value for each whole hand."""
        size = self._hand + 1 - len(sums)
        scale = self._scales[size]
        yield aside, size, {kept + aside: value * scale for kept, value in sums[-1].items()}
        for kind in range(first, len(self.units) if size + 1 < len(self._scales) else 0):
            unit = self.units[kind]
            self._formulas.budget.spend(len(sums) + sum(map(len, sums)) // 8)
            fewer = [
                {
                    kept: value - more[kept + unit]
                    for kept, value in each.items()
                    if kept + unit in more
                }
                for each, more in pairwise(sums)
            ]
            if fewer[-1]:
                yield from self.every_swap(fewer, aside + unit, kind)

    def chances(self, goal: Formula, keep: Formula, given: Formula) -> list[Fraction | None]:
        """The goal's chance for each deal, when a hand that fails `keep` makes its best swap.

        The condition is about the hand after the swap. None if it cannot hold.
        """
        self._formulas.budget.afford(self._rows * self.count_swaps() // 2)
        if not any(self.hands.values()):
            return [None] * self._rows
        staying = {hand for hand in self.hands if self.left(keep, hand)[0] is TRUE}
        alone = self.values(goal)
        if given is TRUE:
            every = sum(self.hands.values()) * self.outcomes
            return [Fraction(self.total(self._best(row, staying)), every) for row in alone]
        both = self.values(self._formulas.all_of([goal, given]))
        rows = zip(alone, both, self.values(given), strict=True)
        return [self._on_condition(*row, staying) for row in rows]

    def total(self, values: Mapping[Pile, int]) -> int:
        return sum([ways * values[hand] for hand, ways in self.hands.items()])

    def _best(
        self, values: Mapping[Pile, int], staying: set[Pile], cost: int = 0
    ) -> dict[Pile, int]:
        """Each hand's value after its best swap, less `cost` for each card swapped."""
        best: dict[Pile, int] = {}
        for aside, size, swapped in self.every_swap(self.sums(values)):
            if not aside:
                best = swapped
                continue
            for hand, value in swapped.items():
                if value - size * cost > best[hand] and hand not in staying:
                    best[hand] = value - size * cost
        return best

    def _on_condition(
        self,
        alone: Mapping[Pile, int],
        both: Mapping[Pile, int],
        given: Mapping[Pile, int],
        staying: set[Pile],
    ) -> Fraction | None:
        """The goal's chance given the condition; None if the condition cannot hold.

        The player aims at the goal, and swaps no more than helps; the condition only breaks ties.
        All are packed as the digits of one number, so that one pass carries them.
        """
        base = self.outcomes + 1
        first = (self._hand + 1) * base * base
        packed = {hand: alone[hand] * first + both[hand] * base + given[hand] for hand in alone}
        best = self._best(packed, staying, base * base)
        good = self.total({hand: value // base % base for hand, value in best.items()})
        possible = self.total({hand: value % base for hand, value in best.items()})
        return Fraction(good, possible) if possible else None
