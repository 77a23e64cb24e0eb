"""The card data on this machine: one SQLite file, which several processes may share."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from deckodds.cards.data.source import NAMESAKES, Found, Record, source_of
from deckodds.model.errors import CardDataError

VERSION = 2
"""The version of the file's format, kept as SQLite's user_version.

Version 1 had only Magic's table, with no legalities or prices. Such a file is read as it is, and
upgraded when written to. Another game's table is made with its first cards.
"""
_OUTDATED = ("bulk_date", "checked_at")
"""State keys that are ignored in a version 1 file, so that its cards do not seem current."""

_CARDS = "(key TEXT PRIMARY KEY, rank INTEGER NOT NULL, name TEXT NOT NULL, card TEXT NOT NULL)"
_TABLES = (
    f"CREATE TABLE IF NOT EXISTS cards {_CARDS}",
    "CREATE TABLE IF NOT EXISTS state (key TEXT PRIMARY KEY, value)",
)
_REPLACE = (
    "ON CONFLICT (key) DO UPDATE "
    "SET rank = excluded.rank, name = excluded.name, card = excluded.card"
)
_NAMESAKES = f"instr(new.card, '\"{NAMESAKES}\":') AND instr(old.card, '\"{NAMESAKES}\":')"
_TABLE = "SELECT 1 FROM sqlite_master WHERE name = ?"
_LOCK_SECONDS = 30

Row = tuple[str, int, Record]
"""A key, its rank, and the card that it finds."""


class DamagedStoreError(CardDataError):
    """The store's file is damaged, and can only be replaced."""


def home() -> Path:
    if chosen := os.environ.get("DECKODDS_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("deckodds", appauthor=False)


class Store:
    """One game's part of the file."""

    def __init__(self, game: str = "magic") -> None:
        self.source = source_of(game)
        self._prefix = "" if self.source.game == "magic" else f"{game}_"
        self._table = f"{self._prefix}cards"
        self.path = home() / "cards.sqlite"
        self.download_path = home() / f"{self._table}.download"
        self.lock_path = home() / f"{self._table}.lock"

    def find(self, keys: Sequence[str]) -> dict[str, Record]:
        with self._open() as db:
            return {key: card for key in keys if (card := self._get(db, key))}

    def cards(self, names: Sequence[str]) -> dict[str, Found]:
        """The cards found for a list's names or numbers, by that name or number."""
        with self._open() as db:
            get = partial(self._get, db)
            return {name: found for name in names if (found := self.source.find(name, get))}

    def _get(self, db: sqlite3.Connection, key: str) -> Record | None:
        row = db.execute(f"SELECT card FROM {self._table} WHERE key = ?", [key]).fetchone()
        return self._decoded(row[0]) if row else None

    def _decoded(self, card: object) -> Record:
        record: Record = json.loads(card) if isinstance(card, str) else {}
        if not (isinstance(record, dict) and self.source.is_record(record)):
            raise sqlite3.DatabaseError("a card in it cannot be read")
        return record

    def names(self) -> dict[str, str]:
        """Every key that is no number, with its card's name."""
        with self._open() as db:
            return dict(db.execute(f"SELECT key, name FROM {self._table} WHERE key NOT LIKE '#%'"))

    def lands(self) -> list[Record]:
        """Every card whose front is a land."""
        with self._open() as db:
            rows = db.execute("SELECT key, card FROM cards WHERE instr(card, 'Land') ORDER BY key")
            cards = [(key, self._decoded(card)) for key, card in rows]
        return [
            card
            for key, card in cards
            if "Land" in (card.get("card_faces") or [card])[0].get("type_line", "").split()
            and key == self.source.name_key(card["name"])
        ]

    def state(self, key: str) -> Any:
        with self._open() as db:
            key = self._prefix + key
            return None if key in _OUTDATED and _version(db) == 1 else _state(db, key)

    def set_state(self, **values: object) -> None:
        with self._open(write=True) as db, _transaction(db):
            for key, value in values.items():
                _set_state(db, self._prefix + key, value)

    def load(self, rows: Iterable[Row], bulk_date: str | None, *, is_whole: bool) -> None:
        """Add a bulk file's cards: all of them or, if `rows` fails, none.

        A stored card that ranks better stays, unless this is its own newer copy. In Magic the
        name tells that. Elsewhere cards share names, so only a download of all of them does.
        """
        is_newer = f"{int(is_whole)}" if self._prefix else "excluded.name = name"
        update = f"{_REPLACE} WHERE excluded.rank <= rank OR {is_newer}"
        with self._open(write=True) as db:
            # New rows wait in a private table, so that others are locked out only for the copy.
            db.execute(f"CREATE TEMP TABLE new {_CARDS}")
            with _transaction(db, "DEFERRED"):
                db.executemany(
                    f"INSERT INTO new VALUES (?, ?, ?, ?) {_REPLACE} WHERE excluded.rank < rank",
                    _encoded(rows),
                )
            with _transaction(db):
                db.execute(f"CREATE TABLE IF NOT EXISTS {self._table} {_CARDS}")
                if self._prefix and not is_whole:
                    self._join_namesakes(db)
                db.execute(f"INSERT INTO {self._table} SELECT * FROM new WHERE true {update}")
                (count,) = db.execute("SELECT count(*) FROM new").fetchone()
                names = f"{self._prefix}bulk_names"
                _set_state(db, f"{self._prefix}bulk_date", bulk_date)
                _set_state(db, names, max(count, _state(db, names) or 0))

    def _join_namesakes(self, db: sqlite3.Connection) -> None:
        """Merge the stored lists of namesakes into the new ones, which may cover only one set."""
        both = f"new JOIN {self._table} AS old USING (key) WHERE {_NAMESAKES}"
        for key, *cards in db.execute(f"SELECT key, old.card, new.card FROM {both}").fetchall():
            old, new = map(self._decoded, cards)
            new[NAMESAKES] = list(dict.fromkeys([*old[NAMESAKES], *new[NAMESAKES]]))
            db.execute("UPDATE new SET card = ? WHERE key = ?", [json.dumps(new), key])

    def check(self) -> None:
        """Read the whole file, to find any damage."""
        with self._open() as db:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError("it fails SQLite's check")
            # Keys and names are fetched too, since that decodes them.
            for _key, _name, card in db.execute(f"SELECT key, name, card FROM {self._table}"):
                self._decoded(card)

    def set_aside(self) -> Path:
        """Move a damaged file out of the way."""
        try:
            return self.path.replace(self.path.with_suffix(".damaged"))
        except OSError as error:
            raise self.unusable(error) from None

    @contextmanager
    def _open(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if write:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            # Reading makes no file.
            path = self.path if write or self.path.exists() else ":memory:"
            with closing(sqlite3.connect(path, timeout=_LOCK_SECONDS, isolation_level=None)) as db:
                db.text_factory = bytes.decode  # so that damaged text has an error of its own
                version = _version(db)
                if version > VERSION:
                    raise CardDataError(
                        f"The card data in {self.path} is from a newer deckodds. Upgrade, or set "
                        "DECKODDS_HOME to another folder."
                    )
                if version == 0:
                    with _transaction(db):
                        for statement in (*_TABLES, f"PRAGMA user_version = {VERSION}"):
                            db.execute(statement)
                if version == 1 and write:
                    _upgrade(db)
                if self._prefix and not write and not db.execute(_TABLE, [self._table]).fetchone():
                    db.execute(f"CREATE TEMP TABLE {self._table} {_CARDS}")
                yield db
        except (OSError, sqlite3.OperationalError) as error:
            raise self.unusable(error) from None
        except (sqlite3.DatabaseError, json.JSONDecodeError, UnicodeDecodeError) as error:
            raise DamagedStoreError(
                f"The card data in {self.path} is damaged ({error}). `deckodds cards sync` or "
                "`deckodds cards import FILE` replaces it."
            ) from None

    def unusable(self, error: Exception) -> CardDataError:
        return CardDataError(
            f"The card data in {self.path} cannot be used ({getattr(error, 'strerror', error)}). "
            "Check the folder's space and permissions, or set DECKODDS_HOME to another."
        )


@contextmanager
def _transaction(db: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {kind}")
    with db:
        yield


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _upgrade(db: sqlite3.Connection) -> None:
    with _transaction(db):
        if _version(db) == 1:  # another process may just have done it
            db.execute("DELETE FROM state WHERE key IN (?, ?)", _OUTDATED)
            db.execute(f"PRAGMA user_version = {VERSION}")


def _encoded(rows: Iterable[Row]) -> Iterator[tuple[str, int, str, str]]:
    encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
    return ((key, rank, record["name"], encode(record)) for key, rank, record in rows)


def _state(db: sqlite3.Connection, key: str) -> Any:
    row = db.execute("SELECT value FROM state WHERE key = ?", [key]).fetchone()
    return row and row[0]


def _set_state(db: sqlite3.Connection, key: str, value: object) -> None:
    db.execute("REPLACE INTO state VALUES (?, ?)", [key, value])
