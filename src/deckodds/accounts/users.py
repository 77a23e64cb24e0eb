"""What people do with their own accounts. No transaction is open while a password is hashed."""

from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import Connection, delete, insert, update
from sqlalchemy.exc import IntegrityError

from deckodds.accounts import clock, names, passwords, sessions, throttle
from deckodds.accounts.database import Database
from deckodds.accounts.errors import SignedOutError
from deckodds.accounts.sessions import USER, User
from deckodds.accounts.tables import users
from deckodds.accounts.tokens import digest, new_id, proof_of, proves
from deckodds.model.errors import InputError

_WRONG = "The user name or the password is wrong. Check both, and try again."


@dataclass(frozen=True, repr=False)
class Welcome:
    """What a browser is given to keep."""

    token: str
    known_by: str
    """Shows later that this browser once had the password."""


def _welcome(connection: Connection, user: User) -> Welcome:
    return Welcome(sessions.start(connection, user), proof_of(user.password_hash))


def named(database: Database, name: str) -> User | None:
    with database.reading() as connection:
        row = connection.execute(USER.where(users.c.name_key == names.key_of(name))).first()
    return User(*row) if row else None


def with_id(database: Database, user_id: str) -> User | None:
    with database.reading() as connection:
        row = connection.execute(USER.where(users.c.id == user_id)).first()
    return User(*row) if row else None


def sign_up(database: Database, name: str, password: str, address: str, form: str = "") -> Welcome:
    """Create an account and sign in. The id comes from `form`, so a resent form finds its user."""
    name = names.checked(name)
    passwords.check_new(password, name, "password")
    throttle.spend(database, {throttle.SIGN_UP: address})
    user_id = digest(f"{form or new_id()}\n{names.key_of(name)}")[:32]
    user = User(user_id, name, passwords.hashed(password))
    row = vars(user) | {"name_key": names.key_of(name), "created": clock.now()}
    try:
        with database.writing() as connection:
            try:
                connection.execute(insert(users).values(row))
            except IntegrityError:
                message = "That user name is taken. Choose another, or sign in if it is yours."
                raise InputError(message, "username") from None
            return _welcome(connection, user)
    except InputError:
        if with_id(database, user_id):
            with suppress(InputError):
                return sign_in(database, name, password, address)
        raise


def sign_in(
    database: Database, name: str, password: str, address: str, known_by: str = ""
) -> Welcome:
    user, key = named(database, name), names.key_of(name)
    stored = user.password_hash if user else ""
    counts = {
        # With the hash, so that whoever has just had it reset need not wait.
        throttle.NAME_FROM_ADDRESS: f"{key}\n{address}\n{stored}",
        throttle.ADDRESS: address,
        throttle.NAME: key,
    }
    if proves(known_by, stored):
        counts = {throttle.KNOWN_BROWSER: known_by}
    throttle.spend(database, counts)
    if not passwords.matches(password, stored) or not user:
        raise InputError(_WRONG)
    try:
        with database.writing() as connection:
            sessions.hold(connection, user)
            throttle.refund(connection, counts)
            return _welcome(connection, user)
    except SignedOutError:  # the password changed while it was being checked
        raise InputError(_WRONG) from None


def change_password(database: Database, user: User, current: str, new: str) -> Welcome:
    passwords.check_new(new, user.name, "new_password")
    _confirm(database, user, current, "current_password")
    changed = replace(user, password_hash=passwords.hashed(new))
    with database.writing() as connection:
        set_password(connection, user, changed.password_hash)
        return _welcome(connection, changed)


def set_password(connection: Connection, user: User, password_hash: str) -> None:
    sessions.hold(connection, user)
    connection.execute(update(users).filter_by(id=user.id).values(password_hash=password_hash))
    sessions.end_all(connection, user)
    _forget_tries(connection, user)


def close_account(database: Database, user: User, password: str) -> None:
    _confirm(database, user, password, "password")
    remove(database, user)


def remove(database: Database, user: User) -> None:
    """Delete the user. The database's cascades delete their sessions and saves."""
    with database.writing() as connection:
        sessions.hold(connection, user)
        connection.execute(delete(users).filter_by(id=user.id))
        _forget_tries(connection, user)


def _confirm(database: Database, user: User, password: str, field: str) -> None:
    throttle.spend(database, {throttle.SIGNED_IN: user.id})
    if not passwords.matches(password, user.password_hash):
        raise InputError("That is not your password, so nothing was changed. Try again.", field)


def _forget_tries(connection: Connection, user: User) -> None:
    throttle.forget(connection, throttle.NAME, names.key_of(user.name))
    throttle.forget(connection, throttle.SIGNED_IN, user.id)
