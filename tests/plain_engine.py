"""The engine's records for plain Python, with every index and every stored number checked.

A view reads and writes the same memory as the compiled engine, so the two can take turns.
"""

import struct
from functools import cache
from typing import get_args

import numpy as np

from deckodds.sim.native.records import SCALARS, Memory, dtype_of, fields_of, is_enum, item_of
from deckodds.sim.native.vectors import WIDTH, Vector

_FORMATS = {"i2": "h", "i4": "i", "i8": "q", "u1": "B", "f8": "d", "?": "?"}


class View:
    def __init__(self, memory, offset):
        vars(self).update(_memory=memory, _offset=offset)


@cache
def _access(kind):
    """How to read and write a value of this type."""
    if kind == Vector:

        def write_vector(memory, at, value):
            assert value.dtype == np.float32
            memory[at : at + 4 * WIDTH] = value.tobytes()

        return lambda memory, at: np.frombuffer(memory, np.float32, WIDTH, at).copy(), write_vector
    if kind in SCALARS or is_enum(kind):
        packing = struct.Struct(_FORMATS[SCALARS.get(kind, "i4")])
        convert = kind if is_enum(kind) else lambda value: value
        return lambda memory, at: convert(packing.unpack_from(memory, at)[0]), packing.pack_into
    size = dtype_of(kind).itemsize

    def write_record(memory, at, value):
        assert type(value) is _access(kind)[0]
        memory[at : at + size] = value._memory[value._offset : value._offset + size]

    return _list_class(kind) if item_of(kind) else _record_class(kind), write_record


def _list_class(kind):
    (read, write), room = _access(item_of(kind)), get_args(kind)[1]
    size = dtype_of(item_of(kind)).itemsize

    class Items(View):
        def _place(self, at):
            if not 0 <= at < room:
                raise IndexError(f"{at} is outside a list of {room}")
            return self._offset + at * size

        def __getitem__(self, at):
            return read(self._memory, self._place(at))

        def __setitem__(self, at, value):
            write(self._memory, self._place(at), value)

    return Items


def _record_class(record):
    def field(name, kind):
        (read, write), offset = _access(kind), dtype_of(record).fields[name][1]
        return property(
            lambda view: read(view._memory, view._offset + offset),
            lambda view, value: write(view._memory, view._offset + offset, value),
        )

    fields = {name: field(name, kind) for name, kind in fields_of(record).items()}
    return type(record.__name__, (View, record), fields)


def view_of(memory):
    return _access(memory.record)[0](memoryview(memory.pages), 0)


def call(function, *arguments):
    """As `Engine.call` does, but in Python."""
    with np.errstate(over="ignore"):  # the random numbers wrap around on purpose
        return function(*[view_of(a) if isinstance(a, Memory) else a for a in arguments])
