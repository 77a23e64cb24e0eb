"""Limits on guessing. They are counted in the database, so they hold across workers."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, case, delete, update
from sqlalchemy.dialects import postgresql, sqlite

from deckodds.accounts import clock
from deckodds.accounts.database import Database, clear_expired
from deckodds.accounts.errors import ThrottledError
from deckodds.accounts.tables import attempts
from deckodds.accounts.tokens import digest
from deckodds.model.words import counted


@dataclass(frozen=True)
class Limit:
    name: str
    tries: int
    minutes: int


NAME_FROM_ADDRESS = Limit("name from address", 10, 15)
ADDRESS = Limit("address", 40, 15)
NAME = Limit("name", 50, 15)
KNOWN_BROWSER = Limit("known browser", 10, 15)
"""Replaces the three limits above for a known browser, so that strangers cannot lock a user out."""
SIGNED_IN = Limit("signed in", 10, 15)
SIGN_UP = Limit("sign-up", 20, 60)

Counts = Mapping[Limit, str]
"""Whom each limit counts."""


def _key(limit: Limit, whom: str) -> str:
    """The key of a limit's row. It is hashed, since people type passwords where the name goes."""
    return digest(f"{limit.name}\n{whom}")


def spend(database: Database, counts: Counts) -> None:
    """Count one try against each limit, and raise ThrottledError if one is passed.

    Call it before checking the password, or guesses sent together would all be tried. A refused try
    is rolled back, so it neither prolongs the wait nor uses up another limit.
    """
    with database.writing() as connection:
        is_sqlite = connection.dialect.name == "sqlite"
        insert = sqlite.insert(attempts) if is_sqlite else postgresql.insert(attempts)
        now = clock.now()
        is_over = attempts.c.expires <= now
        for limit in sorted(counts, key=lambda each: each.name):  # one order, so no deadlock
            end = now + limit.minutes * clock.MINUTE
            tries, expires = connection.execute(
                insert.values(key_hash=_key(limit, counts[limit]), tries=1, expires=end)
                .on_conflict_do_update(
                    index_elements=[attempts.c.key_hash],
                    set_={
                        "tries": case((is_over, 1), else_=attempts.c.tries + 1),
                        "expires": case((is_over, end), else_=attempts.c.expires),
                    },
                )
                .returning(attempts.c.tries, attempts.c.expires)
            ).one()
            if tries > limit.tries:
                seconds = min(-((now - expires) // 1000), 60 * limit.minutes)
                wait = counted(-(-seconds // 60), "minute")
                raise ThrottledError(f"There have been too many tries. Wait {wait}.", seconds)
        clear_expired(connection, attempts)


def refund(connection: Connection, counts: Counts) -> None:
    """Take back the try that `spend` counted, once the password has proved right."""
    for limit in sorted(counts, key=lambda each: each.name):
        spent = (attempts.c.key_hash == _key(limit, counts[limit])) & (attempts.c.tries > 0)
        connection.execute(update(attempts).where(spent).values(tries=attempts.c.tries - 1))


def forget(connection: Connection, limit: Limit, whom: str) -> None:
    connection.execute(delete(attempts).where(attempts.c.key_hash == _key(limit, whom)))
