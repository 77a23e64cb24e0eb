"""The engine's records: declared as classes, and held as NumPy memory.

An `int` or an enumeration is 32 bits wide, and an `Annotated[list[X], N]` is N of X in place.
"""

import mmap
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

from deckodds.sim.native.vectors import WIDTH, Vector

Byte = Annotated[int, "u1"]
Short = Annotated[int, "i2"]
Long = Annotated[int, "i8"]
Signal = Annotated[bool, "set by another thread"]
Bits = np.uint64
"""Unsigned 64 bits, for arithmetic that wraps around."""

SCALARS: dict[Any, Any] = {int: "i4", bool: "?", float: "f8", Signal: "?", Vector: ("f4", WIDTH)}
SCALARS |= {Byte: "u1", Short: "i2", Long: "i8"}
BLOCK = 32
"""Lists are copied in blocks of so many bytes."""
_LONG_LIST = 256

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
COMPILED: list[Callable[..., Any]] = []


class Record:
    """The base of the engine's records. Only table rows, as dataclasses, are instantiated."""


def compiled(function: Function) -> Function:
    """Marks a function of the engine. It takes and returns the types of its annotations."""
    COMPILED.append(function)
    return function


@cache
def fields_of(record: Any) -> dict[str, Any]:
    return get_type_hints(record, include_extras=True)


def is_enum(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, IntEnum)


def item_of(kind: Any) -> Any:
    """The type of a list's items; None if it is no list."""
    is_list = get_origin(kind) is Annotated and get_origin(get_args(kind)[0]) is list
    return get_args(get_args(kind)[0])[0] if is_list else None


@cache
def dtype_of(kind: Any) -> np.dtype[Any]:
    if kind in SCALARS or is_enum(kind):
        scalar: np.dtype[Any] = np.dtype(SCALARS.get(kind, "i4"))
        return scalar
    if item := item_of(kind):
        return np.dtype((dtype_of(item), get_args(kind)[1]))
    return np.dtype([(name, dtype_of(each)) for name, each in fields_of(kind).items()], align=True)


def head_of(record: Any) -> list[str]:
    """The fields before its first long list."""
    sizes = [dtype_of(kind).itemsize > _LONG_LIST for kind in fields_of(record).values()]
    return list(fields_of(record))[: sizes.index(True)]


def copy_head(record: Any, into: Any) -> None:
    """Copies the fields before the record's first long list."""
    for name in head_of(record.__class__):
        setattr(into, name, getattr(record, name))


def copy_items(items: list[Item], into: list[Item], number: int) -> None:
    """Copies the first items of a list, and may overwrite the rest of their last `BLOCK`."""
    for at in range(number):
        into[at] = items[at]


class Memory:
    """One record, all zeros at first. It is mapped, so only the pages that are used cost."""

    def __init__(self, record: Any) -> None:
        self.pages = mmap.mmap(-1, dtype_of(record).itemsize, access=mmap.ACCESS_COPY)
        array = np.frombuffer(self.pages, dtype_of(record))
        self.record = record
        self.fields: Any = array[0]
        self.address: int = array.ctypes.data

    def write(self, contents: dict[str, Any]) -> None:
        """Set fields by name. An array goes to the start of its list."""
        for name, value in contents.items():
            if isinstance(value, np.ndarray) and value.ndim:
                self.fields[name][: len(value)] = value
            else:
                self.fields[name] = value


def array_of(kind: Any, rows: Sequence[Any]) -> Any:
    """Rows or numbers, as they are laid out in a list."""
    array = np.zeros(len(rows), dtype_of(kind))
    if array.dtype.names is None:
        array[:] = rows
    for name, field in fields_of(kind).items() if array.dtype.names and rows else ():
        column = [getattr(row, name) for row in rows]
        if not item_of(field):
            array[name] = array_of(field, column)
        else:
            for place, items in zip(array[name], column, strict=True):
                place[: len(items)] = items
    return array
