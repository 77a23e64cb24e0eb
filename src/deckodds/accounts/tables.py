"""Today's tables. A change here needs a migration too; a test compares the two."""

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, MetaData, Table, Text

METADATA = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _owner() -> ForeignKey:
    return ForeignKey("users.id", ondelete="CASCADE")


users = Table(
    "users",
    METADATA,
    # Random, since SQLite would give a deleted user's number to the next.
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("password_hash", Text, nullable=False),
    Column("created", BigInteger, nullable=False),
)

sessions = Table(
    "sessions",
    METADATA,
    Column("token_hash", Text, primary_key=True),
    Column("user_id", Text, _owner(), nullable=False, index=True),
    Column("expires", BigInteger, nullable=False, index=True),
)

saves = Table(
    "saves",
    METADATA,
    Column("user_id", Text, _owner(), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("saved", BigInteger, nullable=False),
    # These two come from the link, so that a list need not read every deck.
    Column("path", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("link", Text, nullable=False),
)

# The ids of deleted saves, so that a browser which sends one again does not bring it back.
deleted_saves = Table(
    "deleted_saves",
    METADATA,
    Column("user_id", Text, _owner(), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("deleted", BigInteger, nullable=False),
)

# Each user's last deleted save, for Undo.
last_deleted = Table(
    "last_deleted",
    METADATA,
    Column("user_id", Text, _owner(), primary_key=True),
    Column("id", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("saved", BigInteger, nullable=False),
    Column("link", Text, nullable=False),
    Column("expires", BigInteger, nullable=False, index=True),
)

attempts = Table(
    "attempts",
    METADATA,
    Column("key_hash", Text, primary_key=True),
    Column("tries", Integer, nullable=False),
    Column("expires", BigInteger, nullable=False, index=True),
)
