"""Where the database is. No message here quotes the setting, which may hold a password."""

import importlib
import os
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from deckodds.cards.data.store import home
from deckodds.model.errors import InputError

SETTING = "DECKODDS_DATABASE_URL"

_POSTGRESQL = ("postgres", "postgresql", "postgresql+psycopg", "postgresql+psycopg2")
_SQLITE = ("sqlite", "sqlite+pysqlite")
_FORMS = "Write it as postgresql://user:password@host/database or as sqlite:////path/to/file."


def database_url() -> URL:
    given = os.environ.get(SETTING, "").strip()
    if not given:
        return _file(home() / "accounts.sqlite")
    try:
        given.encode()
        url = make_url(given)
    except (ArgumentError, ValueError):
        raise _unreadable() from None
    if url.drivername in _SQLITE:
        if not url.database or url.database == ":memory:" or url.query or url.host:
            raise InputError(f"{SETTING} must name a file, and nothing else. {_FORMS}")
        if "\0" in url.database:
            raise _unreadable()
        try:
            return _file(Path(url.database).expanduser())
        except RuntimeError:
            raise InputError(f"{SETTING} names the ~ of an unknown user. {_FORMS}") from None
    if url.drivername not in _POSTGRESQL:
        raise InputError(f"{SETTING} names neither PostgreSQL nor SQLite. {_FORMS}")
    # Half of the password would be taken for the host, and quoted in the driver's errors.
    if given.count("@") > 1 or ("@" in given and "password=" in given.partition("@")[0]):
        raise InputError(f"{SETTING} has an @ out of place. In a name or password, write it %40.")
    _need_psycopg()
    url = url.set(drivername="postgresql+psycopg")
    try:
        _, options = url.get_dialect()().create_connect_args(url)
        for host in options.get("host", "").split(","):
            if not host.startswith("/"):  # the folder of a socket
                host.encode("idna")  # the driver lets this error through
    except (ArgumentError, UnicodeError):
        raise _unreadable() from None
    if "plugin" in url.query:  # SQLAlchemy would look for a module of that name
        raise _unreadable()
    return url


def _unreadable() -> InputError:
    return InputError(f"{SETTING} is not a database's address. {_FORMS}")


def _file(path: Path) -> URL:
    return URL.create("sqlite", database=str(path.absolute()))


def _need_psycopg() -> None:
    try:
        importlib.import_module("psycopg")
    except ImportError:
        raise InputError(
            f"{SETTING} names PostgreSQL, whose driver, psycopg, is not installed. In deckodds's "
            'folder, run: pip install ".[postgres]"'
        ) from None


def described(url: URL) -> str:
    if url.drivername == "sqlite":
        return str(url.database)
    return f'the PostgreSQL database "{url.database}"' if url.database else "PostgreSQL"


def without_password(text: str, url: URL) -> str:
    query = url.normalized_query
    for secret in (url.password, *query.get("password", ()), *query.get("sslpassword", ())):
        if secret:
            text = text.replace(secret, "***")
    return text
