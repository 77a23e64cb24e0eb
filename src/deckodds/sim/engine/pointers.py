"""Teaches Numba the engine's records, as bare pointers into one block of memory.

Numba's own records build an array at each use of a list, allow negative indices, and leave LLVM
to assume that any write changes any field. Without that the engine compiles and runs much faster.
"""

import operator
from functools import cache
from typing import Annotated, Any, get_args, get_origin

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

from deckodds.sim.engine.records import Bits, Byte, dtype_of

_STORED = {
    int: types.int32,
    bool: types.boolean,
    float: types.float64,
    Bits: types.uint64,
    Byte: types.uint8,
}
_LOADED = _STORED | {int: types.int64, Byte: types.int64, None: types.none}


class Pointer(types.Type):  # type: ignore[misc]
    """To a record, or to a list that is a field of one."""

    def __init__(self, kind: Any, name: str) -> None:
        self.kind = kind
        super().__init__(f"deckodds.{name}")

    @property
    def item(self) -> Any:
        return get_args(get_args(self.kind)[0])[0]


register_model(Pointer)(models.OpaqueModel)


@cache
def numba_type(kind: Any, field: str = "") -> Any:
    if kind in _LOADED:
        return _LOADED[kind]
    return Pointer(kind, field if get_origin(kind) is Annotated else kind.__name__)


def _field_type(record: Pointer, field: str) -> Any:
    return numba_type(record.kind.__annotations__[field], f"{record.kind.__name__}.{field}")


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):  # type: ignore[misc]
    key = Pointer

    def generic_resolve(self, record: Pointer, field: str) -> Any:
        return _field_type(record, field)


def _type_getitem(_context: Any) -> Any:
    def typer(items: Any, at: Any) -> Any:
        return numba_type(items.item)(items, types.int64) if isinstance(items, Pointer) else None

    return typer


def _type_setitem(_context: Any) -> Any:
    def typer(items: Any, at: Any, value: Any) -> Any:
        if isinstance(items, Pointer):
            return types.none(items, types.int64, numba_type(items.item))
        return None

    return typer


def _tag(builder: Any, access: Any, name: str) -> Any:
    """Tells LLVM that fields of different names never overlap."""
    module, zero = builder.module, ir.IntType(64)(0)
    field = module.add_metadata([name, module.add_metadata(["deckodds"]), zero])
    access.set_metadata("tbaa", module.add_metadata([field, field, zero]))
    return access


def _load(context: Any, builder: Any, kind: Any, address: Any, name: str) -> Any:
    if kind not in _STORED:
        return address
    model = context.data_model_manager[_STORED[kind]]
    data = builder.load(builder.bitcast(address, model.get_data_type().as_pointer()))
    value = model.from_data(builder, _tag(builder, data, name))
    return context.cast(builder, value, _STORED[kind], _LOADED[kind])


def _store(context: Any, builder: Any, kind: Any, address: Any, name: str, value: Any) -> None:
    if kind not in _STORED:
        size = ir.IntType(64)(dtype_of(kind).itemsize)
        cgutils.raw_memcpy(builder, address, value, size, 1)
        return
    value = context.cast(builder, value, _LOADED[kind], _STORED[kind])
    data = context.data_model_manager[_STORED[kind]].as_data(builder, value)
    _tag(builder, builder.store(data, builder.bitcast(address, data.type.as_pointer())), name)


def _field(builder: Any, record: Pointer, address: Any, field: str) -> tuple[Any, Any, str]:
    fields: Any = dtype_of(record.kind).fields
    offset = ir.IntType(64)(fields[field][1])
    place = builder.gep(address, [offset], inbounds=True)
    return record.kind.__annotations__[field], place, f"{record.name}.{field}"


def _item(builder: Any, items: Pointer, address: Any, at: Any) -> tuple[Any, Any, str]:
    offset = builder.mul(at, at.type(dtype_of(items.item).itemsize), flags=["nsw"])
    return items.item, builder.gep(address, [offset], inbounds=True), items.name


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


type_callable(operator.getitem)(_type_getitem)
type_callable(operator.setitem)(_type_setitem)
lower_getattr_generic(Pointer)(_get_field)
lower_setattr_generic(Pointer)(_set_field)
lower_builtin(operator.getitem, Pointer, types.int64)(_get_item)
lower_builtin(operator.setitem, Pointer, types.int64, types.Any)(_set_item)
