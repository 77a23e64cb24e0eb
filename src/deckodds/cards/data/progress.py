"""How a door hears of the download of the card data."""

import sys
from collections.abc import Callable
from contextvars import ContextVar

Progress = Callable[[str, int, int | None], None]
"""A callback given the game, the bytes done (0 at first), and the total if that is known."""


def announce(game: str, done: int, size: int | None) -> None:
    if not done:
        about = f" ({size / 1e6:.0f} MB)" if size and size >= 1e6 else ""
        print(
            f"Downloading all of {game}'s cards{about}. Nothing that you typed is sent.",
            file=sys.stderr,
            flush=True,
        )


PROGRESS = ContextVar[Progress]("progress", default=announce)
