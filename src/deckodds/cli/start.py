"""Starts the command, and ends it plainly if the keyboard or a stream cuts it short.

It imports little, so that it is in charge before anything slow is loaded.
"""

import contextlib
import io
import os
import sys

from deckodds.model.errors import is_lack_of_memory

_FAILED = 2
_INTERRUPTED = 130
_NO_MEMORY = "Error: There is not enough memory. Close other programs, or ask a smaller question."


def main() -> None:
    _prepare_streams()
    try:
        try:
            from deckodds.cli import app

            app.main()
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        _say("Stopped.")
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:  # the reader has gone
        _drop_output()
        sys.exit(1)
    except Exception as error:
        if is_lack_of_memory(error):
            _say(_NO_MEMORY)
        elif isinstance(error, OSError):
            _drop_output()
            what = error.filename or "The output"
            _say(
                f"Error: {what} cannot be used ({error.strerror or error}).\n"
                "Check the space and permissions there, and run this again."
            )
        else:
            raise
        sys.exit(_FAILED)


def _prepare_streams() -> None:
    for name, mode in {"stdin": "r", "stdout": "w", "stderr": "w"}.items():
        if getattr(sys, name) is None:  # it was closed, or there is no console
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may lack a card's letters


def _drop_output() -> None:
    """Point stdout at the null device, so that Python's flush at exit does not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _say(message: str) -> None:
    with contextlib.suppress(OSError):
        print(message, file=sys.stderr)
