"""The exact chance of a goal, with mulligans, known cards and a condition."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from operator import add

from deckodds.exact.bottom_choices import Bottoming
from deckodds.exact.budget import Budget, too_large
from deckodds.exact.formula import FALSE, TRUE, Formula
from deckodds.exact.plan import Planner
from deckodds.exact.shuffle import Shuffle
from deckodds.exact.stretches import Schedule, deadlines_of, stretches_of
from deckodds.exact.swaps import Swapping
from deckodds.exact.translation import Translation
from deckodds.model.goal import Cards, Count, Goal, Place, When, counts_of


@dataclass(frozen=True, slots=True)
class Deal:
    """The cards in play for a question, and how the opening hand comes about."""

    copies: tuple[int, ...]
    """For each of the deck's cards, the copies in the library or held."""
    size: int
    """The number of cards in the library and the hand, unnamed ones included."""
    held: tuple[int, ...] | None = None
    """The opening hand, card by card, if it is known."""
    bottoms: tuple[int, ...] = (0,)
    """For each hand that may be dealt in turn, the cards that keeping it puts on the bottom."""
    keep: Goal | None = None
    """What a hand needs in order to be kept. The last is kept anyway."""
    given: Goal | None = None
    """A condition on the cards as dealt, bottomed or not."""
    is_grid: bool = False
    """Whether the deck is ranks by suits. Branching in its order leaves far fewer formulas."""
    swaps: bool = False
    """Whether the last hand is not a new one, but the first after its best swap."""
    first: frozenset[int] = frozenset()
    """The cards whose every copy is dealt into the opening hand. A swap may then send them back."""

    @property
    def dealt(self) -> Count | None:
        """The condition that the `first` cards are all in the opening hand; None without any."""
        copies = sum(self.copies[card] for card in self.first)
        return (
            Count(Cards(self.first, "#quest"), copies, when=Place.OPENING_HAND)
            if self.first
            else None
        )

    @property
    def looks_at_hand(self) -> bool:
        """Whether the opening hand has to be a stretch of its own."""
        return self.held is not None or any(self.bottoms) or self.swaps

    def held_of(self, card: int) -> int:
        return self.held[card] if self.held else 0

    def unseen_of(self, card: int) -> int:
        """The card's copies that are still in the library."""
        return self.copies[card] - self.held_of(card)


def chances(
    goal: Goal, deal: Deal, schedules: Sequence[Schedule], budget: Budget
) -> list[Fraction | None]:
    """The goal's chance under each schedule; None where the condition cannot hold."""
    counts = counts_of(goal, deal.keep, deal.given, deal.dealt)
    deadlines = deadlines_of(counts, deal.looks_at_hand)
    if has_prizes := Place.PRIZES in deadlines:
        deadlines.remove(Place.PRIZES)
    # One pass serves all the schedules that have their deadlines in the same order.
    usual = sorted(deadlines, key=lambda when: sum(schedule[when] for schedule in schedules))
    passes: dict[tuple[When, ...], list[int]] = {}
    for row, schedule in enumerate(schedules):
        passes.setdefault(tuple(sorted(usual, key=schedule.__getitem__)), []).append(row)
    results: dict[int, Fraction | None] = {}
    for order, rows in passes.items():
        zones, deals = stretches_of(order, has_prizes, [schedules[row] for row in rows])
        try:
            found = _one_pass(goal, counts, deal, zones, list(dict.fromkeys(deals)), budget)
        except RecursionError:
            raise too_large() from None
        results.update((row, found[lengths]) for row, lengths in zip(rows, deals, strict=True))
    return [results[row] for row in range(len(schedules))]


def _one_pass(
    goal: Goal,
    counts: Sequence[Count],
    deal: Deal,
    zones: Mapping[When, int],
    deals: Sequence[tuple[int, ...]],
    budget: Budget,
) -> dict[tuple[int, ...], Fraction | None]:
    translation = Translation(counts, deal.copies, zones, len(deals[0]), budget)
    formulas = translation.formulas
    wanted = translation.formula(goal)
    rule = translation.formula(deal.keep) if deal.keep else TRUE
    given = translation.formula(deal.given) if deal.given else TRUE
    dealt = translation.formula(first) if (first := deal.dealt) else TRUE
    planner = Planner(formulas, in_order=deal.is_grid)
    if deal.swaps:
        stays = rule if len(deal.bottoms) > 1 else FALSE
        swapped: dict[tuple[int, ...], Fraction | None] = {}
        for hand in dict.fromkeys([lengths[0] for lengths in deals]):
            alike = [lengths for lengths in deals if lengths[0] == hand]
            found = Swapping(planner, deal.size, alike, dealt=dealt).chances(wanted, stays, given)
            swapped.update(zip(alike, found, strict=True))
        return swapped
    given = given if dealt is TRUE else formulas.all_of([given, dealt])
    shuffle = Shuffle(planner, deal.size, deals)
    if deal.held is None and deal.bottoms == (0,) and given is TRUE:
        return dict(zip(deals, shuffle.chances(wanted), strict=True))

    held = deal.held and translation.by_kind(deal.held)

    @cache
    def bottoming() -> Bottoming:
        return Bottoming(planner, deal.size, deals, held)

    def kept_and(formula: Formula, keep: Formula, bottom: int) -> list[Fraction]:
        if not bottom and held is None:
            return shuffle.chances(formulas.all_of([formula, keep, given]))
        base = shuffle.chances(formulas.all_of([bottoming().baseline(formula), keep, given]))
        return list(map(add, base, bottoming().gains(formula, keep, given, bottom)))

    # Each hand in turn adds its share, if the earlier ones were not kept.
    good = [Fraction(0)] * len(deals)
    possible = [Fraction(0)] * len(deals)
    reached = [Fraction(1)] * len(deals)
    for taken, bottom in enumerate(deal.bottoms, start=1):
        keep = rule if taken < len(deal.bottoms) else TRUE
        rows = zip(
            kept_and(wanted, keep, bottom),
            kept_and(TRUE, keep, 0),
            shuffle.chances(keep),
            strict=True,
        )
        for row, (success, condition, kept) in enumerate(rows):
            budget.spend(20 + (reached[row].denominator.bit_length() // 500) ** 2)
            good[row] += reached[row] * success
            possible[row] += reached[row] * condition
            reached[row] *= 1 - kept
    return {
        lengths: success / condition if condition else None
        for lengths, success, condition in zip(deals, good, possible, strict=True)
    }
