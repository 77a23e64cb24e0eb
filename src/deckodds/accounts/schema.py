"""Brings a database's tables up to this version's."""

import threading
from functools import cache

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect, text

from deckodds.accounts.errors import NewerDatabaseError

_MIGRATION_LOCK = int.from_bytes(b"deckodds")
_alembic = threading.Lock()
"""Lets one migration run at a time, since Alembic keeps the current one in a global."""


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", "deckodds.accounts:migrations")
    return config


@cache
def revisions() -> list[str]:
    """The ids of the migrations, newest first."""
    return [each.revision for each in ScriptDirectory.from_config(_config()).walk_revisions()]


def is_current(connection: Connection) -> bool:
    if not inspect(connection).has_table("alembic_version"):
        return False
    found = connection.scalars(text("SELECT version_num FROM alembic_version")).all()
    if set(found) - set(revisions()):
        raise NewerDatabaseError(
            "The accounts database was made by a newer deckodds, or by another program, and is "
            "left as it is. Update deckodds, or restore a backup from before the upgrade."
        )
    return found == revisions()[:1]


def upgrade(connection: Connection) -> None:
    """Apply the missing migrations, one worker at a time. On SQLite the transaction is the lock."""
    if connection.dialect.name == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
    if not is_current(connection):
        config = _config()
        config.attributes["connection"] = connection
        with _alembic:
            command.upgrade(config, "head")
