"""`manabase` with no pool, on one core, beside 20,000 games of mtg-mana-simulator."""

from collections.abc import Callable
from pathlib import Path

from benchmarks.lists import BUILT_IN, own_home, real_lists
from benchmarks.measure import cpu_seconds, in_fresh_process
from benchmarks.peer_simulator import YARDSTICK, yardstick_seconds


def _ours(deck: Path | str) -> Callable[[], float]:
    import deckodds

    deckodds.simulate("1 mana by turn 1", copies="24 Forest", games=1)  # loads the engine
    return cpu_seconds(lambda: deckodds.manabase(deck=deck, seed=1, threads=1))


def main(cards: Path | None, lists: Path | None) -> None:
    peer = yardstick_seconds()
    print(f"| `manabase` of | seconds | share of the peer's {YARDSTICK:,} games | peak memory |")
    print("| --- | ---: | ---: | ---: |")
    with own_home(cards):
        commanders = [each for each in real_lists(lists) if each.title.startswith("commander")]
        for title, deck, _ in commanders or BUILT_IN:
            run = in_fresh_process(_ours, deck)
            seconds, megabytes = run.result, run.megabytes
            print(f"| {title} | {seconds:.2f} | {seconds / peer:.2f} | {megabytes:.0f} MB |")
    print(f"\nThe peer takes {peer:.1f} s.")
