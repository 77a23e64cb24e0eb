"""`simulate` on one core beside mtg-mana-simulator, and its memory as the games grow."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.measure import in_fresh_process

_REPEATS = 3
_PEER_GAMES = 10_000
_MANY = 1_000_000
# The peer's deck, in real cards: 30 lands, 8 tapped lands, 8 rocks and 6 cantrips in 99.
_LIKE_THE_PEER = (
    "15 Island, 15 Swamp, 8 Gate, 4 Mind Stone, 4 Arcane Signet, 3 Opt, 3 Serum Visions, 4 Titan"
)
_CUSTOM = """
Gate = {type = "Land", effects = "enters tapped | tap: add {U} or {B}"}
Titan = {type = "Creature", cost = "{4}{B}{B}"}
Leader = {type = "Legendary Creature", cost = "{4}{U}{B}"}
"""


class Question(NamedTuple):
    title: str
    query: str
    games: int
    options: dict[str, Any]


_PLAIN = {"copies": _LIKE_THE_PEER, "size": 99, "custom": _CUSTOM}
_LED = {"copies": _LIKE_THE_PEER, "commander": "Leader", "custom": _CUSTOM}
_TITAN = "cast Titan by turn 5"
QUESTIONS = [
    Question("the peer's deck: a six-drop by turn 5", _TITAN, _MANY, _PLAIN),
    Question("the same", _TITAN, 200_000, _PLAIN),
    Question("the same", _TITAN, 20_000, _PLAIN),
    Question("the same deck: its commander by turn 5", "cast Leader by turn 5", _MANY, _LED),
    Question("`example:tron`", "cast Karn Liberated by turn 3", 20_000, {"deck": "example:tron"}),
    Question("`example:cantrips`", "Splinter Twin by turn 4", 20_000, {"deck": "example:cantrips"}),
    Question(
        "`example:commander`", "cast commander by turn 4", 20_000, {"deck": "example:commander"}
    ),
]


def _cpu_seconds(work: Callable[[], object]) -> Callable[[], float]:
    """On a shared machine the processor's time is steadier than the clock's."""

    def timed() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return timed


def _peer() -> Callable[[], float]:
    from mtg_mana_simulator import AI, Card, Experiment, Metric

    kinds = [
        Card.untapped_land,
        Card.tapped_land,
        Card.untapped_rock(2, 1),
        Card.cantrip,
        Card.filler,
    ]
    deck = [
        card for card, copies in zip(kinds, (30, 8, 8, 6, 47), strict=True) for _ in range(copies)
    ]
    return _cpu_seconds(
        lambda: Experiment(deck=deck, ai=AI.naive, turns=5, repeats=_PEER_GAMES).evaluate(
            [Metric.on_curve]
        )
    )


def _ours(question: Question, threads: int, home: Path) -> Callable[[], float]:
    os.environ |= {"DECKODDS_HOME": str(home), "DECKODDS_OFFLINE": "1"}
    import deckodds

    options: dict[str, Any] = question.options | {"seed": 1, "threads": threads}
    deckodds.simulate(question.query, games=1, **options)
    return _cpu_seconds(lambda: deckodds.simulate(question.query, games=question.games, **options))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        print("| question | games | games a second | times the peer | peak memory |")
        print("| --- | ---: | ---: | ---: | ---: |")
        peers = []
        for question in QUESTIONS:
            pairs = [
                (in_fresh_process(_ours, question, 1, home), in_fresh_process(_peer))
                for _ in range(_REPEATS)
            ]
            speed = question.games / statistics.median(ours.result for ours, _ in pairs)
            peers.append(_PEER_GAMES / statistics.median(peer.result for _, peer in pairs))
            megabytes = min(ours.megabytes for ours, _ in pairs)
            print(
                f"| {question.title} | {question.games:,} | {speed:,.0f} | {speed / peers[-1]:.1f} "
                f"| {megabytes:.0f} MB |",
                flush=True,
            )
        one, two = (
            min(
                in_fresh_process(_ours, QUESTIONS[0], threads, home).seconds
                for _ in range(_REPEATS)
            )
            for threads in (1, 2)
        )
    print(f"\nThe peer plays {statistics.median(peers):,.0f} games a second.", end=" ")
    print(f"Two threads are {one / two:.1f} times as fast as one.")
