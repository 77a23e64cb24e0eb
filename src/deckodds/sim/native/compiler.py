"""Compiles the engine, with Numba, into one piece of machine code."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

from llvmlite import binding
from numba.core import compiler, postproc, utils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable

from deckodds.sim.native.pointers import numba_type
from deckodds.sim.native.records import COMPILED, is_enum


class _Module:
    """Stands where Numba expects a library, and only gathers each function's LLVM code."""

    def __init__(self) -> None:
        self._library = cpu_target.target_context.codegen().create_library("deckodds")
        self.functions: dict[object, Any] = {}
        self.linked: dict[object, Any] = {}
        """Numba's own functions, such as `min`."""
        self.code = binding.parse_assembly("")

    def add_ir_module(self, module: Any) -> None:
        self.code.link_in(binding.parse_assembly(str(module)))

    def add_linking_library(self, library: Any) -> None:
        self.linked[library.name, id(library)] = library

    def __getattr__(self, name: str) -> Any:
        return getattr(self._library, name)


def _signature_of(function: Callable[..., Any]) -> Any:
    types = {name: numba_type(kind) for name, kind in function.__annotations__.items()}
    return types.pop("return")(*types.values())


@cache
def _as_numbers(enumeration: Any) -> ModuleType:
    numbers = ModuleType(enumeration.__name__)
    vars(numbers).update({member.name: int(member) for member in enumeration})
    return numbers


def _with_plain_numbers(function: Any) -> FunctionType:
    """A copy of the function that sees the members of each enumeration as plain numbers."""
    names = {
        name: _as_numbers(value) if is_enum(value) else value
        for name, value in function.__globals__.items()
    }
    return FunctionType(function.__code__, names)


def _add(function: Callable[..., Any], module: _Module) -> Any:
    if function not in module.functions:
        flags, signature = compiler.Flags(), _signature_of(function)
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.no_rewrites = True
        flags.error_model = "numpy"
        context = cpu_target.target_context.subtarget(enable_nrt=False)
        module.functions[function] = compiler.compile_internal(
            *(cpu_target.typing_context, context, module, _with_plain_numbers(function)),
            *(signature.args, signature.return_type, flags, {}),
        ).fndesc
    return module.functions[function]


@cache
def _declare(function: Callable[..., Any]) -> None:
    """Lets the engine call this function.

    With `njit`, a function is compiled anew for each constant passed to it, and optimised again
    inside every caller. Here each is translated once, and all are optimised together.
    """
    signature = _signature_of(function)

    def typer(*_arguments: Any) -> Any:
        return signature

    def lower(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        description = _add(function, context.active_code_library)
        return context.call_internal(builder, description, signature, arguments)

    vars(typer)["pysig"] = utils.pysignature(function)
    type_callable(function)(lambda _context: typer)
    lower_builtin(function, *signature.args)(lower)


@contextmanager
def _hurrying() -> Iterator[None]:
    """Speed Numba up: cache the typing of operators, pause the collector, and skip freeing
    variables, of which none here owns memory."""
    context, was_collecting = cpu_target.typing_context, gc.isenabled()
    resolve = context.resolve_function_type
    known = cache(lambda function, arguments: resolve(function, arguments, {}))
    with global_compiler_lock:
        tidy = postproc.PostProcessor.run
        postproc.PostProcessor.run = lambda processor, *_, **__: tidy(processor)
        context.resolve_function_type = lambda function, arguments, keywords: (
            resolve(function, arguments, keywords)
            if keywords
            else known(function, tuple(arguments))
        )
        gc.disable()
        try:
            yield
        finally:
            del context.resolve_function_type
            postproc.PostProcessor.run = tidy
            if was_collecting:
                gc.enable()


def object_code(entries: Sequence[Callable[..., None]], machine: Any) -> bytes:
    """An object file for this machine, whose only symbols are the names of these functions."""
    for function in COMPILED:
        _declare(function)
    cpu_target.target_context.refresh()
    module = _Module()
    with _hurrying():
        names = {_add(entry, module).llvm_func_name: entry.__name__ for entry in entries}
    code = module.code
    for library in module.linked.values():
        helper = binding.parse_assembly(library.get_llvm_str())
        for function in helper.functions:
            if not function.is_declaration:
                function.linkage = "linkonce_odr"
        code.link_in(helper)
    code.triple, code.data_layout = machine.triple, str(machine.target_data)
    for value in [*code.functions, *code.global_variables]:
        if value.name in names:
            value.name = names[value.name]
        elif not value.is_declaration:
            value.linkage = "internal"
    # The loops are a few turns long, so turning them into vectors only costs time.
    options = binding.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.loop_unrolling = options.loop_interleaving = False
    passes = binding.create_pass_builder(machine, options)
    passes.getModulePassManager().run(code, passes)
    return bytes(machine.emit_object(code))
