"""Fills the store from a bulk file, on disk or at the game's service."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from deckodds.cards.data import download, freshness
from deckodds.cards.data.bulk import BadBulkFileError, BulkFile
from deckodds.cards.data.progress import PROGRESS
from deckodds.cards.data.source import Bulk
from deckodds.cards.data.store import DamagedStoreError, Store
from deckodds.model.errors import CardDataError, InputError, ServiceError
from deckodds.model.notes import Notes

_UNCHANGED = "The stored card data is unchanged."


def import_file(path: Path, game: str, notes: Notes) -> BulkFile:
    store = _sound_store(game, notes)
    try:
        with path.expanduser().open("rb") as stream:
            bulk = BulkFile(stream, store.source)
            store.load(bulk, None, is_whole=False)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{path} cannot be read: {reason}. Name a bulk file.", "file") from None
    except BadBulkFileError as error:
        raise InputError(
            f"{path} {error}. {_UNCHANGED} For {store.source.title}, give {store.source.file}, "
            "whole. For another game's file, say which with --game.",
            "file",
        ) from None
    freshness.note_success(store)
    return bulk


def sync(game: str, notes: Notes) -> tuple[BulkFile | None, str | None]:
    """Update the store. Returns the file read (None if it was current), and the service's date."""
    store = Store(game)
    by_hand = f"`deckodds cards import FILE{store.source.flag}`"
    if freshness.is_offline():
        raise CardDataError(
            f"DECKODDS_OFFLINE is set, so nothing can be downloaded. Unset it, or use {by_hand}."
        )
    try:
        with _alone(store):
            return _download(_sound_store(game, notes))
    except download.BlockedError as error:
        raise ServiceError(f"{error.message} {_UNCHANGED}") from None
    except ServiceError as error:
        raise ServiceError(
            f"{error.message} {_UNCHANGED} Run this again, or use {by_hand}."
        ) from None


def refresh(store: Store) -> None:
    """Download the cards if that is due, for a question that misses one."""
    with _alone(store):
        if freshness.is_due(store):  # another process may just have done it
            _download(store)


@contextmanager
def _alone(store: Store) -> Iterator[None]:
    """Hold the download lock. An unwritable folder fails here, before any request."""
    try:
        store.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(store.lock_path):
            try:
                yield
            finally:
                store.download_path.unlink(missing_ok=True)
    except OSError as error:
        raise store.unusable(error) from None


def _download(store: Store) -> tuple[BulkFile | None, str | None]:
    freshness.check_rest(store)
    try:
        with download.client_for(store.source) as client:
            latest = store.source.latest(client)
            is_current = latest.date is not None and store.state("bulk_date") == latest.date
            if not is_current:
                with store.download_path.open("wb") as file:
                    client.download(latest, file, PROGRESS.get())
        bulk = None if is_current else _load(store, latest)
    except ServiceError as error:
        is_limited = isinstance(error, download.LimitedError)
        freshness.note_failure(store, error.message, is_limited=is_limited)
        raise
    freshness.note_success(store)
    return bulk, latest.date


def _load(store: Store, latest: Bulk) -> BulkFile:
    with store.download_path.open("rb") as stream:
        bulk = BulkFile(stream, store.source)
        try:
            store.load(bulk, latest.date, is_whole=True)
        except BadBulkFileError as error:
            raise ServiceError(f"The download from {store.source.service} {error}.") from None
    return bulk


def _sound_store(game: str, notes: Notes) -> Store:
    store = Store(game)
    try:
        store.check()
    except DamagedStoreError:
        notes.warn(f"The old card data was damaged, and is now in {store.set_aside()}.")
    return store
