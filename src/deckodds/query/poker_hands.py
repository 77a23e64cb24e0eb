"""Poker's hands as goals. Each holds when the cards contain it, whatever else they make."""

from collections.abc import Callable, Iterable

from deckodds.model.goal import Cards, Count, Goal, Several
from deckodds.model.poker import PLAYING_CARDS, RANKS, SUITS

_RUNS = [("A" + "".join(RANKS))[low : low + 5] for low in range(10)]


def _count(least: int, part_of_name: str) -> Count:
    places = [place for place, card in enumerate(PLAYING_CARDS) if part_of_name in card.name]
    return Count(Cards(frozenset(places)), least)


def _any(need: int, parts: Iterable[Goal]) -> Several:
    return Several(need, tuple(parts), "poker hand")


def _ranks_with(ranks: int, cards: int) -> Several:
    return _any(ranks, (_count(cards, rank) for rank in RANKS))


def _run_in(suits: Iterable[str]) -> Several:
    return _any(
        1, (_any(5, (_count(1, rank + suit) for rank in run)) for suit in suits for run in _RUNS)
    )


POKER_HANDS: dict[str, Callable[[], Several]] = {
    "pair": lambda: _ranks_with(1, 2),
    "two pair": lambda: _ranks_with(2, 2),
    "three of a kind": lambda: _ranks_with(1, 3),
    "straight": lambda: _run_in([""]),
    "flush": lambda: _any(1, (_count(5, suit) for suit in SUITS)),
    "full house": lambda: _any(2, [_ranks_with(1, 3), _ranks_with(2, 2)]),
    "four of a kind": lambda: _ranks_with(1, 4),
    "straight flush": lambda: _run_in(SUITS),
    "royal flush": lambda: _any(
        1, (_any(5, (_count(1, rank + suit) for rank in _RUNS[-1])) for suit in SUITS)
    ),
}
