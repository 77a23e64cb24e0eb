"""Shows how far a download, a long simulation or a long count has got."""

import sys
import time

from deckodds.cards.data.progress import announce
from deckodds.sim.progress import Watcher

_QUIET_SECONDS = 1.0
_BAR = 20


class ProgressLine(Watcher):
    def __init__(self) -> None:
        self._began = time.monotonic()
        self._shown = ""
        self._found = ""
        self._purpose = ""

    def compiling(self) -> None:
        super().compiling()
        self._began = float("inf")  # the quiet time starts again with the first games

    def begins(self, purpose: str) -> None:
        self._purpose = f" {purpose}".rstrip()

    def played(self, done: int, games: int) -> None:
        self._began = min(self._began, time.monotonic())
        so_far = f"{done:,} of {games:,} games{self._purpose}"
        self._found = f" after {so_far}. For a quicker answer, lower --games"
        self._show_bar(done / games, so_far)

    def practised(self, games: int, share: float) -> None:
        self._began = min(self._began, time.monotonic())
        self._found = f" after {games:,} games of practice"
        self._show_bar(share, f"{games:,} games of practice")

    def counted(self, share: float) -> None:
        self._show_bar(share, f"{share:.0%} counted")

    def downloaded(self, game: str, done: int, size: int | None) -> None:
        announce(game, done, size)
        of = f" of {size / 1e6:.1f}" if size else ""
        self._show_bar(min(1, done / size) if size else 0, f"{done / 1e6:.1f}{of} MB")

    def _show_bar(self, share: float, so_far: str) -> None:
        if sys.stderr.isatty() and time.monotonic() - self._began > _QUIET_SECONDS:
            bar = "#" * int(_BAR * share)
            self._show(f"[{bar:<{_BAR}}] {so_far}; Ctrl-C stops")

    def _show(self, line: str) -> None:
        if line or self._shown:
            print(f"\r{line:<{len(self._shown)}}\r", end="", file=sys.stderr, flush=True)
        self._shown = line

    def clear(self) -> None:
        self._show("")

    def stopped(self) -> str:
        return f"Stopped{self._found}."
