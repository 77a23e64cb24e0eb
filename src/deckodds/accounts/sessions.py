"""Who is signed in. The database has only each token's hash."""

from dataclasses import dataclass, field

from sqlalchemy import Connection, delete, insert, select

from deckodds.accounts import clock
from deckodds.accounts.database import Database, clear_expired
from deckodds.accounts.errors import SignedOutError
from deckodds.accounts.save import ID
from deckodds.accounts.tables import last_deleted, sessions, users
from deckodds.accounts.tokens import digest, new_token

DAYS = 30
_MOST = 100


@dataclass(frozen=True)
class User:
    id: str
    name: str
    password_hash: str = field(repr=False)


USER = select(users.c.id, users.c.name, users.c.password_hash)


def user_of(database: Database, token: str) -> User:
    is_live = (sessions.c.token_hash == digest(token)) & (sessions.c.expires > clock.now())
    with database.reading() as connection:
        row = connection.execute(USER.join(sessions).where(is_live)).first()
    if row is None:
        raise SignedOutError
    return User(*row)


def owner_of(token: str) -> str:
    """The user's id, if the token starts with one. It needs no database, and proves nothing."""
    owner = token.partition(".")[0]
    return owner if ID.fullmatch(owner) else ""


def is_signed_out_everywhere(database: Database, user_id: str) -> bool:
    with database.reading() as connection:
        return connection.scalar(select(sessions.c.expires).filter_by(user_id=user_id)) is None


def hold(connection: Connection, user: User) -> None:
    """Lock the user's row, so that changes take turns. Raises if the password has changed."""
    is_same = (users.c.id == user.id) & (users.c.password_hash == user.password_hash)
    if connection.scalar(select(users.c.id).where(is_same).with_for_update()) is None:
        raise SignedOutError


def start(connection: Connection, user: User) -> str:
    theirs = sessions.c.user_id == user.id
    newest = select(sessions.c.token_hash).where(theirs).order_by(sessions.c.expires.desc())
    connection.execute(
        delete(sessions).where(theirs, sessions.c.token_hash.not_in(newest.limit(_MOST - 1)))
    )
    token, expires = f"{user.id}.{new_token()}", clock.now() + DAYS * clock.DAY
    connection.execute(
        insert(sessions).values(token_hash=digest(token), user_id=user.id, expires=expires)
    )
    for table in (sessions, last_deleted):
        clear_expired(connection, table)
    return token


def end_all(connection: Connection, user: User) -> None:
    connection.execute(delete(sessions).where(sessions.c.user_id == user.id))


def sign_out(database: Database, token: str) -> None:
    with database.writing() as connection:
        connection.execute(delete(sessions).where(sessions.c.token_hash == digest(token)))


def sign_out_everywhere(database: Database, user: User) -> None:
    with database.writing() as connection:
        hold(connection, user)
        end_all(connection, user)
