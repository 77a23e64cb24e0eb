"""How far `curve` falls short of `curve --careful`, on the same shuffles."""

import statistics
from pathlib import Path
from typing import NamedTuple

import deckodds
from benchmarks.lists import BUILT_IN, own_home

_GAMES = 2_000
_FAR = 3
"""In points."""


class Gaps(NamedTuple):
    name: str
    average: float
    spells: list[float]
    is_warned: bool


def _gaps(deck: Path | str) -> Gaps | None:
    """None for a file that is no Magic list, or that the careful player takes anyway."""
    try:
        usual = deckodds.curve(deck=deck, games=_GAMES, seed=1, allow_unknown=True)
    except deckodds.DeckoddsError:
        return None
    if usual.player == "careful":
        return None
    careful = deckodds.curve(deck=deck, games=_GAMES, seed=1, allow_unknown=True, careful=True)
    best = {spell.name: spell.probability for spell in careful.spells}
    return Gaps(
        Path(deck).name,
        100 * (usual.average - careful.average),
        [100 * (spell.probability - best[spell.name]) for spell in usual.spells],
        any("--careful" in warning for warning in usual.warnings),
    )


def main(cards: Path | None, lists: Path | None) -> None:
    decks = sorted(lists.iterdir()) if lists else [each.deck for each in BUILT_IN]
    print("| list | average spell, in points | worst spell | warned |")
    print("| --- | ---: | ---: | --- |")
    found = []
    with own_home(cards):
        for gaps in filter(None, map(_gaps, decks)):
            found.append(gaps)
            warned = "yes" if gaps.is_warned else ""
            print(f"| {gaps.name} | {gaps.average:+.1f} | {min(gaps.spells):+.1f} | {warned} |")
    spells = [(gap, each.is_warned) for each in found for gap in each.spells]
    far = [is_warned for gap, is_warned in spells if gap < -_FAR]
    print(
        f"\n{len(found)} lists, with a median of "
        f"{statistics.median(each.average for each in found):+.1f}. Of {len(spells):,} spells, "
        f"{len(far)} read over {_FAR} points low, {sum(far)} of them in lists with a warning."
    )
