"""Swaps as named cards, and the libraries that they give."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from deckodds.optimize.land_classes import LandClass, Swap
from deckodds.sim.setup import Setup


class Change(NamedTuple):
    cut: str
    add: str
    copies: int = 1


def changes_of(swaps: Sequence[Swap]) -> list[Change]:
    """Each class gives its cards in their order."""
    used = Counter[tuple[LandClass, bool]]()
    pairs = Counter[tuple[str, str]]()
    for cut, add in swaps:
        pairs[cut.cuts[used[cut, False]], add.adds[used[add, True]]] += 1
        used.update([(cut, False), (add, True)])
    return [Change(*names, copies) for names, copies in pairs.items()]


def library_with(changes: Sequence[Change], setup: Setup) -> list[int]:
    """Each new card takes the place of an old one's last copy, as a `Trial` wants."""
    numbers = {card.name: at for at, card in enumerate(setup.cards) if not card.is_commander}
    library, left = list(setup.library), list(setup.library)
    for cut, add, copies in changes:
        for at in [at for at, card in enumerate(left) if card == numbers[cut]][-copies:]:
            library[at], left[at] = numbers[add], -1
    return library
