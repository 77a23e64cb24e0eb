"""`simulate` on one core beside mtg-mana-simulator, on two cores, and as the question grows."""

import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.lists import BUILT_IN, own_home, real_lists
from benchmarks.measure import Run, cpu_seconds, in_fresh_process
from benchmarks.peer_simulator import YARDSTICK, games_a_second

_REPEATS = 2
_USUAL, _LONG, _MANY = 20_000, 100_000, 1_000_000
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


def _ours(question: Question, threads: int, *more: int) -> Callable[[], list[float]]:
    """The processor time of an answer; then of each with more games, which need no practice."""
    import deckodds

    deckodds.simulate("cast Opt by turn 1", copies="9 Island, 9 Opt", games=1)  # loads the engine
    options: dict[str, Any] = question.options | {"seed": 1, "threads": threads}
    answers = [
        cpu_seconds(partial(deckodds.simulate, question.query, games=games, **options))
        for games in (question.games, *more)
    ]
    return lambda: [answer() for answer in answers]


def _seconds(runs: list[Run]) -> float:
    """The best, since a busy machine only ever adds time."""
    return float(min(run.result[0] for run in runs))


def _beside_the_peer(questions: list[Question]) -> None:
    print(
        "| list | goal | seconds | of the peer's time | further games a second | times the peer |"
    )
    print("| --- | --- | ---: | ---: | ---: | ---: |")
    peers, costs, speeds = [], [], []
    for question in questions:
        whole, usual, longer = in_fresh_process(_ours, question, 1, _USUAL, _LONG).result
        peers.append(games_a_second())
        costs.append(whole * peers[-1] / YARDSTICK)
        speed = (_LONG - _USUAL) / (longer - usual)
        speeds.append(speed / peers[-1])
        print(
            f"| {question.title} | `{question.query}` | {whole:.1f} | {costs[-1]:.2f} "
            f"| {speed:,.0f} | {speeds[-1]:.1f} |",
            flush=True,
        )
    print(
        f"\nA default answer: {statistics.median(costs):.2f} of the peer's time in the median, and "
        f"{max(costs):.2f} at worst. Further games: {statistics.geometric_mean(speeds):.1f} times "
        f"the peer on the geometric mean. The peer plays {statistics.median(peers):,.0f} a second."
    )


def _on_its_own_deck() -> None:
    question = Question("the peer's deck", _TITAN, _MANY, _peers_deck())
    pairs = [(in_fresh_process(_ours, question, 1), games_a_second()) for _ in range(_REPEATS)]
    speed = _MANY / _seconds([ours for ours, _ in pairs])
    print(f"The peer's deck, {_MANY:,} games: {speed / max(peer for _, peer in pairs):.1f} times.")


def _on_two_cores(question: Question, what: str) -> None:
    rounds = [[in_fresh_process(_ours, question, n) for n in (1, 2)] for _ in range(_REPEATS)]
    one, two = (min(run.seconds for run in runs) for runs in zip(*rounds, strict=True))
    print(f"Two threads: {one / two:.2f} times one, on {what} of {question.title}.")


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
    decks = [
        Question(each.title, each.goal, _USUAL, {"deck": each.deck})
        for each in real_lists(lists) or BUILT_IN
    ]
    with own_home(cards):
        _beside_the_peer(decks)
        _on_its_own_deck()
        _on_two_cores(decks[-1]._replace(games=1), "the practice")
        _on_two_cores(decks[-1]._replace(games=_LONG), f"{_LONG:,} games")
        _growth()
