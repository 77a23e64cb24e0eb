"""What whoever runs the server may do to any account."""

from dataclasses import dataclass

from sqlalchemy import func, select

from deckodds.accounts import clock, passwords
from deckodds.accounts.database import Database
from deckodds.accounts.sessions import User
from deckodds.accounts.tables import saves, users
from deckodds.accounts.users import named, set_password
from deckodds.model.errors import InputError
from deckodds.model.words import quoted


@dataclass(frozen=True)
class Account:
    name: str
    created: str
    saves: int


def accounts_in(database: Database) -> list[Account]:
    held = select(func.count()).where(saves.c.user_id == users.c.id).scalar_subquery()
    with database.reading() as connection:
        rows = connection.execute(select(users.c.name_key, users.c.name, users.c.created, held))
        return [Account(name, clock.written(at), count) for _, name, at, count in sorted(rows)]


def find(database: Database, name: str) -> User:
    if user := named(database, name):
        return user
    raise InputError(
        f"No account in {database.place} is named {quoted(name)}. `deckodds users list` shows "
        "them all.",
        "name",
    )


def reset_password(database: Database, user: User) -> str:
    password = passwords.made_up()
    password_hash = passwords.hashed(password)
    with database.writing() as connection:
        set_password(connection, user, password_hash)
    return password
