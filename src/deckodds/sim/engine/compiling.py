"""Compiles the engine as one piece of machine code, and keeps it in the user's cache folder."""

import hashlib
import os
import shutil
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numba
import numpy as np
import platformdirs
from numba.core import compiler, config
from numba.extending import lower_builtin, type_callable

from deckodds.sim.engine.records import Bits, dtype_of

Function = TypeVar("Function", bound=Callable[..., Any])

_PLAIN = {
    int: numba.int64,
    bool: numba.boolean,
    float: numba.float64,
    Bits: numba.uint64,
    None: numba.none,
}

_lowering: list[object] = []
"""The functions being compiled, each inside the one before."""


@cache
def _numba_type(kind: Any) -> Any:
    return _PLAIN[kind] if kind in _PLAIN else numba.from_dtype(dtype_of(kind))


def _hide_all_but(library: Any, name: str) -> None:
    """So that a function which is inlined everywhere is not also compiled by itself."""
    for function in library.get_defined_functions():
        if function.name != name and "deckodds" in function.name:
            function.linkage = "internal"


def compiled(function: Function) -> Function:
    """Lets the loop call this function, with the types of its annotations.

    With `njit`, each function is compiled anew for each constant passed to it, and optimised
    again inside every caller. Here each is added once to the loop's own library.
    """
    types = {name: _numba_type(kind) for name, kind in function.__annotations__.items()}
    returns = types.pop("return")
    signature = returns(*types.values())
    built: WeakKeyDictionary[Any, Any] = WeakKeyDictionary()

    def typer(*_arguments: Any) -> Any:
        return signature

    vars(typer)["pysig"] = numba.core.utils.pysignature(function)
    type_callable(function)(lambda _context: typer)

    def lower(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        library = context.active_code_library
        if library not in built:
            _lowering.append(function)
            flags = compiler.Flags()
            flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
            flags.error_model = "numpy"
            built[library] = compiler.compile_internal(
                context.typing_context,
                context,
                library,
                function,
                signature.args,
                returns,
                flags,
                {},
            ).fndesc
            _lowering.pop()
            if not _lowering:
                _hide_all_but(library, built[library].llvm_func_name)
        return context.call_internal(builder, built[library], signature, arguments)

    lower_builtin(function, *signature.args)(lower)
    return function


def cache_folder() -> Path:
    """Numba notices an edit only in the entry's own file, so the name covers all the sources."""
    sources = hashlib.sha256(f"{numba.__version__} {np.__version__} {sys.version}".encode())
    for file in sorted(Path(__file__).parent.glob("*.py")):
        sources.update(file.read_bytes())
    return platformdirs.user_cache_path("deckodds") / f"engine-{sources.hexdigest()[:16]}"


def machine_code(entry: Function, record: type, on_compile: Callable[[], None]) -> Function:
    """`entry`, which takes an array of one record and two integers, ready to run."""
    signature = numba.none(_numba_type(record)[::1], numba.int64, numba.int64)
    build = numba.njit(signature, nogil=True, cache=True, _nrt=False, error_model="numpy")
    folder = cache_folder()
    usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    ready: Function
    try:
        if any(folder.glob("*/*.nbc")):
            try:
                ready = build(entry)
            except Exception:  # a damaged pickle can raise anything
                shutil.rmtree(folder, ignore_errors=True)
            else:
                return ready
        on_compile()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                ready = build(entry)
                return ready
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
        ready = numba.njit(signature, nogil=True, _nrt=False, error_model="numpy")(entry)
        return ready
    finally:
        config.CACHE_DIR = usual
