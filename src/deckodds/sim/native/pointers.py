"""Teaches Numba the engine's records, as bare pointers into memory, and its vectors.

Numba's own records build an array at each use of a list, allow negative indices, and leave LLVM
to assume that any write changes any field. Without that the engine compiles and runs much faster.
"""

import inspect
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)

from deckodds.sim.native import records, vectors
from deckodds.sim.native.records import Byte, Long, Short, Signal, dtype_of, fields_of, item_of

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_FLOATS = ir.VectorType(ir.FloatType(), vectors.WIDTH)


class Pointer(types.Type):  # type: ignore[misc]
    """Numba's type for a pointer to a record, or to a list that is a field of one."""

    def __init__(self, kind: Any, name: str) -> None:
        self.kind = kind
        super().__init__(f"deckodds.{name}")


class _VectorType(types.Type):  # type: ignore[misc]
    pass


_VECTOR = _VectorType("deckodds.Vector")
register_model(Pointer)(models.OpaqueModel)
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))

_STORED: dict[Any, Any] = {int: types.int32, float: types.float64, vectors.Vector: _VECTOR}
_STORED |= {bool: types.boolean, Signal: types.boolean}
_STORED |= {Byte: types.uint8, Short: types.int16, Long: types.int64}


def _stored_type(kind: Any) -> Any:
    """The Numba type that a field is stored as; None for a record or a list."""
    return types.int32 if records.is_enum(kind) else _STORED.get(kind)


@cache
def numba_type(kind: Any, field: str = "") -> Any:
    if kind is None:
        return types.none
    if stored := _stored_type(kind):
        return types.int64 if isinstance(stored, types.Integer) else stored
    return Pointer(kind, field if item_of(kind) else kind.__name__)


def _field_type(record: Pointer, field: str) -> Any:
    return numba_type(fields_of(record.kind)[field], f"{record.kind.__name__}.{field}")


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):  # type: ignore[misc]
    key = Pointer

    def generic_resolve(self, record: Pointer, field: str) -> Any:
        return _field_type(record, field)


def _tag(builder: Any, access: Any, name: str) -> Any:
    """Tells LLVM that fields of different names never overlap."""
    module = builder.module
    field = module.add_metadata([name, module.add_metadata(["deckodds"]), _I64(0)])
    access.set_metadata("tbaa", module.add_metadata([field, field, _I64(0)]))
    return access


def _load(context: Any, builder: Any, kind: Any, address: Any, name: str) -> Any:
    stored = _stored_type(kind)
    if stored is None:
        return address
    model = context.data_model_manager[stored]
    address = builder.bitcast(address, model.get_data_type().as_pointer())
    if kind == Signal:  # or LLVM could read it once for a whole loop
        data = builder.load_atomic(address, "monotonic", 1)
    else:
        data = _tag(builder, builder.load(address, align=dtype_of(kind).alignment), name)
    return context.cast(builder, model.from_data(builder, data), stored, numba_type(kind))


def _store(context: Any, builder: Any, kind: Any, address: Any, name: str, value: Any) -> None:
    stored = _stored_type(kind)
    if stored is None:
        cgutils.raw_memmove(builder, address, value, _I64(dtype_of(kind).itemsize), 1)
        return
    value = context.cast(builder, value, numba_type(kind), stored)
    data = context.data_model_manager[stored].as_data(builder, value)
    address = builder.bitcast(address, data.type.as_pointer())
    _tag(builder, builder.store(data, address, align=dtype_of(kind).alignment), name)


def _offset(record: Any, field: str) -> int:
    fields: Any = dtype_of(record).fields
    return int(fields[field][1])


def _field(builder: Any, record: Pointer, address: Any, field: str) -> tuple[Any, Any, str]:
    place = builder.gep(address, [_I64(_offset(record.kind, field))], inbounds=True)
    return fields_of(record.kind)[field], place, f"{record.name}.{field}"


def _bytes_in(builder: Any, items: Pointer, number: Any) -> Any:
    return builder.mul(number, _I64(dtype_of(item_of(items.kind)).itemsize), flags=["nsw"])


def _item(builder: Any, items: Pointer, address: Any, at: Any) -> tuple[Any, Any, str]:
    place = builder.gep(address, [_bytes_in(builder, items, at)], inbounds=True)
    return item_of(items.kind), place, items.name


def _get_field(context: Any, builder: Any, record: Pointer, address: Any, field: str) -> Any:
    return _load(context, builder, *_field(builder, record, address, field))


def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, field: str) -> None:
    record, given = signature.args
    value = context.cast(builder, arguments[1], given, _field_type(record, field))
    _store(context, builder, *_field(builder, record, arguments[0], field), value)


def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _load(context, builder, *_item(builder, signature.args[0], *arguments))


def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    _store(context, builder, *_item(builder, signature.args[0], *arguments[:2]), arguments[2])


def _copy_head(_context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    record = signature.args[0].kind
    size = _offset(record, list(fields_of(record))[len(records.head_of(record))])
    cgutils.raw_memcpy(builder, arguments[1], arguments[0], _I64(size), 1)


def _copy_items(_context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    assert dtype_of(signature.args[1].kind).itemsize % records.BLOCK == 0
    size, block = _bytes_in(builder, signature.args[0], arguments[2]), _I64(records.BLOCK)
    with cgutils.for_range_slice(builder, _I64(0), size, block) as (offset, _):
        source, target = (builder.gep(each, [offset]) for each in arguments[:2])
        # Moved, since LLVM would turn a loop of copies into a slower call.
        cgutils.raw_memmove(builder, target, source, block, 1)


def _filled(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    first = builder.insert_element(
        _FLOATS(None), builder.fptrunc(arguments[0], ir.FloatType()), _I32(0)
    )
    return builder.shuffle_vector(first, first, ir.VectorType(_I32, vectors.WIDTH)(None))


def _scaled(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.fmul(arguments[0], _filled(context, builder, signature, arguments[1:]))


def _by_sign(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", arguments[0], _FLOATS(None)), *arguments[1:])


def _total(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    vector = arguments[0]
    while half := vector.type.count // 2:
        low, high = (
            builder.shuffle_vector(vector, vector, ir.VectorType(_I32, half)([*places]))
            for places in (range(half), range(half, 2 * half))
        )
        vector = builder.fadd(low, high)
    return builder.fpext(builder.extract_element(vector, _I32(0)), ir.DoubleType())


def _define(function: Any, typer: Callable[..., Any], lower: Any, *arguments: Any) -> None:
    type_callable(function)(lambda _context: typer)
    lower_builtin(function, *arguments)(lower)


def _define_for_vectors(function: Any, signature: Any, lower: Any) -> None:
    def typer(*given: Any) -> Any:
        are_vectors = [[each == _VECTOR for each in side] for side in (given, signature.args)]
        return signature if are_vectors[0] == are_vectors[1] else None

    vars(typer)["pysig"] = inspect.signature(function)
    _define(function, typer, lower, *signature.args)


def _type_getitem(items: Any, _at: Any) -> Any:
    if not isinstance(items, Pointer):
        return None
    return numba_type(item_of(items.kind))(items, types.int64)


def _type_setitem(items: Any, _at: Any, _value: Any) -> Any:
    if not isinstance(items, Pointer):
        return None
    return types.none(items, types.int64, numba_type(item_of(items.kind)))


lower_getattr_generic(Pointer)(_get_field)
lower_setattr_generic(Pointer)(_set_field)
_define(operator.getitem, _type_getitem, _get_item, Pointer, types.int64)
_define(operator.setitem, _type_setitem, _set_item, Pointer, types.int64, types.Any)
_define(records.copy_head, lambda one, into: types.none(one, into), _copy_head, Pointer, Pointer)
_define(
    records.copy_items,
    lambda items, into, _number: types.none(items, into, types.int64),
    *(_copy_items, Pointer, Pointer, types.int64),
)
_PAIR = _VECTOR(_VECTOR, _VECTOR)
_define_for_vectors(operator.add, _PAIR, lambda _c, builder, _s, both: builder.fadd(*both))
_define_for_vectors(operator.mul, _PAIR, lambda _c, builder, _s, both: builder.fmul(*both))
_define_for_vectors(operator.mul, _VECTOR(_VECTOR, types.float64), _scaled)
_define_for_vectors(vectors.filled, _VECTOR(types.float64), _filled)
_define_for_vectors(vectors.by_sign, _VECTOR(_VECTOR, _VECTOR, _VECTOR), _by_sign)
_define_for_vectors(vectors.total, types.float64(_VECTOR), _total)
