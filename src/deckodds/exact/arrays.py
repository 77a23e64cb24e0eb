"""Arrays of exact whole numbers.

Where the end result fits 64 bits, the arithmetic is modulo 2^64, since what overflows on the way
cancels. Else the arrays hold Python's integers.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

WORD = 2**64


def whole_numbers(values: Any, largest: int) -> Array:
    """An array for sums and products whose end result lies from 0 to `largest`."""
    exact = np.array(values, dtype=object)
    return (exact % WORD).astype(np.uint64) if largest < WORD else exact
