"""Keeps requests to the card service apart, across all the processes that share a store."""

import math
import time
from collections.abc import Callable

from deckodds.cards.store import Store
from deckodds.model.errors import CardDataError, ServiceError

GAP_SECONDS = 0.75
"""Scryfall allows two look-ups a second, but has refused them 0.6 s apart."""
REST_SECONDS = 60
_LONGEST_WAIT = 10


class Pace:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._next = 0.0

    def wait(self) -> None:
        """Sleep until a request may be sent, or refuse if that is far off."""
        now = time.time()

        def due(stored: float) -> float:
            # Further off than any rest, it was written before the clock was put back.
            return max(now, stored) if stored < now + 2 * REST_SECONDS else now

        def after_this(stored: float) -> float:
            return stored if due(stored) > now + _LONGEST_WAIT else due(stored) + GAP_SECONDS

        delay = due(self._advance(after_this)) - now
        if delay > _LONGEST_WAIT:
            raise _too_soon(delay)
        time.sleep(max(0, now + delay - time.time()))

    def rest(self) -> ServiceError:
        """Hold every request back after a 429; pressing on risks a ban."""
        self._advance(lambda _: time.time() + REST_SECONDS)
        return _too_soon(REST_SECONDS)

    def _advance(self, change: Callable[[float], float]) -> float:
        try:
            before = self._store.advance("next_request", change)
        except CardDataError:
            before = self._next  # without a store, this question at least keeps the pace
        self._next = change(before)
        return before


def _too_soon(seconds: float) -> ServiceError:
    return ServiceError(
        f"Scryfall has asked for a pause; try again in {math.ceil(seconds)} seconds."
    )
