"""The chance when the player sees the hand, then puts the least useful cards on the bottom.

Hands are built one kind at a time. What matters of a part-built hand is the formulas that each way
of bottoming leaves, so hands that leave the same ones are merged.

Most hands have cards to spare, and lose nothing. So only the difference from a *baseline*, the goal
with nothing bottomed, is added up, and a hand is dropped as soon as it is sure to make none.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from deckodds.exact.formula import FALSE, TRUE, Enough, Formula, Gate, Negation
from deckodds.exact.plan import Planner
from deckodds.exact.shuffle import Shuffle

Choice = tuple[int, Formula]
"""Cards bottomed so far, and what the goal then still needs."""


class _Hand(NamedTuple):
    size: int
    choices: frozenset[Choice]
    baseline: Formula
    keep: Formula
    given: Formula

    @property
    def cards(self) -> int:
        """The mask of the cards that the hand's goals and condition still look at."""
        cards = self.given.cards | self.baseline.cards
        for _, goal in self.choices:
            cards |= goal.cards
        return cards


Growth = dict[_Hand, list[tuple[int, int, _Hand]]]
"""For each hand: the counts of one more kind, the ways to be dealt them, and what they make."""


class Bottoming:
    def __init__(
        self,
        planner: Planner,
        size: int,
        deals: Sequence[Sequence[int]],
        held: Sequence[int] | None,
    ) -> None:
        """The first stretch of every deal is the hand. `held` fixes it, kind by kind."""
        self._formulas = formulas = planner.formulas
        self._size = size
        self._hand_size = deals[0][0]
        self._rows = len(deals)
        self._rest = Shuffle(planner, size - self._hand_size, [[0, *deal[1:]] for deal in deals])
        # The cards that no formula names are one more kind, the last.
        self._copies = [*formulas.copies, size - sum(formulas.copies)]
        self._held = None if held is None else [*held, self._hand_size - sum(held)]

    def baseline(self, goal: Formula) -> Formula:
        """The goal with nothing bottomed; FALSE for a known hand, or if bottoming may help."""
        return goal if self._held is None and not _unwanted_cards(goal) else FALSE

    def gains(self, goal: Formula, keep: Formula, given: Formula, bottom: int) -> list[Fraction]:
        """For each deal, the chance with the best bottoming less the chance of the baseline.

        Both are chances that the hand as dealt meets `keep`, and that the goal and `given` hold.
        """
        totals = [0] * self._rows
        for hand, libraries in self._hands(goal, keep, given, bottom).items():
            baseline = self._formulas.all_of([hand.baseline, hand.given])
            for library, weight in libraries.items():
                self._formulas.budget.spend(2 + (1 + len(hand.choices)) * self._rows // 4)
                base = self._rest.ways(baseline, library)
                for row, ways in enumerate(self._best(hand, library)):
                    totals[row] += weight * (ways - base[row])
        hands = comb(self._size, self._hand_size) if self._held is None else 1
        return [Fraction(total, hands * self._rest.outcomes) for total in totals]

    def _best(self, hand: _Hand, library: int) -> Iterable[int]:
        goals = [goal for _, goal in hand.choices] or [FALSE]
        alone = [self._rest.ways(goal, library) for goal in goals]
        if hand.given is TRUE:
            return map(max, zip(*alone, strict=True))
        # The player cannot see whether the condition will come true, so it only breaks ties.
        both = [self._formulas.all_of([goal, hand.given]) for goal in goals]
        pairs = [
            zip(ways, self._rest.ways(formula, library), strict=True)
            for ways, formula in zip(alone, both, strict=True)
        ]
        return [max(row)[1] for row in zip(*pairs, strict=True)]

    def _hands(
        self, goal: Formula, keep: Formula, given: Formula, bottom: int
    ) -> dict[_Hand, dict[int, int]]:
        """Every hand that may differ from its baseline, and the ways that it leaves each library.

        Libraries far outnumber hands, so they are followed only where a hand comes to something.
        """
        formulas = self._formulas
        masks = [*formulas.kind_cards, 0]
        empty = _Hand(0, frozenset({(0, goal)}), self.baseline(goal), keep, given)
        hands = {empty: {formulas.all_cards: 1}}
        for kind, growth in self._growths(empty, goal, bottom):
            grown: dict[_Hand, dict[int, int]] = {}
            for hand, libraries in hands.items():
                for count, ways, new in growth[hand]:
                    formulas.budget.spend(2 + len(libraries) // 3)
                    weights, matters = grown.setdefault(new, {}), new.cards
                    left = matters & (~masks[kind] | masks[kind] >> count)
                    for library, weight in libraries.items():
                        weights[library & left] = weights.get(library & left, 0) + weight * ways
            hands = grown
        return hands

    def _growths(self, empty: _Hand, goal: Formula, bottom: int) -> list[tuple[int, Growth]]:
        """Each kind in the order dealt, with the steps that lead on to a whole hand."""
        formulas = self._formulas
        unwanted = _unwanted_cards(goal)
        masks = [*formulas.kind_cards, 0]
        # Cards that can hurt come first: after them, bottoming early is never worse than late.
        order = sorted(
            range(len(masks)),
            key=lambda kind: (not masks[kind] & unwanted, bool(masks[kind] & goal.cards)),
        )
        hands, growths = {empty: empty}, []
        to_come = self._size if self._held is None else self._hand_size
        for kind in order:
            to_come -= (self._held or self._copies)[kind]
            unwanted &= ~masks[kind]
            grown: dict[_Hand, _Hand] = {}  # so that equal hands are stored once
            growth = {
                hand: [
                    (count, ways, grown.setdefault(new, new))
                    for count, ways in self._counts(kind, self._hand_size - hand.size, to_come)
                    if (new := self._add(hand, kind, count, bottom, not unwanted))
                ]
                for hand in hands
            }
            growths.append((kind, growth))
            hands = grown
        alive = set(hands)
        for _, growth in reversed(growths):
            for steps in growth.values():
                steps[:] = [step for step in steps if step[2] in alive]
            alive = {hand for hand, steps in growth.items() if steps}
        return growths

    def _counts(self, kind: int, room: int, to_come: int) -> list[tuple[int, int]]:
        """Each count of this kind that the hand can take, with the ways to be dealt it."""
        if self._held is not None:
            return [(self._held[kind], 1)]
        copies = self._copies[kind]
        counts = range(max(0, room - to_come), min(room, copies) + 1)
        return [(count, comb(copies, count)) for count in counts]

    def _add(
        self, hand: _Hand, kind: int, count: int, bottom: int, rest_is_harmless: bool
    ) -> _Hand | None:
        """The hand with `count` cards of a kind more; None if it can then add nothing."""
        formulas = self._formulas
        cell = formulas.cell(kind, 0) if kind < len(formulas.copies) else 0
        formulas.budget.spend(5 + len(hand.choices) * (1 + min(count, bottom)))
        keep = formulas.assign(hand.keep, cell, count)
        given = formulas.assign(hand.given, cell, count)
        if keep is FALSE or given is FALSE:
            return None
        size = hand.size + count
        at_least = bottom - (self._hand_size - size)
        choices = {
            (gone + more, left)
            for gone, goal in hand.choices
            for more in range(max(0, at_least - gone), min(count, bottom - gone) + 1)
            if (left := formulas.assign(goal, cell, count - more)) is not FALSE
        }
        baseline = formulas.assign(hand.baseline, cell, count)
        if (bottom, baseline) in choices or (baseline is FALSE and not choices):
            return None
        if (bottom, TRUE) in choices:
            choices = {(bottom, TRUE)}
        elif rest_is_harmless and len(choices) > 1:
            furthest: dict[Formula, int] = {}
            for gone, goal in choices:
                furthest[goal] = max(gone, furthest.get(goal, 0))
            choices = {(gone, goal) for goal, gone in furthest.items()}
        return _Hand(size, frozenset(choices), baseline, keep, given)


def _unwanted_cards(formula: Formula, negated: bool = False) -> int:
    """The cards of which more can make the formula fail."""
    if isinstance(formula, Negation):
        return _unwanted_cards(formula.part, not negated)
    cards = formula.cards if negated and isinstance(formula, Enough) else 0
    for part in formula.parts if isinstance(formula, Gate) else ():
        cards |= _unwanted_cards(part, negated)
    return cards
