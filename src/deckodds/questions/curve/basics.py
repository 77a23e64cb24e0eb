"""The change of basic lands that helps most: found by counting, then played on shared shuffles."""

from collections import Counter
from collections.abc import Sequence
from math import hypot

from deckodds.questions.curve.answer import BasicsChange
from deckodds.questions.curve.playing import Decks, Played
from deckodds.sim.intervals import paired
from deckodds.sim.player.games import Outcome


def swapped(decks: Decks, change: Counter[int]) -> list[int]:
    """Each new land takes an old one's place, so the two decks share their shuffles."""
    library, order = decks.setup.library, decks.kinds.of_card.__getitem__
    changed, coming = list(library), sorted(change.elements(), key=order)
    for card in sorted(-change, key=order):
        for at in [at for at, each in enumerate(library) if each == card][: -change[card]]:
            changed[at] = coming.pop()
    return changed


def gain_of(decks: Decks, change: Counter[int], played: Sequence[Played]) -> BasicsChange | None:
    """None if the games show no gain from it."""
    difference = error = 0.0
    for copies, (_, pairs) in zip(decks.copies, played, strict=True):
        if pairs:
            share, (low, high) = copies / sum(decks.copies), paired(pairs)
            gained = pairs[Outcome.LOST][Outcome.WON] - pairs[Outcome.WON][Outcome.LOST]
            difference += share * gained / sum(map(sum, pairs))
            error = hypot(error, share * (high - low) / 2)
    if difference <= 0:
        return None
    changes = [f"{n:+} {decks.setup.cards[card].name}" for card, n in change.most_common() if n]
    interval = [difference - error, difference + error]
    return BasicsChange(", ".join(changes), difference, interval, difference > error)
