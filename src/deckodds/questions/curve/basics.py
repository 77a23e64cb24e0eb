"""The change of basic lands that helps most: found by counting, then played on shared shuffles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import hypot

from deckodds.questions.curve.answer import BasicsChange
from deckodds.questions.curve.colours import ManaBase
from deckodds.questions.curve.playing import Decks
from deckodds.questions.curve.swaps import best_counts
from deckodds.sim.engine.codes import LOST, WON
from deckodds.sim.intervals import paired
from deckodds.sim.running import run
from deckodds.sim.watching import WATCHER

_PAIRS = 2
"""All the costs together get so many times --games of paired games."""
_LEAST_GAMES, _MOST_PAIRS = 100, 50_000


def _shares(decks: Decks) -> list[float]:
    return [each / sum(decks.copies) for each in decks.copies]


def paired_games(decks: Decks, games: int) -> list[int]:
    """For each cost. Both decks play them."""
    pairs = min(_MOST_PAIRS, _PAIRS * games)
    return [max(_LEAST_GAMES, round(pairs * share)) for share in _shares(decks)]


def _swapped(library: Sequence[int], change: Counter[int]) -> list[int]:
    """Each new land takes an old one's place, so the two decks share their shuffles."""
    swapped, coming = list(library), list(change.elements())
    for card, number in (-change).items():
        for at in [at for at, each in enumerate(library) if each == card][:number]:
            swapped[at] = coming.pop()
    return swapped


def best_basics(
    decks: Decks, base: ManaBase, games: int, threads: int | None, *, is_careful: bool
) -> BasicsChange | None:
    """None if no change is found, or if the games show no gain from it."""
    setup = decks.setup
    change = Counter({card: n - base.lands[card] for card, n in best_counts(decks, base).items()})
    if not +change:
        return None
    library = _swapped(setup.library, change)
    WATCHER.get().begins("for a change of basic lands")
    # What a fetch land can find is in the tables, so other kinds of land need tables of their own.
    is_alike = set(library) == set(setup.library) and not is_careful
    others = None if is_alike else Decks(replace(setup, library=library), decks.spells)
    difference = error = 0.0
    plan = zip(decks.groups, _shares(decks), paired_games(decks, games), strict=True)
    for number, (group, share, played) in enumerate(plan, 1):
        before = decks.playing(group[0], is_careful)
        after = others.playing(group[0], is_careful) if others else before.with_library(library)
        # Other shuffles for each cost, so that their errors are independent.
        both = [each.changed({"rules": {"seed": setup.seed + number}}) for each in (before, after)]
        pairs = run(both, played, threads, study=False).pairs
        low, high = paired(pairs)
        difference += share * (pairs[LOST][WON] - pairs[WON][LOST]) / played
        error = hypot(error, share * (high - low) / 2)
    if difference <= 0:
        return None
    changes = [f"{n:+} {setup.cards[card].name}" for card, n in change.most_common() if n]
    interval = [difference - error, difference + error]
    return BasicsChange(", ".join(changes), difference, interval, difference > error)
