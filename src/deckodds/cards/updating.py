"""Fills the store from a bulk file, on disk or at Scryfall."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from deckodds.cards import freshness, scryfall
from deckodds.cards.bulk import BadBulkFileError, BulkFile
from deckodds.cards.progress import PROGRESS
from deckodds.cards.store import DamagedStoreError, Store
from deckodds.model.errors import CardDataError, InputError, ServiceError
from deckodds.model.notes import Notes

_UNCHANGED = "The stored card data is unchanged."


def import_file(path: Path, notes: Notes) -> BulkFile:
    store = _sound_store(notes)
    try:
        with path.expanduser().open("rb") as stream:
            bulk = BulkFile(stream)
            store.load(bulk, None)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{path} cannot be read: {reason}. Name a bulk file.", "file") from None
    except BadBulkFileError as error:
        raise InputError(
            f"{path} {error}. {_UNCHANGED} Give Scryfall's Oracle Cards file, whole.", "file"
        ) from None
    freshness.note_success(store)
    return bulk


def sync(notes: Notes) -> tuple[BulkFile | None, str]:
    """The file that was read, or None if the store is current; and that file's date."""
    if freshness.is_offline():
        raise CardDataError(
            "DECKODDS_OFFLINE is set, so nothing can be downloaded. Unset it, or use "
            "`deckodds cards import FILE`."
        )
    try:
        with _alone(Store()):
            return _download(_sound_store(notes))
    except scryfall.BlockedError as error:
        raise ServiceError(f"{error.message} {_UNCHANGED}") from None
    except ServiceError as error:
        raise ServiceError(
            f"{error.message} {_UNCHANGED} Run this again, or use `deckodds cards import FILE`."
        ) from None


def refresh(store: Store) -> None:
    """For a question that misses a card."""
    with _alone(store):
        if freshness.is_due(store):  # another process may just have done it
            _download(store)


@contextmanager
def _alone(store: Store) -> Iterator[None]:
    """One download at a time. A folder that cannot be written is found before any request."""
    try:
        store.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(store.path.with_suffix(".lock")):
            try:
                yield
            finally:
                store.download_path.unlink(missing_ok=True)
    except OSError as error:
        raise store.unusable(error) from None


def _download(store: Store) -> tuple[BulkFile | None, str]:
    freshness.check_rest(store)
    try:
        latest = scryfall.latest()
        bulk = None if store.state("bulk_date") == latest.date else _load(store, latest)
    except ServiceError as error:
        is_limited = isinstance(error, scryfall.LimitedError)
        freshness.note_failure(store, error.message, is_limited=is_limited)
        raise
    freshness.note_success(store)
    return bulk, latest.date


def _load(store: Store, latest: scryfall.Bulk) -> BulkFile:
    with store.download_path.open("wb") as file:
        scryfall.download(latest, file, PROGRESS.get())
    with store.download_path.open("rb") as stream:
        bulk = BulkFile(stream)
        try:
            store.load(bulk, latest.date)
        except BadBulkFileError as error:
            raise ServiceError(f"The download from Scryfall {error}.") from None
    return bulk


def _sound_store(notes: Notes) -> Store:
    store = Store()
    try:
        store.check()
    except DamagedStoreError:
        notes.warn(f"The old card data was damaged, and is now in {store.set_aside()}.")
    return store
