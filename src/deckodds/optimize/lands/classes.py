"""The lands that may come into a deck or go out of it, those that play alike taken as one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.optimize.lands.colour_needs import ColourNeeds
from deckodds.optimize.lands.mana_ways import life_cost
from deckodds.optimize.lands.profiles import Profile, Profiler
from deckodds.optimize.lands.typical_board import TypicalBoard
from deckodds.sim.setup import Setup

WEIGHTS = np.array([1.2, 1.5, 6.0, 2.0])
"""What `ManaBase.traits` are usually worth: colours, entering untapped, mana, and the goal's count.

The unit is the spread of a game's score, divided by the library's size.
"""


@dataclass(eq=False)
class LandClass:
    profile: Profile
    adds: list[str] = field(default_factory=list)
    """A name for each copy that may come in, in the order that they would."""
    cuts: list[str] = field(default_factory=list)
    """A name for each copy that may go."""
    names: list[str] = field(default_factory=list)
    """All that may come in, each once."""

    @property
    def is_plain(self) -> bool:
        """Whether it makes one mana, in every game."""
        return self.profile.is_steady and abs(self.profile.mana - 1) < 0.01

    @property
    def doubt(self) -> float:
        """How far its worth may be from what its traits say, in the unit of `WEIGHTS`."""
        profile = self.profile
        is_sure = all(each in (0, 1) for each in (*profile.colours, profile.ready))
        doubt = 0.25 + 0.25 * (not is_sure) + 0.4 * bool(profile.abilities)
        return doubt + 1.5 * (not profile.is_steady) + 2 * abs(profile.mana - 1)


class Swap(NamedTuple):
    """One card of a class for one of another."""

    cut: LandClass
    add: LandClass


class ManaBase:
    def __init__(
        self,
        setup: Setup,
        adds: Mapping[str, int],
        cuts: Mapping[str, int],
        swaps: int,
        *,
        is_singleton: bool,
    ) -> None:
        """`adds` and `cuts` give the most copies by name, the preferred adds first.

        The setup must have every card that they name.
        """
        board = TypicalBoard(setup)
        self._needs, self._size = ColourNeeds(board), len(setup.library)
        profiler = Profiler(board, self._needs, is_singleton=is_singleton)
        numbers = {card.name: at for at, card in enumerate(setup.cards) if not card.is_commander}
        self.life = {name: life_cost(setup.cards[numbers[name]].faces) for name in [*adds, *cuts]}
        classes: dict[Profile, LandClass] = {}

        def class_of(name: str) -> LandClass:
            profile = profiler.of(numbers[name])
            return classes.setdefault(profile, LandClass(profile))

        for name in sorted(adds, key=self.life.__getitem__):
            lands = class_of(name)
            lands.adds += [name] * min(adds[name], swaps - len(lands.adds))
            lands.names.append(name)
        for name in sorted(cuts, key=lambda name: (-self.life[name], -cuts[name], name)):
            class_of(name).cuts += [name] * cuts[name]
        self.classes = list(classes.values())
        self._sources = sum(
            (board.copies[card] * np.array(profiler.of(card).colours) for card in board.lands),
            np.zeros(6),
        )
        self._met: dict[tuple[float, ...], float] = {}

    def traits(self, swaps: Sequence[Swap]) -> NDArray[np.float64]:
        """The deck's traits after these swaps. Only differences between decks mean anything."""
        sources, traits = self._sources.copy(), np.zeros(len(WEIGHTS))
        for cut, add in swaps:
            for sign, land in ((-1, cut.profile), (1, add.profile)):
                sources += sign * np.array(land.colours)
                traits[1:] += sign * np.array([land.ready, land.mana, land.counted])
        key = tuple(sources.round(6).tolist())
        if key not in self._met:
            self._met[key] = self._needs.met(key)
        traits[0] = self._size * self._met[key]
        return traits

    def promise(self, swap: Swap) -> float:
        """The swap's gain by the traits alone."""
        return float((self.traits([swap]) - self.traits([])) @ WEIGHTS)


class Change(NamedTuple):
    cut: str
    add: str
    copies: int = 1


def changes_of(swaps: Sequence[Swap]) -> list[Change]:
    """The swaps as named cards, which each class gives in its own order."""
    used = Counter[tuple[LandClass, bool]]()
    pairs = Counter[tuple[str, str]]()
    for cut, add in swaps:
        pairs[cut.cuts[used[cut, False]], add.adds[used[add, True]]] += 1
        used.update([(cut, False), (add, True)])
    return [Change(*names, copies) for names, copies in pairs.items()]


def library_with(changes: Sequence[Change], setup: Setup) -> list[int]:
    """The library with each new card in the place of an old one's last copy, for a `Trial`."""
    numbers = {card.name: at for at, card in enumerate(setup.cards) if not card.is_commander}
    library, left = list(setup.library), list(setup.library)
    for cut, add, copies in changes:
        for at in [at for at, card in enumerate(left) if card == numbers[cut]][-copies:]:
            library[at], left[at] = numbers[add], -1
    return library
