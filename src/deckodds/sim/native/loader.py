"""Loads the compiled engine from the user's cache folder, and compiles it if it is not there.

Only compiling needs Numba, which takes a second to load.
"""

import contextlib
import ctypes
import hashlib
import os
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
import platformdirs
from llvmlite import binding

from deckodds.sim.native.records import Memory
from deckodds.sim.progress import WATCHER

_PACKAGE = Path(__file__).parent.parent.parent
_SOURCES = (
    *("sim/native/*.py", "sim/tables/codes.py", "sim/tables/rows.py"),
    *("sim/rules/*.py", "sim/player/*.py", "model/limits.py"),
)
_CHECKSUM = hashlib.sha256().digest_size
_KEPT = 10
"""How many engines the cache keeps, so that a few versions can share it."""


class Engine:
    """The machine code of some functions, which take records and whole numbers."""

    def __init__(self, *entries: Callable[..., None]) -> None:
        self._entries = entries
        self._lock = threading.Lock()
        self._owner: Any = None
        self._functions: dict[Callable[..., None], Any] = {}

    def load(self) -> None:
        with self._lock:
            if self._functions:
                return
            code = cached(cache_file(), self._compile)
            self._owner = binding.create_mcjit_compiler(binding.parse_assembly(""), _machine())
            self._owner.add_object_file(binding.ObjectFileRef.from_data(code))
            self._owner.finalize_object()
            self._functions = {entry: self._function(entry) for entry in self._entries}

    def call(self, entry: Callable[..., None], *arguments: Memory | int) -> None:
        """Call a compiled function, with the GIL released. The engine has to be loaded."""
        unused = (ctypes.c_void_p * 2)()
        plain = [each.address if isinstance(each, Memory) else each for each in arguments]
        if self._functions[entry](unused, unused, *plain) > 0:
            raise AssertionError("The simulator's engine raised an exception.")

    def _function(self, entry: Callable[..., None]) -> Any:
        """The entry as a ctypes function. It returns a status, and takes two out-pointers first."""
        kinds = [kind for name, kind in entry.__annotations__.items() if name != "return"]
        own = [ctypes.c_int64 if kind is int else ctypes.c_void_p for kind in kinds]
        prototype = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, *own)
        return prototype(self._owner.get_function_address(entry.__name__))

    def _compile(self) -> bytes:
        WATCHER.get().compiling()
        from deckodds.sim.native.compiler import object_code

        return object_code(self._entries, _machine())


def _processor() -> dict[str, str]:
    """This processor's name and features, so that its vector instructions are used."""
    features = binding.get_host_cpu_features().flatten()
    return {"cpu": binding.get_host_cpu_name(), "features": features}


def _machine() -> Any:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    target = binding.Target.from_triple(binding.get_process_triple())
    return target.create_target_machine(opt=2, jit=True, **_processor())


def cache_file() -> Path:
    """The engine's path in the cache, named by a hash of all that its code depends on."""
    machine = f"{llvmlite.__version__} {binding.get_process_triple()} {_processor()}"
    sources = hashlib.sha256(machine.encode())
    for pattern in _SOURCES:
        for file in sorted(_PACKAGE.glob(pattern)):
            sources.update(file.read_bytes())
    return platformdirs.user_cache_path("deckodds") / f"engine-{sources.hexdigest()[:16]}.bin"


def cached(file: Path, build: Callable[[], bytes]) -> bytes:
    """The bytes cached in `file`; if it is missing or damaged, built and stored where possible."""
    with contextlib.suppress(OSError):
        stored = file.read_bytes()
        if hashlib.sha256(stored[_CHECKSUM:]).digest() == stored[:_CHECKSUM]:
            return stored[_CHECKSUM:]
    code = build()
    with contextlib.suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, file.name)
            draft.write_bytes(hashlib.sha256(code).digest() + code)
            draft.replace(file)
        for old in sorted(file.parent.glob("engine-*.bin"), key=os.path.getmtime)[:-_KEPT]:
            old.unlink()
    return code
