"""Transactions on a SQLite file that several workers share."""

import contextlib
import os
import threading
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine

_PRIVATE = 0o600
_SYNCHRONOUS = "EXTRA"
_creating = threading.Lock()


class SQLite:
    def __init__(self, url: URL) -> None:
        self._file = Path(str(url.database))
        self._engine = create_engine(
            url,
            poolclass=NullPool,  # opening is cheap, and a restored file is seen at once
            hide_parameters=True,
            # The driver would begin a transaction late, and not for a change of tables.
            connect_args={"isolation_level": None},
        )

    @contextlib.contextmanager
    def transaction(self, *, write: bool, seconds: float) -> Iterator[Connection]:
        """A transaction that is committed to the disk unless the block raises."""
        self._make_private()
        with self._engine.begin() as connection:
            for setting in (
                f"busy_timeout = {seconds * 1000:.0f}",
                "foreign_keys = ON",
                f"synchronous = {_SYNCHRONOUS}",
                "fullfsync = ON",
                "secure_delete = ON",
            ):
                connection.exec_driver_sql(f"PRAGMA {setting}")
            # A reader that turns writer does not wait for the lock: it fails.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection

    def _make_private(self) -> None:
        # Closing the file drops this process's locks on it, so no other thread may have it yet.
        with _creating:
            if not self._file.exists():
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.touch(_PRIVATE)
        if os.name == "posix" and self._file.is_file() and self._file.stat().st_mode & 0o077:
            with contextlib.suppress(PermissionError):  # it is another user's to decide
                self._file.chmod(_PRIVATE)
