"""What all the games of a search say about each swap.

One swap's games are noisy, but lands share traits: all that enter tapped lose about as much by it.
So the gains are fitted together, by Bayesian regression on the traits and a term for each land.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckodds.optimize.lands.classes import WEIGHTS, LandClass, ManaBase, Swap
from deckodds.sim.intervals import Mean

_Z = 1.96
_VARIETY = (0.5, 0.8, 5.0, 3.0)
"""How much each of `WEIGHTS` differs from deck to deck."""
_SHARED = 0.5
"""The correlation of two trials in one slot and heat, which share the old deck's luck."""
_TAILS, _REFITS = 3, 4
"""A land's own term has the heavy tails of Student's t, so the games can overrule its traits."""


class Belief(NamedTuple):
    """A swap's gain and its standard error, in the unit of `WEIGHTS`."""

    gain: float
    error: float

    @property
    def is_clear(self) -> bool:
        return self.gain > _Z * self.error


class Evidence:
    def __init__(self, base: ManaBase, lands: Sequence[LandClass]) -> None:
        self._base = base
        self._places = {each: len(WEIGHTS) + at for at, each in enumerate(dict.fromkeys(lands))}
        self._hunch = np.concatenate([WEIGHTS, np.zeros(len(self._places))])
        self._spread = np.array([*_VARIETY, *[each.doubt for each in self._places]]) ** 2
        self._rows: list[NDArray[np.float64]] = []
        self._gains: list[float] = []
        self._errors: list[float] = []
        self._slots: list[tuple[int, int]] = []
        self._mean = self._hunch
        self._covariance = np.diag(self._spread)

    def _row(self, swaps: Sequence[Swap], after: Sequence[Swap]) -> NDArray[np.float64]:
        row = np.zeros(len(self._hunch))
        row[: len(WEIGHTS)] = self._base.traits([*after, *swaps]) - self._base.traits(after)
        for cut, add in swaps:
            row[self._places[cut]] -= 1
            row[self._places[add]] += 1
        return row

    def add(self, swaps: Sequence[Swap], gain: Mean, unit: float, heat: int) -> None:
        """Records the measured gain of these swaps, which all cut one class."""
        self._rows.append(self._row(swaps, ()))
        self._gains.append(gain.mean / unit)
        self._errors.append((gain.interval[1] - gain.mean) / _Z / unit)
        self._slots.append((heat, self._places[swaps[0].cut]))

    def fit(self) -> None:
        rows, gains, errors = np.array(self._rows), np.array(self._gains), np.array(self._errors)
        is_shared = np.array([[a == b for b in self._slots] for a in self._slots])
        noise = np.outer(errors, errors) * (_SHARED * is_shared + (1 - _SHARED) * np.eye(len(rows)))
        spread = self._spread
        for _ in range(_REFITS):
            pull = np.linalg.solve((rows * spread) @ rows.T + noise, rows * spread).T
            self._mean = self._hunch + pull @ (gains - rows @ self._hunch)
            self._covariance = np.diag(spread) - pull @ (rows * spread)
            strayed = (self._mean - self._hunch) ** 2 + self._covariance.diagonal()
            spread = (_TAILS * self._spread + strayed) / (_TAILS + 1)

    def of(self, swap: Swap, after: Sequence[Swap] = ()) -> Belief:
        row = self._row([swap], after)
        error = np.sqrt(max(0, row @ self._covariance @ row))
        # Rounded, so that no choice hangs on the last bits of a machine's arithmetic.
        return Belief(round(float(row @ self._mean), 6), round(float(error), 6))
