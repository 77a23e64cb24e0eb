"""Vectors of a fixed width. Compiled, each operation rounds just as it does here."""

import numpy as np
from numpy.typing import NDArray

WIDTH = 32
Vector = NDArray[np.float32]
"""`WIDTH` floats. The engine has `+` on them, and `*` by a vector or a number."""


def filled(number: float) -> Vector:
    return np.full(WIDTH, number, np.float32)


def by_sign(signs: Vector, positive: Vector, other: Vector) -> Vector:
    """A vector taken from `positive` where `signs` is above 0, and elsewhere from `other`."""
    return np.where(signs > 0, positive, other)


def total(vector: Vector) -> float:
    """The sum of the vector, added by halves so that every machine rounds alike."""
    while len(vector) > 1:
        vector = vector[: len(vector) // 2] + vector[len(vector) // 2 :]
    return float(vector[0])
