"""The closed forms for one set of cards."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb


def placings(cards: int, lengths: Sequence[int]) -> int:
    """The ways to pick, from `cards`, so many for each stretch."""
    ways = 1
    for length in lengths:
        ways *= comb(max(cards, 0), length)
        cards -= length
    return ways


def ways_by_count(copies: int, size: int, drawn: int) -> list[int]:
    """For 0, 1, 2, ... copies, the hands of `drawn` cards out of `size` that hold just so many."""
    return [
        comb(copies, count) * comb(size - copies, drawn - count)
        for count in range(min(copies, drawn) + 1)
    ]


def at_least(least: int, copies: int, size: int, drawn: int) -> Fraction:
    fewer = sum(
        comb(copies, count) * comb(size - copies, drawn - count)
        for count in range(min(least, drawn + 1))
    )
    return 1 - Fraction(fewer, comb(size, drawn))


def every_land_drop(lands: int, size: int, seen_by_turn: list[int]) -> list[Fraction]:
    """For each turn, the chance of a land to play on it and on every turn before it."""
    chances = []
    holding, seen = {0: Fraction(1)}, 0
    for turn, now in enumerate(seen_by_turn, start=1):
        after: dict[int, Fraction] = {}
        hands = comb(size - seen, now - seen)
        for had, chance in holding.items():
            for more, ways in enumerate(ways_by_count(lands - had, size - seen, now - seen)):
                if ways and had + more >= turn:
                    after[had + more] = after.get(had + more, 0) + chance * Fraction(ways, hands)
        holding, seen = after, now
        chances.append(sum(holding.values(), Fraction(0)))
    return chances
