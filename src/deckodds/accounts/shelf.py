"""One user's saves. Every statement here names the user, so none can reach another's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from deckodds.accounts import clock
from deckodds.accounts.database import Database, clear_expired
from deckodds.accounts.errors import FullError, NoSuchSaveError
from deckodds.accounts.save import ID, VERSION, Save, checked_name, read_save
from deckodds.accounts.sessions import User, hold
from deckodds.accounts.tables import deleted_saves, last_deleted, saves
from deckodds.accounts.tokens import digest
from deckodds.model.errors import InputError
from deckodds.model.words import counted

MOST = 1_000
MOST_BYTES = 20_000_000
"""The most bytes in all of a user's links. It bounds an export, so that any can be imported."""
UNDO_MINUTES = 60

_SAVES = select(saves.c.id, saves.c.name, saves.c.saved, saves.c.link)
_NEWEST_FIRST = saves.c.saved.desc(), saves.c.id


@dataclass(frozen=True)
class Entry:
    """A save without its question."""

    id: str
    name: str
    saved: int
    path: str


class Shelf:
    def __init__(self, database: Database, user: User) -> None:
        self._database, self._user = database, user
        self._theirs = saves.c.user_id == user.id

    def entries(self) -> list[Entry]:
        wanted = select(saves.c.id, saves.c.name, saves.c.saved, saves.c.path).where(self._theirs)
        with self._database.reading() as connection:
            return [Entry(*row) for row in connection.execute(wanted.order_by(*_NEWEST_FIRST))]

    def everything(self) -> list[Save]:
        with self._database.reading() as connection:
            rows = connection.execute(_SAVES.where(self._theirs).order_by(*_NEWEST_FIRST))
            return [Save(*row) for row in rows]

    def get(self, save_id: str) -> Save:
        with self._database.reading() as connection:
            row = connection.execute(_SAVES.where(self._only(save_id))).first()
        if row is None:
            raise NoSuchSaveError
        return Save(*row)

    def add(self, save: Save, *, is_renamed: bool = False) -> None:
        """Store a save once, however often it is sent. One that was deleted stays deleted.

        A second copy leaves the name as the account has it, unless the sender has renamed it.
        """
        with self._database.writing() as connection:
            hold(connection, self._user)
            if not self._was_deleted(connection, save.id):
                self._put(connection, [save])
            if is_renamed:
                is_same = self._only(save.id) & (saves.c.link == save.link)
                connection.execute(update(saves).where(is_same).values(name=save.name))

    def restore(self, given: Sequence[Save]) -> int:
        """Add all the saves that the account lacks, or none if too many. Returns how many."""
        with self._database.writing() as connection:
            hold(connection, self._user)
            return self._put(connection, given)

    def rename(self, save_id: str, name: str) -> None:
        renaming = update(saves).where(self._only(save_id)).values(name=checked_name(name))
        with self._database.writing() as connection:
            hold(connection, self._user)
            if not connection.execute(renaming).rowcount:
                raise NoSuchSaveError

    def update(self, save_id: str, link: str) -> None:
        """Give a save this link and the present date. It keeps its name."""
        with self._database.writing() as connection:
            hold(connection, self._user)
            row = connection.execute(_SAVES.where(self._only(save_id))).first()
            if row is None:
                raise NoSuchSaveError
            save = read_save(replace(Save(*row), saved=clock.now(), link=link).to_dict())
            connection.execute(delete(saves).where(self._only(save_id)))
            self._put(connection, [save])

    def remove(self, save_id: str) -> None:
        """Delete a save, and keep it for Undo. Deleting it a second time is no error."""
        gone, theirs = deleted_saves.c, deleted_saves.c.user_id == self._user.id
        latest = select(gone.id).where(theirs).order_by(gone.deleted.desc()).limit(MOST)
        with self._database.writing() as connection:
            hold(connection, self._user)
            row = connection.execute(_SAVES.where(self._only(save_id))).first()
            if row is None and self._was_deleted(connection, save_id):
                return
            if row is None:
                raise NoSuchSaveError
            connection.execute(delete(saves).where(self._only(save_id)))
            is_stale = (gone.id == save_id) | gone.id.not_in(latest)
            connection.execute(delete(deleted_saves).where(theirs, is_stale))
            connection.execute(
                insert(deleted_saves).values(user_id=self._user.id, id=save_id, deleted=clock.now())
            )
            self._keep_for_undo(connection, Save(*row))

    def undoable(self, save_id: str) -> Save | None:
        with self._database.reading() as connection:
            return self._undoable(connection, save_id)

    def undo(self, save_id: str) -> None:
        """Brings the save that was deleted last back, unless it is back already."""
        with self._database.writing() as connection:
            hold(connection, self._user)
            if connection.scalar(select(saves.c.id).where(self._only(save_id))):
                return
            save = self._undoable(connection, save_id)
            if save is None:
                raise InputError(
                    "That save cannot be brought back. Only the last one deleted can, within an "
                    "hour. If you have an export with it, import that."
                )
            self._put(connection, [save])
            connection.execute(delete(last_deleted).filter_by(user_id=self._user.id))

    def _keep_for_undo(self, connection: Connection, save: Save) -> None:
        own = {"user_id": self._user.id, "expires": clock.now() + UNDO_MINUTES * clock.MINUTE}
        connection.execute(delete(last_deleted).filter_by(user_id=self._user.id))
        connection.execute(insert(last_deleted).values(vars(save) | own))
        clear_expired(connection, last_deleted)

    def _undoable(self, connection: Connection, save_id: str) -> Save | None:
        last = last_deleted.c
        is_theirs = (last.user_id == self._user.id) & (last.expires > clock.now())
        row = connection.execute(
            select(last.id, last.name, last.saved, last.link).where(is_theirs)
        ).first()
        return Save(*row) if row and row.id == save_id else None

    def _was_deleted(self, connection: Connection, save_id: str) -> bool:
        gone = select(deleted_saves).filter_by(user_id=self._user.id, id=save_id)
        return connection.execute(gone).first() is not None

    def _only(self, save_id: str) -> ColumnElement[bool]:
        if not ID.fullmatch(save_id):
            raise NoSuchSaveError
        return self._theirs & (saves.c.id == save_id)

    def _put(self, connection: Connection, given: Sequence[Save]) -> int:
        ids = [each for save in given for each in (save.id, _other_id(save))]
        found = select(saves.c.id, saves.c.link).where(self._theirs, saves.c.id.in_(ids))
        links: dict[str, str] = {row.id: row.link for row in connection.execute(found)}
        new = []
        for save in given:
            if links.get(save.id, save.link) != save.link:  # a copy, edited by hand
                save = replace(save, id=_other_id(save))
            if save.id not in links:
                links[save.id] = save.link
                new.append(save)
        if new:
            self._check_room(connection, new)
            connection.execute(insert(saves), [self._row(save) for save in new])
        return len(new)

    def _row(self, save: Save) -> dict[str, object]:
        derived = {"path": save.link.partition("?")[0], "size": len(save.link)}
        return vars(save) | derived | {"user_id": self._user.id, "version": VERSION}

    def _check_room(self, connection: Connection, new: Sequence[Save]) -> None:
        totals = select(func.count(), func.coalesce(func.sum(saves.c.size), 0)).where(self._theirs)
        count, size = connection.execute(totals).one()
        if (excess := count + len(new) - MOST) > 0:
            raise FullError(
                f"An account holds {MOST:,} saves, and yours has {count:,}. Delete "
                f"{excess:,} to make room for {counted(len(new), 'new save')}."
            )
        if size + sum(len(save.link) for save in new) > MOST_BYTES:
            raise FullError(
                f"An account holds {MOST_BYTES / 1e6:g} MB of questions and decks, and this would "
                "pass that. Delete some saves with very long lists."
            )


def _other_id(save: Save) -> str:
    return digest(save.id + save.link)[:32]
