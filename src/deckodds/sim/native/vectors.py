"""Vectors of a fixed width. Compiled, each operation rounds just as it does here."""

import numpy as np
from numpy.typing import NDArray

WIDTH = 32
Vector = NDArray[np.float32]
"""It has `+`, and `*` by a vector or a number."""


def filled(number: float) -> Vector:
    return np.full(WIDTH, number, np.float32)


def by_sign(signs: Vector, positive: Vector, other: Vector) -> Vector:
    """Each place from one of two vectors."""
    return np.where(signs > 0, positive, other)


def total(vector: Vector) -> float:
    """Added by halves, in the same order on every machine."""
    while len(vector) > 1:
        vector = vector[: len(vector) // 2] + vector[len(vector) // 2 :]
    return float(vector[0])
