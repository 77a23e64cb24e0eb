"""Ordinary questions with many kinds of card, whose mulligans take the most work to count."""

from fractions import Fraction
from functools import cache
from itertools import product
from math import perm

from helpers import hyper

import deckodds

LANDS = {"": 6, "W": 2, "G": 5, "WG": 6, "UG": 2, "WU": 3, "R": 1, "RG": 2, "WR": 1, "UR": 1}
LANDS |= {"URG": 1, "WRG": 1, "WUG": 1, "WURG": 3}
OTHERS = {"WURG": 2, "G": 1, "WUG": 1, "RG": 1, "WU": 1}


def test_four_colours_and_four_lands_under_a_keep_rule():
    entries = [
        f"{copies} {kind} {colours}{tag}" + "".join(f" #{colour}" for colour in colours)
        for kind, tag, cards in (("Field", " #land", LANDS), ("Rock", "", OTHERS))
        for colours, copies in cards.items()
    ]
    deck = {"copies": ", ".join(entries), "game": "commander"}
    goal = "(#W + #U + #R + #G) by turn 4 and 4 #land by turn 4"
    kept = deckodds.probability(f"3-5 #land in opening hand and {goal}", **deck)
    again = 1 - hyper(3, 35, 99, 7, most=5)
    # `mulligan` bottoms by another method: it weighs every hand.
    last = deckodds.mulligan(goal, mulligans=2, max_mulligans=2, **deck).exact
    found = deckodds.probability(goal, keep="3-5 #land", **deck)
    assert found == kept + again * kept + again**2 * last


def _best_swap_for_pairs(pairs, size, draws):
    """Deals card by card. For each of a pair's cards, a state has the copies held and aside."""

    def each_draw(state):
        for at, pair in enumerate(state):
            for (held, aside), partner in (pair, pair[::-1]):
                if held + aside < 4:
                    new = tuple(sorted([(held + 1, aside), partner]))
                    yield 4 - held - aside, tuple(sorted([*state[:at], new, *state[at + 1 :]]))

    def after(state, library, value):
        named = list(each_draw(state))
        others = library - sum(ways for ways, _ in named)
        return others * value(state) + sum(ways * value(new) for ways, new in named)

    def is_met(state):
        return any(one[0] and other[0] for one, other in state)

    @cache
    def drawing(state, left):
        if is_met(state) or not left:
            return is_met(state) * perm(size - 7 - draws + left, left)
        return after(state, size - 7 - draws + left, lambda new: drawing(new, left - 1))

    @cache
    def replacing(state, library, left):
        if left and not is_met(state):
            return after(state, library, lambda new: replacing(new, library - 1, left - 1))
        back = tuple(sorted(tuple(sorted((held, 0) for held, _ in pair)) for pair in state))
        return perm(library, left) * drawing(back, draws)

    def best(state):
        if is_met(state):
            return 1
        counts = [held for pair in state for held, _ in pair]
        chances = []
        for kept in product(*[range(count + 1) for count in counts]):
            cards = [(stay, count - stay) for stay, count in zip(kept, counts, strict=True)]
            swap = tuple(sorted(tuple(sorted(cards[at : at + 2])) for at in range(0, 2 * pairs, 2)))
            new = 7 - sum(kept)  # a card of no pair is never worth keeping
            chances.append(Fraction(replacing(swap, size - 7, new), perm(size - 7, new)))
        return max(chances) / perm(size - 7, draws)

    @cache
    def dealing(state, left):
        if not left:
            return best(state)
        return after(state, size - 7 + left, lambda new: dealing(new, left - 1))

    return dealing((((0, 0), (0, 0)),) * pairs, 7) / perm(size, 7)


def test_the_best_swap_for_five_combos():
    found = deckodds.probability(
        "A and B or C and D or E and F or G and H or I and J",
        copies=", ".join(f"4 {letter}" for letter in "ABCDEFGHIJ"),
        game="lorcana",
        turn=4,
        mulligans=1,
    )
    assert found == _best_swap_for_pairs(5, 60, draws=3)
