"""`simulate` on one core beside mtg-mana-simulator, on two cores, and as the question grows."""

import statistics
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.lists import BUILT_IN, own_home, real_lists
from benchmarks.measure import Run, in_fresh_process, on_the_processor
from benchmarks.peer_simulator import games_a_second

_REPEATS = 3
_USUAL, _LONG, _MANY = 20_000, 200_000, 1_000_000
# The peer's deck, in real cards: 30 lands, 8 tapped lands, 8 rocks and 6 cantrips in 99.
_LIKE_THE_PEER = {"Island": 15, "Swamp": 15, "Gate": 8, "Mind Stone": 4, "Arcane Signet": 4}
_LIKE_THE_PEER |= {"Opt": 3, "Serum Visions": 3, "Titan": 4}
_CUSTOM = """
Gate = {type = "Land", effects = "enters tapped | tap: add {U} or {B}"}
Titan = {type = "Creature", cost = "{4}{B}{B}"}
"""
_TITAN = "cast Titan by turn 5"
_TEN_GOALS = " and ".join(
    [
        *[f"{turn} land in play by turn {turn}" for turn in range(1, 5)],
        *["Island by turn 2", "Swamp by turn 3", "2 Swamp by turn 5", "cast Mind Stone by turn 4"],
        *["4 mana by turn 4", _TITAN],
    ]
)


class Question(NamedTuple):
    title: str
    query: str
    games: int
    options: dict[str, Any]


def _peers_deck(times: int = 1) -> dict[str, Any]:
    copies = ", ".join(f"{times * number} {name}" for name, number in _LIKE_THE_PEER.items())
    return {"copies": copies, "size": 99 * times, "custom": _CUSTOM}


_GROWTH = [
    Question("the usual: the peer's deck, one goal, 20,000 games", _TITAN, _USUAL, _peers_deck()),
    Question("ten times the deck", _TITAN, _USUAL, _peers_deck(10)),
    Question("ten goals", _TEN_GOALS, _USUAL, _peers_deck()),
    Question("ten times the games", _TITAN, 10 * _USUAL, _peers_deck()),
    Question("a hundred times the games", _TITAN, 100 * _USUAL, _peers_deck()),
]


def _ours(question: Question, threads: int) -> Callable[[], tuple[float, str]]:
    import deckodds

    options: dict[str, Any] = question.options | {"seed": 1, "threads": threads}
    deckodds.simulate(question.query, games=1, **options)
    return on_the_processor(
        lambda: deckodds.simulate(question.query, games=question.games, **options).player
    )


def _seconds(runs: list[Run]) -> float:
    """The best, since a busy machine only ever adds time."""
    return float(min(run.result[0] for run in runs))


def _beside_the_peer(questions: list[Question]) -> None:
    print("| deck | goal | games | player | games a second | times the peer |")
    print("| --- | --- | ---: | --- | ---: | ---: |")
    peers = []
    for question in questions:
        pairs = [(in_fresh_process(_ours, question, 1), games_a_second()) for _ in range(_REPEATS)]
        speed = question.games / _seconds([ours for ours, _ in pairs])
        peers.append(max(peer for _, peer in pairs))
        print(
            f"| {question.title} | `{question.query}` | {question.games:,} "
            f"| {pairs[0][0].result[1]} | {speed:,.0f} | {speed / peers[-1]:.1f} |",
            flush=True,
        )
    print(f"\nThe peer plays {statistics.median(peers):,.0f} games a second.")


def _on_two_cores(question: Question) -> None:
    rounds = [[in_fresh_process(_ours, question, n) for n in (1, 2)] for _ in range(_REPEATS)]
    one, two = (min(run.seconds for run in runs) for runs in zip(*rounds, strict=True))
    print(f"Two threads: {one / two:.2f} times one, on {question.games:,} of {question.title}.")


def _growth() -> None:
    print("\n| question | seconds | times the usual | peak memory |")
    print("| --- | ---: | ---: | ---: |")
    rounds = [[in_fresh_process(_ours, each, 1) for each in _GROWTH] for _ in range(_REPEATS)]
    columns = [list(runs) for runs in zip(*rounds, strict=True)]
    for question, runs in zip(_GROWTH, columns, strict=True):
        print(
            f"| {question.title} | {_seconds(runs):.2f} "
            f"| {_seconds(runs) / _seconds(columns[0]):.1f} "
            f"| {min(run.megabytes for run in runs):.0f} MB |"
        )


def main(cards: Path | None, lists: Path | None) -> None:
    peers = [Question("the peer's deck", _TITAN, n, _peers_deck()) for n in (_MANY, _LONG, _USUAL)]
    decks = [
        Question(each.title, each.goal, each.games, {"deck": each.deck})
        for each in real_lists(lists) or BUILT_IN
    ]
    longer = [each._replace(games=_MANY) for each in decks[:3]]
    short = decks[0]._replace(games=_USUAL)
    with own_home(cards):
        _beside_the_peer([*peers, *longer, *decks, short])
        for question in (peers[0], longer[0]):
            _on_two_cores(question)
        _growth()
