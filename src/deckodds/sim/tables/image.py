"""A `Game` as it starts, from which fresh ones are quickly made."""

import mmap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from deckodds.sim.engine.layout import ROOM
from deckodds.sim.engine.records import dtype_of
from deckodds.sim.engine.state import Game
from deckodds.sim.tables.rows import Row, write


def _blank() -> Any:
    """Mapped, so that only the pages that are used cost time and memory."""
    memory = mmap.mmap(-1, dtype_of(Game).itemsize, access=mmap.ACCESS_COPY)
    return np.frombuffer(memory, dtype_of(Game))


class Image:
    def __init__(self, layers: Sequence[Row], filters: Mapping[frozenset[int], int]) -> None:
        """Each layer is written over those before it."""
        game = _blank()[0]
        for contents in layers:
            write(game, contents)
        for fitting, number in filters.items():
            game["fits"][[number * ROOM + kind for kind in fitting]] = 1
        self._parts = {
            name: (game[name][: len(each)] if isinstance(each, list) else game[name]).copy()
            for contents in layers
            for name, each in contents.items()
        }
        self._parts["fits"] = game["fits"][: len(filters) * ROOM].copy()

    def new_game(self, changes: Iterable[Row]) -> Any:
        """An array of one `Game`."""
        games = _blank()
        for name, part in self._parts.items():
            games[name][(0, slice(len(part))) if part.ndim else 0] = part
        for contents in changes:
            write(games[0], contents)
        return games
