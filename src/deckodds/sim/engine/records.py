"""Records are declared as classes, for readers and mypy, and exist only as NumPy memory.

An `int` field is 32 bits wide, and an `Annotated[list[X], N]` is N of X in place.
"""

from functools import cache
from typing import Annotated, Any, get_args, get_origin

import numpy as np

Bits = np.uint64
Byte = np.uint8
_PLAIN = {int: "i4", bool: "?", float: "f8", Bits: "u8", Byte: "u1"}


class Record:
    """Never instantiated."""


@cache
def dtype_of(kind: Any) -> np.dtype[Any]:
    if get_origin(kind) is Annotated:
        items, length = get_args(kind)
        return np.dtype((dtype_of(get_args(items)[0]), length))
    if kind in _PLAIN:
        return np.dtype(_PLAIN[kind])
    fields = [(name, dtype_of(each)) for name, each in kind.__annotations__.items()]
    return np.dtype(fields, align=True)
