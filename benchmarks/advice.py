"""Advice on whole Commander lists, on one core, beside 20,000 games of mtg-mana-simulator."""

import random
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.lists import BUILT_IN, own_home, real_lists
from benchmarks.measure import cpu_seconds, in_fresh_process
from benchmarks.peer_simulator import YARDSTICK, games_a_second

_QUESTIONS = ("curve", "report", "mulligan", "manabase")
_HAND = 7


def _ours(question: str, deck: Path | str) -> Callable[[], float]:
    import deckodds

    deckodds.simulate("1 mana by turn 1", copies="24 Forest", games=1)  # loads the engine
    options: dict[str, Any] = {"deck": deck, "seed": 1, "threads": 1}
    if question == "mulligan":
        library = [card.name for card in deckodds.deck(deck).cards for _ in range(card.copies)]
        hand = Counter(random.Random(1).sample(library, _HAND))
        options["holding"] = ", ".join(f'{copies} "{name}"' for name, copies in hand.items())
    return cpu_seconds(lambda: getattr(deckodds, question)(**options))


def main(cards: Path | None, lists: Path | None) -> None:
    print(f"| list | {' | '.join(f'`{name}`' for name in _QUESTIONS)} | peak memory |")
    print(f"| --- |{' ---: |' * (len(_QUESTIONS) + 1)}")
    with own_home(cards):
        commanders = [each for each in real_lists(lists) if each.title.startswith("commander")]
        for title, deck, _ in commanders or BUILT_IN:
            runs = [in_fresh_process(_ours, question, deck) for question in _QUESTIONS]
            peer = YARDSTICK / games_a_second()
            cells = " | ".join(f"{run.result:.1f} s, {run.result / peer:.1f}" for run in runs)
            print(f"| {title} | {cells} | {max(run.megabytes for run in runs):.0f} MB |")
