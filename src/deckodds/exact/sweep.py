"""Counts plain combos in one sweep over their kinds, with no formula to rewrite.

Part-way through, all that matters of the cards dealt is what each combo still needs: its *tail*.
A state has a bit for each tail that would do, and for each that asks for more than one that
would. So equal prospects are one state, and a step is a few operations on bits.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from deckodds.exact.formula import Formulas
from deckodds.exact.polynomial import Packing

Combo = dict[int, int]
"""The copies that a combo needs of each kind."""
_Tally = tuple[int, int]
"""The tails that some combo has left, and those that two or more have."""

_MOST_STATES = 10_000
_DONE = -1
"""The state of a complete combo: any tail would do."""


class _Step(NamedTuple):
    kind: int
    heads: int
    """The tails that start with this kind."""
    moves: dict[int, list[tuple[int, int]]]
    """For each count needed, rising: the tails that need it, each with the tail that it leaves."""

    @property
    def later(self) -> int:
        """The tails that start with a later kind, since all are numbered in that order."""
        return -1 << self.heads.bit_length()

    def leaving(self, waiting: int) -> list[tuple[int, list[int]]]:
        """Each count that some of these tails need, and the tails that those then leave."""
        return [
            (least, left)
            for least, moves in self.moves.items()
            if (left := [rest for tail, rest in moves if tail & waiting])
        ]


class _Weights(NamedTuple):
    at_least: dict[int, int]
    """For each count, the chance of at least so many of the step's kind."""
    mask: int
    cost: int
    """The budget's steps for one state."""


class Sweep:
    """Counts the chance that at least one of the combos is complete."""

    def __init__(self, formulas: Formulas, combos: list[Combo], order: Sequence[int]) -> None:
        self._formulas = formulas
        place = {kind: at for at, kind in enumerate(order)}
        # A tail is a (place in the sweep, count) pair for each kind that it needs, in order.
        wholes = [tuple(sorted([(place[kind], combo[kind]) for kind in combo])) for combo in combos]
        tails = sorted({whole[at:] for whole in wholes for at in range(len(whole))})
        formulas.budget.spend(2 * len(tails) + sum(map(len, tails)) // 4)
        bits = {tail: 1 << at for at, tail in enumerate([*tails, ()])}
        self._wholes = [bits[whole] for whole in wholes]
        self._complete = bits[()]
        asking = dict.fromkeys([tail[0] for tail in tails], 0)
        heads = [0] * len(order)
        moves: list[dict[int, list[tuple[int, int]]]] = [{} for _ in order]
        for tail in tails:
            bit, (at, least) = bits[tail], tail[0]
            heads[at] |= bit
            moves[at].setdefault(least, []).append((bit, bits[tail[1:]]))
            for need in tail:
                asking[need] |= bit
        self._steps = list(map(_Step, order, heads, moves))
        # `asking` has the tails with each need. To ask for more of a kind is to ask for fewer too.
        for more, fewer in pairwise(reversed(asking)):
            if more[0] == fewer[0]:
                asking[fewer] |= asking[more]
        self._states = {self._complete: _DONE}
        """For each tail, the state in which just that tail is still needed."""
        for tail in reversed(tails):
            self._states[bits[tail]] = asking[tail[0]] & self._states[bits[tail[1:]]]

    def count(self, packing: Packing, library: int, degree: int) -> int | None:
        """The packed polynomial, good up to `degree`. None if the states grow too many."""
        chances = {reduce(or_, map(self._states.__getitem__, self._wholes)): 1}
        for step in self._steps:
            chances = self._advance(chances, step, self._weigh(step, packing, library, degree))
            if len(chances) > _MOST_STATES:
                return None
        return sum(chances.values())

    def _weigh(self, step: _Step, packing: Packing, library: int, degree: int) -> _Weights:
        budget = self._formulas.budget
        copies = (library & self._formulas.kind_cards[step.kind]).bit_count()
        at_least = {least: packing.at_least(least, copies, budget) for least in step.moves}
        mask = (1 << packing.width * (degree + 1)) - 1
        return _Weights(at_least, mask, 1 + packing.product_steps // 2)

    def _advance(self, chances: dict[int, int], step: _Step, weights: _Weights) -> dict[int, int]:
        """Each state's chance after one more kind. Hopeless states are dropped."""
        at_least, mask, cost = weights
        self._formulas.budget.spend(2 + len(chances) * cost)
        heads, later = step.heads, step.later
        outcomes: dict[int, list[tuple[int, int]]] = {0: []}
        after: dict[int, int] = {}
        for state, chance in chances.items():
            waiting = state & heads
            if waiting not in outcomes:
                outcomes[waiting] = [
                    (at_least[least], reduce(or_, map(self._states.__getitem__, left)) & later)
                    for least, left in step.leaving(waiting)
                ]
            # Start from none of the kind, and pass on the share that has each further count.
            state &= later
            share = chance
            for weight, opened in outcomes[waiting]:
                if not (more := chance * weight & mask):
                    break
                after[state] = after.get(state, 0) + share - more
                state, share = state | opened, more
            after[state] = after.get(state, 0) + share
        after.pop(0, None)
        return after


class Overlap(Sweep):
    """Counts the chance that at least two of the combos are complete.

    Once one is, the rest is a sweep for one. Until then no tail makes another redundant, so a state
    is a `_Tally`.
    """

    def count(self, packing: Packing, library: int, degree: int) -> int | None:
        with_none = {_tallied(self._wholes): 1}
        with_one: dict[int, int] = {}
        for step in self._steps:
            weights = self._weigh(step, packing, library, degree)
            with_one = self._advance(with_one, step, weights)
            with_none = self._advance_none(with_none, step, weights)
            if len(with_none) + len(with_one) > _MOST_STATES:
                return None
            for once, twice in [pair for pair in with_none if pair[0] & self._complete]:
                state = _DONE if twice & self._complete else self._state_of(once ^ self._complete)
                state &= step.later
                with_one[state] = with_one.get(state, 0) + with_none.pop((once, twice))
        return sum([chance for state, chance in with_one.items() if state])

    def _state_of(self, tails: int) -> int:
        self._formulas.budget.spend(1 + tails.bit_count() // 8)
        state = 0
        while tails:
            state |= self._states[tails & -tails]
            tails &= tails - 1
        return state

    def _advance_none(
        self, chances: dict[_Tally, int], step: _Step, weights: _Weights
    ) -> dict[_Tally, int]:
        at_least, mask, cost = weights
        self._formulas.budget.spend(2 + len(chances) * (1 + cost))
        heads, later = step.heads, step.later
        outcomes: dict[_Tally, list[tuple[int, _Tally]]] = {}
        after: dict[_Tally, int] = {}
        for (once, twice), chance in chances.items():
            waiting = once & heads, twice & heads
            if waiting not in outcomes:
                again = dict(step.leaving(waiting[1]))
                outcomes[waiting] = [
                    (at_least[least], _tallied(left + again.get(least, [])))
                    for least, left in step.leaving(waiting[0])
                ]
            state, share = (once & later, twice & later), chance
            for weight, (new, doubled) in outcomes[waiting]:
                if not (more := chance * weight & mask):
                    break
                after[state] = after.get(state, 0) + share - more
                state, share = (state[0] | new, state[1] | doubled | state[0] & new), more
            after[state] = after.get(state, 0) + share
        return after


def _tallied(tails: list[int]) -> _Tally:
    once = twice = 0
    for tail in tails:
        twice |= once & tail
        once |= tail
    return once, twice
