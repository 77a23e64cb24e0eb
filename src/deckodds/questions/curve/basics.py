"""The change of basic lands that helps most: found by counting, then played on shared shuffles."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from deckodds.questions.curve.answer import BasicsChange
from deckodds.questions.curve.playing import Decks, Plan, Played
from deckodds.sim.intervals import around


def swapped(decks: Decks, change: Counter[int]) -> list[int]:
    """Each new land takes an old one's place, so the two decks share their shuffles."""
    library, order = decks.setup.library, decks.kinds.of_card.__getitem__
    changed, coming = list(library), sorted(change.elements(), key=order)
    for card in sorted(-change, key=order):
        for at in [at for at, each in enumerate(library) if each == card][: -change[card]]:
            changed[at] = coming.pop()
    return changed


def gain_of(
    decks: Decks, change: Counter[int], plan: Plan, played: Sequence[Played]
) -> BasicsChange | None:
    """None if the games show no gain from it."""
    difference = doubt = 0.0
    luck = np.zeros(max(map(np.max, plan.replayed)) + 1)  # by shuffle, which costs may share
    for copies, numbers, each in zip(decks.copies, plan.replayed, played, strict=True):
        weight = copies / sum(decks.copies) / len(numbers)
        gains = each.rival.astype(int) - each.own.won[numbers]
        difference += weight * int(gains.sum())
        luck[numbers] += weight * (gains - gains.mean())
        doubt += weight**2  # as if one more game had differed
    if difference <= 0:
        return None
    changes = [f"{n:+} {decks.setup.cards[card].name}" for card, n in change.most_common() if n]
    interval = around(difference, float(np.square(luck).sum()) + doubt).interval
    return BasicsChange(", ".join(changes), difference, interval, interval[0] > 0)
