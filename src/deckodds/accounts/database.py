"""The accounts database. Nothing connects to it until it is used."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from sqlalchemy import URL, Connection, Table, delete, select
from sqlalchemy.exc import DBAPIError

from deckodds.accounts import clock, schema
from deckodds.accounts.errors import DatabaseError
from deckodds.accounts.location import SETTING, database_url, described, without_password
from deckodds.accounts.postgresql import PostgreSQL
from deckodds.accounts.sqlite import SQLite

_MIGRATION_SECONDS = 600


def server_at(url: URL) -> SQLite | PostgreSQL:
    return SQLite(url) if url.drivername == "sqlite" else PostgreSQL(url)


class Database:
    def __init__(self) -> None:
        self._url = database_url()
        self._server = server_at(self._url)
        self.place = without_password(described(self._url), self._url)
        self.seconds = 5.0
        """The longest wait for a lock or a reply."""

    def reading(self) -> AbstractContextManager[Connection]:
        return self._current(write=False)

    def writing(self) -> AbstractContextManager[Connection]:
        return self._current(write=True)

    def prepare(self) -> None:
        """Connect to the database, and apply the migrations that it lacks."""
        with self.reading():
            pass

    @contextmanager
    def _current(self, *, write: bool) -> Iterator[Connection]:
        """A transaction on up-to-date tables.

        They are checked each time: the database may have been down at the start, or restored since.
        """
        try:
            with self._server.transaction(write=write, seconds=self.seconds) as connection:
                if schema.is_current(connection):
                    yield connection
                    return
            with self._server.transaction(write=True, seconds=_MIGRATION_SECONDS) as connection:
                schema.upgrade(connection)
            with self._server.transaction(write=write, seconds=self.seconds) as connection:
                yield connection
        except DBAPIError as error:
            raise self._failure(str(error.orig)) from None
        except OSError as error:
            raise self._failure(str(error.strerror)) from None

    def _failure(self, said: str) -> DatabaseError:
        # Later lines may quote a row.
        cause = without_password(said, self._url).partition("\n")[0].rstrip(". ")
        return DatabaseError(
            f"The accounts in {self.place} cannot be used: {cause}. Check the database, or set "
            f"{SETTING} to another."
        )


def clear_expired(connection: Connection, table: Table) -> None:
    """Delete the table's expired rows. Locked ones are skipped, since waiting could deadlock."""
    [key] = table.primary_key
    expired = select(key).where(table.c.expires <= clock.now()).with_for_update(skip_locked=True)
    connection.execute(delete(table).where(key.in_(expired)))
