"""The last resort for a thread that was told to stop and passes no checkpoint."""

import ctypes
import sys
import threading
import traceback

_DELICATE = ("importlib", "threading", "concurrent", "numba", "llvmlite")
"""Cut short, these could leave a lock held or a module half made, for every later question."""


def interrupt(thread: threading.Thread, error: type[Exception]) -> None:
    """Raises `error` in the thread, as Ctrl-C does in the main one, unless this is a bad moment."""
    frame = sys._current_frames().get(thread.ident or 0)
    if frame is None or thread.ident is None or not thread.is_alive():
        return
    packages = [
        each.f_globals.get("__name__", "").partition(".")[0]
        for each, _ in traceback.walk_stack(frame)
    ]
    while packages and packages[-1] == "threading":  # every thread starts there
        packages.pop()
    if packages and not any(package in _DELICATE for package in packages):
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident), ctypes.py_object(error)
        )
