"""What the `users` commands do and print."""

from collections.abc import Callable
from dataclasses import dataclass

from deckodds.accounts import administration, users
from deckodds.accounts.administration import Account
from deckodds.accounts.database import Database
from deckodds.accounts.shelf import Shelf
from deckodds.model.words import counted, quoted
from deckodds.questions.answer import Answer
from deckodds.show.report import Table


@dataclass(frozen=True, kw_only=True, repr=False)
class Listed(Answer):
    users: list[Account]

    def _body(self) -> tuple[list[str], list[Table]]:
        rows = [(each.name, each.created[:10], each.saves) for each in self.users]
        return [], [Table("Accounts", ("Name", "Created", "Saves"), rows)] if rows else []


@dataclass(frozen=True, kw_only=True, repr=False)
class Reset(Answer):
    name: str
    password: str

    def _body(self) -> tuple[list[str], list[Table]]:
        return [self.password, "They are signed out everywhere, and can change it in Account."], []


@dataclass(frozen=True, kw_only=True, repr=False)
class Deleted(Answer):
    name: str
    saves: int

    def _body(self) -> tuple[list[str], list[Table]]:
        return [], []


def list_users() -> Listed:
    database = Database()
    found = administration.accounts_in(database)
    return Listed(headline=f"{counted(len(found), 'account')} in {database.place}", users=found)


def reset_password(name: str) -> Reset:
    database = Database()
    user = administration.find(database, name)
    password = administration.reset_password(database, user)
    headline = f"The new password of {quoted(user.name)} is:"
    return Reset(headline=headline, name=user.name, password=password)


def delete_user(name: str, confirm: Callable[[str], None] | None) -> Deleted:
    database = Database()
    user = administration.find(database, name)
    saves = len(Shelf(database, user).entries())
    what = f"{quoted(user.name)} and their {counted(saves, 'save')}"
    if confirm:
        confirm(f"Delete {what}?")
    users.remove(database, user)
    return Deleted(headline=f"Deleted {what}.", name=user.name, saves=saves)
