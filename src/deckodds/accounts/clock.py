"""Times are whole milliseconds since 1970, which both databases and every browser agree on."""

import time
from datetime import UTC, datetime, timedelta

MINUTE = 60_000
DAY = 24 * 60 * MINUTE

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def now() -> int:
    return time.time_ns() // 1_000_000


def written(moment: int) -> str:
    """The time as text, such as `2026-01-31T18:30:00.000Z`."""
    when = _EPOCH + timedelta(milliseconds=moment)
    return when.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def read(text: str) -> int | None:
    try:
        when = datetime.fromisoformat(text)
        when = when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
    return (when - _EPOCH) // timedelta(milliseconds=1)
