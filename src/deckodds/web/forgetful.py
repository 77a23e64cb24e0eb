"""The card store as visitors' questions see it: what they look up never reaches the disk."""

import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from deckodds.cards.record import Record
from deckodds.cards.store import Row, Store
from deckodds.model.errors import CardDataError

_MOST = 10_000
_SECONDS = 3600

_lock = threading.Lock()
_recent: dict[tuple[Path, str], tuple[float, Record | None]] = {}
"""Scryfall's replies, oldest first, so that it is not asked again at every keystroke."""


class ForgetfulStore(Store):
    def find(self, keys: Sequence[str]) -> dict[str, Record]:
        recent = self._remembered()
        return {key: card for key in keys if (card := recent.get(key))} | super().find(keys)

    def lately_missed(self) -> set[str]:
        return {key for key, card in self._remembered().items() if card is None}

    def keep(self, rows: Iterable[Row], missed: Iterable[str]) -> None:
        replies = dict.fromkeys(missed) | {key: card for key, _, card in rows}
        with _lock:
            for key, card in replies.items():
                _recent.pop((self.path, key), None)
                _recent[self.path, key] = time.monotonic(), card

    def _remembered(self) -> dict[str, Record | None]:
        oldest = time.monotonic() - _SECONDS
        with _lock:
            while _recent:
                first, (at, _) = next(iter(_recent.items()))
                if len(_recent) <= _MOST and at > oldest:
                    break
                del _recent[first]
            return {key: card for (path, key), (_, card) in _recent.items() if path == self.path}

    @contextmanager
    def _open(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            with super()._open(write=write) as db:
                yield db
        except CardDataError:
            # The store's own message gives its path.
            raise CardDataError(
                "The server's card data cannot be used. Whoever runs it can learn why with "
                "`deckodds cards sync`."
            ) from None
