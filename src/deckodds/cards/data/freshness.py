"""When the card service may be asked. The times are in the store, so processes share them."""

import math
import os
import time

from deckodds.cards.data.source import Source
from deckodds.cards.data.store import Store
from deckodds.model.errors import ServiceError

REST_SECONDS = 60
"""How long to leave a service alone after a 429, since pressing on risks a ban."""
_FRESH_SECONDS = 24 * 3600
_RETRY_SECONDS = 3600


def is_offline() -> bool:
    return os.environ.get("DECKODDS_OFFLINE", "").lower() not in ("", "0", "false", "no")


def is_due(store: Store) -> bool:
    """Whether a missing card is worth a download. Raises a failure too recent to repeat."""
    if _seconds_since(store, "checked_at") < _FRESH_SECONDS:
        return False
    check_rest(store)
    # With no network, a label or a misspelling must not cost a time-out in every question.
    if store.state("bulk_names") and _seconds_since(store, "failed_at") < _RETRY_SECONDS:
        raise ServiceError(f"The last update of the card data failed. {last_failure(store)}")
    return True


def check_rest(store: Store) -> None:
    left = REST_SECONDS - _seconds_since(store, "limited_at")
    if left > 0:
        raise ServiceError(pause(store.source, left))


def pause(source: Source, seconds: float) -> str:
    return f"{source.service} has asked for a pause; try again in {math.ceil(seconds)} seconds."


def last_failure(store: Store) -> str | None:
    """Why the service last failed, unless it has worked since."""
    failure = store.state("failure")
    return failure if isinstance(failure, str) else None


def note_success(store: Store) -> None:
    store.set_state(checked_at=time.time(), failed_at=None, failure=None)


def note_failure(store: Store, message: str, *, is_limited: bool) -> None:
    now = time.time()
    if is_limited:
        store.set_state(limited_at=now, failure=message)
    else:
        store.set_state(failed_at=now, failure=message)


def _seconds_since(store: Store, key: str) -> float:
    then, now = store.state(key), time.time()
    # A time in the future was written before the clock was put back.
    return now - then if isinstance(then, int | float) and then <= now else math.inf
