"""Frank Karsten's 2022 model of coloured sources, counted and not simulated.

Whether a hand is kept, and how many of its lands, does not depend on their colours. So the land
counts are weighed once, and only the colours are counted again for each number of sources.
"""

from bisect import bisect_left
from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from math import comb

from deckodds.exact.hypergeometric import ways_by_count

HAND = 7
_HIGHEST_PERCENT = 99
# For 0 to 7 lands dealt, the lands left after bottoming; and the numbers of them that are kept.
_FREE_SEVEN = (0, 1, 2, 3, 4, 5, 6, 7), range(3, 6)
_HANDS = (
    ((0, 1, 2, 3, 4, 5, 6, 7), range(2, 6)),
    ((0, 1, 2, 3, 3, 4, 5, 6), range(2, 5)),
    ((0, 1, 2, 3, 3, 3, 4, 5), range(2, 5)),
    ((0, 1, 2, 3, 3, 3, 3, 4), range(5)),
)


def target_for(mana_value: int) -> Fraction:
    """Karsten's target, (89 + M)%. It stays at 99% from 10 on, since 11 would need certainty."""
    return Fraction(min(89 + mana_value, _HIGHEST_PERCENT), 100)


@lru_cache(maxsize=4096)
def fewest_sources(
    size: int,
    lands: int,
    mana_value: int,
    pips: int,
    is_commander: bool,
    target: Fraction | None = None,
) -> int | None:
    """The fewest of the lands that must make a colour, for a cost with `pips` symbols of it.

    None if the deck cannot have `mana_value` lands by that turn. `is_commander` adds the free
    first hand and the draw on turn 1. `target` takes the place of the model's own.
    """
    if pips > mana_value or not _land_counts(size, lands, mana_value, is_commander):
        return None
    return bisect_left(
        range(lands),
        target or target_for(mana_value),
        key=lambda sources: consistency(size, lands, sources, mana_value, pips, is_commander),
    )


def consistency(
    size: int, lands: int, sources: int, mana_value: int, pips: int, is_commander: bool
) -> Fraction:
    """The chance of `pips` sources by turn `mana_value`, given that many lands by then."""
    short = Fraction(0)
    for (dealt, kept, drawn), chance in _land_counts(size, lands, mana_value, is_commander).items():
        ways = 0
        for in_hand, hands in enumerate(ways_by_count(sources, lands, dealt)):
            # Off-colour lands go to the bottom first.
            missing = pips - min(in_hand, kept)
            if hands and missing > 0:
                left, others = sources - in_hand, lands - dealt - sources + in_hand
                fewer = range(min(missing, drawn + 1))
                ways += hands * sum(comb(left, n) * comb(others, drawn - n) for n in fewer)
        short += chance * Fraction(ways, comb(lands, dealt) * comb(lands - dealt, drawn))
    return 1 - short


@lru_cache(maxsize=256)
def _land_counts(
    size: int, lands: int, turn: int, is_commander: bool
) -> dict[tuple[int, int, int], Fraction]:
    """The chance of each (lands dealt, kept, drawn), among the games with `turn` lands by then."""
    draws = max(0, turn - 1 + is_commander)
    if size < HAND + draws or lands > size:
        return {}
    weights: dict[tuple[int, int, int], Fraction] = defaultdict(Fraction)
    for (dealt, kept), chance in _kept_hands(size, lands, is_commander).items():
        for drawn, ways in enumerate(ways_by_count(lands - dealt, size - HAND, draws)):
            if ways and kept + drawn >= turn:
                weights[dealt, kept, drawn] += chance * ways
    total = sum(weights.values())
    return {counts: weight / total for counts, weight in weights.items()}


def _kept_hands(size: int, lands: int, is_commander: bool) -> dict[tuple[int, int], Fraction]:
    """The chance of starting with each (lands dealt, lands kept)."""
    hands: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    reached = Fraction(1)
    for left, keeps in (_FREE_SEVEN, *_HANDS) if is_commander else _HANDS:
        each = reached / comb(size, HAND)
        for dealt, ways in enumerate(ways_by_count(lands, size, HAND)):
            if each and ways and left[dealt] in keeps:
                hands[dealt, left[dealt]] += each * ways
                reached -= each * ways
    return hands
